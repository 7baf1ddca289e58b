"""Players for tests and for load. Each spends its crumbs as soon as it can."""

from game import Picnic
from lawns import CELL, Cell, center_of
from towers import DESIGNS, Kind

from truetick import Pad, Player, bot

MIXED = [
    Kind.PEA, Kind.PEA, Kind.POPCORN, Kind.PEPPER, Kind.LOLLY, Kind.KETCHUP, Kind.LENS,
    Kind.PEPPER, Kind.LENS, Kind.KETCHUP, Kind.POPCORN, Kind.LOLLY, Kind.LENS, Kind.PEPPER,
]  # fmt: skip


def cover(game: Picnic, kind: Kind, cell: Cell) -> int:
    """How much of the trail a tower would reach."""
    at, reach = center_of(cell), DESIGNS[kind].reach * CELL
    return sum(at.distance_to(step) <= reach for route in game.lawn.routes for step in route.walk)


def build(game: Picnic, player: Player, pad: Pad, kind: Kind, rank: int) -> None:
    """Place a tower in the free cell that is `rank` places from the best."""
    if game.crumbs(player) < DESIGNS[kind].price:
        return
    free = [cell for cell in game.lawn.find(".") if cell not in game.towers]
    free.sort(key=lambda cell: -cover(game, kind, cell))
    if rank < len(free):
        at = center_of(free[rank])
        pad.point(at.x, at.y)
        pad.send(game.place, kind, free[rank])


def improve(game: Picnic, player: Player, pad: Pad) -> bool:
    """Save up for the cheapest upgrade. False if there is none left."""
    towers = [tower for tower in game.towers.values() if tower.upgrade_price is not None]
    towers = [tower for tower in towers if tower.owner == player.seat]
    if not towers:
        return False
    tower = min(towers, key=lambda tower: tower.upgrade_price or 0)
    if game.crumbs(player) >= (tower.upgrade_price or 0):
        pad.point(tower.position.x, tower.position.y)
        pad.send(game.upgrade, tower.cell)
    return True


@bot
def planner(game: Picnic, player: Player, pad: Pad) -> None:
    """Mixes its towers, finds them the best corners, and upgrades them."""
    mine = sum(tower.owner == player.seat for tower in game.towers.values())
    if mine < 3 + game.wave // 3 or not improve(game, player, pad):
        build(game, player, pad, MIXED[mine % len(MIXED)], player.seat)
    if game.cleared == game.wave > 0:
        pad.send(game.call_wave)


@bot
def novice(game: Picnic, player: Player, pad: Pad) -> None:
    """Buys the first three kinds, puts them in middling places, and never upgrades."""
    build(game, player, pad, list(Kind)[len(game.towers) % 3], 18 + player.seat)
