"""Picnic's rules: bugs march on a cake, and up to four players build towers to stop them."""

import random

import catalogue
import waves
from bugs import Bug
from events import (
    Bitten,
    Built,
    CakeEaten,
    Fired,
    Landed,
    Sold,
    Squashed,
    Swatted,
    WaveCleared,
    WaveStarted,
)
from lawns import CELL, COLUMNS, LAWNS, ROWS, Cell
from rewards import Rewards
from towers import DESIGNS, Aim, Kind, Shot, Tower

from truetick import Game, Option, Player, Pointer, Refused, command

FIRST_CRUMBS = 130
REST = 12.0  # The seconds from one wave's last bug setting out to the next wave.
FASTEST = 3


class Picnic(Game):
    title = "Picnic"
    description = "A tower defence: keep the bugs off the cake, alone or together."
    size = (COLUMNS * CELL, ROWS * CELL)
    tick_rate = 30
    seats = (1, 4)
    controls = [Pointer(step=8)]  # Only so that players see each other's cursors.
    options = [Option("lawn", ["meadow", "pond", "orchard"], label="Lawn")]
    boards = catalogue.BOARDS
    currencies = [catalogue.STARS]
    items = catalogue.ITEMS
    achievements = catalogue.ACHIEVEMENTS
    save_format = catalogue.Records

    def __init__(self) -> None:
        self.lawn = LAWNS[self.option("lawn")]
        self.slices = 20
        self.points = 0
        self.income = FIRST_CRUMBS
        # By seat. It outlasts a player, so rejoining gains nothing.
        self.spent: dict[int, int] = {}
        self.towers: dict[Cell, Tower] = {}
        self.bugs: list[Bug] = []
        self.shots: list[Shot] = []
        self.wave = self.cleared = 0
        self.queue: list[Bug] = []  # Still in the anthill.
        self.countdown = REST  # To the next of those, or else to the next wave.
        self.speed = 1
        self.listen(Rewards(self, self.towers))

    def join(self, player: Player) -> None:
        self.speed = 1
        self.spent.setdefault(player.seat, 0)
        if "hamper" in player.boosters:
            self.spent[player.seat] -= 80
        if "seconds" in player.boosters:
            self.slices += 5

    def crumbs(self, player: Player) -> int:
        """Everyone gets every bounty, so a late joiner has as much to spend as the others had."""
        return self.income - self.spent[player.seat]

    def objection(self, player: Player, kind: Kind, cell: Cell) -> str:
        """Why a tower cannot be placed, or "". The view asks too, for its preview."""
        if cell in self.towers:
            return "There is a tower there already"
        return self.lawn.obstacle(cell) or self.shortfall(player, DESIGNS[kind].price)

    def shortfall(self, player: Player, price: int) -> str:
        lacking = price - self.crumbs(player)
        return f"You need {lacking} more crumbs" if lacking > 0 else ""

    def may_sell(self, player: Player, tower: Tower) -> bool:
        return all(other is player or other.seat != tower.owner for other in self.players)

    @property
    def early_bonus(self) -> int:
        return 0 if self.queue or self.wave == 0 else int(self.countdown)

    @command
    def place(self, player: Player, kind: Kind, cell: tuple[int, int]) -> None:
        if reason := self.objection(player, kind, cell):
            raise Refused(reason)
        tower = Tower(kind, cell, player.seat)
        self.towers[cell] = tower
        self.spent[player.seat] += tower.spent
        self.emit(Built(tower, player.seat))

    @command
    def upgrade(self, player: Player, cell: tuple[int, int]) -> None:
        tower = self.tower_in(cell)
        price = tower.upgrade_price
        if price is None:
            raise Refused("That tower is as good as it gets")
        if reason := self.shortfall(player, price):
            raise Refused(reason)
        self.spent[player.seat] += price
        tower.spent += price
        tower.level += 1
        self.emit(Built(tower, player.seat))

    @command
    def sell(self, player: Player, cell: tuple[int, int]) -> None:
        tower = self.tower_in(cell)
        if not self.may_sell(player, tower):
            raise Refused("Only its builder can sell that tower")
        del self.towers[cell]
        self.spent[player.seat] -= tower.refund
        self.emit(Sold(tower.position, tower.refund))

    @command
    def aim(self, player: Player, cell: tuple[int, int], aim: Aim) -> None:
        tower = self.tower_in(cell)
        if not tower.can_aim:
            raise Refused("That tower chooses for itself")
        tower.aim = aim

    @command
    def call_wave(self, player: Player) -> None:
        if self.queue:
            raise Refused("This wave is still coming out")
        self.start_wave(self.early_bonus)

    @command
    def set_speed(self, player: Player, speed: int) -> None:
        if len(self.players) > 1:
            raise Refused("Fast-forward is for playing alone")
        if not 1 <= speed <= FASTEST:
            raise Refused(f"The speed is from 1 to {FASTEST}")
        self.speed = speed

    @command
    def swat(self, player: Player) -> None:
        if not self.bugs:
            raise Refused("There is nothing to swat")
        player.spend("swatter")
        for bug in self.bugs:
            bug.hp -= bug.hp // 2
        self.emit(Swatted(player.seat))

    def tower_in(self, cell: Cell) -> Tower:
        if cell not in self.towers:
            raise Refused("There is no tower there")
        return self.towers[cell]

    def update(self) -> None:
        for _ in range(self.speed):
            if self.slices > 0:
                self.step()
        for player in self.players:
            player.score = self.points

    def step(self) -> None:
        if self.wave > 0 or self.towers:  # Nothing comes until the first tower stands.
            self.release_bugs()
        for bug in self.bugs:
            bug.advance(self.dt)
            if bug.arrived:
                self.slices = max(0, self.slices - bug.species.bites)
                self.emit(Bitten(bug.species.bites))
        for tower in self.towers.values():
            tower.reloading -= self.dt
            if tower.reloading <= 0:
                self.fire(tower)
        for shot in self.shots:
            shot.seconds_left -= self.dt
            if shot.seconds_left <= 0:
                self.land(shot.tower, shot.target)
        self.shots = [shot for shot in self.shots if shot.seconds_left > 0]
        self.bugs = [bug for bug in self.bugs if not bug.gone]
        if self.slices == 0:
            self.emit(CakeEaten())
            self.after(2.0, self.finish)
        elif self.is_over(self.cleared + 1):
            self.cleared += 1
            self.income += 15 + self.cleared
            self.points += 10 * self.slices
            self.emit(WaveCleared(self.cleared))

    def is_over(self, wave: int) -> bool:
        started = wave < self.wave or (wave == self.wave and not self.queue)
        return started and not any(bug.wave == wave for bug in self.bugs)

    def release_bugs(self) -> None:
        self.countdown -= self.dt
        if self.countdown > 0:
            return
        if not self.queue:
            self.start_wave(0)
        bug = self.queue.pop(0)
        self.bugs.append(bug)
        self.countdown = waves.gap(self.wave, bug.species) if self.queue else REST

    def start_wave(self, bonus: int) -> None:
        self.wave += 1
        self.income += bonus
        self.points += 10 * bonus
        self.countdown = 0.0
        crowd = 0.25 + 0.75 * len(self.spent)
        toughness = waves.toughness(self.wave) * self.lawn.toughness * crowd
        routes = self.lawn.routes
        for species, count in waves.wave(self.wave):
            for _ in range(count):
                route = routes[len(self.queue) % len(routes)]
                self.queue.append(Bug(species, route, self.wave, toughness))
        self.emit(WaveStarted(self.wave, bonus))

    def fire(self, tower: Tower) -> None:
        near = tower.bugs_within(self.bugs, tower.position, tower.reach)
        if not near:
            return
        target = tower.choose(near)
        tower.reloading = tower.design.reload
        tower.facing = target.position - tower.position
        self.emit(Fired(tower, target.position))
        if tower.chill > 0:
            for bug in near:
                bug.slow(tower.chill, 1.5)
                self.hurt(bug, tower, tower.damage[0])
        elif tower.design.flight > 0:
            self.shots.append(Shot(tower, target))
        else:
            self.land(tower, target)

    def land(self, tower: Tower, target: Bug) -> None:
        least, most = tower.damage
        damage, splash = random.randint(least, most), tower.design.splash * CELL
        self.emit(Landed(tower.kind, target.position, damage))
        for bug in tower.bugs_within(self.bugs, target.position, splash) if splash else [target]:
            self.hurt(bug, tower, damage)

    def hurt(self, bug: Bug, tower: Tower, damage: int) -> None:
        if bug.gone:
            return
        bug.hp -= damage if tower.design.pierces else max(1, damage - bug.species.armour)
        if bug.hp <= 0:
            tower.squashed += 1
            self.income += bug.species.crumbs
            self.points += 10 * bug.species.crumbs
            self.bugs += bug.hatch()
            self.emit(Squashed(bug))
