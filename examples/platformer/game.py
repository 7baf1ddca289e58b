"""A platform race for one or two: gather coins, and reach the flag first."""

from dataclasses import dataclass

from truetick import Control, Game, Player, Rect, Vec2, asset_text, slide

TILE = 40
ROWS = asset_text("level.txt").split()
WORLD = Rect(0, 0, len(ROWS[0]) * TILE, len(ROWS) * TILE)
SECONDS = 90
JUMP_GRACE = 6  # ticks after leaving a ledge in which a jump still counts


def tiles(letter: str) -> list[Rect]:
    return [
        Rect(column * TILE, row * TILE, TILE, TILE)
        for row, line in enumerate(ROWS)
        for column, found in enumerate(line)
        if found == letter
    ]


SOLIDS = tiles("#")
SPIKES = tiles("^")
FLAG = tiles("F")[0]
START = Rect.around(tiles("S")[0].center, 26, 34)


@dataclass
class Happened:
    what: str
    at: Vec2


class Hero:
    def __init__(self) -> None:
        self.box = START
        self.velocity = Vec2()
        self.airborne = 0

    def move(self, player: Player) -> bool:
        """Gives whether it jumped."""
        run = self.velocity.x * 0.8 + player.held("right") - player.held("left")
        rising = self.velocity.y < 0 and player.held("jump")
        fall = min(self.velocity.y + (0.55 if rising else 1.0), 14.0)
        jumped = player.pressed("jump") and self.airborne < JUMP_GRACE
        if jumped:
            fall, self.airborne = -12.0, JUMP_GRACE
        reach = self.box.inflated(TILE)
        near = [solid for solid in SOLIDS if solid.overlaps(reach)]
        self.box, stopped = slide(self.box, Vec2(run, fall), near)
        self.velocity = Vec2(0.0 if stopped.x else run, 0.0 if stopped.y else fall)
        self.airborne = 0 if stopped.y > 0 else self.airborne + 1
        return jumped


class Platformer(Game):
    title = "Flag Dash"
    description = "Gather coins and reach the flag first. Hold jump to go higher."
    size = (760, WORLD.height)
    seats = (1, 2)
    controls = [
        Control("left", keys=["ArrowLeft", "KeyA"], gamepad=[14]),
        Control("right", keys=["ArrowRight", "KeyD"], gamepad=[15]),
        Control("jump", keys=["Space", "ArrowUp", "KeyW"], gamepad=[0], label="Jump"),
    ]

    def __init__(self) -> None:
        self.heroes: dict[int, Hero] = {}
        self.coins = [tile.center for tile in tiles("o")]
        self.after(SECONDS, self.finish)

    @property
    def seconds_left(self) -> int:
        return SECONDS - self.tick // self.tick_rate

    def join(self, player: Player) -> None:
        self.heroes[player.seat] = Hero()

    def leave(self, player: Player) -> None:
        del self.heroes[player.seat]

    def update(self) -> None:
        for player in self.players:
            hero = self.heroes[player.seat]
            if hero.move(player):
                self.emit(Happened("jump", hero.box.center))
            for coin in [coin for coin in self.coins if hero.box.inflated(10).contains(coin)]:
                self.coins.remove(coin)
                player.score += 10
                self.emit(Happened("coin", coin))
            if hero.box.y > WORLD.bottom or any(s.contains(hero.box.center) for s in SPIKES):
                self.emit(Happened("fall", hero.box.center))
                self.heroes[player.seat] = Hero()
            elif hero.box.overlaps(FLAG):
                player.score += 5 * self.seconds_left
                self.finish()
