"""Reads the JSON that Aseprite exports beside a sprite sheet, in its hash or array form."""

import json
from pathlib import Path
from typing import Any

from truetick.engine.geometry import Rect, Vec2
from truetick.engine.tiles.sheet import SheetFrame, SpriteSheet, Tag
from truetick.sim.folder import in_any_case
from truetick.sim.importers import BrokenFileError, image_name

DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
MAX_REPEAT = 1000


def is_sheet(path: Path) -> bool:
    """Whether a file is meant as a sheet, whole or not. Other JSON is the game's own data."""
    if path.suffix.lower() != ".json":
        return False
    data = path.read_bytes()
    text = data.decode(json.detect_encoding(data), "replace")
    return '"frames"' in text and '"spriteSourceSize"' in text


def read_sheet(path: Path, assets: Path) -> SpriteSheet:
    """The sheet that a file describes. Raises BrokenFileError."""
    try:
        data = json.loads(path.read_bytes())
        raw, meta = data["frames"], data["meta"]
        frames = [_frame(one, meta) for one in (raw.values() if isinstance(raw, dict) else raw)]
        if not frames:
            raise BrokenFileError("it has no frames")
        tags = {"": Tag(list(range(len(frames))), loop=True)}
        for tag in meta.get("frameTags", []):
            if tag["name"] in tags:
                raise BrokenFileError(f"two tags are called {tag['name']!r}: rename one")
            tags[tag["name"]] = _tag(tag, len(frames))
        # Aseprite may write the path that the image had on the artist's machine.
        image = path.parent / meta["image"].replace("\\", "/")
        if not in_any_case(image).is_file():
            image = path.parent / image.name
        return SpriteSheet(image_name(image, assets), frames, tags)
    except BrokenFileError:
        raise
    except KeyError as error:
        raise BrokenFileError(f"the field {error} is missing: export it again") from None
    except (ValueError, TypeError, AttributeError) as error:
        raise BrokenFileError(f"it is not a sheet as Aseprite exports one ({error})") from None


def _frame(raw: dict[str, Any], meta: dict[str, Any]) -> SheetFrame:
    if raw.get("rotated"):
        raise BrokenFileError("a frame is rotated: export it with rotation off")
    x, y, width, height = (float(raw["frame"][side]) for side in "xywh")
    image = meta["size"]
    if min(x, y, width, height) < 0 or x + width > image["w"] or y + height > image["h"]:
        raise BrokenFileError(f"the frame at ({x:g}, {y:g}) lies outside the image")
    if raw["duration"] < 1:
        raise BrokenFileError(f"the frame at ({x:g}, {y:g}) lasts no time")
    trimmed, whole = raw["spriteSourceSize"], raw["sourceSize"]
    return SheetFrame(
        Rect(x, y, width, height),
        Vec2(float(trimmed["x"]), float(trimmed["y"])),
        Vec2(float(whole["w"]), float(whole["h"])),
        int(raw["duration"]),
    )


def _tag(raw: dict[str, Any], count: int) -> Tag:
    name, direction = raw["name"], raw.get("direction", "forward")
    repeat = int(raw.get("repeat", 0))
    if not 0 <= raw["from"] <= raw["to"] < count:
        raise BrokenFileError(
            f"the tag {name!r} runs from frame {raw['from']} to {raw['to']}, "
            f"but the frames are 0 to {count - 1}"
        )
    if direction not in DIRECTIONS:
        raise BrokenFileError(f"the tag {name!r} has the unknown direction {direction!r}")
    if not 0 <= repeat <= MAX_REPEAT:
        raise BrokenFileError(f"the tag {name!r} repeats {repeat} times; the most is {MAX_REPEAT}")
    way = list(range(raw["from"], raw["to"] + 1))
    if direction.endswith("reverse"):
        way.reverse()
    if not direction.startswith("pingpong"):
        return Tag(way * max(1, repeat), loop=repeat == 0)
    if repeat == 0:
        return Tag(way + way[-2:0:-1], loop=True)
    # Each way, there or back, counts as one repeat.
    frames = list(way)
    for _ in range(repeat - 1):
        way.reverse()
        frames += way[1:]
    return Tag(frames, loop=False)
