"""The Mersenne Twister, MT19937. Each int of the state holds two words, to halve a snapshot."""

from truetick.runtime import bits

WORDS = 624
PAIRS = 312
WORD = 0xFFFFFFFF


def _stir(words: list[int], i: int, factor: int, extra: int) -> int:
    """Mix one word with the one before it, and give the next index."""
    before = words[i - 1]
    words[i] = ((words[i] ^ (before ^ before >> 30) * factor) + extra) & WORD
    if i + 1 < WORDS:
        return i + 1
    words[0] = words[i]
    return 1


def seeded_state(key: list[int]) -> list[int]:
    """The state that a key of 32-bit words gives, as in the reference's `init_by_array`."""
    words = [19650218]
    for i in range(1, WORDS):
        words.append((1812433253 * (words[i - 1] ^ words[i - 1] >> 30) + i) & WORD)
    i = 1
    for step in range(WORDS if len(key) < WORDS else len(key)):
        i = _stir(words, i, 1664525, key[step % len(key)] + step % len(key))
    for _ in range(WORDS - 1):
        i = _stir(words, i, 1566083941, -i)
    words[0] = 0x80000000
    return pack(words)


def pack(words: list[int]) -> list[int]:
    return [words[2 * i] | bits.wrapping_shl(words[2 * i + 1], 32) for i in range(PAIRS)]


def word_at(state: list[int], index: int) -> int:
    return bits.shift_right_unsigned(state[index >> 1], (index & 1) * 32) & WORD


def _odd_pair(state: list[int], i: int) -> int:
    """The upper word of one pair and the lower word of the next."""
    following = state[i + 1 if i + 1 < PAIRS else 0]
    return bits.shift_right_unsigned(state[i], 32) | bits.wrapping_shl(following, 32)


def twist(state: list[int]) -> None:
    """Replace all the words with the next ones, two at a time."""
    for i in range(PAIRS):
        y = state[i] & ~0x7FFFFFFF7FFFFFFF | _odd_pair(state, i) & 0x7FFFFFFF7FFFFFFF
        far = _odd_pair(state, i + 198 if i < 114 else i - 114)
        odd = bits.wrapping_mul(y & 0x100000001, 0x9908B0DF)
        state[i] = far ^ (y >> 1 & 0x7FFFFFFF7FFFFFFF) ^ odd


def temper(y: int) -> int:
    y ^= y >> 11
    y ^= bits.wrapping_shl(y, 7) & 0x9D2C5680
    y ^= bits.wrapping_shl(y, 15) & 0xEFC60000
    return y ^ y >> 18
