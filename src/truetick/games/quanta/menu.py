"""The screens between matches: the levels, ranked play, the store and the Periodic Table."""

import sounds
from blasts import Blasts
from cosmos import NIGHT, Cosmos
from elements import ELEMENTS, Element
from field import AREA
from levels import ERA_LENGTH, ERAS, LEVELS
from progress import Progress
from results import amount
from samples import Samples
from table import element_card, periodic_table
from wares import BOOSTERS, CHARGES, CURRENCIES, UNLOCKS

from truetick import Canvas, Menu, Profile, Shop, Vec2, gl, ui

PAGES = ["Levels", "Ranked", "Store", "Elements"]


class Observatory(Menu):
    label = "Levels, store and elements"
    background = NIGHT
    fit = "expand"

    def __init__(self) -> None:
        self.stage = gl.Stage()
        self.cosmos = Cosmos()
        self.blasts = Blasts()
        self.samples = Samples()
        energy, strings = CURRENCIES
        self.boosters = Shop(self, strings, BOOSTERS, sounds.PICKUP)
        self.unlocks = Shop(self, energy, UNLOCKS, sounds.PICKUP)
        self.charges = Shop(self, strings, CHARGES, sounds.PICKUP)
        self.dragged = Vec2(0.0, 0.0)
        # Pages are built again only when something changes: the table alone has 118 buttons.
        self.built: ui.Node | None = None
        self.built_for: Profile | None = None
        asked = self.setting("page") or PAGES[0]
        self.set_setting("page", "")
        self.page = asked if asked in PAGES else "Elements"
        self.element = next((element for element in ELEMENTS if element.symbol == asked), None)
        self.audio.music(sounds.VOID, volume=0.6)

    @property
    def progress(self) -> Progress:
        return self.profile.load(Progress)

    def open(self, page: str) -> None:
        self.page, self.built = page, None
        self.audio.play(sounds.CHIME, volume=0.4, pitch=2)

    def choose(self, element: Element | None) -> None:
        self.element = element
        self.open("Elements")

    def play(self, mode: str, level: int) -> None:
        self.start(mode=mode, level=level, boosters=self.boosters.boosters)

    def showcase(self) -> tuple[gl.Vec3, float]:
        """Where there is room for something in 3D, beside or above the card, and its radius."""
        width, height = self.camera.screen_width, self.camera.screen_height
        if self.camera.portrait:
            top = 50 if self.element is not None else 150
            middle, room = Vec2(width / 2, (top + height - 320) / 2), min(width, height - 370)
        else:
            middle, room = Vec2(width / 2 - 180, height / 2), min(width - 380, height)
        at = self.camera.to_world(middle.x, middle.y)
        return gl.Vec3(at.x, at.y, 0.0), max(30.0, room * 0.27) / self.camera.scale

    def pointer_down(self, at: Vec2) -> None:
        self.dragged = at
        ray = self.stage.ray(self.camera.to_screen(at.x, at.y))
        centre, radius = self.showcase()
        distance = ray.to_sphere(centre, radius)
        if distance is not None and self.element is not None:
            self.blasts.sparks.burst(ray.at(distance), 40, self.element.color, speed=420, size=26)
            self.audio.play(sounds.CHIME, pitch=4 - self.element.number / 40)

    def pointer_move(self, at: Vec2) -> None:
        if self.pointer_held:
            self.samples.drag(at - self.dragged)
        self.dragged = at

    def update(self, dt: float) -> None:
        self.camera.field_of_view(AREA.height, AREA.height)
        self.cosmos.update(dt, (self.progress.next_level - 1) // ERA_LENGTH, 0.0)
        self.samples.update(dt)

    def draw(self, canvas: Canvas) -> None:
        with self.stage.on(canvas) as stage:
            stage.match_canvas()
            self.cosmos.draw(stage, self.time)
            at, size = self.showcase()
            if self.element is not None:
                tiers = self.progress.tiers_won(self.element)
                self.samples.draw(stage, self.element, tiers, at, size, self.time)
            elif self.page == "Ranked":
                self.blasts.draw_closed_string(stage, Vec2(at.x, at.y), size * 0.7, self.time / 3)
                stage.bloom(0.3, 0.7, 0.6)
            self.blasts.sparks.draw(stage)

    def hud(self) -> ui.Node:
        if self.built is None or self.page == "Store" or self.built_for is not self.profile:
            self.built, self.built_for = self.build(), self.profile
        return self.built

    def build(self) -> ui.Node:
        if self.element is not None:
            return ui.screen(element_card(self.progress, self.element, self.choose))
        wallet = [amount(c.icon, c.name, f"{self.profile.balance(c.id):,}") for c in CURRENCIES]
        if self.page == "Levels":
            content = self.levels()
        elif self.page == "Ranked":
            content = self.ranked()
        elif self.page == "Store":
            content = self.store()
        else:
            content = periodic_table(self.progress, self.choose)
        return ui.screen(
            ui.row(*wallet, style="wallet"),
            ui.row(*[self.tab(page) for page in PAGES], style="tabs"),
            ui.column(content, style="page scroll").keyed(self.page),
            style="observatory",
        )

    def tab(self, page: str) -> ui.Node:
        return ui.button(page, on_click=lambda: self.open(page), selected=page == self.page)

    def levels(self) -> ui.Node:
        number = self.progress.next_level
        eras = [
            ui.column(
                ui.text(name, style="eyebrow"),
                ui.row(*[self.level(era * ERA_LENGTH + step + 1) for step in range(ERA_LENGTH)]),
                style="card era",
            )
            for era, name in enumerate(ERAS)
        ]
        return ui.column(
            ui.heading("Quanta", style="logo"),
            ui.button(
                f"Play level {number}: {LEVELS[number - 1].name}",
                on_click=lambda: self.play("story", number),
                style="primary onward",
            ),
            self.packed(),
            ui.grid(*eras, style="cards"),
        )

    def level(self, number: int) -> ui.Node:
        progress, level = self.progress, LEVELS[number - 1]
        stars = progress.stars[number - 1] if number <= len(progress.stars) else 0
        return ui.button(
            str(number),
            ui.text("★" * stars, style="stars"),
            None if level.new is None else ui.image(level.new.sprite, style="new"),
            on_click=lambda: self.play("story", number),
            disabled=number > progress.next_level,
            style="level won" if stars else "level",
        ).label(f"Level {number}, {level.name}: {stars} of 3 stars")

    def ranked(self) -> ui.Node:
        return ui.panel(
            ui.heading("Ranked"),
            ui.text("Balance one epoch after another. Each buys more time."),
            ui.text("A burst scores its size squared, times the epoch.", style="muted"),
            self.packed(),
            ui.button("Play ranked", on_click=lambda: self.play("ranked", 0), style="primary"),
            style="specimen",
        )

    def packed(self) -> ui.Node | None:
        names = [item.name for item in BOOSTERS if item.id in self.boosters.boosters]
        return ui.text("With " + ", ".join(names), style="packed") if names else None

    def store(self) -> ui.Node:
        return ui.column(
            ui.heading("Boosters · for one match", style="eyebrow"),
            self.boosters.shelves(),
            ui.heading("Bonuses · one free use in every match", style="eyebrow"),
            self.unlocks.shelves(),
            ui.heading("Charges · one use of a bonus, unlocked or not", style="eyebrow"),
            self.charges.shelves(),
            style="store",
        )
