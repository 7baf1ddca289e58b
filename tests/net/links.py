"""A room's link to a client that reads nothing."""


class Deaf:
    def __init__(self):
        self.closure = None
        self.reasons = []

    def send(self, message):
        pass

    def close(self, code, reason):
        self.closure = code
        self.reasons.append(reason)
