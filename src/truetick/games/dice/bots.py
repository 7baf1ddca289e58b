from game import Dice

from truetick import Pad, Player, Vec2, bot


@bot
def roller(game: Dice, player: Player, pad: Pad) -> None:
    """Throws whenever the dice have stopped."""
    if game.tick % 60 == player.seat and game.thrower is None and game.box.loose:
        pad.send(game.throw, Vec2(9, 6))
