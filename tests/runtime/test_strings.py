import random
import sys
import unicodedata

import pytest

from truetick.runtime.text import methods, quoting, searching

from .oracle import assert_same

PLAIN = [name for name in methods.__all__ if name.startswith("is")]
PLAIN += ["lower", "upper", "title", "capitalize", "casefold", "swapcase"]
same_unicode = pytest.mark.skipif(
    unicodedata.unidata_version != "14.0.0", reason="the tables are those of Python 3.11"
)


@pytest.fixture(autouse=True)
def characters(monkeypatch):
    """These three read a string's memory. `language/programs/quick_paths.py` runs them compiled."""

    def find_code(text, code, at, end):
        return next((place for place in range(at, end) if ord(text[place]) == code), end)

    monkeypatch.setattr(searching, "find_code", find_code)
    monkeypatch.setattr(searching, "code_at", lambda text, at: ord(text[at]))
    monkeypatch.setattr(searching, "matches_at", lambda text, at, part: text.startswith(part, at))


def texts(alphabet, count, longest=8):
    rng = random.Random(alphabet)
    return ["".join(rng.choices(alphabet, k=rng.randrange(longest))) for _ in range(count)]


def check(name, *args):
    assert_same(getattr(methods, name), getattr(str, name), *args)


@same_unicode
@pytest.mark.parametrize("step", [997, pytest.param(7, marks=pytest.mark.long)])
def test_each_character(step):
    for code in [*range(0x250), *range(0x250, 0x20000, step), 0xE0001, sys.maxunicode]:
        for name in PLAIN:
            check(name, chr(code))
        assert quoting.str_repr(chr(code)) == repr(chr(code))


@pytest.mark.parametrize("name", PLAIN)
def test_methods_without_arguments(name):
    for text in texts("aB1_ '.ΣσßǅİŉﬁЖя\u0345\u00ad²", 150, 6):
        check(name, text)


@pytest.mark.parametrize(
    "name", ["find", "rfind", "index", "rindex", "count", "startswith", "endswith"]
)
def test_searching(name):
    rng = random.Random(1)
    for text in texts("aab", 1000):
        bounds = rng.choices([None, *range(-9, 10)], k=rng.randrange(3))
        check(name, text, rng.choice(["", "a", "ab", "aa", "bab"]), *bounds)
        if name.endswith("with"):
            check(name, text, ("b", "aa"), *bounds)


def test_cutting_and_padding():
    rng = random.Random(1)
    for text in texts("aab-  \t\r\n\u2028", 1000):
        part, number = rng.choice(["", "a", "aa", " ", "ab"]), rng.randrange(-1, 4)
        for name in ["split", "rsplit"]:
            check(name, text, part, number)
            check(name, text, None, number)
        for name in ["strip", "lstrip", "rstrip"]:
            check(name, text)
            check(name, text, part)
        for name in ["partition", "rpartition", "removeprefix", "removesuffix"]:
            check(name, text, part)
        for name in ["ljust", "rjust", "center"]:
            check(name, text, 3 * number, part)
        check("replace", text, part, "é", number)
        check("splitlines", text, number > 0)
        check("zfill", text, 3 * number)
        check("expandtabs", text, number)


def test_translation():
    for args in [("ab", "xy"), ("ab", "xy", "c"), ({"a": "zz", 98: None},), ("a", "")]:
        check("maketrans", *args)
    check("translate", "abcd", {97: "zz", 98: None, 99: 65})


def test_quoting():
    for text in texts("a'\"\\\n\t\x00\x7f\xa0é\u200b😀\U000e0001", 300):
        assert quoting.str_repr(text) == repr(text)
        assert quoting.ascii_escape(repr(text)) == ascii(text)
        assert quoting.bytes_repr(text.encode()) == repr(text.encode())
