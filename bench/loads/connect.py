"""An integer search: two alpha-beta players drop discs, four in a row to win."""

from dice import Dice

COLUMNS, ROWS = 7, 6
ORDER = [3, 2, 4, 1, 5, 0, 6]
LINES = [(1, 0), (0, 1), (1, 1), (1, -1)]
WIN = 1000


class Board:
    def __init__(self):
        self.dice = Dice(71)
        self.nodes = 0
        self.wins = 0
        self.clear()

    def clear(self):
        self.cells = [0] * (COLUMNS * ROWS)
        self.heights = [0] * COLUMNS
        self.side = 1

    def run(self, x, y, dx, dy, side):
        length = 0
        x, y = x + dx, y + dy
        while 0 <= x < COLUMNS and 0 <= y < ROWS and self.cells[y * COLUMNS + x] == side:
            length += 1
            x, y = x + dx, y + dy
        return length

    def worth(self, x, side):
        y = self.heights[x]
        total = 0
        for dx, dy in LINES:
            length = self.run(x, y, dx, dy, side) + self.run(x, y, -dx, -dy, side)
            if length >= 3:
                return WIN
            total += length * length
        return total

    def drop(self, x, side):
        self.cells[self.heights[x] * COLUMNS + x] = side
        self.heights[x] += 1

    def lift(self, x):
        self.heights[x] -= 1
        self.cells[self.heights[x] * COLUMNS + x] = 0

    def value(self, x, side, depth, alpha, beta):
        """What a disc in column `x` gains, less the best reply."""
        self.nodes += 1
        gain = self.worth(x, side)
        if gain == WIN or depth == 0:
            return gain
        self.drop(x, side)
        low, high = gain - beta, gain - alpha
        for reply in ORDER:
            if self.heights[reply] < ROWS:
                low = max(low, self.value(reply, -side, depth - 1, low, high))
                if low >= high:
                    break
        self.lift(x)
        return gain - low


def start():
    return Board()


def step(board):
    best, best_value = -1, -9 * WIN
    for x in ORDER:
        if board.heights[x] < ROWS:
            value = board.value(x, board.side, 4, -2 * WIN, 2 * WIN) + board.dice.roll(4)
            if value > best_value:
                best, best_value = x, value
    if best < 0 or board.worth(best, board.side) == WIN:
        board.wins += 1
        board.clear()
    else:
        board.drop(best, board.side)
        board.side = -board.side


def checksum(board):
    return board.nodes * 1000 + board.wins
