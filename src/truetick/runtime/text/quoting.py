"""`repr` and `ascii` of strings and bytes."""

from truetick.runtime.text.classes import is_printable


def _hex_escape(code: int) -> str:
    text = "\\x" if code < 0x100 else "\\u" if code < 0x10000 else "\\U"
    for shift in range(4 if code < 0x100 else 12 if code < 0x10000 else 28, -1, -4):
        text += "0123456789abcdef"[code >> shift & 15]
    return text


def _escape(code: int, quote: int, printable: bool) -> str:
    """How a character is written between quotes, or nothing when it stands for itself."""
    if code == quote or code == 92:
        return "\\" + chr(code)
    if printable:
        return ""
    return (
        "\\n" if code == 10 else "\\r" if code == 13 else "\\t" if code == 9 else _hex_escape(code)
    )


def str_repr(text: str) -> str:
    quote = '"' if "'" in text and '"' not in text else "'"
    pieces = [quote]
    start = 0
    for i in range(len(text)):
        code = ord(text[i])
        escape = _escape(code, ord(quote), is_printable(code))
        if escape:
            pieces.append(text[start:i])
            pieces.append(escape)
            start = i + 1
    pieces.append(text[start:])
    pieces.append(quote)
    return "".join(pieces)


def ascii_escape(text: str) -> str:
    """`text` with all but ASCII escaped: `ascii(x)` is `ascii_escape(repr(x))`."""
    return "".join([c if ord(c) < 128 else _hex_escape(ord(c)) for c in text])


def bytes_repr(data: bytes | bytearray) -> str:
    """`b'...'`, which a bytearray's own repr wraps."""
    single = double = False
    for code in data:
        single = single or code == 39
        double = double or code == 34
    quote = 34 if single and not double else 39
    pieces = [_escape(code, quote, 32 <= code < 127) or chr(code) for code in data]
    return "b" + chr(quote) + "".join(pieces) + chr(quote)
