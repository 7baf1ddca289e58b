"""The rules. They run the same in the browser and on the server, so they draw nothing."""

import random
from dataclasses import dataclass

from truetick import Control, Game, Pad, Player, Pointer, Vec2, bot, clamp

WIDTH, HEIGHT = 600, 720
BASKET_Y = HEIGHT - 70


@dataclass
class Drop:
    position: Vec2
    speed: float
    is_bomb: bool


@dataclass
class Caught:
    """An event. The view answers it with a sound and sparks."""

    position: Vec2
    is_bomb: bool


class Starfall(Game):
    title = "Starfall"
    description = "Catch the stars and dodge the bombs, with the arrow keys or a finger."
    size = (WIDTH, HEIGHT)
    controls = [
        Control("left", keys=["ArrowLeft", "KeyA"], gamepad=[14], touch=False),
        Control("right", keys=["ArrowRight", "KeyD"], gamepad=[15], touch=False),
        Pointer(),
    ]

    def __init__(self) -> None:
        self.basket = WIDTH / 2
        self.drops: list[Drop] = []
        self.lives = 3
        self.every(0.45, self.add_drop)

    def add_drop(self) -> None:
        seconds = self.tick / self.tick_rate
        is_bomb = random.random() < min(0.55, 0.15 + seconds / 200)
        start = Vec2(random.uniform(30, WIDTH - 30), -20)
        self.drops.append(Drop(start, random.uniform(3, 5) + seconds / 15, is_bomb))

    def update(self) -> None:
        player = self.players[0]
        step = 9.0 * (player.held("right") - player.held("left"))
        if player.pointer_down:
            step = clamp(player.pointer.x - self.basket, -9, 9)
        self.basket = clamp(self.basket + step, 45, WIDTH - 45)
        for drop in list(self.drops):
            drop.position += Vec2(0, drop.speed)
            if abs(drop.position.y - BASKET_Y) < 20 and abs(drop.position.x - self.basket) < 55:
                self.catch(player, drop)
            elif drop.position.y > HEIGHT + 20:
                self.drops.remove(drop)

    def catch(self, player: Player, drop: Drop) -> None:
        self.drops.remove(drop)
        self.emit(Caught(drop.position, drop.is_bomb))
        if drop.is_bomb:
            self.lives -= 1
        else:
            player.score += 10
        if self.lives == 0:
            self.finish()


@bot
def chaser(game: Starfall, player: Player, pad: Pad) -> None:
    """Goes for the lowest star. Tests and `truetick check` play with it."""
    stars = [d.position for d in game.drops if not d.is_bomb and d.position.y < BASKET_Y]
    if stars:
        pad.point(max(stars, key=lambda star: star.y).x, BASKET_Y, down=True)
