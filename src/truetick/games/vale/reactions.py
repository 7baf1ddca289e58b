"""Numbers, puffs, sounds and banners: how the view answers the rules' events."""

from dataclasses import dataclass

import figures
import sounds
from events import Defeated, Found, Healed, Hit, News
from items import ITEMS

from truetick import Canvas, Particles, Player, Vec2, View, ease, ui

BANNER_SECONDS = 2.6


@dataclass
class Note:
    words: str
    at: Vec2
    color: str
    born: float


class Reactions:
    def __init__(self, view: View) -> None:
        self.view = view
        self.notes: list[Note] = []
        self.puffs = Particles("square", drag=4, gravity=-40)
        self.banners: list[tuple[str, str]] = []
        self.banner_age = 0.0
        self.banners_shown = 0

    def on_hit(self, event: Hit, player: Player) -> None:
        at = event.at
        self.note(str(event.damage), at, "#ff7a85" if event.on_hero else "#ffffff")
        self.puffs.burst(at.x, at.y - 6, 5, "#ffffff", speed=70, size=1.5, life=0.3)
        self.view.audio.play(sounds.OUCH if event.on_hero else sounds.SWIPE, at=(at.x, at.y))
        if event.on_hero and player.seat == self.view.me.seat:
            self.view.camera.shake(2)

    def on_defeated(self, event: Defeated) -> None:
        self.puffs.burst(event.at.x, event.at.y - 5, 18, "#e8dcff", speed=70, size=3)
        self.view.audio.play(sounds.POOF, at=(event.at.x, event.at.y))

    def on_healed(self, event: Healed) -> None:
        self.note(f"+{event.amount}", event.at, "#8cf59a")
        self.view.audio.play(sounds.HEAL, at=(event.at.x, event.at.y))

    def on_found(self, event: Found) -> None:
        if event.seat == self.view.me.seat and event.seat in self.view.game.heroes:
            at = self.view.game.heroes[event.seat].position
            self.note(f"+ {ITEMS[event.item].name}", at, figures.GOLD)
            self.view.audio.play(sounds.FIND)

    def on_news(self, event: News) -> None:
        if event.seat == self.view.me.seat:
            self.banners.append((event.headline, event.byline))
            self.view.audio.play(sounds.FANFARE if event.good else sounds.FAINT)

    def note(self, words: str, at: Vec2, color: str) -> None:
        self.notes.append(Note(words, at, color, self.view.time))

    def update(self, dt: float) -> None:
        self.notes = [note for note in self.notes if self.view.time - note.born < 1]
        if self.banners:
            self.banner_age += dt
            if self.banner_age > BANNER_SECONDS:
                self.banners.pop(0)
                self.banner_age = 0.0
                self.banners_shown += 1

    def draw(self, canvas: Canvas) -> None:
        self.puffs.draw(canvas)
        with canvas.screen():
            for note in self.notes:
                age = self.view.time - note.born
                at = note.at - Vec2(0.0, 20 + 16 * ease.out_cubic(age))
                figures.write(canvas, note.words, at, note.color, 17, min(1.0, 3 - 3 * age))

    def banner(self) -> ui.Node | None:
        if not self.banners:
            return None
        headline, byline = self.banners[0]
        lines = ui.column(ui.heading(headline), ui.text(byline), style="banner")
        return lines.keyed(self.banners_shown).live()
