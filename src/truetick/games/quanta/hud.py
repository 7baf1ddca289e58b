"""The clock, the three gauges, the bonuses, and the words that teach each level."""

import math

from balance import LIMIT
from game import Quanta
from kinds import GAUGES
from wares import BONUSES, Bonus

from truetick import View, gl, ui


def status(game: Quanta, score: int, hurry: int) -> ui.Node:
    seconds, forecast = math.ceil(game.time_left), game.forecast()
    place = game.level.name if game.ranked else f"Level {game.number}"
    return ui.row(
        ui.row(
            ui.text(seconds, style="clock hurry" if seconds <= hurry else "clock").css(
                "--left", f"{min(100, round(100 * seconds / game.level.seconds))}%"
            ),
            ui.column(ui.text(place, style="eyebrow"), ui.text(f"{score:,}", style="score")),
            style="standing",
        ),
        ui.row(
            *[gauge(game, index, lands) for index, lands in enumerate(forecast)], style="gauges"
        ),
        style="status",
    )


def gauge(game: Quanta, index: int, forecast: int) -> ui.Node:
    """A marker to bring into the band. Beside it, the kind that would do so, and how many."""
    balance = game.balance
    value, kind = balance.values[index], balance.remedy(index, forecast)
    need = ui.text("✓", style="need").label("In balance")
    color = "#7dffb8"
    if kind is not None and abs(forecast) > balance.band:
        count = math.ceil((abs(forecast) - balance.band) / abs(kind.shift[index]))
        need = ui.row(ui.image(kind.sprite, alt=kind.name), ui.text(count), style="need")
        color = gl.css(kind.color)
    track = ui.row(
        ui.row(style="band"), ui.row(style="forecast"), ui.row(style="marker"), style="track"
    )
    return (
        ui.column(
            ui.row(ui.text(GAUGES[index], style="name"), need),
            track,
            style="gauge balanced" if abs(value) <= balance.band else "gauge",
        )
        .css("--value", _along(value))
        .css("--forecast", _along(forecast))
        .css("--band", f"{(2 * balance.band + 1) * 50 // LIMIT}%")
        .css("--tint", color)
    )


def _along(value: int) -> str:
    return f"{50 + value * 48 // LIMIT}%"


def bonuses_held(view: View, game: Quanta) -> list[Bonus]:
    return [bonus for bonus in BONUSES if game.has(view.me, bonus)]


def bonus_belt(view: View, game: Quanta) -> ui.Node:
    return ui.row(*[_bonus(view, game, bonus) for bonus in bonuses_held(view, game)], style="belt")


def _bonus(view: View, game: Quanta, bonus: Bonus) -> ui.Node:
    index, charges = BONUSES.index(bonus), game.charges(view.me, bonus)
    left = game.timers.get(bonus.id, 0.0)
    count = f"{math.ceil(left)} s" if left else f"×{charges}"
    return (
        ui.button(
            "",
            ui.text(count, style="count"),
            icon=bonus.id,
            on_click=lambda: view.send(game.use, index),
            disabled=not charges and not left,
            style="bonus running" if left else "bonus",
        )
        .css("--left", f"{round(100 * left / bonus.seconds) if left else 0}%")
        .label(f"{bonus.name} {count}")
        .hotkey(str(index + 1))
        .tooltip(f"{bonus.name} (key {index + 1})\n{bonus.about}")
    )


def briefing(game: Quanta) -> ui.Node:
    level, new = game.level, game.level.new
    lines = [level.tip]
    if game.teaching:
        lines = ["Drag a string through the photons, then let go."]
    elif game.ranked:
        lines = ["Each balance buys more time. Long strings score the most."]
    if new is not None:
        lines.insert(0, f"New: the {new.name}, which {new.about}.")
    return ui.row(
        None if new is None else ui.image(new.sprite, size=60),
        ui.column(
            ui.heading("Ranked" if game.ranked else level.name),
            *[ui.text(line) for line in lines if line],
            ui.text("The clock starts with your first catch.", style="muted").shown(not lines[-1]),
        ),
        style="briefing",
    )


def coaching(game: Quanta) -> ui.Node | None:
    if not game.teaching or game.balance.closeness == 0.0 or game.finished:
        return None
    return ui.text("Again! Bring Temperature to the green.", style="briefing").live()
