"""Dice on one player's screen."""

import math

from box import UP, Die, push_for
from effects import Effects
from game import COLOURS, DRAG, UNIT, Dice
from meshes import RESIN, geometry_of
from paper import Paper
from splash import Splash

from truetick import Canvas, Vec2, View, ui
from truetick.engine.gl import Geometry, Material, Stage, Vec3, rgb

FLOOR = Geometry.plane(120, 120)
WOOD = Material(texture="wood", repeat=(15, 15), roughness=0.7)
RING = Geometry.torus(1.02, 0.045)
GOLD = Material(0xFFD25A, lit=False)
SLAB = Geometry.box()
RAIL = Material(0x3A2110)


class Table(View):
    background = "#2a180c"
    fit = "expand"
    end_screen = False

    def __init__(self) -> None:
        self.stage = Stage(background=0x2A180C)
        self.effects = Effects(self)
        self.listen(self.effects)
        self.paper = Paper(self, self.effects)
        self.tint = rgb(COLOURS[0])
        self.pressed_at: Vec2 | None = None
        self.dragged = False
        self.hand = self.hand_velocity = Vec2(0, 0)
        self.last_request = -1.0
        self.camera.look_at(0, 0)
        self.push(Splash())

    def roll(self, velocity: Vec2) -> None:
        self.send(self.game.throw, velocity)

    def toss(self) -> None:
        """Towards the middle, since nobody's hand gives a direction."""
        loose = self.game.box.loose
        away = Vec2(sum(die.position.x for die in loose), sum(die.position.y for die in loose))
        self.roll(away * (-1.3 / max(1, len(loose))))

    def key_down(self, key: str) -> None:
        dice = self.game.box.dice
        for number, die in enumerate(dice[:9], 1):
            if key == f"Digit{number}":
                self.send(self.game.hold, die)
        if self.paper.open and key in ("ArrowLeft", "ArrowRight", "ArrowUp"):
            self.paper.swipe({"ArrowLeft": "right", "ArrowRight": "left", "ArrowUp": "up"}[key])
        elif key == "ArrowDown":
            self.paper.swipe("down")

    def pointer_down(self, at: Vec2) -> None:
        if self.paper.open:
            self.paper.swipe("up")
        else:
            self.pressed_at, self.dragged = at, False
            self.hand, self.hand_velocity = at, Vec2(0, 0)

    def pointer_move(self, at: Vec2) -> None:
        if self.pressed_at is not None and self.pressed_at.distance_to(at) > DRAG:
            self.dragged = True

    def pointer_up(self, at: Vec2) -> None:
        if self.pressed_at is None:
            return
        self.pressed_at = None
        if self.dragged:
            self.roll(Vec2(self.hand_velocity.x, -self.hand_velocity.y) / UNIT)
            return
        ray = self.stage.ray(self.camera.to_screen(at.x, at.y))
        hit = [d for d in self.game.box.dice if ray.to_sphere(d.position, 0.95) is not None]
        if hit:
            finger = Vec3(at.x, -at.y, 0) / UNIT
            self.send(self.game.hold, min(hit, key=lambda die: (die.position - finger).length))

    def update(self, game: Dice, dt: float) -> None:
        box = game.box
        self.camera.field_of_view(2 * UNIT * box.half_width, 2 * UNIT * box.half_height)
        self.tint += (rgb(COLOURS[game.colour]) - self.tint).limited(2.5 * dt)
        if dt > 0:
            moved = (self.pointer - self.hand) / dt
            self.hand_velocity = self.hand_velocity.lerp(moved, min(1.0, 20 * dt))
        self.hand = self.pointer
        if self.time < self.last_request + 0.2:
            return
        if not self.in_room and abs(min(max(self.aspect, 0.25), 4.0) / box.aspect - 1) > 0.002:
            self.last_request = self.time
            self.send(game.fit, self.aspect)
        shake = push_for(Vec3(*self.motion.acceleration))
        if self.in_room and shake.length > 40 and not game.locked and game.box.loose:
            self.last_request = self.time + 1
            self.roll(Vec2(shake.x, shake.y))

    @property
    def aspect(self) -> float:
        return self.camera.screen_width / self.camera.screen_height

    def draw(self, game: Dice, canvas: Canvas) -> None:
        box = game.box
        with self.stage.on(canvas) as stage:
            stage.camera = box.camera_for(self.aspect)
            stage.ambient(0xFFF4E4, 0xC8B8A8, 0.9, reflections=0.35)
            reach = math.hypot(box.half_width, box.half_height)
            stage.sun(Vec3(-0.55, 0.6, 1), 0xFFF0DC, 2.4, shadows=reach)
            stage.mesh(FLOOR, WOOD, shadow=False)
            self.draw_rails(stage, box.half_width, box.half_height)
            for die in box.dice:
                self.draw_die(stage, die)
            self.effects.draw(stage)

    def draw_rails(self, stage: Stage, across: float, down: float) -> None:
        """They are off the screen, unless the box is of another shape: in a room or a replay."""
        for side in (-1, 1):
            stage.mesh(SLAB, RAIL, Vec3(side * (across + 20), 0, 0), scale=Vec3(40, 120, 0.02))
            stage.mesh(SLAB, RAIL, Vec3(0, side * (down + 20), 0), scale=Vec3(120, 40, 0.02))

    def draw_die(self, stage: Stage, die: Die) -> None:
        ink = rgb(0x1C1410 if self.tint.dot(Vec3(0.2, 0.7, 0.1)) > 0.35 else 0xFFFAF0)
        side_ink = 1.0 if die.sides <= 6 else 0.25  # so that the top face stands out
        stage.mesh(
            geometry_of(die.sides, self.paper.pips), RESIN, die.position, die.rotation, key=die,
            uniforms={"body": self.tint, "ink": ink, "side_ink": side_ink},
        )  # fmt: skip
        if die.fixed:
            stage.mesh(RING, GOLD, Vec3(die.position.x, die.position.y, 0) + UP * 0.1, shadow=False)

    def hud(self, game: Dice) -> ui.Node:
        rolling = game.thrower is not None or not game.box.settled
        earlier = game.history[-3:] if rolling else game.history[-4:-1]
        before = ", ".join([str(roll.total) for roll in reversed(earlier)])
        # A die may come to rest under a button, so each one's number is written out too.
        faces = "…" if rolling else " · ".join([str(die.value) for die in game.box.dice])
        last = game.box.dice[-1]
        return ui.screen(
            ui.column(
                ui.text("…" if rolling else str(game.total), style="total").label("Total").live(),
                ui.text(game.notation.replace("+", " +"), style="set"),
                ui.text(faces, style="faces").shown(len(game.box.dice) > 1),
                ui.text("was " + before, style="earlier").shown(before != ""),
                style="readout",
            ).at("top-left"),
            self.paper.tab().at("top"),
            ui.column(
                ui.text(self.hint(game), style="hint"),
                ui.row(
                    ui.button("−", on_click=lambda: self.send(game.remove), style="round")
                    .label("Remove a die").hotkey("-"),
                    ui.button("Roll", on_click=self.toss, style="roll").hotkey("Space"),
                    ui.button("+", on_click=lambda: self.send(game.add, last.sides), style="round")
                    .label("Add a die").hotkey("+ ="),
                ),
                style="controls",
            ).at("bottom").shown(not self.spectating),
            self.paper.sheet(game),
        )  # fmt: skip

    def hint(self, game: Dice) -> str:
        if self.in_room and game.thrower is not None:
            return f"{game.thrower} is rolling"
        if not game.history:
            return "Shake to roll" if self.motion.available else "Drag and fling to roll"
        if len(game.history) < 3:
            return "Tap a die to hold it" if self.touch else "Click a die to hold it"
        return ""
