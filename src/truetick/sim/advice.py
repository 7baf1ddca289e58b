"""What to write instead, for mistakes with the engine's classes. The compiler knows no games."""

import inspect
import re

import truetick
from truetick.compiler.errors import CompileError

_CHANGES = {
    "Vec2": "A Vec2 never changes. Make a new one: `v = Vec2(0, v.y)`, or `v += (0, 1)`.",
    "Rect": "A Rect never changes. Make a new one: `box = box.moved(dx, dy)`, "
    "or `box = box.placed(right=wall.left)`.",
}
# What pygame's names are here.
_NAMES = {
    "Vec2": {
        "magnitude": "`length()`",
        "normalize normalize_ip": "`v = v.normalized()`",
        "rotate rotate_ip rotate_rad": "`v = v.rotated(radians)`",
        "scale_to_length": "`v = v.normalized() * length`",
        "move_towards": "`moved_toward`",
        "copy": "the value itself, since it never changes",
    },
    "Rect": {
        "colliderect": "`overlaps`",
        "collidepoint": "`contains`",
        "collidelist collidelistall": "`[other for other in boxes if box.overlaps(other)]`",
        "move move_ip": "`box = box.moved(dx, dy)`",
        "clamp clamp_ip": "`box = box.clamped(area)`",
        "inflate inflate_ip": "`box = box.inflated(margin)`",
        "w h size": "`width` and `height`",
        "centerx centery": "`center.x` and `center.y`, or `box = box.placed(center=point)`",
        "topleft topright bottomleft bottomright midtop midbottom midleft midright": (
            "`left`, `right`, `top`, `bottom` and `center`, or `box = box.placed(top=0)`"
        ),
        "copy": "the value itself, since it never changes",
    },
    "Canvas": {
        "fill clear": '`background = "navy"` on the View. Each frame starts clear',
        "blit": '`canvas.sprite("name", x, y)`, for an image in assets/',
        "get_width get_height get_size get_rect": "`game.size`, or `self.camera.visible`",
    },
}
_MISSING = re.compile(r"'(\w+)' object has no attribute '(\w+)'")
_CALL = re.compile(r"(\w+)\.(\w+)\(\) (?:missing|takes|got)")
_ASSIGNED = re.compile(r"cannot assign to field '(\w+)'|property '\w+' of '(Rect)' object has no")


def advise(error: CompileError) -> None:
    """Replaces the compiler's general advice where the engine has better."""
    if found := _MISSING.match(error.reason):
        for habits, instead in _NAMES.get(found[1], {}).items():
            if found[2] in habits.split():
                error.advice = f"Use {instead}."
    elif found := _ASSIGNED.match(error.reason):
        if found[2] or found[1] in ("width", "height"):
            error.advice = _CHANGES["Rect"]
        elif found[1] in ("x", "y"):
            error.advice = "\n".join([error.advice, *_CHANGES.values()])
    elif (found := _CALL.match(error.reason)) and found[1] in ("Canvas", "Camera", "Vec2", "Rect"):
        method = getattr(getattr(truetick, found[1]), found[2])
        names = [name for name in inspect.signature(method).parameters if name != "self"]
        error.advice = f"It takes ({', '.join(names)})."
        if found[1] == "Canvas":
            error.advice += ' Put `*` before a Rect or a Vec2: `canvas.rect(*box, "red")`.'
