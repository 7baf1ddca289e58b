"""Quanta's sound, all synthesised, and the listener that plays it."""

from events import Balanced, BonusUsed, Burst, Caught, Ended, PickedUp
from stroke import Ending

from truetick import Sound, Tune, View, Voice

CHIME = Sound("bell", 293.66, seconds=0.6, volume=0.3, echo=0.45)
SCALE = [0, 2, 4, 7, 9]  # each catch is the next note up
GATHER = Sound("sine", 140, to=560, seconds=0.7, attack=0.5, volume=0.16, vibrato=0.4)
SNAP = Sound("pluck", 330, to=110, seconds=0.3, volume=0.4) + Sound("noise", 5000, seconds=0.05)
ZAP = Sound("saw", 420, to=45, seconds=0.5, volume=0.35, vibrato=5, cutoff=2400)
BOOM = (
    Sound("sine", 120, to=34, seconds=0.8, volume=0.7)
    + Sound("noise", 1800, to=120, seconds=0.9, volume=0.3, echo=0.4)
    + Sound("bell", 1174.66, seconds=1.0, volume=0.1, delay=0.04, echo=0.6)
)
INHALE = Sound("noise", 150, to=5000, seconds=0.95, attack=0.85, volume=0.3)
BANG = Sound("sine", 90, to=24, seconds=2.0, volume=0.8) + Sound(
    "noise", 3000, to=60, seconds=2.2, volume=0.45, echo=0.5
)
SURGE = Sound("pad", 147, to=587, seconds=0.8, attack=0.1, volume=0.4, echo=0.5)
TICK = Sound("triangle", 880, seconds=0.07, volume=0.25)
PICKUP = Tune(520, Voice("D6 A5 E6 B5 F#6 A6 -", "bell", volume=0.22, echo=0.5))
TRIUMPH = Tune(200, Voice("D4+A4 E5 F#5 A5 D5+F#5+A5+E6 - - -", "bell", volume=0.25, echo=0.6))
LAMENT = Tune(110, Voice("F#4 E4 B3 B2+F#3+D4 - - -", "pad", volume=0.25, echo=0.5))

DRONE = Voice(
    "D3+A3+E4+F#4 E3+B3+D4+G#4 B2+F#3+D4+A4 G2+D3+B3+F#4",
    "pad", volume=0.13, attack=1.2, sustain=0.9, release=1.5, cutoff=1100, echo=0.5, step=16,
)  # fmt: skip
STARLIGHT = Voice(
    "A5 . . E5 . . F#5 . . . D6 . . A5 . . | B5 . . G#5 . . E5 . . . . . F#5 . E5 . |"
    "F#5 . . D5 . . A5 . . . C#6 . . B5 . . | B5 . . F#5 . . D5 . . . E5 . . . . .",
    "bell", volume=0.09, echo=0.7, pan=0.3,
)  # fmt: skip
PULSE = Voice(
    "D3 A3 D4 A3 E4 A3 D4 A3 " * 2 + "E3 B3 E4 B3 F#4 B3 E4 B3 " * 2
    + "B2 F#3 B3 F#3 D4 F#3 B3 F#3 " * 2 + "G2 D3 G3 D3 B3 D3 A3 D3 " * 2,
    "pluck", volume=0.14, cutoff=1500, echo=0.4, pan=-0.3,
)  # fmt: skip
VOID = Tune(100, DRONE, STARLIGHT)
EXPANSION = Tune(100, DRONE, STARLIGHT, PULSE, Voice("k . . k . . h .", "drums", volume=0.16))


class Sounds:
    def __init__(self, view: View) -> None:
        self.audio = view.audio

    def on_caught(self, event: Caught) -> None:
        octave, note = divmod(min(event.count - 1, 15), len(SCALE))
        at = (event.position.x, event.position.y)
        self.audio.play(CHIME, pitch=2.0 ** (octave + SCALE[note] / 12), at=at)

    def on_ended(self, event: Ended) -> None:
        if event.ending is not Ending.RELEASED:
            sound = ZAP if event.ending is Ending.ANTI else SNAP
            self.audio.play(sound, at=(event.position.x, event.position.y))
        if event.count > 1:
            self.audio.play(GATHER)

    def on_burst(self, event: Burst) -> None:
        size = min(1.0, event.weight / 12)
        at = (event.position.x, event.position.y)
        self.audio.play(BOOM, volume=0.55 + 0.45 * size, pitch=1.5 if size < 0.5 else 1.0, at=at)

    def on_picked_up(self, event: PickedUp) -> None:
        self.audio.play(PICKUP)

    def on_bonus_used(self, event: BonusUsed) -> None:
        self.audio.play(SURGE)

    def on_balanced(self, event: Balanced) -> None:
        self.audio.play(TRIUMPH if event.seconds_gained else INHALE)
