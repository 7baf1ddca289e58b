"""What follows from the events in the sky. Each listener has one job, and knows no other."""

import random
from dataclasses import dataclass

from things import (
    Collected,
    Drop,
    Field,
    Gun,
    Material,
    Planet,
    Power,
    Shattered,
    Struck,
)

from truetick import Game, Scene


@dataclass
class LevelStarted:
    level: int


@dataclass
class LevelEnded:
    level: int
    cleared: bool


@dataclass
class Flawless:
    points: int


class Scoring:
    """The team's score: every rock is worth its points times the level."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.total = 0
        self.level = 1
        self.flawless = True

    def on_level_started(self, event: LevelStarted) -> None:
        self.level = event.level
        self.flawless = True

    def on_shattered(self, event: Shattered) -> None:
        self.total += event.rock.points * self.level

    def on_struck(self, event: Struck) -> None:
        self.flawless = False

    def on_level_ended(self, event: LevelEnded) -> None:
        if event.cleared and self.flawless:
            self.total += 100 * self.level
            self.scene.emit(Flawless(100 * self.level))


class Drops:
    """Lets a power-up fall from every so many rocks, and applies it when it arrives."""

    def __init__(self, scene: Scene, planet: Planet) -> None:
        self.scene = scene
        self.planet = planet
        self.rocks_to_next = 5
        self.bag = [Power.SPREAD, Power.RAPID]
        self.lucky = False

    def on_shattered(self, event: Shattered) -> None:
        if event.by_field:
            return
        self.rocks_to_next -= 1
        if self.rocks_to_next == 0:
            wait = random.randint(11, 17) if self.lucky else random.randint(16, 24)
            self.rocks_to_next = wait * max(1, len(self.scene.all(Gun)))  # A team breaks more.
            if not self.bag:  # Drawing from a bag, unlike rolling a die, has no long droughts.
                self.bag = list(Power)
                random.shuffle(self.bag)
            self.scene.add(Drop(self.bag.pop(), event.rock.position))

    def on_collected(self, event: Collected) -> None:
        match event.power:
            case Power.REPAIR:
                self.planet.repair(20)
            case Power.ENERGY:
                event.gun.energy = 100.0
            case Power.RAPID:
                event.gun.rapid = 8.0
            case Power.SPREAD:
                event.gun.spread = 10.0
            case Power.FIELD:
                self.scene.add(Field(5.0))


class Rewards:
    """Counts towards achievements, and pays stardust. The server grants both from its own run."""

    def __init__(self, game: Game, planet: Planet) -> None:
        self.game = game
        self.planet = planet
        self.tally: dict[str, int] = {}

    def on_shattered(self, event: Shattered) -> None:
        self.count("rocks")
        if event.by_field:
            self.count("vaporised")
        if event.rock.material is Material.ICE:
            self.count("comets")
        if event.rock.size == 4:
            self.unlock("giant")

    def on_collected(self, event: Collected) -> None:
        self.count("drops")
        if event.gun.rapid and event.gun.spread:
            event.gun.player.unlock("overkill")

    def on_flawless(self, event: Flawless) -> None:
        self.count("flawless")

    def on_level_ended(self, event: LevelEnded) -> None:
        if event.cleared:
            if event.level in (1, 5, 10, 15):
                self.unlock(f"level{event.level}")
            if self.planet.health <= 15:
                self.unlock("close")
            if len(self.game.players) > 1:
                self.unlock("together")
        for player in self.game.players:
            player.earn("stardust", self.tally.get("rocks", 0) // 5)
            for counter, amount in self.tally.items():
                player.count(counter, amount)
        self.tally.clear()

    def count(self, counter: str) -> None:
        self.tally[counter] = self.tally.get(counter, 0) + 1

    def unlock(self, achievement: str) -> None:
        for player in self.game.players:
            player.unlock(achievement)
