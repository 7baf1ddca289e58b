"""The room of the network benchmarks. `bench/colyseus/server.mjs` is the same room."""

import random
from dataclasses import dataclass

from truetick import Game, Player

WIDTH, HEIGHT = 800.0, 600.0


@dataclass
class Entity:
    x: float
    y: float
    dx: float
    dy: float


class Swarm(Game):
    tick_rate = 30
    seats = (1, 4)

    def __init__(self) -> None:
        self.entities = [
            Entity(
                random.uniform(0, WIDTH),
                random.uniform(0, HEIGHT),
                random.uniform(-4, 4),
                random.uniform(-4, 4),
            )
            for _ in range(200)
        ]

    def steer(self, player: Player) -> None:
        entity = self.entities[player.seat]
        entity.dx = 4.0 * (player.held("right") - player.held("left"))
        entity.dy = 4.0 * (player.held("down") - player.held("up"))

    def update(self) -> None:
        for player in self.players:
            self.steer(player)
        for entity in self.entities:
            entity.x += entity.dx
            entity.y += entity.dy
            if not 0 <= entity.x <= WIDTH:
                entity.dx = -entity.dx
            if not 0 <= entity.y <= HEIGHT:
                entity.dy = -entity.dy
