"""A view that shares its state with a component of the author's own."""

from truetick import Game, Player, View, command, ui


class Satchel(Game):
    def __init__(self) -> None:
        self.things = ["Rope", "Lamp", "Apple"]

    @command
    def drop(self, player: Player, thing: str) -> None:
        self.things.remove(thing)


class Screen(View):
    def __init__(self) -> None:
        self.things: ui.Slice[list[str]] = ui.Slice("things", [])
        self.open = ui.Slice("open", True)
        ui.on_action("drop", self.drop)

    def drop(self, thing: str) -> None:
        self.send(self.game.drop, thing)

    def hud(self, game: Satchel) -> ui.Node:
        self.things.set(list(game.things))
        return ui.screen(
            ui.text(f"Carrying {len(game.things)}").at("top"),
            ui.panel(ui.component("Things")).shown(self.open.value).at("center"),
            ui.hotkey("i", lambda: self.open.set(not self.open.value)),
        )
