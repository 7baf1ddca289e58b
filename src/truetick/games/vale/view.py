"""Vale on one player's screen."""

import dialogue
import figures
import guide
import sounds
import story
from game import Vale
from hero import Hero
from items import ITEMS
from panels import Panels, tracker
from reactions import Reactions
from zone import NAMES, Thing, Villager

from truetick import Canvas, DepthOrder, MapPainter, Message, Vec2, View, tile_map, ui

BUBBLE_SECONDS = 6


class Screen(View):
    background = "#1d172c"
    fit = "expand"
    pixel_art = True

    def __init__(self) -> None:
        self.painters = {name: MapPainter(tile_map(name)) for name in NAMES}
        self.panels = Panels(self)
        self.reactions = Reactions(self)
        self.listen(self.reactions)
        self.bubbles: dict[int, tuple[str, float]] = {}
        self.zone = ""

    def hero(self, game: Vale) -> Hero | None:
        return game.heroes[self.me.seat] if game.players else None

    def chat(self, message: Message) -> None:
        self.panels.hear(message)
        self.bubbles[message.seat] = (message.text, self.time + BUBBLE_SECONDS)

    def pointer_down(self, at: Vec2) -> None:
        game: Vale = self.game
        hero = self.hero(game)
        self.panels.open.set("")
        if hero is not None and hero.talk is not None:
            self.send(game.turn_page)
            return
        number = game.zone.nearest(at + Vec2(0.0, 7.0), 18)  # One points at a body, not its feet.
        if number >= 0:
            self.send(game.approach, number)
        else:
            self.send(game.walk_to, at)

    def update(self, game: Vale, dt: float) -> None:
        camera, hero = self.camera, self.hero(game)
        if game.zone.name != self.zone:
            self.zone = game.zone.name
            self.audio.music(sounds.MUSIC[self.zone], volume=0.5)
            self.reactions.banner.show(NAMES[self.zone])
        self.choose_scale()
        camera.bounds = game.zone.map.area
        if hero is not None:
            camera.follow(hero.position.x, hero.position.y - 6, lag=0.1)

    def choose_scale(self) -> None:
        """The whole number of screen pixels to a map pixel that shows about a dozen tiles."""
        camera = self.camera
        short = min(camera.screen_width, camera.screen_height)
        pixels = short * camera.pixel_ratio
        times = max(1, round(pixels / (180 if short < 500 else 230)))
        side = max(1.0, pixels / times - 0.5)
        camera.field_of_view(side, side)

    def draw(self, game: Vale, canvas: Canvas) -> None:
        zone, painter, me = game.zone, self.painters[game.zone.name], self.hero(game)
        seen = canvas.camera.visible.inflated(40)
        heroes = [hero for hero in game.heroes.values() if seen.contains(hero.position)]
        things = [thing for thing in zone.things if seen.contains(thing.position)]
        painter.draw(canvas)
        if me is not None:
            self.draw_goal(canvas, me)
        with DepthOrder() as order:
            painter.add_objects(order, canvas)
            for thing in things:
                self.add_thing(order, canvas, thing)
            for hero in heroes:
                self.add_hero(order, canvas, hero)
            for fire in zone.fires:
                self.add_fire(order, canvas, fire)
        if me is not None:
            for loot in me.loot:
                figures.draw_loot(canvas, loot, self.time)
            figures.draw_light(canvas, zone, me, self.time)
            self.draw_guide(canvas, me)
            with canvas.screen():
                self.write_names(canvas, me, heroes, things)
        self.reactions.draw(canvas)

    def add_thing(self, order: DepthOrder, canvas: Canvas, thing: Thing) -> None:
        order.add(thing.position.y, lambda: figures.draw_thing(canvas, thing, self.time))

    def add_hero(self, order: DepthOrder, canvas: Canvas, hero: Hero) -> None:
        order.add(hero.position.y, lambda: figures.draw_hero(canvas, hero, self.time))

    def add_fire(self, order: DepthOrder, canvas: Canvas, at: Vec2) -> None:
        order.add(at.y, lambda: figures.draw_fire(canvas, at, self.time))

    def draw_goal(self, canvas: Canvas, me: Hero) -> None:
        if me.target is not None:
            at = me.target.position
            canvas.ellipse(
                at.x, at.y + 3, 10, 4, stroke=figures.GOLD, key=("target", me.target.name)
            )
        elif me.path:
            canvas.ellipse(me.path[-1].x, me.path[-1].y, 5, 3, stroke="#ffffff")

    def draw_guide(self, canvas: Canvas, me: Hero) -> None:
        step = guide.next_step(me)
        if step is not None and me.talk is None and me.target is None:
            goal = step[0]
            marked = guide.wanted(me) in story.PEOPLE and step[1] >= 0
            if not marked or not canvas.camera.visible.inflated(-24).contains(goal):
                figures.draw_arrow(
                    canvas, canvas.smooth(me, me.position.x, me.position.y), goal, self.time
                )

    def write_names(
        self, canvas: Canvas, me: Hero, heroes: list[Hero], things: list[Thing]
    ) -> None:
        for thing in things:
            if isinstance(thing, Villager):
                at = thing.position
                figures.write(
                    canvas, story.PEOPLE[thing.name].name, at - Vec2(0.0, 24.0), "#ffe9b0"
                )
                above = at - Vec2(0.0, 34 + int(self.time * 3) % 2)
                figures.write(
                    canvas, figures.marker(thing.name, me.progress), above, figures.GOLD, 32
                )
        for hero in heroes:
            head = canvas.smooth(hero, hero.position.x, hero.position.y) - Vec2(0.0, 23.0)
            if hero is not me:
                figures.write(canvas, hero.player.name, head, "#bfe6ff")
            words, until = self.bubbles.get(hero.player.seat, ("", 0.0))
            if self.time < until:
                figures.draw_bubble(canvas, words, head - Vec2(0.0, 2.0))

    def hud(self, game: Vale) -> ui.Node | None:
        hero = self.hero(game)
        if hero is None or self.spectating:
            return None
        progress, free = hero.progress, hero.talk is None
        return ui.screen(
            ui.column(
                ui.row(
                    ui.text(f"Level {progress.level}", style="title grow"), dialogue.purse(progress)
                ),
                ui.bar(
                    progress.hp,
                    progress.max_hp,
                    label="Health",
                    text=f"{progress.hp} / {progress.max_hp}",
                ),
                tracker(progress),
                style="status",
            ).at("top-left"),
            ui.hint(self.hint(hero) if free else ""),
            self.panels.tabs().at("bottom-right").shown(free),
            ui.column(*self.panels.all(game, progress)).shown(free),
            ui.hotkey("Space e", lambda: self.send(game.act)).shown(free),
            dialogue.boxes(self, game, hero.talk, progress),
            self.reactions.banner.node(),
        )

    def hint(self, hero: Hero) -> str:
        progress, verb = hero.progress, "Tap" if self.touch else "Click"
        if self.panels.open.value != "" or (not progress.done and hero.zone.name != "village"):
            return ""
        if not progress.quests and not progress.done:
            keys = "" if self.touch else "\nOr use the arrow keys and Space"
            return f"{verb} the ground to walk, and Elder Maren to talk{keys}"
        if not progress.done:
            return (
                f"Follow the arrow. {verb} a bush to pick it"
                if progress.count("berry") == 0
                else ""
            )
        if progress.quests.get("slimes") == 0 and hero.target is None:
            return f"{verb} a slime to fight it"
        if progress.hp <= progress.max_hp // 3:
            return "Eat something from your bag, or rest by a fire"
        for item in progress.bag:
            if progress.is_better(item):
                return f"Open your bag, and equip the {ITEMS[item].name.lower()}"
        return ""
