"""Text to bytes and back: UTF-8, Latin-1 and ASCII."""

from typing import NoReturn

from truetick.runtime.core.characters import (
    all_ascii,
    code_at,
    data_of,
    from_latin,
    is_ascii,
    length_of,
    new_text,
    set_code,
)
from truetick.runtime.heap.map import BYTES_DATA, BYTES_HEADER, BYTES_LENGTH
from truetick.runtime.intrinsics import (
    address_of,
    allocate,
    as_bytes,
    copy_memory,
    load8,
    rare,
    store8,
    store32,
)


def new_bytes(size: int) -> bytes:
    head = allocate(size + BYTES_DATA, BYTES_HEADER)
    store32(head + BYTES_LENGTH, size)
    return as_bytes(head)


def copied(address: int, size: int) -> bytes:
    result = new_bytes(size)
    copy_memory(address_of(result) + BYTES_DATA, address, size)
    return result


def _extra_bytes(code: int) -> int:
    return (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF)


def utf8(text: str) -> bytes:
    size = length = length_of(text)
    if is_ascii(text):
        return copied(data_of(text), length)
    for i in range(length):
        size += _extra_bytes(code_at(text, i))
    data = new_bytes(size)
    at = address_of(data) + BYTES_DATA
    for i in range(length):
        code = code_at(text, i)
        if code < 0x80:
            store8(at, code)
        else:
            if 0xD800 <= code < 0xE000:
                raise UnicodeEncodeError("'utf-8' codec can't encode surrogates")  # type: ignore[call-arg]
            extra = _extra_bytes(code)
            for back in range(extra, 0, -1):
                store8(at + back, code & 0x3F | 0x80)
                code >>= 6
            store8(at, (0xFF80 >> extra | code) & 0xFF)
            at += extra
        at += 1
    return data


def _limit(encoding: str) -> int:
    """The first code that a one-byte encoding lacks, or 0 for UTF-8."""
    name = encoding.lower().replace("_", "-")
    if name in ("utf-8", "utf8"):
        return 0
    if name in ("latin-1", "latin1", "iso-8859-1"):
        return 256
    if name in ("ascii", "us-ascii"):
        return 128
    raise LookupError("unknown encoding: " + encoding)


def encode(text: str, encoding: str | None, errors: str | None) -> bytes:
    if encoding is None or not (limit := _limit(encoding)):
        return utf8(text)
    data = bytearray()
    for i in range(len(text)):
        code = code_at(text, i)
        if code < limit or errors == "replace":
            data.append(code if code < limit else 63)
        elif errors != "ignore":
            where = f"character {text[i]!a} in position {i}: ordinal not in range({limit})"
            raise UnicodeEncodeError(f"'{encoding}' codec can't encode {where}")  # type: ignore[call-arg]
    return bytes(data)


def _next_code(at: int, end: int) -> tuple[int, int]:
    """The character that starts here, or -1 if the bytes are not UTF-8, and how many it takes."""
    lead = load8(at)
    if lead < 0x80:
        return lead, 1
    if not 0xC2 <= lead <= 0xF4:
        return -1, 1
    size = 2 + (lead >= 0xE0) + (lead >= 0xF0)
    low = 0xA0 if lead == 0xE0 else 0x90 if lead == 0xF0 else 0x80
    high = 0x9F if lead == 0xED else 0x8F if lead == 0xF4 else 0xBF
    code = lead & 0x7F >> size
    for i in range(1, size):
        if at + i == end or not low <= load8(at + i) <= high:
            return -1, i
        code, low, high = code * 64 + (load8(at + i) & 0x3F), 0x80, 0xBF
    return code, size


@rare
def _undecodable(name: str, byte: int, position: int, reason: str) -> NoReturn:
    where = f"byte {hex(byte)} in position {position}: {reason}"
    raise UnicodeDecodeError(f"'{name}' codec can't decode {where}")  # type: ignore[call-arg]


def _read_code(start: int, at: int, end: int, limit: int, errors: str | None) -> tuple[int, int]:
    """As `_next_code`, with -1 only for bytes that are to be left out."""
    byte = load8(at)
    code, size = (byte if byte < limit else -1, 1) if limit else _next_code(at, end)
    if code >= 0:
        return code, size
    if errors is not None and errors in ("ignore", "replace"):
        return -1 if errors == "ignore" else 0xFFFD, size
    if limit:
        _undecodable("ascii", byte, at - start, "ordinal not in range(128)")
    reason = "unexpected end of data" if at + size == end else "invalid continuation byte"
    _undecodable(
        "utf-8", byte, at - start, reason if 0xC2 <= byte <= 0xF4 else "invalid start byte"
    )


def decode(start: int, size: int, encoding: str | None, errors: str | None) -> str:
    limit = 0 if encoding is None else _limit(encoding)
    if all_ascii(start, size):
        return from_latin(start, size)
    at, end = start, start + size
    length = widest = 0
    while at < end:
        code, step = _read_code(start, at, end, limit, errors)
        at, length, widest = at + step, length + (code >= 0), code if code > widest else widest
    text = new_text(length, 1 if widest > 255 else 0)
    at, length = start, 0
    while at < end:
        code, step = _read_code(start, at, end, limit, errors)
        if code >= 0:
            set_code(text, length, code)
            length += 1
        at += step
    return text
