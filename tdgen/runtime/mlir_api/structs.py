"""The classes that C++ defines, and the copies that it makes of values."""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform()
class Struct:
    """It can be hashed, to be a parameter of a type or attribute, which never changes."""

    # The members that refer to what lies elsewhere, which a copy shares.
    _references: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        dataclass(eq=False)(cls)

    def __eq__(self, other: object) -> bool:
        # Each dialect that needs a struct has a class of its own for it.
        is_alike = isinstance(other, Struct) and vars(other).keys() == vars(self).keys()
        return is_alike and frozen(self) == frozen(other)

    def __hash__(self) -> int:
        return hash(frozen(self))


def frozen(value: object) -> Hashable:
    """What is equal for equal values, whichever kind of sequence holds their parts."""
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    if isinstance(value, dict):
        return frozenset((key, frozen(item)) for key, item in value.items())
    return frozen(list(vars(value).values())) if isinstance(value, Struct) else value


def copied(value: _T) -> _T:
    """One that shares no vector, map or struct with `value`."""
    made: Any = value
    if isinstance(value, list):
        made = list(map(copied, value))
    elif isinstance(value, tuple) and type(value) is tuple:
        made = tuple(map(copied, value))
    elif isinstance(value, dict):
        made = {key: copied(item) for key, item in value.items()}
    elif isinstance(value, Struct):
        owned = {n: v for n, v in vars(value).items() if n not in value._references}
        vars(made := copy(value)).update(copied(owned))
    result: _T = made
    return result


def overwrite(target: Any, value: Any) -> None:
    """Assigns to a map or a struct through a reference."""
    own, given = (v if isinstance(v, dict) else vars(v) for v in (target, value))
    own.clear()
    own.update(given)


class Pointer(Generic[_T]):
    """To a variable whose value Python cannot change in place."""

    def __init__(self, read: Callable[[], _T], write: Callable[[_T], None]) -> None:
        self._read, self._write = read, write

    @property
    def pointee(self) -> _T:
        return self._read()

    @pointee.setter
    def pointee(self, value: _T) -> None:
        self._write(value)
