"""A game's items, for sale in its menu."""

from collections.abc import Sequence

from truetick.engine import ui
from truetick.engine.declarations import Currency, Item
from truetick.engine.view.audio import Sound, Tune
from truetick.engine.view.views import Presenter


class Shop:
    """Shelves for items that cost one currency. Put `purse()` and `shelves()` in a menu's HUD.

    A booster that the player owns has a check box, and `boosters` is what to give to `start`.
    """

    def __init__(
        self, menu: Presenter, currency: Currency, items: Sequence[Item], sound: Sound | Tune | str
    ) -> None:
        self._menu = menu
        self._currency = currency
        self._items = items
        self._sound = sound
        self._left_behind: set[str] = set()

    @property
    def boosters(self) -> list[str]:
        """The boosters that the player owns and wants in the next match."""
        return [item.id for item in self._items if self._is_packed(item)]

    def purse(self) -> ui.Node:
        """How much the player has to spend."""
        money = self._currency
        return ui.row(
            ui.image(money.icon, alt=money.name, size=26) if money.icon else ui.text(money.name),
            ui.text(self._menu.profile.balance(money.id), style="big"),
        )

    def shelves(self) -> ui.Node:
        """Each item, with its picture, its description and a button that buys it."""
        return ui.grid(*[self._shelf(item) for item in self._items], style="ui-shelves")

    def _shelf(self, item: Item) -> ui.Node:
        profile, money = self._menu.profile, self._currency
        owned, price = profile.balance(item.id), item.price[money.id]
        kept = item.kind == "unlock" and owned > 0
        name = f"{item.name} × {owned}" if owned and not kept else item.name
        return ui.row(
            ui.image(item.icon, size=40) if item.icon else None,
            ui.column(
                ui.text(name, style="ui-name"),
                ui.text(item.description, style="small muted"),
                ui.toggle(
                    "Take one along",
                    self._is_packed(item),
                    on_change=lambda wanted: self._pack(item, wanted),
                    style="small",
                ).shown(item.kind == "booster" and owned > 0),
                style="grow",
            ),
            ui.button(
                "Yours" if kept else str(price),
                icon="" if kept else money.icon,
                on_click=lambda: self._buy(item),
                disabled=kept or profile.balance(money.id) < price,
            ).label("" if kept else f"Buy {item.name} for {price} {money.name}"),
        )

    def _is_packed(self, item: Item) -> bool:
        owned = item.kind == "booster" and self._menu.profile.owns(item.id)
        return owned and item.id not in self._left_behind

    def _pack(self, item: Item, wanted: bool) -> None:
        if wanted:
            self._left_behind.discard(item.id)
        else:
            self._left_behind.add(item.id)

    def _buy(self, item: Item) -> None:
        self._menu.buy(item.id)
        self._menu.audio.play(self._sound)
