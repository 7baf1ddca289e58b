"""Whole numbers in as few bytes as they need: seven bits a byte, lowest first."""


def write_number(out: bytearray, value: int) -> None:
    """Append a number that is not negative."""
    while value > 127:
        out.append(value & 127 | 128)
        value >>= 7
    out.append(value)


def read_number(data: bytes, at: int) -> tuple[int, int]:
    """The number at that offset and the offset after it; -1 if it is cut or over 56 bits."""
    value = 0
    shift = 0
    while at < len(data) and shift < 56:
        byte = data[at]
        at += 1
        value |= (byte & 127) << shift
        if byte < 128:
            return value, at
        shift += 7
    return -1, at


def fold(value: int) -> int:
    """0, -1, 1, -2... as 0, 1, 2, 3..., so that small negative numbers stay small."""
    return value * 2 if value >= 0 else -value * 2 - 1


def unfold(value: int) -> int:
    """The reverse of `fold`."""
    return (value >> 1) ^ -(value & 1)


class Reader:
    """Walks bytes that nobody has checked. Raises ValueError when they run out."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def done(self) -> bool:
        return self.at >= len(self.data)

    def unsigned(self) -> int:
        value, self.at = read_number(self.data, self.at)
        if value < 0:
            raise ValueError("the message is malformed")
        return value

    def signed(self) -> int:
        return unfold(self.unsigned())

    def take(self, count: int) -> bytes:
        if count > len(self.data) - self.at:
            raise ValueError("the message is malformed")
        self.at += count
        return self.data[self.at - count : self.at]
