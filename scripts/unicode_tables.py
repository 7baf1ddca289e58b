"""Write `runtime/text/tables.py` from this interpreter's Unicode data. Run it with Python 3.11.

`classes.offset_in` and `cases._mapped` describe the two encodings.
"""

import itertools
import sys
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

TARGET = Path(__file__).parent.parent / "src/truetick/runtime/text/tables.py"
CHARACTERS = [chr(code) for code in range(128, sys.maxunicode + 1)]


def is_cased(c: str) -> bool:
    return c.islower() or c.istitle()


def is_case_ignorable(c: str) -> bool:
    """Python shows this property only in how it lowers a sigma."""
    if is_cased(c):
        return (c + "Σ").lower()[-1] == "σ"
    return ("a" + c + "Σ").lower()[-1] == "ς"


CLASSES: dict[str, Callable[[str], bool]] = {
    "SPACE": str.isspace,
    "DECIMAL": str.isdecimal,
    "DIGIT": str.isdigit,
    "NUMERIC": str.isnumeric,
    "ALPHA": str.isalpha,
    "LOWER": str.islower,
    "UPPER": str.isupper,
    "CASED": is_cased,
    "CASE_IGNORABLE": is_case_ignorable,
    "PRINTABLE": str.isprintable,
    "NAME_START": str.isidentifier,
    "NAME_CONTINUE": lambda c: ("a" + c).isidentifier(),
}
MAPPINGS = {
    "TO_LOWER": str.lower,
    "TO_UPPER": str.upper,
    "TO_TITLE": str.title,
    "TO_FOLDED": str.casefold,
}


def class_numbers(test: Callable[[str], bool]) -> list[int]:
    lengths = [len(list(run)) for _, run in itertools.groupby(CHARACTERS, test)]
    return lengths[:-1]  # Every class starts and ends with a run outside it.


def mapping_numbers(convert: Callable[[str], str]) -> list[int]:
    runs: list[tuple[list[int], int, str]] = []
    for c in CHARACTERS:
        result = convert(c)
        if result == c:
            continue
        code, move = ord(c), (ord(result[0]) - ord(c), result[1:])
        if runs and runs[-1][1:] == move:
            codes = runs[-1][0]
            if len(codes) == 1 or code - codes[-1] == codes[1] - codes[0]:
                codes.append(code)
                continue
        runs.append(([code], *move))
    numbers: list[int] = []
    last = 0
    for codes, distance, extra in runs:
        stride = codes[1] - codes[0] if len(codes) > 1 else 1
        numbers += [codes[0] - last, codes[-1] - codes[0], stride]
        numbers += [2 * abs(distance) + (distance < 0), *map(ord, extra), 0]
        last = codes[0]
    return numbers


def encode(numbers: Iterable[int]) -> bytes:
    data = bytearray()
    for number in numbers:
        while number >= 128:
            data.append(number & 127 | 128)
            number >>= 7
        data.append(number)
    return bytes(data)


def assignment(name: str, data: bytes) -> str:
    lines = [""]
    for byte in data:
        text = chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\x{byte:02x}"
        if len(lines[-1] + text) > 92:
            lines.append("")
        lines[-1] += text
    if len(lines) == 1:
        return f'{name} = b"{lines[0]}"\n'
    return f"{name} = (\n" + "".join(f'    b"{line}"\n' for line in lines) + ")\n"


def main() -> None:
    tables = {name: class_numbers(test) for name, test in CLASSES.items()}
    tables |= {name: mapping_numbers(convert) for name, convert in MAPPINGS.items()}
    version = unicodedata.unidata_version
    header = f'"""Unicode {version} character data, written by `scripts/unicode_tables.py`."""\n\n'
    body = "".join(assignment(name, encode(numbers)) for name, numbers in tables.items())
    TARGET.write_text(header + body)


if __name__ == "__main__":
    main()
