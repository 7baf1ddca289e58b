"""Picnic's sound, all synthesised, and the listener that plays it."""

import random

from events import (
    Bitten,
    Built,
    CakeEaten,
    Fired,
    Sold,
    Squashed,
    Swatted,
    WaveCleared,
    WaveStarted,
)
from towers import Kind

from truetick import Sound, Tune, View, Voice

SHOTS = {
    Kind.PEA: Sound("sine", 420, to=900, seconds=0.06, volume=0.16),
    Kind.POPCORN: Sound("noise", 3000, to=900, seconds=0.05, volume=0.22),
    Kind.LOLLY: Sound("bell", 2100, seconds=0.3, volume=0.06),
    Kind.PEPPER: Sound("noise", 6000, seconds=0.03, volume=0.06),
    Kind.KETCHUP: Sound("saw", 190, to=70, seconds=0.2, volume=0.2, vibrato=4, cutoff=800),
    Kind.LENS: Sound("triangle", 900, to=2400, seconds=0.2, volume=0.13),
}
PLATE = Sound("bell", 880, seconds=0.25, volume=0.3) + Sound("sine", 180, to=90, seconds=0.1)
SQUISH = Sound("noise", 1100, to=250, seconds=0.1, volume=0.22) + Sound(
    "sine", 300, to=90, seconds=0.09, volume=0.2
)
MUNCH = Sound("noise", 900, to=400, seconds=0.1) + Sound(
    "noise", 700, to=300, seconds=0.12, delay=0.14
)
SMACK = Sound("noise", 5000, to=150, seconds=0.4, volume=0.8)
NOPE = Sound("square", 170, to=130, seconds=0.16, volume=0.14, cutoff=900)
COINS = Tune(700, Voice("B5 E6 -", "bell"))
BUGLE = Tune(300, Voice("D4 G4 B4 D5 - B4 D5 - -", "pulse", volume=0.14, cutoff=2200))
CHEER = Tune(380, Voice("G5 B5 D6 G6 -", "bell", echo=0.3))
SIGH = Tune(110, Voice("D4 C#4 C4 B3 - -", "saw", volume=0.2, vibrato=0.5, cutoff=900))

OOMPAH = Voice(
    "G2 B3+D4 D2 B3+D4 G2 B3+D4 D2 B3+D4 | C2 C4+E4 G2 C4+E4 G2 B3+D4 D2 B3+D4 |"
    "E2 B3+E4 B2 B3+E4 A2 C#4+E4 E2 C#4+E4 | D2 A3+D4 A2 A3+C4 D2 A3+C4 F#2 A3+D4",
    "pluck", volume=0.2, decay=0.15,
)  # fmt: skip
WHISTLE = Voice(
    "B4 D5 G5 - D5 B4 D5 . | E5 G5 E5 C5 D5 - - . |"
    "E5 F#5 G5 E5 C#5 - A4 C#5 | D5 - A4 . C5 B4 A4 . |"
    "G4 B4 D5 G5 B5 - G5 . | A5 G5 E5 G5 D5 - B4 . | G5 - E5 B4 C#5 E5 A5 G5 | F#5 - D5 . A4 - . .",
    "sine", volume=0.17, attack=0.03, sustain=0.7, vibrato=0.25, echo=0.25,
)  # fmt: skip
STROLL = Tune(104, OOMPAH, WHISTLE, swing=0.2)
MARCH = Tune(126, OOMPAH, WHISTLE, Voice("k h s h k s s h", "drums", volume=0.2), swing=0.1)


class Sounds:
    def __init__(self, view: View) -> None:
        self.view = view
        self.audio = view.audio
        self.last_heard: dict[Kind, float] = {}
        self.audio.music(STROLL, volume=0.5)

    def on_fired(self, event: Fired) -> None:
        kind, at = event.tower.kind, event.tower.position
        if self.view.time - self.last_heard.get(kind, -1.0) > 0.09:  # Or it roars.
            self.last_heard[kind] = self.view.time
            self.audio.play(SHOTS[kind], pitch=random.uniform(0.9, 1.1), at=(at.x, at.y))

    def on_built(self, event: Built) -> None:
        self.audio.play(PLATE, pitch=1 + event.tower.level / 4)

    def on_sold(self, event: Sold) -> None:
        self.audio.play(COINS)

    def on_squashed(self, event: Squashed) -> None:
        at = event.bug.position
        self.audio.play(
            SQUISH, pitch=random.uniform(45, 65) / event.bug.species.size, at=(at.x, at.y)
        )

    def on_bitten(self, event: Bitten) -> None:
        self.audio.play(MUNCH)

    def on_swatted(self, event: Swatted) -> None:
        self.audio.play(SMACK)

    def on_wave_started(self, event: WaveStarted) -> None:
        self.audio.play(BUGLE)
        self.audio.music(
            MARCH if event.number % 5 == 0 or event.number > 20 else STROLL, volume=0.5
        )

    def on_wave_cleared(self, event: WaveCleared) -> None:
        self.audio.play(CHEER)

    def on_cake_eaten(self, event: CakeEaten) -> None:
        self.audio.music(None)
        self.audio.play(SIGH)
