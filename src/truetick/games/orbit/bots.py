"""Players for tests and for empty seats. A bot sees the game, and uses the same controls."""

import math

from game import Orbit
from things import RANGE, Rock

from truetick import Pad, Player, bot


def nearest_rock(game: Orbit, player: Player) -> Rock | None:
    """In a team, each takes a different one."""
    rocks = [rock for rock in game.scene.all(Rock) if rock.position.length() < RANGE + 60]
    rocks.sort(key=lambda rock: (rock.position.length() - rock.radius - 50) / rock.speed)
    return rocks[min(player.seat, len(rocks) - 1)] if rocks else None


def defend(game: Orbit, player: Player, pad: Pad, error: float) -> None:
    rock = nearest_rock(game, player)
    if rock is None:
        pad.point(player.pointer.x, player.pointer.y)
        return
    distance = rock.position.length()
    lead = -rock.swirl * rock.speed * (distance / 760) / distance
    aim = rock.position.rotated(lead + error * math.sin(game.tick * 1.7))
    pad.point(aim.x, aim.y, down=True)
    if distance - rock.radius < 75 and not player.held("nova"):
        pad.hold("nova")
    else:
        pad.hold()


@bot
def steady(game: Orbit, player: Player, pad: Pad) -> None:
    """A practised player: it looks three times a second, and aims well."""
    if game.tick % 20 == 0:
        defend(game, player, pad, error=0.08)


@bot
def novice(game: Orbit, player: Player, pad: Pad) -> None:
    """Slow to react, and loose in its aim."""
    if game.tick % 42 == 0:
        defend(game, player, pad, error=0.18)


@bot
def ace(game: Orbit, player: Player, pad: Pad) -> None:
    """Faster and truer than any person."""
    if game.tick % 4 == 0:
        defend(game, player, pad, error=0.0)
