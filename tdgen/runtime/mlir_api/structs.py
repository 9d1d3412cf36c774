"""The classes that C++ defines, and the copies that it makes of values."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import cycle, repeat
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, dataclass_transform

_T = TypeVar("_T")
_Container = TypeVar("_Container", bound=list[Any] | dict[Any, Any])
_SCALARS = (int, bool, str, float)
# What a copy takes along: all, nothing, or a plan for each argument of a C++ template.
Plan: TypeAlias = "bool | tuple[Plan, ...]"


@dataclass_transform()
class Struct:
    """It can be hashed, to be a parameter of a type or attribute, which never changes."""

    # Of the members that refer to what lies elsewhere.
    _plans: ClassVar[dict[str, Plan]] = {}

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


def copied(value: _T, plan: Plan = True) -> _T:
    """One that shares no vector, map or struct with `value`, but those that it points to."""
    made: Any = value
    if not plan or type(value) in _SCALARS:
        return value
    plans = repeat(plan) if plan is True else cycle(plan)
    if isinstance(value, list):
        made = list(map(copied, value, plans))
    elif isinstance(value, tuple) and type(value) is tuple:
        made = tuple(map(copied, value, plans))
    elif isinstance(value, dict):
        last = plan is True or plan[-1]
        made = {key: copied(item, last) for key, item in value.items()}
    elif isinstance(value, Struct):
        members = vars(made := object.__new__(type(value)))
        for name, member in vars(value).items():
            members[name] = copied(member, value._plans.get(name, True))
    result: _T = made
    return result


def kept_with(owner: object, make: Callable[[], _T]) -> _T:
    """The storage of a type or attribute, which never changes."""
    if "__impl__" not in (kept := vars(owner)):
        kept["__impl__"] = make()
    found: _T = kept["__impl__"]
    return found


def taken(container: _Container) -> _Container:
    """`std::move`."""
    made: Any = container.copy()
    container.clear()
    result: _Container = made
    return result


@dataclass(frozen=True)
class _Null:
    """What an optional holds in place of None, which would make it empty."""

    inner: "_Null | None"


def some(value: _T | None) -> _T:
    """An optional that holds a pointer or an optional."""
    made: Any = _Null(value) if value is None or isinstance(value, _Null) else value
    result: _T = made
    return result


def held(optional: _T | None) -> _T:
    """The inverse of `some`."""
    value: Any = optional.inner if isinstance(optional, _Null) else optional
    result: _T = value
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
