from game import GOAL, JUMPS, SIDE, Ladders, Moved

from truetick import Canvas, Sound, Vec2, View, ui

CELL = 80
COLORS = ["#e03131", "#1971c2", "#f08c00", "#9c36b5"]


def middle(square: int) -> Vec2:
    row, column = divmod(square, SIDE)
    return Vec2(SIDE - column - 0.5 if row % 2 else column + 0.5, SIDE - row - 0.5) * CELL


def draw_jump(canvas: Canvas, start: int, end: int) -> None:
    a, b = middle(start), middle(end)
    side = (b - a).normalized().perpendicular() * 10
    if end > start:
        for rung in range(1, 7):
            at = a.lerp(b, rung / 7)
            canvas.path([at - side, at + side], "#96602f", line_width=4)
        for rail in (side, -side):
            canvas.path([a + rail, b + rail], "#96602f", line_width=5)
    else:
        body = [a, a.lerp(b, 0.33) + side * 4, a.lerp(b, 0.66) - side * 4, b]
        canvas.path(body, "#2f9e44", line_width=11, curved=True)
        canvas.circle(a.x, a.y, 13, "#2f9e44")
        for eye in (a + side / 2, a - side / 2):
            canvas.circle(eye.x, eye.y, 3)


class Screen(View):
    def __init__(self) -> None:
        self.pawns: dict[int, Vec2] = {}  # where each is shown, on its way to its square
        self.camera.inset(bottom=110)

    def on_moved(self, event: Moved) -> None:
        self.audio.play(Sound("triangle", 440, seconds=0.25), pitch=2 ** (event.jump / 20))

    def update(self, game: Ladders, dt: float) -> None:
        for seat, square in game.squares.items():
            goal = middle(square) + Vec2.from_angle(seat * 1.57, 14)
            self.pawns[seat] = self.pawns.get(seat, goal).moved_toward(goal, 500 * dt)

    def draw(self, game: Ladders, canvas: Canvas) -> None:
        for square in range(GOAL + 1):
            corner = middle(square) - Vec2(CELL, CELL) / 2
            fill = "gold" if square == GOAL else "#fdf3d8" if square % 2 else "#f3dcae"
            canvas.rect(corner.x, corner.y, CELL, CELL, fill)
            canvas.text(str(square + 1), corner.x + 14, corner.y + 13, "#6b5430", size=15)
        for start, end in JUMPS.items():
            draw_jump(canvas, start, end)
        for seat in game.squares:
            at = self.pawns[seat]
            canvas.circle(at.x, at.y, 17, COLORS[seat], stroke="white", line_width=3)

    def hud(self, game: Ladders) -> ui.Node:
        if game.turn != self.me.seat:
            name = "".join([player.name for player in game.players if player.seat == game.turn])
            choices = [ui.text(f"{name} is playing")]
        elif game.dice:
            choices = [self.die_button(game, die) for die in game.dice]
        else:
            choices = [ui.button("Roll", on_click=lambda: self.send(game.roll)).hotkey("Space")]
        return ui.screen(ui.panel(ui.row(*choices)).at("bottom"))

    def die_button(self, game: Ladders, die: int) -> ui.Node:
        label = f"Move {die}, to {game.landing(game.turn, die) + 1}"
        return ui.button(label, on_click=lambda: self.send(game.move, die)).hotkey(str(die))
