"""Types and attributes of dialects, which go by name, and which cannot always be read."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any, TypeVar

from xdsl.dialects.builtin import (
    AffineMapAttr,
    IntegerAttr,
    MemRefType,
    NoneAttr,
    UnrankedMemRefType,
    UnregisteredAttr,
)
from xdsl.ir import Attribute, TypeAttribute
from xdsl.ir.affine import AffineMap
from xdsl.utils.exceptions import VerifyException

from ..compat.builtin.values import is_builtin as is_builtin
from ..compat.twins import is_generated
from ..identity import has_record

_T = TypeVar("_T")

# A null type or attribute, as xDSL stores an absent encoding or memory space.
NULL = NoneAttr()

# The generated package, with the dot that follows it.
_PACKAGE = __name__.rsplit(".", 3)[0] + "."

_MEMREFS = (MemRefType, UnrankedMemRefType)
_ir_names: dict[type[Attribute], str] = {}
# While a refusal is being explained, the interfaces that its test asks for.
ASKED = ContextVar[list[str] | None]("asked", default=None)


class Undecided(ValueError):
    """A check needs what cannot be known here, and so must not refuse."""


def is_null(attribute: Attribute) -> bool:
    return type(attribute) is NoneAttr


def or_null(attribute: Attribute | None) -> Attribute:
    return NULL if attribute is None else attribute


def ir_name(attribute: Attribute) -> str:
    """`!llvm.ptr` for a type and `#llvm.linkage` for an attribute, whoever's class it is."""
    if name := _ir_names.get(type(attribute)):
        return name
    sigil = "!" if isinstance(attribute, TypeAttribute) else "#"
    if isinstance(attribute, UnregisteredAttr):
        return sigil + attribute.attr_name.data
    return _ir_names.setdefault(type(attribute), sigil + attribute.name)


def is_text(value: object) -> bool:
    return getattr(value, "_text", None) is not None


def brief(attribute: Any) -> str:
    """For a message. Kept text has its long aliases as they were written."""
    if is_text(attribute) and attribute._text.parts:
        return f"{ir_name(attribute)}{attribute._text.written}"
    return str(attribute)


def meant(attribute: Attribute) -> Attribute:
    """What its dialect's own parser makes of one that is kept as text."""
    decode = getattr(attribute, "_meant", None)
    return decode() if decode else attribute


def means(attribute: Attribute, name: str) -> bool:
    """Whether it is the definition `name`, in any spelling that its dialect reads."""
    own = ir_name(attribute)
    is_kin = own.partition(".")[0] == name.partition(".")[0]
    if is_kin and hasattr(attribute, "is_undeclared"):
        own = ir_name(meant(attribute))
    return own == name


def implements(attribute: Attribute, *implementers: str, record: str = "") -> bool:
    """Whether its definition lists a trait or, in any package, the interface `record`."""
    if hasattr(attribute, "is_undeclared") and ir_name(attribute) not in implementers:
        attribute = meant(attribute)
    name = ir_name(attribute)
    if name in implementers:
        return True
    if record and (asked := ASKED.get()) is not None:
        asked.append(record)
    if (
        record
        and is_generated(type(attribute))
        and not hasattr(attribute, "is_undeclared")
    ):
        return has_record(type(attribute), record)
    # An interface is for types or for attributes, never both.
    if implementers and implementers[0][0] != name[0]:
        return False
    if is_builtin(attribute) or type(attribute).__module__.startswith(_PACKAGE):
        return False
    raise Undecided(f"the interfaces of {brief(attribute)} are not known")


def may_be(attribute: Attribute, name: str) -> bool:
    """Whether it is the definition `name`, which C++ may spell in other ways too."""
    dialect = name.partition(".")[0]
    if ir_name(attribute) != name and ir_name(attribute).startswith(f"{dialect}."):
        raise Undecided(f"{brief(attribute)} may be a spelling of {name}")
    return ir_name(attribute) == name


def parameter(attribute: Attribute, name: str) -> Any:
    """A parameter of one of this package's classes, by its name in ODS."""
    attribute = meant(attribute) if hasattr(attribute, "is_undeclared") else attribute
    fields = getattr(attribute, "_fields", None)
    accessor = next((f.accessor for f in fields or () if f.name == name), name)
    if fields is not None and hasattr(attribute, accessor):
        return getattr(attribute, accessor)

    message = f"'{name}' of {brief(attribute)} cannot be read"
    remedy = getattr(getattr(attribute, "syntax", None), "remedy", "")
    raise Undecided(f"{message}: {remedy}" if remedy else message)


def same_type(first: Attribute, *others: Attribute) -> bool:
    """Equality, where one may be of a generated class and another of xDSL's."""
    for other in others:
        if other is not first and other != first and not _same_in_mlir(first, other):
            return False
    return True


def _same_in_mlir(first: Attribute, second: Attribute) -> bool:
    if type(first) is not type(second):
        return ir_name(first) == ir_name(second) and str(first) == str(second)
    return type(first) in _MEMREFS and _without_defaults(first) == _without_defaults(
        second
    )


def _without_defaults(memref: Any) -> list[Attribute]:
    """MLIR drops an identity layout and the memory space 0, and xDSL keeps them."""
    *parts, space = memref.parameters
    if type(space) is IntegerAttr and space.value.data == 0:
        space = NULL
    if type(last := parts[-1]) is AffineMapAttr and last.data == AffineMap.identity(
        last.data.num_dims
    ):
        parts[-1] = NULL
    return [*parts, space]


def build(cls: Callable[..., Attribute], *parameters: object) -> Attribute:
    try:
        return cls(*parameters)
    except (TypeError, ValueError, VerifyException) as error:
        raise Undecided(str(error)) from error


def at(items: Sequence[_T], index: int) -> _T:
    if not -len(items) <= index < len(items):
        raise Undecided(f"there is no item {index}")
    return items[index]
