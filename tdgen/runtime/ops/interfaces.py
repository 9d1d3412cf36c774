"""What generated interfaces derive from, and what their methods do without a native."""

from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, TypeAttribute

from ..identity import FromRecord
from ..mlir_api.operations import ABSENT

_T = TypeVar("_T")


class OpInterface(Operation, FromRecord):
    """A base of the ops that implement it."""


# Whatever implements one is an attribute, so an annotation can name the interface.
if TYPE_CHECKING:
    _Attribute = Attribute
else:
    _Attribute = FromRecord


class AttrOrTypeInterface(_Attribute):
    """A base of the types or attributes that implement it."""


def unbound(subject: Any, method: str) -> NotImplementedError:
    """The error for a call of `method` on an op, type or attribute, or on its class."""
    cls = subject if isinstance(subject, type) else type(subject)
    sigil = "!" if issubclass(cls, TypeAttribute) else "#" * issubclass(cls, Attribute)
    owner = sigil + getattr(cls, "name", cls.__name__)
    return NotImplementedError(
        f"{method} of '{owner}' exists only in C++;"
        f' supply it with @native.method("{owner}", "{method}")'
    )


def downcast(value: object) -> Any:
    """For a value whose class C++ knows more closely than its translation does."""
    return value


def published(value: Any, enum: Callable[[int], object] | None = None) -> Any:
    """What translated C++ gives, with None for a null, and members for an enum's values."""
    if value is None or value is ABSENT or type(value) is builtin.NoneAttr:
        return None
    if enum is None:
        return tuple(value) if type(value) is list else value
    return enum(value) if isinstance(value, int) else tuple(map(enum, value))


def get(subject: Any, getter: str, kind: Callable[..., _T], *names: str) -> _T:
    """The field that has one of `names` in ODS, as an instance of `kind`."""
    return _as(kind, _read(subject, getter, names), subject, getter)


def get_optional(
    subject: Any, getter: str, kind: Callable[..., _T], *names: str
) -> _T | None:
    found = _read(subject, getter, names)
    return None if found is None else _as(kind, found, subject, getter)


def get_all(
    subject: Any, getter: str, kind: Callable[..., _T], *names: str
) -> tuple[_T, ...]:
    found = _read(subject, getter, names)
    if isinstance(found, builtin.DenseArrayBase):
        found = found.get_values()
    elif not isinstance(found, tuple | builtin.ArrayAttr):
        found = () if found is None else (found,)
    return tuple(_as(kind, item, subject, getter) for item in found)


def _read(subject: Any, getter: str, names: tuple[str, ...]) -> Any:
    owner: Any = type(subject)
    if accessor := _accessor(owner, names):
        return getattr(subject, accessor)
    raise unbound(subject, getter)


@cache
def _accessor(owner: Any, names: tuple[str, ...]) -> str:
    fields = owner._layout.fields if Operation in owner.__mro__ else owner._fields
    return next((field.accessor for field in fields if field.name in names), "")


def _as(kind: Callable[..., _T], found: Any, subject: Any, getter: str) -> _T:
    wanted: Any = kind
    value: _T = found
    if isinstance(found, wanted):
        return value
    value = _plain(found, wanted)
    # Another package's class for a type or attribute passes too, such as xDSL's own.
    is_twin = isinstance(value, Attribute) and value.name == getattr(wanted, "name", "")
    if not (isinstance(value, wanted) or is_twin):
        raise unbound(subject, getter)
    return value


def _plain(found: Any, wanted: type) -> Any:
    match found:
        case builtin.IntegerAttr() if issubclass(wanted, Enum):
            return wanted(found.value.data)
        case builtin.StringAttr() if issubclass(wanted, Enum):
            return wanted(found.data)
        case builtin.AffineMapAttr():
            return found.data
        case builtin.StringAttr():
            return found.data
        case builtin.SymbolRefAttr() if not found.nested_references:
            return found.root_reference.data
        case builtin.IntegerAttr() | builtin.FloatAttr():
            return bool(found.value.data) if wanted is bool else found.value.data
        case builtin.UnitAttr() | None if wanted is bool:
            return found is not None
    return getattr(found, "value", found)
