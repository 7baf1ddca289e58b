class Account:
    opened = 0
    rate = 2

    def __init__(self, owner, balance=0):
        self.owner = owner
        self._balance = balance
        self.__pin = 1234
        Account.opened += 1

    @property
    def balance(self):
        return self._balance

    @balance.setter
    def balance(self, amount):
        if amount < 0:
            raise ValueError("overdrawn")
        self._balance = amount

    @classmethod
    def joint(cls, a, b):
        return cls(a + " & " + b, 10)

    @staticmethod
    def fee(amount):
        return amount // 10

    def close(self):
        self.closed = True

    def __repr__(self):
        return f"Account({self.owner!r}, {self.balance})"


a, b = Account("ann"), Account.joint("bo", "cy")
a.balance += 5
b.rate = 3
print(
    a,
    [b],
    Account.opened,
    a.rate,
    b.rate,
    Account.fee(55),
    a.fee(20),
    a._Account__pin,
    a == a,
    a == b,
)
try:
    a.balance = -1
except ValueError as error:
    print(error)
close = a.close
print(hasattr(a, "closed"), getattr(a, "closed", "open"), close == a.close, close == b.close)
close()
print(hasattr(a, "closed"), getattr(a, "closed"))
try:
    print(b.closed)
except AttributeError as error:
    print(error)
