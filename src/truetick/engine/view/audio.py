"""Sound: files from `assets/`, and effects and tunes that the browser synthesises.

A `Sound` or a `Tune` travels as a recipe, a line of text that `web/player/audio/synth.ts` reads.
"""

from truetick.engine.view import drawlist
from truetick.engine.view.camera import Camera
from truetick.engine.view.drawlist import intern, numbers, put4

WAVES = ("sine", "triangle", "square", "pulse", "saw", "noise", "pluck", "bell", "organ", "pad")


def _recipe(wave: str, values: list[float]) -> str:
    return wave + "".join(["," + str(round(value * 1000)) for value in values])


def _check(wave: str, known: bool) -> None:
    if not known:
        raise ValueError("no wave is called '" + wave + "': use one of " + ", ".join(WAVES))


class Sound:
    """A short effect, made from numbers: `Sound("square", 880, to=220, seconds=0.15)` is a laser.

    `wave` is one of sine, triangle, square, pulse, saw, noise, pluck, bell, organ and pad. The
    pitch slides from `pitch` to `to`, in hertz; for noise it is the brightness. The sound rises
    for `attack` seconds, stays for `hold`, and dies away by `seconds`. `vibrato` is in semitones,
    `cutoff` muffles what is above it, and `echo` (0 to 1) adds a room. `a + b` plays both, each
    after its own `delay`.
    """

    def __init__(
        self, wave: str = "sine", pitch: float = 440.0, *, to: float = 0.0, seconds: float = 0.2,
        volume: float = 0.5, attack: float = 0.004, hold: float = 0.0, delay: float = 0.0,
        vibrato: float = 0.0, cutoff: float = 0.0, echo: float = 0.0,
    ) -> None:  # fmt: skip
        _check(wave, wave in WAVES)
        self.recipe = "sound|" + _recipe(
            wave, [pitch, to or pitch, seconds, volume, attack, hold, delay, vibrato, cutoff, echo]
        )

    def __add__(self, other: "Sound") -> "Sound":
        both = Sound()
        both.recipe = self.recipe + other.recipe[5:]
        return both


class Voice:
    """One instrument's part in a tune: `Voice("A3 . C4 - E4+G4 - - .", "pluck")`.

    Each word is one step: a note ("F#4", "Bb2"), a chord ("C4+E4+G4"), "-" to hold the note
    before, or "." for a rest. "|" is ignored, so it can mark bars. With the wave "drums" the
    words are k (kick), s (snare), h (hat), o (open hat), t (tom) and c (clap). A voice shorter
    than the tune repeats. A note rises for `attack` seconds, falls towards `sustain` (0 to 1)
    over `decay`, and dies over `release` once it ends. `pan` is from -1 (left) to 1.
    """

    def __init__(
        self, notes: str, wave: str = "triangle", *, volume: float = 0.3, attack: float = 0.008,
        decay: float = 0.3, sustain: float = 0.4, release: float = 0.12, vibrato: float = 0.0,
        cutoff: float = 0.0, echo: float = 0.0, pan: float = 0.0, step: int = 1,
    ) -> None:  # fmt: skip
        """`step` makes each word last that many of the tune's steps, for slow chords."""
        _check(wave, wave in WAVES or wave == "drums")
        values = [volume, attack, decay, sustain, release, vibrato, cutoff, echo, pan, float(step)]
        self.recipe = _recipe(wave, values) + "," + notes.replace("|", " ")


class Tune:
    """Music made from notes, with `steps` words of each voice to a beat. `swing` is 0 to 0.5."""

    def __init__(self, bpm: float, *voices: Voice, steps: int = 2, swing: float = 0.0) -> None:
        self.recipe = _recipe("tune|", [bpm, float(steps), swing])
        for voice in voices:
            self.recipe += "|" + voice.recipe


class Audio:
    """A view's speakers. The player's own volume and mute apply on top."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._music = ""
        self._music_volume = 0.0

    def play(
        self, sound: Sound | Tune | str, *, volume: float = 1.0, pitch: float = 1.0,
        at: tuple[float, float] | None = None, pan: float = 0.0,
    ) -> None:  # fmt: skip
        """Play a sound, a jingle or a sound asset once, over whatever else is playing.

        `pitch` 2 is an octave up. With `at`, a world point, it comes from that side, and is
        quieter the further it is off the screen.
        """
        if at is not None:
            area, point = self._camera.area, self._camera.to_screen(at[0], at[1])
            across = 2 * (point.x - area.x) / area.width - 1
            down = 2 * (point.y - area.y) / area.height - 1
            away = max(1.0, abs(across), abs(down))
            volume /= away * away * away
            pan = across * 0.7
        put4(
            drawlist.SOUND, intern(sound if isinstance(sound, str) else sound.recipe), volume, pitch
        )
        numbers.append(pan)

    def music(self, music: Tune | str | None, *, volume: float = 1.0, fade: float = 1.0) -> None:
        """Loop a tune or a sound asset, fading from the one before; None stops it.

        Asking for what already plays changes only its volume, so this may be called each frame.
        """
        name = "" if music is None else music if isinstance(music, str) else music.recipe
        if name != self._music or volume != self._music_volume:
            self._music, self._music_volume = name, volume
            put4(drawlist.MUSIC, intern(name), volume, fade)
