"""The boxes of a conversation: its pages, then a quest to accept, or Pip's shop."""

from collections.abc import Callable

import sounds
from game import Vale
from items import ITEMS, STOCK
from progress import Progress
from quests import Quest, Talk
from story import PEOPLE

from truetick import View, ui


def boxes(view: View, game: Vale, talk: Talk | None, progress: Progress) -> ui.Node | None:
    if talk is None:
        return None
    if talk.reading:
        return page(view, game, talk)
    if talk.offer is not None:
        return offer(view, game, talk.offer)
    return shop(view, game, progress)


def page(view: View, game: Vale, talk: Talk) -> ui.Node:
    def turn() -> None:
        view.send(game.turn_page)
        view.audio.play(sounds.PAGE)

    return ui.column(
        ui.button(
            "",
            ui.image(f"face_{talk.speaker}", size=72, style="face"),
            ui.column(
                ui.text(PEOPLE[talk.speaker].name, style="title"),
                ui.text(talk.pages[talk.page]).live(),
                style="grow",
            ),
            ui.text(f"{talk.page + 1}/{len(talk.pages)} ▶", style="more small"),
            on_click=turn,
            style="page",
        ).hotkey("Space Enter e"),
        ui.hotkey("Escape", lambda: view.send(game.walk_away)),
        style="dialogue",
    )


def offer(view: View, game: Vale, quest: Quest) -> ui.Node:
    return ui.dialog(
        quest.title,
        ui.text(quest.task),
        ui.text(f"Reward: {quest.prizes}", style="muted"),
        ui.row(
            ui.button("Accept", on_click=lambda: view.send(game.accept), style="primary grow")
            .hotkey("e")
            .focused(),
            ui.button("Decline", on_click=lambda: view.send(game.walk_away), style="grow"),
        ),
        on_close=lambda: view.send(game.walk_away),
    )


def shop(view: View, game: Vale, progress: Progress) -> ui.Node:
    def for_sale(item: str) -> ui.Node:
        price = ITEMS[item].price
        dear = progress.coins < price
        return deal(item, effects(item), str(price), lambda: view.send(game.buy, item), dear)

    def to_sell(item: str) -> ui.Node:
        note, price = f"You have {progress.count(item)}", f"+{ITEMS[item].price // 2}"
        return deal(item, note, price, lambda: view.send(game.sell, item), False).keyed(item)

    spare = [item for item in progress.bag if ITEMS[item].price and not progress.wears(item)]
    return ui.dialog(
        "Pip's stall",
        ui.row(ui.text("Buy", style="title grow"), purse(progress)),
        ui.grid(*[for_sale(item) for item in STOCK], style="stock"),
        ui.text("Sell" if spare else "You have nothing to sell.", style="title"),
        ui.grid(*[to_sell(item) for item in spare], style="stock"),
        on_close=lambda: view.send(game.walk_away),
        style="shop",
    )


def deal(item: str, note: str, price: str, on_click: Callable[[], None], dear: bool) -> ui.Node:
    return ui.button(
        "",
        ui.column(ui.text(ITEMS[item].name), ui.text(note, style="small"), style="grow"),
        ui.text(price),
        ui.image("item_coin", alt="coins", size=16),
        icon=f"item_{item}",
        on_click=on_click,
        disabled=dear,
        style="deal",
    ).tooltip(ITEMS[item].about)


def purse(progress: Progress) -> ui.Node:
    return ui.row(
        ui.image("item_coin", alt="Coins", size=24), ui.text(progress.coins), style="purse"
    )


def description(item: str) -> ui.Node:
    ware = ITEMS[item]
    return ui.column(
        ui.text(ware.name, style="title"),
        ui.text(ware.about),
        ui.text(effects(item), style="muted"),
    )


def effects(item: str) -> str:
    ware = ITEMS[item]
    amounts = [("Heals", ware.heals), ("Attack", ware.attack), ("Defence", ware.defence)]
    return ", ".join(f"{name} +{amount}" for name, amount in amounts if amount)
