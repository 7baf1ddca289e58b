"""Orbit's sound, all synthesised, and the listener that plays it."""

import random

from listeners import Flawless, LevelStarted
from things import Chipped, Collected, FieldRaised, Fired, Shattered, Struck

from truetick import Sound, Tune, View, Voice

LASER = Sound("pulse", 1100, to=260, seconds=0.11, volume=0.12, cutoff=4200)
CLINK = Sound("bell", 1500, seconds=0.14, volume=0.2)
CRUNCH = Sound("noise", 2200, to=220, seconds=0.3, volume=0.4) + Sound("sine", 150, to=50)
QUAKE = Sound("noise", 700, to=50, seconds=0.9, volume=0.8) + Sound("sine", 90, to=28, seconds=0.7)
SURGE = Sound("saw", 70, to=700, seconds=0.7, volume=0.3, vibrato=2, cutoff=1800, echo=0.4)
PICKUP = Tune(600, Voice("A5 C#6 E6 A6 -", "bell", echo=0.3))
FANFARE = Tune(280, Voice("A4 E5 A5 B5 - -", "pulse", volume=0.16, cutoff=3000, echo=0.4))
SPARKLE = Tune(420, Voice("E5 A5 C#6 E6 C#6 E6 A6 - -", "bell", echo=0.4))

CHORDS = Voice(
    "A3+C4+E4 F3+A3+C4 C4+E4+G4 G3+B3+D4 A3+C4+E4 F3+A3+C4 D4+F4+A4 E3+G#3+B3",
    "pad", volume=0.12, attack=0.5, sustain=0.9, release=0.8, cutoff=1400, echo=0.4, step=8,
)  # fmt: skip
BASS = Voice(
    "A1 A2 A1 A2 A1 A2 A1 G2 | F1 F2 F1 F2 F1 F2 F1 G2 | C2 C3 C2 C3 C2 C3 C2 B2 |"
    "G1 G2 G1 G2 G1 G2 G1 B2 | A1 A2 A1 A2 A1 A2 A1 G2 | F1 F2 F1 F2 F1 F2 F1 E2 |"
    "D2 D3 D2 D3 D2 D3 D2 C3 | E2 E3 E2 E3 E2 E3 G#2 B2",
    "saw", volume=0.2, decay=0.14, sustain=0.2, cutoff=520,
)  # fmt: skip
MELODY = Voice(
    "E5 - - A4 C5 - E5 - | F5 - - E5 C5 - - . | G5 - - E5 C5 - E5 G5 | D5 - - - B4 - . . |"
    "E5 - - A4 C5 - E5 - | A5 - - G5 F5 - E5 - | F5 - D5 - A5 - F5 - | E5 - - - G#4 - B4 -",
    "pluck", volume=0.22, echo=0.5,
)  # fmt: skip
CALM = Tune(112, CHORDS, BASS, MELODY)
STORM = Tune(128, CHORDS, BASS, MELODY, Voice("k h s h k k s h | k h s h k h s o", "drums"))


class Sounds:
    def __init__(self, view: View) -> None:
        self.audio = view.audio

    def on_fired(self, event: Fired) -> None:
        self.audio.play(LASER, pitch=random.uniform(0.94, 1.06), at=(event.at.x, event.at.y))

    def on_chipped(self, event: Chipped) -> None:
        self.audio.play(CLINK, pitch=random.uniform(0.9, 1.1), at=(event.at.x, event.at.y))

    def on_shattered(self, event: Shattered) -> None:
        rock = event.rock
        self.audio.play(CRUNCH, pitch=1.7 - 0.3 * rock.size, at=(rock.position.x, rock.position.y))

    def on_struck(self, event: Struck) -> None:
        self.audio.play(QUAKE)

    def on_collected(self, event: Collected) -> None:
        self.audio.play(PICKUP)

    def on_field_raised(self, event: FieldRaised) -> None:
        self.audio.play(SURGE)

    def on_flawless(self, event: Flawless) -> None:
        self.audio.play(SPARKLE)

    def on_level_started(self, event: LevelStarted) -> None:
        self.audio.play(FANFARE)
        self.audio.music(CALM if event.level < 4 else STORM, volume=0.55)
