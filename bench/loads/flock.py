"""Object scans: every bird looks at every other, and steers by those near it."""

from math import sqrt

from dice import Dice

SIZE = 800.0


class Bird:
    def __init__(self, x, y, vx, vy):
        self.x = x
        self.y = y
        self.vx = vx
        self.vy = vy

    def steer(self, birds):
        near = 0
        cx = cy = ax = ay = px = py = 0.0
        for other in birds:
            dx = other.x - self.x
            dy = other.y - self.y
            d = dx * dx + dy * dy
            if d < 2500 and other is not self:
                near += 1
                cx += dx
                cy += dy
                ax += other.vx
                ay += other.vy
                if d < 400:
                    px -= dx
                    py -= dy
        if near:
            self.vx += cx / near * 0.004 + (ax / near - self.vx) * 0.03 + px * 0.02
            self.vy += cy / near * 0.004 + (ay / near - self.vy) * 0.03 + py * 0.02

    def move(self):
        speed = sqrt(self.vx * self.vx + self.vy * self.vy)
        if speed > 4:
            self.vx *= 4 / speed
            self.vy *= 4 / speed
        self.x = (self.x + self.vx + SIZE) % SIZE
        self.y = (self.y + self.vy + SIZE) % SIZE


def start():
    dice = Dice(7)
    return [
        Bird(dice.roll(8000) / 10, dice.roll(8000) / 10, dice.roll(60) / 10 - 3, 1.5)
        for _ in range(200)
    ]


def step(birds):
    for bird in birds:
        bird.steer(birds)
    for bird in birds:
        bird.move()


def checksum(birds):
    return sum(int(bird.x * 1000) + int(bird.y) for bird in birds)
