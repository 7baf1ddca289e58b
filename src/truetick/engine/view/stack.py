"""The screens that are open: a view or a menu, and the overlays above it."""

import math

from truetick.engine import handlers, session
from truetick.engine.events import CommandRefused, EventFeed, Logged, Unlocked
from truetick.engine.ui import Node
from truetick.engine.view import chosen, drawlist
from truetick.engine.view.clock import clock
from truetick.engine.view.device import device
from truetick.engine.view.drawlist import intern, put3, put4, request
from truetick.engine.view.paint import css
from truetick.engine.view.views import Menu, Presenter, View, listeners, overlays

PIXEL_ART = 1
SNAP = 2


class Stack:
    def __init__(self) -> None:
        self.view: View | None = None
        self.menu: Menu | None = None
        self.base = Presenter()
        self._predicted = EventFeed()
        self._confirmed = EventFeed()
        self._confirmed_kinds = ["Unlocked"]

    @property
    def top(self) -> Presenter:
        """The screen that gets the input."""
        return overlays[-1] if overlays else self.base

    def open_view(self) -> None:
        view = chosen.new_view()
        self.view = view
        for kind in view.confirmed:
            self._confirmed_kinds.append(kind.__name__)
        self._open(view)

    def open_menu(self) -> None:
        menu = chosen.new_menu()
        self.menu = menu
        self._open(menu)

    def _open(self, base: Presenter) -> None:
        self.base = base
        if base.fit != "letterbox":
            device.camera.fit = base.fit
        if base.pixel_art:
            device.camera.whole_pixels = True

    def deliver_events(self) -> None:
        for entry in self._predicted.take(device.confirmed_tick):
            if entry.key[0] not in self._confirmed_kinds:
                self._deliver(entry)
        for entry in self._confirmed.take(device.confirmed_tick, True):
            if entry.key[0] in self._confirmed_kinds:
                self._deliver(entry)

    def forget_events(self) -> None:
        """After a jump in time, an event that was seen before may come again."""
        self._predicted = EventFeed()
        self._confirmed = EventFeed()

    def _deliver(self, entry: Logged) -> None:
        view, event = self.view, entry.event
        if view is None:
            return
        if isinstance(event, CommandRefused) and event.seat == device.seat:
            view.refused(event.reason)
        if isinstance(event, Unlocked) and event.seat == device.seat and not view.spectating:
            request("achievement", event.title + "\n" + event.description)
        handlers.dispatch(view, event, entry.sender)
        for listener in listeners:
            handlers.dispatch(listener, event, entry.sender)

    def update(self) -> None:
        if self.view is not None:
            self.view.update(session.game, clock.dt)
        if self.menu is not None:
            self.menu.update(clock.dt)
        for overlay in list(overlays):
            overlay.update(clock.dt)
        device.camera.advance(clock.dt)

    def draw(self) -> None:
        self._start_drawing()
        if self.view is not None:
            self.view.draw(session.game, device.canvas)
        if self.menu is not None:
            self.menu.draw(device.canvas)
        for overlay in overlays:
            overlay.draw(device.canvas)

    def hud(self) -> Node | None:
        tree: object = self._top_hud()
        if tree is None or isinstance(tree, Node):
            return tree
        raise TypeError("hud must return one ui node, or None. Put several in ui.screen(...)")

    def _top_hud(self) -> object:
        if overlays:
            return overlays[-1].hud()
        if self.view is not None:
            return self.view.hud(session.game)
        return None if self.menu is None else self.menu.hud()

    def _start_drawing(self) -> None:
        base, camera = self.base, device.camera
        snap = base.snap or base.pixel_art
        area, ratio = camera.area, camera.pixel_ratio
        style = (PIXEL_ART if base.pixel_art else 0) + (SNAP if snap else 0)
        put3(drawlist.SCREEN, intern(css(base.background)), float(style))
        put4(area.x * ratio, area.y * ratio, area.width * ratio, area.height * ratio)
        origin, turn, scale = camera.to_screen(0.0, 0.0), camera.turn(), camera.scale * ratio
        x, y = origin.x * ratio, origin.y * ratio
        if snap:
            x, y = float(math.floor(x + 0.5)), float(math.floor(y + 0.5))
        pen = device.canvas.pen
        pen.start_frame()
        pen.reset(turn.x * scale, turn.y * scale, -turn.y * scale, turn.x * scale, x, y)


stack = Stack()
