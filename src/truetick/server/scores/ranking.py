"""Exact ranks on a board of any size.

Counting the rows above an entry takes as long as there are rows. So a board is cut into spans of
a few thousand entries, each with its size, and a rank is the sum of the spans above plus a count
within one span. A span that grows too long is cut in two.

Whatever changes a board must hold its row's lock (`lock`), which keeps the sizes true.
"""

from sqlalchemy import Connection, String, bindparam, func, select

from truetick.server.ids import new_id
from truetick.server.scores.tables import board_spans as spans
from truetick.server.scores.tables import boards, entries

MAX_SPAN = 2048

_BOARD, _PLACE, _FIRST = (bindparam(name, type_=String) for name in ("on", "at", "first"))
_LOCK = select(boards.c.id).where(boards.c.id == _BOARD).with_for_update(key_share=True)
_MINE = (entries.c.board == _BOARD) & (entries.c.account == bindparam("owner"))
_ENTRY = select(entries.c.place, entries.c.score).where(_MINE)
_DELETE_ENTRY = entries.delete().where(_MINE)
_INSERT_ENTRY = entries.insert()
_SPAN_OF = (
    select(spans.c.first_place, spans.c.size)
    .where(spans.c.board == _BOARD, spans.c.first_place <= _PLACE)
    .order_by(spans.c.first_place.desc())
    .limit(1)
)
_THIS_SPAN = (spans.c.board == _BOARD) & (spans.c.first_place == _FIRST)
_RESIZE = spans.update().where(_THIS_SPAN)
_TOTAL = select(func.coalesce(func.sum(spans.c.size), 0)).where(spans.c.board == _BOARD)
_FROM_FIRST = (entries.c.board == _BOARD) & (entries.c.place >= _FIRST)
_ABOVE = select(
    _TOTAL.where(spans.c.first_place < _FIRST).scalar_subquery()
    + select(func.count()).where(_FROM_FIRST, entries.c.place < _PLACE).scalar_subquery()
)


def new_place(score: int, lower_is_better: bool) -> str:
    """A key that sorts better scores first, and earlier runs first among equal scores."""
    distance = score + 2**63 if lower_is_better else 2**63 - 1 - score
    return f"{distance:016x}{new_id()}"


def when_placed(place: str) -> str:
    """The id inside a place, which tells its time."""
    return place[16:]


def lock(connection: Connection, board: str) -> bool:
    """False if the board has no row yet."""
    return connection.scalar(_LOCK, {"on": board}) is not None


def start(connection: Connection, board: str) -> None:
    connection.execute(spans.insert(), {"board": board, "first_place": "", "size": 0})


def entry_of(connection: Connection, board: str, account: str) -> tuple[str, int] | None:
    """The account's place and score."""
    row = connection.execute(_ENTRY, {"on": board, "owner": account}).first()
    return (row.place, row.score) if row else None


def offer(
    connection: Connection, board: str, account: str, place: str, score: int, replay: str
) -> None:
    """Enters a run, unless the account already has one at least as good."""
    held = entry_of(connection, board, account)
    if held and held[0] < place:
        return
    if held:
        remove(connection, board, account, held[0])
    row = {"board": board, "account": account, "place": place, "score": score, "replay": replay}
    connection.execute(_INSERT_ENTRY, row)
    first, size = connection.execute(_SPAN_OF, {"on": board, "at": place}).one()
    span, size = {"on": board, "first": first}, size + 1
    if size > MAX_SPAN:
        kept = size // 2
        middle = select(entries.c.place).where(_FROM_FIRST).order_by(entries.c.place)
        cut = connection.scalar(middle.offset(kept).limit(1), span)
        connection.execute(
            spans.insert(), {"board": board, "first_place": cut, "size": size - kept}
        )
        size = kept
    connection.execute(_RESIZE, span | {"size": size})


def remove(connection: Connection, board: str, account: str, place: str) -> None:
    connection.execute(_DELETE_ENTRY, {"on": board, "owner": account})
    first, size = connection.execute(_SPAN_OF, {"on": board, "at": place}).one()
    span = {"on": board, "first": first}
    if size == 1 and first:
        connection.execute(spans.delete().where(_THIS_SPAN), span)
    else:
        connection.execute(_RESIZE, span | {"size": size - 1})


def rank(connection: Connection, board: str, place: str) -> int:
    first = connection.scalar(_SPAN_OF, {"on": board, "at": place})
    return 1 + int(connection.scalar(_ABOVE, {"on": board, "first": first, "at": place}) or 0)


def total(connection: Connection, board: str) -> int:
    return int(connection.scalar(_TOTAL, {"on": board}) or 0)
