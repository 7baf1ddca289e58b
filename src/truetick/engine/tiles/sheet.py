"""A sprite sheet exported from Aseprite."""

from dataclasses import dataclass

from truetick.engine.geometry import Rect, Vec2


@dataclass
class SheetFrame:
    """One picture: its part of the image, and where that lies in the untrimmed sprite."""

    source: Rect
    offset: Vec2
    size: Vec2
    milliseconds: int


@dataclass
class Tag:
    """An animation: frame numbers in the order that they show, and whether they go on for ever."""

    frames: list[int]
    loop: bool


@dataclass
class SpriteSheet:
    """Frames and their tags. `sprite_sheet("hero")` gives `assets/hero.json`.

    The tag "" plays all the frames.
    """

    image: str
    frames: list[SheetFrame]
    tags: dict[str, Tag]

    def seconds(self, tag: str) -> float:
        """How long a tag takes to play through. Raises KeyError if the sheet has no such tag."""
        return self._milliseconds(self.tags[tag]) / 1000

    def frame(self, tag: str, seconds: float) -> SheetFrame:
        """What a tag shows, some seconds after its start. One that has ended keeps its last."""
        animation = self.tags[tag]
        time = int(max(0.0, seconds) * 1000)
        if animation.loop:
            time %= self._milliseconds(animation)
        for number in animation.frames:
            time -= self.frames[number].milliseconds
            if time < 0:
                return self.frames[number]
        return self.frames[animation.frames[-1]]

    def _milliseconds(self, animation: Tag) -> int:
        return sum(self.frames[number].milliseconds for number in animation.frames)
