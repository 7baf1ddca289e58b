"""Direct and room messages, and their history."""

import unicodedata

from pydantic import BaseModel
from sqlalchemy import Connection, func, select

from truetick.server.accounts.tables import accounts
from truetick.server.accounts.tokens import Caller
from truetick.server.errors import ApiError
from truetick.server.ids import first_id_at, new_id, now, time_of
from truetick.server.rooms.tables import rooms
from truetick.server.social import relations
from truetick.server.social.presence import room_channel
from truetick.server.social.tables import messages, reports
from truetick.server.social.tables import relations as relation_rows

MAX_TEXT = 500
HISTORY_PAGE = 50
ROOM_MEMORY_SECONDS = 3600  # so that a party's talk carries over into its next match

_OVERRIDES = "\u202a\u202b\u202c\u202d\u202e"  # These would turn the text around them backwards.


class Person(BaseModel):
    id: str
    name: str


class Message(BaseModel):
    id: str
    channel: str
    sender: Person
    to: str | None
    text: str
    at: int


def clean_text(typed: str) -> str:
    """One line, as typed, less its control characters."""
    text = "".join(
        " " if letter in "\t\n\r" else letter
        for letter in typed
        if letter in "\t\n\r" or (unicodedata.category(letter) != "Cc" and letter not in _OVERRIDES)
    ).strip()
    if not text:
        raise ApiError(422, "empty_text", "There is nothing to send. Type something first.")
    return text


def direct_channel(one: str, two: str) -> str:
    return "direct:" + ":".join(sorted((one, two)))


def post(
    connection: Connection, sender: Caller, channel: str, to: str | None, text: str
) -> tuple[Message, set[str]]:
    """Stores a message. Gives it, and those who must not receive it."""
    if to:
        relations.lock_pair(connection, sender.id, to)
        relations.require_friend(connection, sender.id, to)
    message = _message(new_id(), channel, sender.id, sender.name, to, text)
    row = {"id": message.id, "channel": channel, "sender": sender.id, "recipient": to, "text": text}
    connection.execute(messages.insert(), row)
    return message, relations.deaf_to(connection, sender.id)


def _history(
    connection: Connection, reader: str, channel: str, before: str | None, since: str = ""
) -> list[Message]:
    page = (
        select(messages, accounts.c.name)
        .join(accounts, accounts.c.id == messages.c.sender)
        .where(messages.c.channel == channel, messages.c.id > since)
        .where(messages.c.id < (before or "g"))
        .where(messages.c.sender.not_in(relations.hidden_from(connection, reader)))
        .order_by(messages.c.id.desc())
        .limit(HISTORY_PAGE)
    )
    return [_message(**row) for row in connection.execute(page).mappings()][::-1]


def read_room(
    connection: Connection, reader: str, game: str, code: str, before: str | None
) -> list[Message]:
    """Strangers may have had the same code last week, and their talk is not for these players."""
    recently = first_id_at(now() - ROOM_MEMORY_SECONDS)
    began = connection.scalar(select(rooms.c.id).filter_by(game=game, code=code.upper()))
    since = min(recently, began or recently)
    return _history(connection, reader, room_channel(game, code), before, since)


def read_direct(
    connection: Connection, reader: str, other: str, before: str | None
) -> list[Message]:
    relations.require_friend(connection, reader, other)
    page = _history(connection, reader, direct_channel(reader, other), before)
    if page and before is None:
        friend = relation_rows.update().filter_by(account=reader, kind="friend", other=other)
        connection.execute(friend.values(read_up_to=page[-1].id))
    return page


def unread_counts(connection: Connection, reader: str) -> dict[str, int]:
    friend = relation_rows.c
    from_friend = (messages.c.recipient == friend.account) & (messages.c.sender == friend.other)
    counts = (
        select(friend.other, func.count())
        .join(messages, from_friend & (messages.c.id > func.coalesce(friend.read_up_to, "")))
        .where(friend.account == reader, friend.kind == "friend")
        .group_by(friend.other)
    )
    muted = relations.outward(connection, reader, "mute")
    return {other: count for other, count in connection.execute(counts) if other not in muted}


def report(
    connection: Connection, reporter: str, account: str, reason: str, message: str | None
) -> None:
    """Keeps a copy of the message, which would otherwise expire before an operator reads it."""
    relations.lock_pair(connection, reporter, account)
    quote = None
    if message:
        seen = (messages.c.recipient == reporter) | messages.c.recipient.is_(None)
        said = select(messages.c.text).filter_by(id=message, sender=account).where(seen)
        quote = connection.scalar(said)
        if quote is None:
            raise ApiError(404, "no_such_message", "That player sent you no such message.")
    row = {"reporter": reporter, "account": account, "reason": reason, "quote": quote}
    connection.execute(reports.insert(), {"id": new_id(), **row})


def _message(
    id: str, channel: str, sender: str, name: str, recipient: str | None, text: str
) -> Message:
    return Message(
        id=id,
        channel="direct" if recipient else channel,
        sender=Person(id=sender, name=name),
        to=recipient,
        text=text,
        at=time_of(id),
    )
