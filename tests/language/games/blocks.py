"""Falling blocks, with a bag, a held piece, wall kicks, menus and a bot that plays."""

import copy
import random
from collections import Counter, deque

COLS = 10
ROWS = 20
BLACK = (0, 0, 0)
SHAPES = {
    "I": ["....", "####", "....", "...."],
    "O": ["##", "##"],
    "T": [".#.", "###", "..."],
    "S": [".##", "##.", "..."],
    "Z": ["##.", ".##", "..."],
    "J": ["#..", "###", "..."],
    "L": ["..#", "###", "..."],
}
COLORS = dict(
    zip(
        SHAPES,
        [
            (0, 255, 255),
            (255, 255, 0),
            (128, 0, 128),
            (0, 255, 0),
            (255, 0, 0),
            (0, 0, 255),
            (255, 165, 0),
        ],
    )
)
LINE_SCORES = {1: 100, 2: 300, 3: 500, 4: 800}
KICKS = [(0, 0), (-1, 0), (1, 0), (0, -1), (-2, 0), (2, 0)]
KEYDOWN, QUIT = 1, 2
K_LEFT, K_RIGHT, K_UP, K_DOWN, K_SPACE, K_c, K_p, K_RETURN = range(8)

high_scores = []
event_queue = deque()


class Event(object):
    def __init__(self, type, key=None):
        self.type = type
        self.key = key


def post(key):
    event_queue.append(Event(KEYDOWN, key))


def get_events():
    events = list(event_queue)
    event_queue.clear()
    return events


def rotate(matrix):
    return [list(row) for row in zip(*matrix[::-1])]


class Piece(object):
    def __init__(self, name):
        self.name = name
        self.matrix = [[1 if c == "#" else 0 for c in row] for row in SHAPES[name]]
        self.color = COLORS[name]
        self.x = COLS // 2 - len(self.matrix[0]) // 2
        self.y = 0

    def cells(self, dx=0, dy=0):
        for y, row in enumerate(self.matrix):
            for x, filled in enumerate(row):
                if filled:
                    yield self.x + x + dx, self.y + y + dy


class Board(object):
    def __init__(self):
        self.grid = [[BLACK for _ in range(COLS)] for _ in range(ROWS)]

    def fits(self, piece, dx=0, dy=0):
        for x, y in piece.cells(dx, dy):
            if x not in range(COLS) or y >= ROWS:
                return False
            if y >= 0 and self.grid[y][x] != BLACK:
                return False
        return True

    def lock(self, piece):
        for x, y in piece.cells():
            if y >= 0:
                self.grid[y][x] = piece.color

    def clear_lines(self):
        full = [i for i, row in enumerate(self.grid) if BLACK not in row]
        for i in full:
            del self.grid[i]
            self.grid.insert(0, [BLACK] * COLS)
        return len(full)

    def heights(self):
        result = []
        for column in zip(*self.grid):
            top = next((i for i, cell in enumerate(column) if cell != BLACK), ROWS)
            result.append(ROWS - top)
        return result

    def holes(self):
        count = 0
        for x in range(COLS):
            covered = False
            for y in range(ROWS):
                if self.grid[y][x] != BLACK:
                    covered = True
                elif covered:
                    count += 1
        return count

    def __str__(self):
        names = {color: name for name, color in COLORS.items()}
        rows = ["".join(names.get(cell, ".") for cell in row) for row in self.grid]
        return "\n".join(row for row in rows if row.strip("."))


def piece_bag():
    while True:
        bag = list(SHAPES.keys())
        random.shuffle(bag)
        while bag:
            yield Piece(bag.pop())


class State(object):
    def __init__(self):
        self.done = False
        self.next = None

    def startup(self, persist):
        self.persist = persist

    def get_event(self, event):
        raise NotImplementedError

    def update(self, dt):
        pass


class Menu(State):
    def get_event(self, event):
        if event.key == K_RETURN:
            self.persist["games"] += 1
            self.done, self.next = True, "play"


class GameOver(State):
    def startup(self, persist):
        super(GameOver, self).startup(persist)
        high_scores.append((persist["score"], persist["name"]))
        high_scores.sort(reverse=True)
        del high_scores[3:]
        self.timer = 0.5

    def get_event(self, event):
        pass

    def update(self, dt):
        self.timer -= dt
        if self.timer <= 0:
            self.done, self.next = True, "menu"


class Play(State):
    def startup(self, persist):
        State.startup(self, persist)
        self.board = Board()
        self.bag = piece_bag()
        self.preview = deque(next(self.bag) for _ in range(3))
        self.held = None
        self.score = self.lines = 0
        self.fall_time = 0
        self.paused = False
        self.stats = Counter()
        self.actions = {
            K_LEFT: lambda: self.move(-1, 0),
            K_RIGHT: lambda: self.move(1, 0),
            K_DOWN: lambda: self.move(0, 1),
            K_UP: self.turn,
            K_SPACE: self.hard_drop,
            K_c: self.hold,
        }
        self.spawn()

    @property
    def level(self):
        return self.lines // 10 + 1

    def spawn(self):
        self.piece = self.preview.popleft()
        self.preview.append(next(self.bag))
        self.can_hold = True
        self.stats[self.piece.name] += 1
        if not self.board.fits(self.piece) or sum(self.stats.values()) > 40:
            self.persist["score"] = self.score
            self.done, self.next = True, "over"

    def move(self, dx, dy):
        if self.board.fits(self.piece, dx, dy):
            self.piece.x += dx
            self.piece.y += dy
            return True
        return False

    def turn(self):
        old = self.piece.matrix
        self.piece.matrix = rotate(old)
        if not any(self.move(*kick) for kick in KICKS):
            self.piece.matrix = old

    def hold(self):
        if not self.can_hold:
            return
        if self.held is None:
            self.held = self.piece.name
            self.spawn()
        else:
            self.held, self.piece = self.piece.name, Piece(self.held)
        self.can_hold = False

    def hard_drop(self):
        while self.move(0, 1):
            self.score += 2
        self.settle()

    def settle(self):
        self.board.lock(self.piece)
        cleared = self.board.clear_lines()
        self.score += LINE_SCORES.get(cleared, 0) * self.level
        self.lines += cleared
        self.spawn()

    def get_event(self, event):
        if event.key == K_p:
            self.paused = not self.paused
        elif not self.paused and event.key in self.actions:
            self.actions[event.key]()

    def update(self, dt):
        if self.paused:
            return
        self.fall_time += dt
        if self.fall_time >= 0.8 * 0.85 ** (self.level - 1):
            self.fall_time = 0
            if not self.move(0, 1):
                self.settle()


def evaluate(board, weights):
    lines = board.clear_lines()
    heights = board.heights()
    bumps = sum(abs(a - b) for a, b in zip(heights, heights[1:]))
    return sum(w * f for w, f in zip(weights, (sum(heights), lines, board.holes(), bumps)))


def plan(play, weights):
    best, best_score = None, -float("inf")
    piece = copy.copy(play.piece)
    for turns in range(4):
        for shift in range(-5, 6):
            if not play.board.fits(piece, shift):
                continue
            trial, board = copy.copy(piece), copy.deepcopy(play.board)
            trial.x += shift
            while board.fits(trial, dy=1):
                trial.y += 1
            board.lock(trial)
            score = evaluate(board, weights)
            if score > best_score:
                best, best_score = (turns, shift), score
        piece.matrix = rotate(piece.matrix)
    if best is None:
        return [K_SPACE]
    turns, shift = best
    return [K_UP] * turns + [K_LEFT if shift < 0 else K_RIGHT] * abs(shift) + [K_SPACE]


random.seed(11)
states = {"menu": Menu(), "play": Play(), "over": GameOver()}
state = states["menu"]
state.startup({"games": 0, "score": 0, "name": "BOT"})
bots = [(-0.51, 0.76, -0.36, -0.18), (-0.1, 1, 0, 0)]
running = True
while running:
    if isinstance(state, Play):
        keys = [K_c] if random.random() < 0.1 else plan(state, bots[state.persist["games"] - 1])
        for key in keys:
            post(key)
    elif state.persist["games"] < len(bots):
        post(K_RETURN)
    elif state is states["menu"]:
        event_queue.append(Event(QUIT))
    for event in get_events():
        if event.type == QUIT:
            running = False
        elif event.type == KEYDOWN:
            state.get_event(event)
    state.update(1 / 30)
    if state.done:
        if state.next == "over":
            print(state.board)
            print(
                "Lines: {}  Level: {}  Most: {}".format(
                    state.lines, state.level, state.stats.most_common(2)
                )
            )
        state.done = False
        persist, state = state.persist, states[state.next]
        state.startup(persist)

for rank, (score, name) in enumerate(high_scores, start=1):
    print(f"{rank}. {name:<6}{score:>8,}")
