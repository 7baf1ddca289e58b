"""Numbers, puffs, sounds and banners: how the view answers the rules' events."""

import figures
import sounds
from events import Defeated, Found, Healed, Hit, News
from items import ITEMS

from truetick import Banner, Canvas, Flashes, Particles, Player, Vec2, View


class Reactions:
    def __init__(self, view: View) -> None:
        self.view = view
        self.flashes = Flashes(size=17, outline=figures.INK)
        self.puffs = Particles("square", drag=4, gravity=-40)
        self.banner = Banner()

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
            self.banner.show(event.headline, event.byline)
            self.view.audio.play(sounds.FANFARE if event.good else sounds.FAINT)

    def note(self, words: str, at: Vec2, color: str) -> None:
        self.flashes.words(words, at - Vec2(0.0, 20.0), color)

    def draw(self, canvas: Canvas) -> None:
        self.puffs.draw(canvas)
        self.flashes.draw(canvas)
