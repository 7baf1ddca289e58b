"""How the engine reaches the author's screens. A build replaces this module with real bodies."""

from truetick.engine.view.views import Menu, View


def new_view() -> View:
    return View()


def new_menu() -> Menu:
    return Menu()
