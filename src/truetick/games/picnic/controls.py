"""The dock: towers to choose from, or the one that is being inspected, and the next wave."""

import waves
from game import FASTEST, Picnic
from lawns import Cell
from towers import DESIGNS, Aim, Kind, Tower

from truetick import View, ui


class Controls:
    def __init__(self, view: View) -> None:
        self.view = view
        self.kind: Kind | None = Kind.PEA
        self.cell: Cell | None = None
        self.picked_at = -9.0

    def pick_up(self, kind: Kind) -> None:
        self.kind, self.cell, self.picked_at = kind, None, self.view.time

    def inspect(self, cell: Cell) -> None:
        self.kind, self.cell = None, cell

    def put_down(self) -> None:
        self.kind, self.cell = None, None

    def tower(self, game: Picnic) -> Tower | None:
        return None if self.cell is None else game.towers.get(self.cell)

    def dock(self, game: Picnic) -> ui.Node:
        tower = self.tower(game)
        return ui.panel(
            ui.grid(*[self.card(game, kind) for kind in Kind], style="cards").shown(tower is None),
            None if tower is None else self.inspector(game, tower),
            self.pace(game),
            ui.hotkey("Escape", self.put_down).shown(self.kind is not None or tower is not None),
            *[self.shortcut(number, kind) for number, kind in enumerate(Kind, 1)],
            style="dock",
        )

    def shortcut(self, number: int, kind: Kind) -> ui.Node:
        return ui.hotkey(str(number), lambda: self.pick_up(kind))

    def card(self, game: Picnic, kind: Kind) -> ui.Node:
        design = DESIGNS[kind]
        return ui.button(
            "",
            ui.text(design.name, style="name"),
            ui.row(ui.text(design.price), ui.image("crumb", alt="crumbs", size=13), style="price"),
            icon=kind.value,
            on_click=lambda: self.pick_up(kind),
            selected=self.kind is kind,
            style="card dear" if design.price > game.crumbs(self.view.me) else "card",
        ).tooltip(f"{design.name}\n{design.about}")

    def inspector(self, game: Picnic, tower: Tower) -> ui.Node:
        view, cell, price = self.view, tower.cell, tower.upgrade_price
        least, most = tower.damage
        damage = str(most) if least == most else f"{least}–{most}"
        aims = list(Aim)
        next_aim = aims[(aims.index(tower.aim) + 1) % len(aims)]
        return ui.grid(
            ui.column(
                ui.text(f"{tower.design.name} {'★' * tower.level}", style="title"),
                ui.text(f"Damage {damage}\n{tower.squashed} squashed", style="small"),
                style="about",
            ),
            ui.button(
                "Top level" if price is None else f"Upgrade\n{price}",
                on_click=lambda: view.send(game.upgrade, cell),
                disabled=price is None or price > game.crumbs(view.me),
                style="primary",
            )
            .hotkey("u")
            .tooltip("Twice the damage, and more reach (U)"),
            ui.button(
                f"Target\n{'All' if tower.chill else tower.aim.value}",
                on_click=lambda: view.send(game.aim, cell, next_aim),
                disabled=not tower.can_aim,
            )
            .hotkey("t")
            .tooltip("Which bug it shoots at (T)"),
            ui.button(
                f"Sell\n{tower.refund}",
                on_click=lambda: view.send(game.sell, cell),
                disabled=not game.may_sell(view.me, tower),
            )
            .hotkey("s")
            .tooltip("Only its builder can sell it (S)"),
            ui.button("Back", on_click=self.put_down),
            style="inspector",
        )

    def pace(self, game: Picnic) -> ui.Node:
        view, coming = self.view, waves.wave(game.wave + 1)
        bonus = f" +{game.early_bonus}" if game.early_bonus else ""
        swatters = view.me.balance("swatter")
        return ui.row(
            ui.button(
                f"Next wave{bonus}" if game.wave else "Start",
                *[
                    ui.image(f"{species.sprite}0", alt=species.name, size=26)
                    for species, _ in coming
                ],
                on_click=lambda: view.send(game.call_wave),
                disabled=len(game.queue) > 0,
                style="primary next",
            )
            .hotkey("n")
            .tooltip(", ".join(f"{species.name} × {count}" for species, count in coming) + " (N)"),
            ui.button(
                f"{game.speed}×",
                on_click=lambda: view.send(game.set_speed, game.speed % FASTEST + 1),
            )
            .label(f"Speed {game.speed}×")
            .hotkey("f")
            .tooltip("Fast-forward (F)")
            .shown(len(game.players) == 1),
            ui.button(str(swatters), icon="swatter", on_click=lambda: view.send(game.swat))
            .label(f"Swat: {swatters} left")
            .hotkey("w")
            .tooltip("Halve every bug's health (W)")
            .shown(swatters > 0),
            style="pace",
        )
