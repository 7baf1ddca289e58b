"""The Periodic Table, and the card of one element."""

from collections.abc import Callable

from elements import CATEGORY_COLORS, ELEMENTS, Element
from progress import TIERS, Progress

from truetick import gl, ui

SUGGESTIONS = 3


def tile(element: Element, tiers: int, on_click: Callable[[], object]) -> ui.Node:
    state = TIERS[tiers - 1] if tiers else "not won"
    return (
        ui.button(
            element.symbol,
            on_click=on_click,
            style=f"element tier-{tiers}",
        )
        .css("--tint", gl.css(CATEGORY_COLORS[element.category]))
        .css("--number", f'"{element.number}"')
        .label(f"{element.symbol} {element.number}, {element.name}: {state}")
    )


def periodic_table(progress: Progress, choose: Callable[[Element], object]) -> ui.Node:
    tiers = progress.table()

    def share(element: Element) -> int:
        objective = progress.objective(element, min(tiers[element.number - 1], len(TIERS) - 1))
        return 100 * objective.done // objective.goal

    def button(element: Element) -> ui.Node:
        made = tile(element, tiers[element.number - 1], lambda: choose(element))
        return made.css("--done", f"{share(element)}%")

    def suggestion(element: Element) -> ui.Node:
        tier = tiers[element.number - 1]
        return ui.row(button(element), objective_bar(progress, element, tier), style="card")

    open_ones = [element for element in ELEMENTS if tiers[element.number - 1] < len(TIERS)]
    nearest = sorted(open_ones, key=share, reverse=True)[:SUGGESTIONS]
    return ui.column(
        ui.grid(
            ui.column(
                ui.text(f"{sum(won > 0 for won in tiers)} of {len(ELEMENTS)}", style="tally"),
                ui.text("elements forged", style="eyebrow"),
                style="legend",
            ),
            *[button(element).cell(element.cell[0], element.cell[1]) for element in ELEMENTS],
            columns=18,
            style="table",
        ),
        ui.grid(*[suggestion(element) for element in nearest], style="cards"),
    )


def objective_bar(progress: Progress, element: Element, tier: int) -> ui.Node:
    objective = progress.objective(element, tier)
    return ui.column(
        ui.text(objective.text, style="small"),
        ui.bar(
            objective.done,
            objective.goal,
            label=objective.text,
            text=f"{objective.done:,} / {objective.goal:,}",
        ),
        style="grow objective",
    )


def element_card(
    progress: Progress, element: Element, choose: Callable[[Element | None], object]
) -> ui.Node:
    won = progress.tiers_won(element)

    def step(label: str, name: str, by: int) -> ui.Node:
        other = ELEMENTS[(element.number - 1 + by) % len(ELEMENTS)]
        return ui.button(label, on_click=lambda: choose(other)).label(name)

    tiers = [
        ui.row(
            ui.text(name + "\n✓ won" if tier < won else name, style="eyebrow tier"),
            objective_bar(progress, element, tier),
        )
        for tier, name in enumerate(TIERS)
    ]
    return ui.panel(
        ui.row(
            ui.text(element.symbol, style="symbol"),
            ui.column(
                ui.heading(element.name),
                ui.text(f"Number {element.number} · {element.category}", style="small muted"),
            ),
        ),
        *tiers,
        ui.row(
            step("‹", "Previous element", -1).hotkey("ArrowLeft"),
            ui.button("Back to the table", on_click=lambda: choose(None), style="grow"),
            step("›", "Next element", 1).hotkey("ArrowRight"),
        ),
        style="specimen",
    ).css("--tint", gl.css(CATEGORY_COLORS[element.category]))
