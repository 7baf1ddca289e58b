"""The rules' wasm exports: all that a server, a test or a browser can ask of a match.

`frames` describes the bytes. One module serves as two instances:

- The *rules' instance* runs the match. After `start(seed)` the host calls `start_match` or
  `load_image`, then feeds it logs. Snapshots and hashes are taken after a run mark.
- The *view's instance* is never rewound, so it also keeps this device's input until that is sent,
  and records a solo match. It gets the rules' state and events through `view_state`.

Some calls here move every object. So no function on the way to one may hold an object in a
local: the log that is being read lives in a transient global.
"""

import random

from truetick.engine import commands, declared, events, frames, glue, outputs, session
from truetick.engine.inputs import encoder
from truetick.engine.json_text import write_flag, write_list
from truetick.engine.state import FIRST_TICK, Refused, current
from truetick.engine.wire import read_number, write_number
from truetick.runtime import system
from truetick.runtime.system import Transient, export

_FOREVER = 1 << 52
_MAX_SOLO_COMMANDS = 64  # in a tick; the rest wait for the next
_HEX = b"0123456789abcdef"

_log: Transient[bytes | None] = None
_owed: Transient[int] = 0  # ticks of the last run mark that `until` held back
_open_tick: Transient[int] = 0  # the heap's tick, from its first piece to its end
_pieces: Transient[int] = 0  # in that tick


# Running a match


@export
def start_match(setup: bytes) -> str:
    """Begin with `{"options": {…}, "players": [profile…], "room": bool}`. Gives "" or why not."""
    system.begin_tick(FIRST_TICK - 1)
    try:
        session.start(setup)
    except Refused as refusal:
        return refusal.reason or "The match was refused"
    return ""


@export
def advance(log: bytes) -> int:
    """Apply a whole log, and give the tick. Once the match has finished, the rest is ignored."""
    global _log
    _log = log
    _play(_FOREVER, False)
    return current.tick


@export
def play(log: bytes, until: int, solo: bool) -> int:
    """Apply a stretch of a long log, up to tick `until`, and give the number of bytes used.

    The stretch may end anywhere. With `solo`, pieces that only a server may write give -1.
    """
    global _log
    _log = log
    return _play(until, solo)


def _play(until: int, solo: bool) -> int:
    global _log, _owed, _open_tick
    at = 0
    while current.tick < until and not (current.finished and _open_tick == 0):
        if _owed:
            _owed -= 1
            _open()
            session.step()
            _open_tick = 0
            system.end_tick()
        else:
            after = _read_piece(at, solo)
            if after <= at:
                at = after
                break
            at = after
    _log = None
    return at


def _open() -> None:
    global _open_tick, _pieces
    if _open_tick == 0:
        _pieces = 0
        _open_tick = current.tick + FIRST_TICK
        system.begin_tick(_open_tick)


def _read_piece(at: int, solo: bool) -> int:
    """Apply the piece or mark at that offset, and give the next; the same one if it is cut."""
    global _owed, _pieces
    log = _log
    if log is None:
        return at
    head, start = read_number(log, at)
    kind = head & 7
    if head < 0:
        return at
    if kind == frames.RUN:
        _owed = head >> 3
        return start
    length, start = read_number(log, start)
    if length < 0 or length > len(log) - start:
        return at
    _open()
    _pieces += 1
    if solo and (kind in (frames.JOIN, frames.LEAVE) or _pieces > 2 * _MAX_SOLO_COMMANDS + 1):
        return -1
    session.apply(head >> 3, kind, log[start : start + length])
    return start + length


@export
def current_tick() -> int:
    return current.tick


@export
def is_finished() -> bool:
    return current.finished


@export
def status() -> str:
    """JSON: tick, finished, scores and commands so far by seat, and the seats that are taken."""
    return (
        '{"tick":'
        + str(current.tick)
        + ',"finished":'
        + write_flag(current.finished)
        + ',"scores":'
        + _numbers(session.scores())
        + ',"seats":'
        + _numbers([player.seat for player in session.players])
        + ',"commands":'
        + _numbers([record.commands for record in current.seats])
        + ',"mid_tick":'
        + write_flag(_open_tick != 0)
        + "}"
    )


def _numbers(values: list[int]) -> str:
    return write_list([str(value) for value in values])


@export
def take_outputs() -> str:
    """JSON: the effects and refusals since the last call."""
    return outputs.take()


@export
def bot_log(name: str, seat: int) -> bytes:
    """The pieces that a bot would play in that seat now. The match stays as it is."""
    if not declared.HAS_BOTS:
        return b""
    player = session.player_at(seat)
    if player is None:
        return b""
    system.begin_tick(current.tick + FIRST_TICK)
    system.checkpoint()
    random.seed(random.getrandbits(32) + current.tick * 256 + seat)
    pieces = glue.run_bot(session.running_game(), player, name)
    carried = system.undo("".join([chr(byte) for byte in pieces]))
    out = bytearray()
    for character in carried:
        out.append(ord(character))
    return bytes(out)


# Snapshots


@export
def state_hash() -> str:
    """Sixteen hex digits, the same on every host that ran the same log."""
    digest = system.digest()
    out = bytearray()
    for shift in range(60, -4, -4):
        out.append(_HEX[digest >> shift & 15])
    return bytes(out).decode()


@export
def state_image() -> bytes:
    """The canonical snapshot, for the wire and for storage."""
    return system.image()


@export
def load_image(image: bytes) -> None:
    """Become the match that `state_image` was taken from. Past events and outputs are dropped."""
    watched = events.is_watched()
    system.load(image)
    if watched:
        events.watch()


@export
def copy_state() -> bytes:
    """A fast snapshot for `restore_state` on the same instance."""
    return system.raw_copy()


@export
def restore_state(copy: bytes) -> None:
    system.raw_restore(copy)


@export
def collect_garbage() -> None:
    """Collect now. Nothing may be able to tell, which is what tests use it for."""
    system.collect()


# From the rules to the view


@export
def watch_events() -> None:
    """Keep events for the view from now on."""
    events.watch()


@export
def view_state() -> bytes:
    """The state and the kept events, for the view's instance to adopt."""
    return system.image(True)


@export
def forget_events(before: int) -> None:
    """Drop the events and outputs of earlier ticks, once the view has seen them confirmed."""
    events.forget(before)
    outputs.forget(before)


# This device's input, in the view's instance

_recording: list[frames.Recorder] = []


@export
def input_control(index: int, down: bool) -> None:
    encoder.control(index, down)


@export
def input_axis(index: int, value: float) -> None:
    if declared.HAS_AXES:
        encoder.axis(index, value)


@export
def input_release() -> None:
    encoder.release()


@export
def input_resend() -> None:
    encoder.resend()


@export
def input_take() -> bytes:
    """This tick's INPUT payload; empty if nothing changed."""
    return encoder.take()


@export
def command_take(confirmed_tick: int) -> bytes:
    """The next COMMAND payload that may be sent; empty if there is none."""
    return commands.take_command(confirmed_tick)


# Solo matches and replays, in the view's instance


@export
def solo_frame(entropy: int) -> bytes:
    """The next frame of a solo match, which is also recorded. `entropy` is any random number."""
    held = encoder.take()
    pieces = frames.piece(0, frames.INPUT, held) if held else b""
    if declared.HAS_COMMANDS:
        pieces += _solo_commands(entropy)
    if not _recording:
        _recording.append(frames.Recorder())
    _recording[0].add(pieces)
    return pieces + frames.run(1)


def _solo_commands(entropy: int) -> bytes:
    pieces = b""
    for _ in range(min(len(commands.outbox), _MAX_SOLO_COMMANDS)):
        command = commands.take_command(_FOREVER)
        if frames.is_unpredictable(command):
            noise = bytearray()
            write_number(noise, entropy)
            pieces += frames.piece(0, frames.ENTROPY, bytes(noise))
        pieces += frames.piece(0, frames.COMMAND, command)
    return pieces


@export
def replay_body(setup: bytes) -> bytes:
    """The recorded match with its ticket's JSON. The gzip of this is the replay file."""
    recorder = _recording[0] if _recording else frames.Recorder()
    return frames.pack_replay(setup, recorder.ticks, recorder.log())


@export
def replay_header(body: bytes) -> str:
    """The ticket's JSON in an unzipped replay."""
    return frames.unpack_replay(body)[0].decode()


@export
def replay_ticks(body: bytes) -> int:
    return frames.unpack_replay(body)[1]


@export
def replay_log(body: bytes) -> bytes:
    return frames.unpack_replay(body)[2]
