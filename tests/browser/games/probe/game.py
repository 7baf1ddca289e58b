"""Shows what input reaches the rules and the view, and draws one of everything."""

from dataclasses import dataclass

from truetick import (
    DEFAULT_CONTROLS,
    Axis,
    Canvas,
    Currency,
    Game,
    Item,
    Menu,
    Motion,
    Overlay,
    Particles,
    Player,
    Pointer,
    Rect,
    Refused,
    Sound,
    Tune,
    Vec2,
    View,
    Voice,
    command,
    linear,
    ui,
)


@dataclass
class Fired:
    count: int


class Probe(Game):
    title = "Probe <b>&"
    size = (400, 300)
    seats = (1, 2)
    controls = [*DEFAULT_CONTROLS, Axis("turn", gamepad=2), Pointer(step=1), Motion()]
    currencies = [Currency("coins", "Coins", start=5)]
    items = [Item("hat", "Hat", price={"coins": 8}, kind="unlock")]

    def __init__(self) -> None:
        self.box = Rect(0, 280, 10, 10)
        self.x = 0
        self.shots = 0
        self.divisor = 1

    def update(self) -> None:
        for player in self.players:
            self.x += player.held("right") - player.held("left")
            if player.pressed("fire"):
                self.shots += 1
                self.emit(Fired(self.shots))
                print("shot", self.shots)
            player.score = self.shots * 10 // self.divisor

    @command
    def end(self, player: Player) -> None:
        player.earn("coins", 4)
        self.finish()

    @command
    def crash(self, player: Player) -> None:
        self.divisor = 0

    @command
    def beg(self, player: Player) -> None:
        raise Refused("Not today")


class Sheet(Overlay):
    def hud(self) -> ui.Node:
        return ui.button("Close sheet", on_click=self.pop)


class Screen(View):
    background = "#000000"

    def __init__(self) -> None:
        self.heard: list[str] = []
        self.pictures = 0
        self.red = "#ff0000"
        self.sparks = Particles("square", drag=0.0, grow=1.0)
        self.sparks.burst(330, 130, 4, "#ffff00", speed=0.0, size=20.0, life=10_000.0)
        self.audio.music(Tune(240, Voice("C4 E4 G4 .")))

    def on_fired(self, event: Fired) -> None:
        self.heard.append(f"fired {event.count}")
        self.audio.play(Sound("square", 880, seconds=0.1))

    def key_down(self, key: str) -> None:
        if key == "KeyC":
            self.game.shots = 99
        elif key == "KeyM":
            self.red = "rde"

    def right_click(self, at: Vec2) -> None:
        self.heard.append(f"right {at.x:.0f},{at.y:.0f}")

    def wheel(self, steps: float) -> None:
        self.heard.append("in" if steps > 0 else "out")

    def draw(self, game: Probe, canvas: Canvas) -> None:
        with canvas.layer(1):
            canvas.rect(20, 120, 20, 20, "#00ff00")
        canvas.rect(10, 110, 40, 40, self.red)
        canvas.circle(80, 130, 20, "#0000ff")
        canvas.polygon([(110.0, 150.0), (150.0, 150.0), (130.0, 110.0)], "#ff00ff")
        canvas.rect(160, 110, 40, 40, "#ffffff", alpha=0.5)
        canvas.cached("kept", Rect(210, 110, 40, 40), self.picture)
        canvas.rect(260, 110, 40, 40, linear("#00ffff", "#00ffff"))
        self.sparks.draw(canvas)
        canvas.sprite("Halves", 30, 190)
        canvas.sprite("halves", 80, 190, flip_x=True)
        canvas.sprite("halves", 130, 190, tint="#00ff00")
        with canvas.at(180, 190, angle=3.14159 / 2):
            canvas.sprite("halves", 0, 0)
        canvas.rect(210, 170, 40, 40, "#ff0000")
        with canvas.blend("add"), canvas.clip(210, 170, 20, 40):
            canvas.rect(210, 170, 40, 40, "#00ff00")
        canvas.text("█", 280, 190, "#ffffff", size=40)
        canvas.rect(-100, 230, 600, 20, "#ffffff")

    def picture(self, canvas: Canvas) -> None:
        self.pictures += 1
        canvas.rect(210, 110, 40, 40, "#ff8000")

    def hud(self, game: Probe) -> ui.Node:
        me = self.me
        down = me.gravity
        return ui.column(
            ui.text(f"x={game.x} shots={game.shots} turn={me.axis('turn'):.1f}"),
            ui.text(f"at={me.pointer.x:.0f},{me.pointer.y:.0f} down={me.pointer_down}"),
            ui.text(f"gravity={round(down[0])},{round(down[1])},{round(down[2])}"),
            ui.text(f"pictures={self.pictures} heard={self.heard}"),
            ui.row(
                ui.button("End", on_click=lambda: self.send(game.end)),
                ui.button("Crash", on_click=lambda: self.send(game.crash)),
                ui.button("Beg", on_click=lambda: self.send(game.beg)),
                ui.button("Sheet", on_click=lambda: self.push(Sheet())),
            ),
        )


class Shop(Menu):
    label = "Shop"

    def hud(self) -> ui.Node:
        return ui.column(
            ui.text(f"coins={self.profile.balance('coins')} hat={self.profile.owns('hat')}"),
            ui.button("Buy", on_click=lambda: self.buy("hat")),
            ui.button("Go", on_click=lambda: self.start()),
        )
