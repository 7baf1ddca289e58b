"""Pong for two, online. The computer plays an empty seat."""

import random
from dataclasses import dataclass

from truetick import Canvas, Control, Game, Sound, Vec2, View, clamp

WIDTH, HEIGHT, REACH = 800, 500, 55
PADDLE_X = [30.0, WIDTH - 30.0]


@dataclass
class Bounced:
    pitch: float


class Pong(Game):
    description = "First to seven wins. Move with the up and down keys."
    size = (WIDTH, HEIGHT)
    seats = (1, 2)
    controls = [
        Control("up", keys=["ArrowUp", "KeyW"], gamepad=[12]),
        Control("down", keys=["ArrowDown", "KeyS"], gamepad=[13]),
    ]

    def __init__(self) -> None:
        self.paddles = [HEIGHT / 2, HEIGHT / 2]
        self.points = [0, 0]
        self.serve(-1)

    def serve(self, direction: int) -> None:
        self.ball = Vec2(WIDTH / 2, HEIGHT / 2)
        self.velocity = Vec2(4 * direction, random.uniform(-3, 3))

    def update(self) -> None:
        steps = [clamp(self.ball.y - y, -3.5, 3.5) for y in self.paddles]
        for player in self.players:
            steps[player.seat] = 7.0 * (player.held("down") - player.held("up"))
        self.ball += self.velocity
        if not 8 < self.ball.y < HEIGHT - 8 and (self.ball.y > 8) == (self.velocity.y > 0):
            self.velocity = Vec2(self.velocity.x, -self.velocity.y)
            self.emit(Bounced(1.0))
        for side, away in enumerate([1, -1]):
            self.paddles[side] = clamp(self.paddles[side] + steps[side], REACH, HEIGHT - REACH)
            gap = self.ball - Vec2(PADDLE_X[side], self.paddles[side])
            if abs(gap.x) < 16 and abs(gap.y) < REACH + 8 and self.velocity.x * away < 0:
                self.velocity = Vec2(away * min(abs(self.velocity.x) + 0.7, 16), gap.y / 8)
                self.emit(Bounced(2.0))
            elif gap.x * away < -60:
                self.points[1 - side] += 1
                self.emit(Bounced(0.5))
                self.serve(-away)
        for player in self.players:
            player.score = self.points[player.seat]
        if max(self.points) == 7:
            self.finish()


class Screen(View):
    def on_bounced(self, event: Bounced) -> None:
        self.audio.play(Sound("square", 230, seconds=0.08, volume=0.2), pitch=event.pitch)

    def draw(self, game: Pong, canvas: Canvas) -> None:
        canvas.rect(0, 0, WIDTH, HEIGHT, "#14332b")
        canvas.line(WIDTH / 2, 0, WIDTH / 2, HEIGHT, "#fff4", line_width=4, dash=14)
        for side, y in enumerate(game.paddles):
            color = "gold" if side == self.me.seat else "white"
            canvas.rect(PADDLE_X[side] - 7, y - REACH, 14, 2 * REACH, color, radius=7, key=side)
            canvas.text(str(game.points[side]), WIDTH / 2 - 70 + 140 * side, 60, color, size=64)
        canvas.circle(game.ball.x, game.ball.y, 8, key="ball")
