"""Runs one match: seats players, applies the pieces of a log, and steps the game."""

from __future__ import annotations

import random

from truetick.engine import declared, frames, glue, outputs
from truetick.engine.commands import Arguments
from truetick.engine.events import CommandRefused
from truetick.engine.game import Game
from truetick.engine.json_text import JsonReader
from truetick.engine.player import Player
from truetick.engine.profile import Profile
from truetick.engine.state import Refused, SeatRecord, current
from truetick.engine.timers import Timers
from truetick.engine.wire import read_number
from truetick.runtime.system import checkpoint, undo

game: Game | None = None
players = Game.players
_entropy = -1  # this tick's, or -1


def running_game() -> Game:
    if game is None:
        raise RuntimeError("The match has not started")
    return game


def player_at(seat: int) -> Player | None:
    for player in players:
        if player.seat == seat:
            return player
    return None


def scores() -> list[int]:
    """By seat. An empty seat keeps the score of whoever left it."""
    found = [record.score for record in current.seats]
    for player in players:
        found[player.seat] = int(player.score)
    return found


def start(setup: bytes) -> None:
    """Make the game and seat its first players. Raises Refused."""
    global game
    for name, _, default in declared.OPTIONS:
        current.options[name] = default
    profiles: list[Profile] = []
    reader = JsonReader(setup)
    reader.enter("{")
    while reader.more():
        key = reader.key()
        if key == "room":
            current.in_room = reader.flag(False)
        elif key not in ("options", "players"):
            reader.skip()
        elif reader.enter("{" if key == "options" else "["):
            while reader.more():
                if key == "options":
                    _read_option(reader)
                else:
                    profiles.append(Profile())
                    profiles[-1]._read(reader)
    if len(profiles) > declared.SEATS:
        raise Refused("The game seats up to " + str(declared.SEATS))
    game = glue.new_game()
    game.tick = 0
    game.players = players
    for seat in range(len(profiles)):
        _seat(seat, profiles[seat])


def _read_option(reader: JsonReader) -> None:
    name = reader.key()
    value = reader.text("") if reader.is_text() else reader.word()
    for known, values, _ in declared.OPTIONS:
        if known == name:
            if value not in values and value in ("false", "true"):
                value = "1" if value == "true" else "0"
            if value not in values:
                raise Refused("The option " + name + " cannot be " + value)
            current.options[known] = values[values.index(value)]


def apply(seat: int, kind: int, payload: bytes) -> None:
    """Apply one piece. Nothing that a client can put in a payload makes this raise."""
    global _entropy
    if current.finished:
        if kind == frames.JOIN:
            outputs.add_refusal(seat, 0, "join", "The match is over")
        return
    if kind == frames.ENTROPY:
        _entropy = 0
        for index in range(len(payload)):
            _entropy ^= payload[index] << index % 7 * 8
        return
    if kind == frames.JOIN:
        _join(seat, payload)
        return
    player = player_at(seat)
    if player is None:
        return
    if kind == frames.INPUT:
        try:
            player._receive(payload)
        except ValueError:
            player._go_neutral()
    elif kind == frames.COMMAND:
        current.seats[seat].commands += 1
        if declared.HAS_COMMANDS:
            _command(player, payload)
    elif kind == frames.LEAVE:
        _leave(player)
    else:
        player.connected = kind == frames.RESUME
        if kind == frames.DROP:
            player._go_neutral()


def step() -> None:
    """Run the tick whose pieces have been applied."""
    global _entropy
    rules = running_game()
    if declared.HAS_BOTS:
        if current.waiting_bots:
            _seat_bots()
        for player in players:
            if player.profile.bot is not None and not current.finished:
                _play_bot(player, player.profile.bot)
    if not current.finished:
        Timers.update_timers(rules, 1 / declared.TICK_RATE)
    if not current.finished:
        rules.update()
    for player in players:
        player._end_tick()
    _entropy = -1
    current.tick += 1
    rules.tick = current.tick


def _seat(seat: int, profile: Profile) -> None:
    while len(current.seats) <= seat:
        current.seats.append(SeatRecord())
    player = Player(seat, profile)
    index = 0
    while index < len(players) and players[index].seat < seat:
        index += 1
    players.insert(index, player)
    running_game().join(player)


def _join(seat: int, payload: bytes) -> None:
    if seat >= declared.SEATS:
        return
    checkpoint()
    try:
        profile = Profile()
        profile._read(JsonReader(payload or b"{}"))
        earlier = player_at(seat)
        if earlier is not None:
            _leave(earlier)
        _seat(seat, profile)
        return
    except Refused as refusal:
        reason = refusal.reason
    outputs.add_refusal(seat, 0, "join", undo(reason))


def _leave(player: Player) -> None:
    players.remove(player)
    player.connected = False
    running_game().leave(player)
    current.seats[player.seat].score = int(player.score)


def _command(player: Player, payload: bytes) -> None:
    head, at = read_number(payload, 0)
    index = head >> 1
    if not 0 <= index < len(declared.COMMANDS):
        _refuse(player, "", "The game has no such command")
        return
    name, unpredictable = declared.COMMANDS[index]
    if len(payload) > frames.MAX_PAYLOAD:
        _refuse(player, name, "A command's arguments may take up to 4,096 bytes")
        return
    if unpredictable and _entropy < 0:
        if not frames.is_unpredictable(payload):
            _refuse(player, name, "The command is malformed")
        return  # a prediction: the sealed tick will run it
    checkpoint()
    try:
        if unpredictable:
            random.seed(random.getrandbits(56) ^ _entropy)
        glue.run_command(running_game(), player, index, Arguments(payload[at:]))
        return
    except Refused as refusal:
        reason = refusal.reason
    except Exception as error:
        reason = type(error).__name__ + ": " + str(error)
    reason = undo(reason)
    _refuse(player, name, reason)


def _refuse(player: Player, command: str, reason: str) -> None:
    outputs.add_refusal(player.seat, current.seats[player.seat].commands, command, reason)
    player.emit(CommandRefused(player.seat, command, reason))


def _seat_bots() -> None:
    names = current.waiting_bots
    current.waiting_bots = []
    seat = 0
    for name in names:
        while player_at(seat) is not None:
            seat += 1
        if seat < declared.SEATS:
            profile = Profile()
            profile.name = "Bot " + str(seat + 1)
            profile.bot = name
            _seat(seat, profile)


def _play_bot(player: Player, name: str) -> None:
    global _entropy
    pieces = glue.run_bot(running_game(), player, name)
    _entropy = max(_entropy, 0)  # a bot that runs with the rules cannot look ahead
    at = 0
    while at < len(pieces):
        head, at = read_number(pieces, at)
        length, at = read_number(pieces, at)
        apply(player.seat, head & 7, pieces[at : at + length])
        at += length
