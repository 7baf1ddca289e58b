"""Effects and refusals, gathered as JSON until the host takes them. They are not state."""

from truetick.engine.json_text import quote, write_list
from truetick.engine.state import current
from truetick.runtime.system import Transient

_effects: Transient[list[tuple[int, str]] | None] = None
_refusals: Transient[list[tuple[int, str]] | None] = None


def _record(seat: int, number: int, fields: str) -> tuple[int, str]:
    place = '{"seat":' + str(seat) + ',"number":' + str(number) + ',"tick":' + str(current.tick)
    return current.tick, place + fields + "}"


def add_effect(seat: int, player: str, kind: str, name: str, amount: int, data: str) -> None:
    global _effects
    record = current.seats[seat]
    record.effects += 1
    fields = ',"player":' + quote(player) + ',"kind":"' + kind + '","name":' + quote(name)
    fields += ',"amount":' + str(amount) + (',"data":' + data if data else "")
    if _effects is None:
        _effects = []
    _effects.append(_record(seat, record.effects, fields))


def add_refusal(seat: int, number: int, command: str, reason: str) -> None:
    global _refusals
    if _refusals is None:
        _refusals = []
    fields = ',"command":' + quote(command) + ',"reason":' + quote(reason)
    _refusals.append(_record(seat, number, fields))


def _listed(records: list[tuple[int, str]] | None) -> str:
    return "[]" if records is None else write_list([text for _, text in records])


def take() -> str:
    """All that was gathered since the last call."""
    global _effects, _refusals
    text = '{"effects":' + _listed(_effects) + ',"refusals":' + _listed(_refusals) + "}"
    _effects = None
    _refusals = None
    return text


def forget(before: int) -> None:
    """Drop what earlier ticks gave."""
    global _effects, _refusals
    if _effects is not None:
        _effects = [record for record in _effects if record[0] >= before]
    if _refusals is not None:
        _refusals = [record for record in _refusals if record[0] >= before]
