"""Verifying a ten-minute match of Orbit, beside the same replay under CPython."""

from bench.measure import Row, cpu_seconds
from truetick.testing import Match, verify

TICKS = 10 * 60 * 60
PEER_TICKS = 3600


def long_match() -> tuple[Match, bytes]:
    """The first seed with which the best bot lasts, and the replay of its first minute."""
    for seed in range(1, 20):
        match = Match("orbit", seed=seed, profiles=[{"boosters": ["plating", "capacitor"]}])
        match.bot(0, "ace")
        match.advance(PEER_TICKS)
        opening = match.replay()
        match.advance(TICKS - PEER_TICKS)
        if match.tick == TICKS:
            return match, opening
    raise RuntimeError("no bot lasted ten minutes")


def run() -> list[Row]:
    match, opening = long_match()
    replay = match.replay()
    assert verify("orbit", replay).hash == match.hash
    assert verify("orbit", opening, "python").scores == verify("orbit", opening).scores
    peer = {"CPython": cpu_seconds(lambda: verify("orbit", opening, "python"), 1)}
    return [
        Row(
            "Orbit, ten minutes", cpu_seconds(lambda: verify("orbit", replay)), "s", {}, "under 0.3"
        ),
        Row("Orbit, its first minute", cpu_seconds(lambda: verify("orbit", opening)), "s", peer),
        Row("Reading match.game", 1000 * cpu_seconds(lambda: match.game), "ms"),
    ]
