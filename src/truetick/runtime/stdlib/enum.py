"""`enum`. The compiler gives each enum a list `_members_`, and calls `_add_` for each member."""

from collections.abc import Iterator
from typing import Any, ClassVar

from truetick.runtime.intrinsics import construct, inline


class Enum:
    _members_: ClassVar[list[tuple[str, Any]]]  # With aliases, and unnamed mixtures of flags.
    _name_: Any
    _value_: Any
    _number: int

    def __new__(cls, value: object) -> Any:
        for _, member in cls._members_:
            if member._value_ == value or member is value:
                return member
        found = cls._missing_(value)
        if found is None:
            raise ValueError(repr(value) + " is not a valid " + cls.__name__)
        return found

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    @classmethod
    def _add_(cls: Any, name: str, value: Any) -> Any:
        for _, member in cls._members_:
            if member._value_ == value:
                break
        else:
            member = construct(cls, _name_=name, _value_=value, _number=len(cls._members_))
            if isinstance(value, tuple):
                member.__init__(*value)
            else:
                member.__init__(value)
        cls._members_.append((name, member))
        return member

    def __init__(self, *values: object) -> None:
        pass

    @classmethod
    def _next_value_(cls, name: str) -> Any:
        return max([member._value_ for _, member in cls._members_], default=0) + 1

    @classmethod
    def _listed_(cls) -> list[Any]:
        return [member for name, member in cls._members_ if name == member._name_]

    @classmethod
    def _by_name_(cls) -> dict[str, Any]:
        return {name: member for name, member in cls._members_ if name}

    @classmethod
    def _named_(cls, name: str) -> Any:
        for known, member in cls._members_:
            if known and known == name:
                return member
        raise KeyError(name)

    @property
    def name(self) -> Any:
        return self._name_

    @property
    def value(self) -> Any:
        return self._value_

    @inline
    def __hash__(self) -> int:
        return self._number

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def _format_(self, spec: str) -> str:
        return format(str(self), spec)


class _Mixed(Enum):
    """A member that also stands for its value."""

    @inline
    def _plain_(self) -> Any:
        return self._value_

    @inline
    def __hash__(self) -> int:
        return hash(self._value_)

    @inline
    def __bool__(self) -> bool:
        return bool(self._value_)


class IntMixin(_Mixed):
    """What `int` means among the bases of an enum."""

    @inline
    def __index__(self) -> Any:
        return self._value_

    def __abs__(self) -> Any:
        return abs(self._value_)


class StrMixin(_Mixed):
    """What `str` means among the bases of an enum."""

    def _text_(self) -> Any:
        return self._value_


class IntEnum(IntMixin):
    def __str__(self) -> str:
        return str(self._value_)

    def _format_(self, spec: str) -> str:
        return format(self._value_, spec)


class StrEnum(StrMixin):
    def __str__(self) -> str:
        return str(self._value_)

    @classmethod
    def _next_value_(cls, name: str) -> Any:
        return name.lower()


class Flag(Enum):
    @classmethod
    def _next_value_(cls, name: str) -> Any:
        return 1 << cls._mask().bit_length()

    @classmethod
    def _listed_(cls) -> list[Any]:
        return [m for name, m in cls._members_ if name == m._name_ and m._value_.bit_count() == 1]

    @classmethod
    def _mask(cls) -> int:
        mask = 0
        for name, member in cls._members_:
            mask |= member._value_ if name else 0
        return mask

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        if not isinstance(value, int):
            return None
        unknown = value & ~cls._mask()
        if unknown and not issubclass(cls, IntMixin):
            return None
        names = [member._name_ for member in cls._listed_() if member._value_ & value]
        name = "|".join(names + [str(unknown)] if unknown else names) if names else None
        member = construct(cls, _name_=name, _value_=int(value), _number=len(cls._members_))
        cls._members_.append(("", member))
        return member

    def _bits_of(self, other: Any) -> Any:
        if isinstance(other, type(self)):
            return other._value_
        return other if isinstance(self, IntMixin) and isinstance(other, int) else NotImplemented

    def __or__(self, other: object) -> Any:
        bits = self._bits_of(other)
        return bits if bits is NotImplemented else type(self)(self._value_ | bits)

    def __and__(self, other: object) -> Any:
        bits = self._bits_of(other)
        return bits if bits is NotImplemented else type(self)(self._value_ & bits)

    def __xor__(self, other: object) -> Any:
        bits = self._bits_of(other)
        return bits if bits is NotImplemented else type(self)(self._value_ ^ bits)

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__

    def __invert__(self) -> Any:
        return type(self)(self._mask() & ~self._value_)

    def __contains__(self, other: "Flag") -> bool:
        return bool(other._value_ & self._value_ == other._value_)

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __iter__(self) -> Iterator[Any]:
        return iter([member for member in self._listed_() if member._value_ & self._value_])

    def __len__(self) -> int:
        return int(self._value_).bit_count()

    def __str__(self) -> str:
        name = type(self).__name__
        return f"{name}({self._value_})" if self._name_ is None else f"{name}.{self._name_}"

    def __repr__(self) -> str:
        name = "" if self._name_ is None else f".{self._name_}"
        return f"<{type(self).__name__}{name}: {self._value_}>"


class IntFlag(IntEnum, Flag): ...


def unique(cls: Any) -> Any:
    aliases = [
        f"{name} -> {member._name_}" for name, member in cls._members_ if name != member._name_
    ]
    if aliases:
        raise ValueError("duplicate values found in " + repr(cls) + ": " + ", ".join(aliases))
    return cls
