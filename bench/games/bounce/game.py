"""The usual bouncing sprites. `bench/pixi/bounce.mjs` is the same scene on PixiJS."""

import random

from truetick import Canvas, Game, View, gl

COUNT = 20_000
WIDTH, HEIGHT, SIZE = 400, 300, 4.0


class Bounce(Game):
    size = (WIDTH, HEIGHT)


class Ball:
    def __init__(self) -> None:
        self.x, self.y = random.uniform(0, WIDTH), random.uniform(0, HEIGHT)
        self.speed_x, self.speed_y = random.uniform(-5, 5), random.uniform(-5, 5)


class Screen(View):
    def __init__(self) -> None:
        self.stage = gl.Stage(background=0)
        self.balls = [Ball() for _ in range(COUNT)]

    def draw(self, game: Bounce, canvas: Canvas) -> None:
        with self.stage.on(canvas) as stage:
            stage.match_canvas()
            for ball in self.balls:
                ball.x += ball.speed_x
                ball.y += ball.speed_y
                ball.speed_y += 0.25
                if ball.x < 0 or ball.x > WIDTH:
                    ball.speed_x = -ball.speed_x
                if ball.y > HEIGHT:
                    ball.y, ball.speed_y = HEIGHT, -ball.speed_y
                stage.sprite("ball", ball.x, ball.y, 0.0, SIZE)
