"""Writes `engine.view.chosen`, which makes the author's screens."""

from typing import Any

from truetick.sim.glue.names import Names
from truetick.sim.survey import Survey

ENTRY_IMPORTS = ["truetick.engine.view.boundary"]
_VIEWS = "truetick.engine.view.views"


def view_modules(survey: Survey) -> dict[str, str]:
    names = Names()
    source = "".join(
        names.function(f"new_{kind.lower()}()", [f"return {names.of(_screen(survey, kind))}()"])
        for kind in ("View", "Menu")
    )
    return {"truetick.engine.view.chosen": source}


def view_manifest(survey: Survey) -> dict[str, Any]:
    menu = survey.only(_VIEWS, "Menu")
    screens: list[Any] = survey.subclasses(_VIEWS, "Presenter")
    return {
        "drawn": survey.only(_VIEWS, "View") is not None,
        "menu": menu and menu.label,
        "end_screen": bool(_screen(survey, "View").end_screen),
        "motion": any(screen.uses_motion for screen in screens),
        "hud": any(screen.hud.__module__ != _VIEWS for screen in screens if hasattr(screen, "hud")),
        "gl": "truetick.engine.gl" in survey.modules,
    }


def _screen(survey: Survey, kind: str) -> Any:
    return survey.only(_VIEWS, kind) or survey.library(_VIEWS, kind)
