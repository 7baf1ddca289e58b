"""Vale's sound, all synthesised: a tune for each zone, and a few effects."""

from truetick import Sound, Tune, Voice

SWIPE = Sound("noise", 3200, to=700, seconds=0.1, volume=0.25) + Sound(
    "triangle", 240, to=110, seconds=0.09
)
OUCH = Sound("square", 220, to=80, seconds=0.18, volume=0.2, cutoff=1400)
POOF = Sound("noise", 900, to=150, seconds=0.35, volume=0.3)
PAGE = Sound("triangle", 620, to=700, seconds=0.05, volume=0.2)
FIND = Tune(640, Voice("A5 D6 -", "pulse", volume=0.12))
HEAL = Tune(480, Voice("D5 F#5 A5 -", "sine", echo=0.3))
FANFARE = Tune(260, Voice("D5 F#5 A5 D6 - A5 D6 - -", "pulse", volume=0.14, echo=0.3))
FAINT = Tune(150, Voice("A4 F4 D4 A3 - -", "triangle", echo=0.3))

MUSIC = {
    "village": Tune(
        62,
        Voice(
            "D3 A3 F#4 D3 A3 F#4 | G2 D3 B3 G2 D3 B3 | B2 F#3 D4 G2 D3 B3 | A2 E3 C#4 A2 G3 E4",
            "pluck",
            volume=0.2,
        ),
        Voice(
            "F#5 - A5 F#5 E5 D5 | B4 - D5 G5 - - | F#5 - D5 B4 D5 G5 | E5 - - - - . |"
            "F#5 - A5 D6 - A5 | B5 - G5 D5 - . | D5 F#5 B5 G5 - D5 | C#5 - E5 A4 - .",
            "triangle",
            volume=0.16,
            attack=0.03,
            sustain=0.7,
            vibrato=0.2,
            echo=0.3,
        ),
        steps=3,
    ),
    "forest": Tune(
        96,
        Voice(
            "E3 B3 G4 B3 E3 B3 G4 B3 | D3 A3 F#4 A3 D3 A3 F#4 A3 |"
            "A2 E3 C#4 E3 A2 E3 C#4 E3 | B2 F#3 D4 F#3 D3 A3 F#4 A3",
            "pluck",
            volume=0.18,
        ),
        Voice(
            "B4 - E5 F#5 G5 - F#5 E5 | F#5 - D5 - A4 - - . |"
            "C#5 - E5 - A5 - G5 E5 | F#5 - - - . . . . |"
            "G5 - B5 - G5 F#5 E5 - | A5 - F#5 - D5 - . . |"
            "E5 - C#5 A4 C#5 - E5 - | B4 - - - . . . .",
            "sine",
            volume=0.16,
            attack=0.04,
            sustain=0.7,
            vibrato=0.3,
            echo=0.4,
        ),
        Voice("t . . h . . t h", "drums", volume=0.1),
    ),
    "cave": Tune(
        72,
        Voice(
            "D2+A2 Bb1+F2 G1+D2 A1+E2",
            "pad",
            volume=0.22,
            attack=0.8,
            sustain=0.9,
            release=1,
            cutoff=600,
            step=8,
        ),
        Voice(
            "D5 . . A5 . F5 . . | . . D5 . . . E5 . | Bb4 . . G5 . . D5 . | C#5 . . . E5 . . .",
            "bell",
            volume=0.13,
            echo=0.7,
        ),
    ),
}
