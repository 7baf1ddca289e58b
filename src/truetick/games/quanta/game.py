"""Quanta: draw strings through matching quanta, and burst them to balance the young universe."""

import random

import levels
import progress
import wares
from balance import Balance
from elements import ELEMENTS
from events import Balanced, BonusUsed, Burst, Caught, Ended, PickedUp
from field import AREA, HEIGHT, WIDTH, ClosedString, Field, Group, weight_of
from kinds import ANTI, HIGGS, MATTER, Kind
from levels import LEVELS, Level
from progress import Feat, Progress
from stroke import CATCH, Ending, Stroke
from wares import BONUSES, Bonus

from truetick import Achievement, Board, Game, Option, Player, Pointer, Refused, Vec2, command

ANTI_PENALTY = 3.0  # seconds
STAR_SHARES = [0.25, 0.5]  # of the time, left over for a second and a third star
LIGHT_YEAR = 100.0  # of string


class Quanta(Game):
    title = "Quanta"
    description = "Draw glowing strings through matching quanta, and set off the Big Bang."
    size = (WIDTH, HEIGHT)
    seats = (1, 1)
    controls = [Pointer(path=True)]
    options = [
        Option("mode", ["story", "ranked"]),
        Option("level", range(len(LEVELS) + 1), default=0),  # 0 is the player's next
    ]
    boards = [Board("ranked", "Ranked", options={"mode": "ranked"})]
    currencies = wares.CURRENCIES
    items = wares.ITEMS
    save_format = Progress
    achievements = [
        Achievement("light", "Let There Be Light", "Win the first level"),
        Achievement("twelve", "Cheaper by the Dozen", "Burst twelve quanta at once"),
        Achievement("epoch", "Deep Time", "Reach the sixth epoch", reward={wares.STRINGS: 3}),
        Achievement("chemist", "Chemist", "Win 30 elements", reward={wares.STRINGS: 3}),
        Achievement("bang", "The Big Bang", "Win the last level", reward={wares.STRINGS: 10}),
        Achievement("table", "Mendeleev", "Win all 118 elements"),
    ]

    def __init__(self) -> None:
        self.ranked = self.option("mode") == "ranked"
        self.number = 1
        """The level, or in ranked play the epoch."""
        self.level = LEVELS[0]
        self.balance = Balance(self.level, self.level.band)
        self.field = Field()
        self.stroke: Stroke | None = None
        self.pickup: ClosedString | None = None
        self.pressed = False
        self.idle = 0.0
        """Seconds since a string was last being drawn."""
        self.started = False
        """The clock waits for the first string."""
        self.time_left = 0.0
        self.timers: dict[str, float] = {}
        self.used: list[str] = []
        self.progress = Progress()
        self.energy = 0
        self.strings = 0
        self.banked = (0, 0, 0)
        """The energy, strings and points that the player has been given so far."""
        self.stars = 0
        self.table_before: list[int] = []

    def join(self, player: Player) -> None:
        self.progress = player.profile.load(Progress)
        self.table_before = self.progress.table()
        if not self.ranked:
            self.number = self.option_int("level") or self.progress.next_level
            if self.number > self.progress.next_level:
                raise Refused(f"Win level {self.progress.next_level} first")
        if wares.LONG_EPOCH.id in player.profile.boosters:
            self.time_left += wares.EXTRA_SECONDS
        self.begin(player, levels.epoch(1) if self.ranked else LEVELS[self.number - 1])
        if self.teaching:
            self.field.sow_lesson(self.level.crowd, self.level.speed)
        while self.replenish():
            pass
        if self.level.tip == levels.LOOPS:
            self.pickup = ClosedString()

    @property
    def teaching(self) -> bool:
        return not self.ranked and self.number == 1

    def begin(self, player: Player, level: Level) -> None:
        self.level = level
        self.balance = Balance(level, level.band + (wares.WIDE_BAND.id in player.profile.boosters))
        self.time_left += level.seconds

    def update(self) -> None:
        player = self.players[0]
        self.draw_string(player)
        pace = 0.35 if self.active(wares.DILATION) else 1.0
        # Until the first string, the lesson's curve holds still.
        for group in self.field.update(self.dt, pace if self.started or not self.teaching else 0.0):
            self.burst(player, group)
        if not self.started:
            return
        self.pass_time(self.dt * pace)
        if self.tick % 20 == 0:
            self.replenish()
        if self.balance.reached:
            self.succeed(player)
        elif self.time_left <= 0.0 and not self.field.groups:
            self.conclude(player)

    def draw_string(self, player: Player) -> None:
        self.idle += self.dt
        for sample in player.path:
            at = AREA.nearest(Vec2(sample.x, sample.y))
            if sample.down and not self.pressed and self.time_left > 0.0:
                self.stroke = Stroke(at)
            self.pressed = sample.down
            stroke = self.live_stroke()
            if stroke is not None:
                before = len(stroke.caught)
                stroke.follow(at, self.field.quanta)
                if not sample.down:
                    stroke.end(Ending.RELEASED, at)
                self.settle(stroke, before)
        stroke = self.live_stroke()
        if stroke is not None:
            before = len(stroke.caught)
            stroke.wait(self.dt, self.field.quanta)
            if self.time_left <= 0.0 or not player.pointer_down:
                stroke.end(Ending.RELEASED, stroke.strand.tip)
            self.settle(stroke, before)
        self.pressed = player.pointer_down

    def live_stroke(self) -> Stroke | None:
        """The string that is being drawn, with the bonuses that now apply to it."""
        stroke = self.stroke
        if stroke is None or stroke.ending is not None:
            return None
        stroke.catch = CATCH * (3.0 if self.active(wares.WELL) else 1.0)
        stroke.passes_matter = self.active(wares.TUNNEL)
        stroke.passes_anti = self.active(wares.SHIELD)
        return stroke

    def settle(self, stroke: Stroke, caught_before: int) -> None:
        """Act on what the string has just caught, touched or become."""
        self.idle = 0.0
        for index in range(caught_before, len(stroke.caught)):
            self.started = True
            quantum = stroke.caught[index]
            self.emit(Caught(quantum.position, quantum.kind, index + 1))
        pickup = self.pickup
        if pickup is not None and stroke.strand.near(pickup.position, ClosedString.REACH):
            self.pickup = None
            self.strings += 1
            self.record(progress.LOOPS, 1)
            self.emit(PickedUp(pickup.position))
        ending, kind = stroke.ending, stroke.kind
        if ending is None:
            return
        if ending is Ending.ANTI:
            self.time_left = max(0.0, self.time_left - ANTI_PENALTY)
            self.started = True
        if kind is not None and len(stroke.caught) > 1:
            self.field.gather(kind, stroke.caught)
            self.record(progress.LENGTH, round(stroke.strand.length / LIGHT_YEAR))
        else:
            for quantum in stroke.caught:
                quantum.caught = False
        self.emit(Ended(stroke.ended_at, ending, len(stroke.caught)))

    def pass_time(self, dt: float) -> None:
        before, drift = self.time_left, self.level.drift
        self.time_left = max(0.0, before - dt)
        if drift and before // drift != self.time_left // drift:
            self.balance.drift()
        if self.timers:
            self.timers = {id: left - self.dt for id, left in self.timers.items() if left > self.dt}
        if self.pickup is not None:
            self.pickup.age += dt
            if self.pickup.left <= 0.0:
                self.pickup = None
        elif not self.teaching and random.random() < dt / 50:
            self.pickup = ClosedString()

    def replenish(self) -> bool:
        """Add a few quanta if there is room, or a need. Returns whether it did."""
        level, field = self.level, self.field
        needed = [kind for kind, _ in self.balance.needs(self.balance.values)]
        scarce = [kind for kind in needed if field.count(kind) < 4]
        room = level.crowd - len(field.matter())
        if field.count(ANTI) < level.antis:
            field.sow(ANTI, 1, level.speed)
        elif field.count(HIGGS) < level.higgs and (not self.started or random.random() < 0.1):
            field.sow(HIGGS, 1, level.speed)
        elif scarce and room > -12:
            field.sow(random.choice(scarce), 4, level.speed)
        elif room >= 3:
            kind = random.choice(level.kinds + needed * 2)
            field.sow(kind, min(room, random.randint(3, 5)), level.speed)
        else:
            return False
        return True

    def burst(self, player: Player, group: Group) -> None:
        points = 10 * group.weight * group.weight * (self.number if self.ranked else 1)
        player.score += points
        self.gain(player, group.weight + max(0, group.weight - 5))
        self.balance.burst(group.kind, group.weight)
        self.record(progress.GROUPS, 1)
        self.record(progress.LARGEST, len(group.members))
        self.record(progress.BURSTS[MATTER.index(group.kind)], group.weight)
        if len(group.members) >= 12:
            player.unlock("twelve")
        self.emit(Burst(group.centre, group.kind, group.weight, points))

    def succeed(self, player: Player) -> None:
        self.record(progress.BALANCES, 1)
        if self.ranked:
            player.score += 1000 * self.number
            self.bank(player)
            self.number += 1
            self.begin(player, levels.epoch(self.number))
            if self.number == 6:
                player.unlock("epoch")
            self.emit(Balanced(self.level.seconds))
            return
        spare = self.time_left / self.level.seconds
        self.stars = 1 + sum(spare >= share for share in STAR_SHARES)
        self.gain(player, 10 * self.stars)
        player.score += 20 * int(self.time_left)
        self.progress.win(self.number, self.stars)
        player.unlock("light")
        if self.number == len(LEVELS):
            player.unlock("bang")
        self.emit(Balanced(0))
        self.conclude(player)

    def conclude(self, player: Player) -> None:
        self.bank(player)
        self.finish()

    def gain(self, player: Player, energy: int) -> None:
        self.energy += energy * (2 if wares.RICH_VACUUM.id in player.profile.boosters else 1)

    def bank(self, player: Player) -> None:
        """Hand over what was gathered. Ranked play does so at each epoch, in case of a quit."""
        energy, strings, points = self.banked
        self.banked = (self.energy, self.strings, player.score)
        self.record(progress.POINTS, player.score - points)
        if self.energy > energy:
            player.earn(wares.ENERGY, self.energy - energy)
        if self.strings > strings:
            player.earn(wares.STRINGS, self.strings - strings)
        elements = sum(won > 0 for won in self.progress.table())
        if elements >= 30:
            player.unlock("chemist")
        if elements == len(ELEMENTS):
            player.unlock("table")
        player.save(self.progress)

    def record(self, feat: Feat, amount: int) -> None:
        self.progress.record(feat, amount, progress.PLAIN)
        if self.level.antis:
            self.progress.record(feat, amount, progress.ANTI_TIER)
        if self.ranked:
            self.progress.record(feat, amount, progress.BRIGHT)

    def forecast(self) -> list[int]:
        """Where the gauges will stand once all that is caught has burst."""
        values = self.balance.values
        for group in self.field.groups:
            values = self.balance.shifted(values, group.kind, group.weight)
        stroke = self.stroke
        if stroke is not None and stroke.ending is None and stroke.kind is not None:
            values = self.balance.shifted(values, stroke.kind, weight_of(stroke.caught))
        return values

    def active(self, bonus: Bonus) -> bool:
        return bonus.id in self.timers

    def charges(self, player: Player, bonus: Bonus) -> int:
        return player.balance(bonus.id) + self.is_free(player, bonus)

    def is_free(self, player: Player, bonus: Bonus) -> bool:
        return player.owns(bonus.unlock) and bonus.id not in self.used

    def has(self, player: Player, bonus: Bonus) -> bool:
        """Whether the player brought a bonus to this match."""
        return self.charges(player, bonus) > 0 or bonus.id in self.used

    @command
    def use(self, player: Player, index: int) -> None:
        """Set off one of `BONUSES`."""
        if not 0 <= index < len(BONUSES) or not self.charges(player, BONUSES[index]):
            raise Refused("That bonus has no charge. The store sells more.")
        bonus = BONUSES[index]
        if self.active(bonus):
            raise Refused(bonus.name + " is at work already")
        if not self.is_free(player, bonus):
            player.spend(bonus.id, 1)
        self.used.append(bonus.id)
        if bonus.seconds:
            self.timers[bonus.id] = bonus.seconds
        else:
            needs = self.balance.needs(self.forecast())
            if not needs:
                raise Refused("Nothing more is needed")
            if bonus == wares.NOVA:
                self.explode(max(needs, key=lambda need: need[1]))
            else:
                self.transmute([kind for kind, _ in needs])
        self.started = True
        self.record(progress.POWERS, 1)
        self.emit(BonusUsed(bonus))

    def explode(self, need: tuple[Kind, int]) -> None:
        kind, count = need
        members = [q for q in self.field.quanta if q.kind == kind and not q.caught][:count]
        if not members:
            raise Refused(f"There is no {kind.sprite} to burst")
        self.field.gather(kind, members)

    def transmute(self, needed: list[Kind]) -> None:
        for quantum in self.field.matter():
            if quantum.kind not in needed and not quantum.caught:
                quantum.kind = needed[int(quantum.position.x / (WIDTH + 1) * len(needed))]
                quantum.age = 0.0
