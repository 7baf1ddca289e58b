"""A match of Quanta on the player's screen."""

import math

import figures
import hud
import sounds
from blasts import ICE, Blasts
from cosmos import NIGHT, Cosmos, flat
from events import Balanced, BonusUsed, Burst, Caught, Ended, PickedUp
from field import AREA, HEIGHT, WIDTH, ClosedString, Quantum
from game import Quanta
from levels import ERA_LENGTH
from results import Results
from stroke import Ending, Stroke

from truetick import Banner, Canvas, Flashes, Vec2, View, ease, gl, ui

COLLAPSE = 0.95  # seconds in which a balanced universe falls to a point, before its Big Bang
FADE = 0.45  # seconds that a finished string lingers
HURRY = 8  # seconds left, at which the clock is heard
BREAKS = {
    Ending.STOPPED: "Keep moving",
    Ending.CROSSED: "Crossed itself",
    Ending.MISMATCH: "Not a match",
    Ending.ANTI: "−3 seconds",
}


class Screen(View):
    background = NIGHT
    fit = "expand"
    end_screen = False

    def __init__(self) -> None:
        self.stage = gl.Stage()
        self.cosmos = Cosmos()
        self.blasts = Blasts()
        self.notes = Flashes(size=17, outline=NIGHT, line_width=3)
        self.cheers = Flashes(size=26, outline="#3a1a00")
        self.banner = Banner()
        self.string_ended = -FADE
        self.seconds_shown = 0
        self.since_end = 0.0
        self.results: Results | None = None
        self.listen(sounds.Sounds(self))

    def note(self, words: str, at: Vec2, color: int) -> None:
        self.notes.words(words, AREA.inflated(-100).nearest(at), gl.css(color), 1.3)

    def on_caught(self, event: Caught) -> None:
        self.blasts.sparkle(event.position, 12, event.kind.color)
        self.notes.ring(event.position, 46, gl.css(event.kind.color))
        self.vibrate(6)

    def on_ended(self, event: Ended) -> None:
        self.string_ended = self.time
        if event.ending is Ending.ANTI:
            self.blasts.sparkle(event.position, 70, 0xFF2D55, 520)
            self.camera.shake(12)
            self.vibrate(80)
        if event.ending is not Ending.RELEASED:
            self.blasts.sparkle(event.position, 16, 0xFFFFFF, 260)
            self.note(BREAKS[event.ending], event.position, 0xFFB8C4)
        elif event.count == 1:
            self.note("Catch two or more", event.position, 0xFFFFFF)

    def on_burst(self, event: Burst) -> None:
        self.blasts.explode(event.position, 44 * math.sqrt(event.weight), event.kind.color)
        self.cosmos.ripple(event.position)
        self.camera.shake(min(9, event.weight))
        self.cheers.words(f"+{event.points:,}", event.position, "#fff3c4", 1.3)
        self.vibrate(25)

    def on_picked_up(self, event: PickedUp) -> None:
        self.blasts.sparkle(event.position, 60, ICE, 420)
        self.note("Closed String +1", event.position, ICE)

    def on_bonus_used(self, event: BonusUsed) -> None:
        self.cosmos.ripple(AREA.center)
        self.cheers.words(event.bonus.name, AREA.center, gl.css(ICE), 1.3)

    def on_balanced(self, event: Balanced) -> None:
        if event.seconds_gained:
            self.blasts.explode(AREA.center, 300, 0xFFFFFF, 1.2)
            self.banner.show(self.game.level.name, f"In balance! +{event.seconds_gained} seconds")

    def update(self, game: Quanta, dt: float) -> None:
        self.frame_field(game)
        era = game.number - 1 if game.ranked else (game.number - 1) // ERA_LENGTH
        drawing = self.pointer_held and not game.finished
        warmth = 1.0 if game.stars else 0.35 * game.balance.closeness**2
        self.cosmos.update(dt, era, warmth, self.pointer if drawing else None)
        self.blasts.update(dt)
        playing = game.started and not game.finished
        self.audio.music(sounds.EXPANSION if playing else sounds.VOID, volume=0.6)
        seconds = math.ceil(game.time_left)
        if playing and seconds != self.seconds_shown and seconds <= HURRY:
            self.audio.play(sounds.TICK)
        self.seconds_shown = seconds
        if game.finished:
            self.play_ending(game, dt)

    def frame_field(self, game: Quanta) -> None:
        """An upright phone shows the field turned on its side, so that it fills the screen."""
        camera, belt = self.camera, 62 if hud.bonuses_held(self, game) else 0
        if camera.portrait:
            camera.angle = math.pi / 2
            camera.field_of_view(HEIGHT + 20, WIDTH + 20)
            camera.inset(top=116, bottom=belt)
        else:
            camera.angle = 0.0
            camera.field_of_view(WIDTH + 20, HEIGHT + 20)
            camera.inset(top=116 if camera.screen_width < 620 else 66, right=belt)

    def play_ending(self, game: Quanta, dt: float) -> None:
        before = self.since_end
        self.since_end += dt
        if not game.stars and before == 0.0:
            self.audio.play(sounds.LAMENT)
        if game.stars and before < COLLAPSE <= self.since_end:
            self.blasts.explode(AREA.center, 480, 0xFF70C0, 1.9)
            self.cosmos.ripple(AREA.center)
            self.camera.shake(16, 0.8)
            self.audio.play(sounds.BANG)
            self.audio.play(sounds.TRIUMPH)
        if self.results is None and self.since_end > (COLLAPSE + 1.3 if game.stars else 0.8):
            self.results = Results(self, game)
            if not game.teaching:
                self.ad_break()

    def draw(self, game: Quanta, canvas: Canvas) -> None:
        stroke, life = game.stroke, 1.0
        if stroke is not None and (stroke.ending is not None or game.finished):
            life = 1 - (self.time - self.string_ended) / FADE
        with self.stage.on(canvas) as stage:
            stage.match_canvas()
            self.cosmos.draw(stage, self.time, max(1.6, 1.3 / self.camera.scale))
            if stroke is not None and life > 0.0:
                self.draw_stroke(canvas, stroke, life)
            if game.pickup is not None and not game.finished:
                self.draw_pickup(canvas, game.pickup)
            for quantum in game.field.quanta:
                self.draw_quantum(game, canvas, quantum, 1.0)
            for group in game.field.groups:
                if not game.finished:
                    self.blasts.draw_group(stage, group)
                for member in group.members if group.charge < 0.4 else []:
                    self.draw_quantum(game, canvas, member, 1 - group.charge / 0.4)
            if game.stars and self.since_end < COLLAPSE:
                stage.glow(flat(AREA.center), 700 * self.since_end, 0xFFF0C8, self.since_end)
            self.blasts.draw(stage)
            if self.blasts.fireballs:
                stage.bloom(0.45 * (1 - self.blasts.fireballs[-1].age), 0.7, 0.6)
        if game.teaching and not game.started and not self.pointer_held:
            figures.draw_lesson(canvas, self.time)
        self.notes.draw(canvas)
        self.cheers.draw(canvas)

    def draw_stroke(self, canvas: Canvas, stroke: Stroke, life: float) -> None:
        color, tip = ICE if stroke.kind is None else stroke.kind.color, stroke.strand.tip
        figures.draw_string(canvas, stroke.strand.points, gl.css(color), self.time, life)
        self.stage.glow(flat(tip), stroke.catch * 4, color, life)
        self.stage.sprite("flare", tip.x, tip.y, 0, 130, opacity=life, additive=True)
        if stroke.ending is None and self.time % 0.05 < 0.02:
            self.blasts.sparkle(tip, 2, color, 90)

    def draw_pickup(self, canvas: Canvas, pickup: ClosedString) -> None:
        at, turn = pickup.position, math.tau * pickup.left / pickup.SECONDS
        self.blasts.draw_closed_string(self.stage, at, 22 * min(1.0, pickup.left), self.time)
        canvas.arc(at.x, at.y, 42, 0, turn, gl.css(ICE), line_width=2.5, alpha=0.8)

    def draw_quantum(self, game: Quanta, canvas: Canvas, quantum: Quantum, alpha: float) -> None:
        at = canvas.smooth(quantum, quantum.position.x, quantum.position.y)
        if game.stars:
            fall = ease.in_cubic(min(1.0, self.since_end / COLLAPSE))
            at = AREA.center + (at - AREA.center).rotated(fall * 2.5) * (1 - fall)
            alpha *= 1 - fall**4
        if alpha > 0.0:
            light = 0.7 if quantum.caught else 0.3 * min(1.0, quantum.age)
            self.stage.glow(flat(at), 170, quantum.kind.color, light * alpha)
            figures.draw_quantum(canvas, quantum, at, self.time, alpha)

    def hud(self, game: Quanta) -> ui.Node:
        if self.results is not None:
            return self.results.node()
        return ui.screen(
            hud.status(game, self.me.score, HURRY),
            hud.bonus_belt(self, game),
            None if game.started or self.pointer_held else hud.briefing(game),
            hud.coaching(game),
            self.banner.node(),
        )
