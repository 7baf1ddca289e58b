"""The store's shelves."""

import sounds
from wares import BONUSES, BOOSTERS, ENERGY, STRINGS, Bonus

from truetick import Item, Menu, ui

NAMES = {ENERGY: "Quantum Energy", STRINGS: "Closed Strings"}


def store(menu: Menu) -> ui.Node:
    return ui.column(
        ui.heading("Boosters", style="eyebrow"),
        ui.text("Each lasts one match. Catch Closed Strings in play to pay.", style="small muted"),
        ui.grid(*[_booster(menu, item) for item in BOOSTERS], style="cards"),
        ui.heading("Bonuses", style="eyebrow"),
        ui.text("Buy one use, or unlock one for a free use in every match.", style="small muted"),
        ui.grid(*[_bonus(menu, bonus) for bonus in BONUSES], style="cards"),
    )


def _booster(menu: Menu, item: Item) -> ui.Node:
    buy = _offer(menu, "Buy", item.name, item.id, STRINGS, item.price[STRINGS])
    return _shelf(menu, item.id, item.name, item.description, buy)


def _bonus(menu: Menu, bonus: Bonus) -> ui.Node:
    unlock = _offer(menu, "Unlock", bonus.name, bonus.unlock, ENERGY, bonus.energy)
    if menu.profile.owns(bonus.unlock):
        unlock = ui.text("✓ Unlocked", style="unlocked")
    buy = _offer(menu, "Buy", bonus.name, bonus.id, STRINGS, bonus.strings)
    about = bonus.about + (f" Lasts {int(bonus.seconds)} s." if bonus.seconds else "")
    return _shelf(menu, bonus.id, bonus.name, about, ui.column(unlock, buy))


def _shelf(menu: Menu, id: str, name: str, about: str, offers: ui.Node) -> ui.Node:
    owned = menu.profile.balance(id)
    return ui.row(
        ui.image(id, size=38),
        ui.column(
            ui.text(name, style="name"),
            ui.text(about, style="small muted"),
            ui.text(f"You have {owned}", style="small owned").shown(owned > 0),
            style="grow",
        ),
        offers,
        style="card",
    )


def _offer(menu: Menu, verb: str, name: str, id: str, currency: str, price: int) -> ui.Node:
    def buy() -> None:
        menu.buy(id)
        menu.audio.play(sounds.PICKUP)

    return ui.button(
        verb,
        ui.image(currency, size=16),
        ui.text(price),
        on_click=buy,
        disabled=menu.profile.balance(currency) < price,
        style="offer",
    ).label(f"{verb} {name} for {price} {NAMES[currency]}")
