"""Ops that C++ knows by name alone: MLIR's `OperationName`, and ops that are not generated."""

from collections.abc import Iterable
from contextvars import ContextVar
from typing import Any

from xdsl.context import Context
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.irdl import VariadicDef
from xdsl.parser import Parser
from xdsl.utils.exceptions import ParseError

from ..compat.implicit import no_implicit_builder
from .named import Entry
from .opaque import NULL, Undecided
from .operations import attribute_of, name_of
from .packages import context_of, package_of
from .states import State

# That of the parser which is running translated C++.
CONTEXT: ContextVar[Context | None] = ContextVar("context", default=None)

_FUNCTIONS = ("func.func", "gpu.func", "llvm.func")


def _class_named(name: str, context: Context | None) -> type[Operation]:
    if context is None or (cls := context.get_optional_op(name)) is None:
        raise Undecided(f"the op '{name}' is not known")
    return cls


def state_of(name: str, location: Attribute) -> State:
    return State(_class_named(name, CONTEXT.get()), location)


def made(
    name: str,
    location: Attribute,
    operands: Iterable[SSAValue],
    types: Iterable[Attribute],
    entries: Iterable[Entry],
) -> Operation:
    state = state_of(name, location)
    state.operands += operands
    state.types += types
    state.attributes += entries
    return state.create()


def attribute_from(text: str) -> Attribute:
    """Without a parser at work, only a builtin one can be read."""
    try:
        return Parser(CONTEXT.get() or Context(), text).parse_attribute()
    except ParseError as error:
        raise Undecided(f"{text} cannot be read") from error


@no_implicit_builder()
def blank_op(name: str, module: str) -> Operation:
    """One that has nothing, and can be asked for its traits. `module` is the asker's."""
    return _class_named(name, context_of(package_of(module))).create()


def always_has(op: Any, parts: str, count: int) -> bool:
    """Whether its definition gives it just so many operands, results or the like."""
    if not hasattr(op, "get_irdl_definition"):
        raise Undecided(f"the traits of '{name_of(op)}' are not known")
    fields = getattr(op.get_irdl_definition(), parts)
    is_fixed = not any(isinstance(field, VariadicDef) for _, field in fields)
    return is_fixed and len(fields) == count


def is_like(op: Operation | None, squashed: str) -> bool:
    """Whether that is its name, without any `_` or inner dot."""
    if op is None:
        return False
    dialect, _, rest = name_of(op).partition(".")
    return f"{dialect}.{rest.replace('_', '').replace('.', '')}" == squashed


def is_function(op: Operation | None) -> bool:
    if op is None or attribute_of(op, "sym_name") is NULL:
        return False
    if name_of(op) not in (*_FUNCTIONS, "builtin.module"):
        raise Undecided(f"the interfaces of '{name_of(op)}' are not known")
    return name_of(op) in _FUNCTIONS


def constant_type(op: Operation | None) -> Attribute:
    """That of an `arith.constant`, and null for any other op."""
    return op.results[0].type if op and is_like(op, "arith.constant") else NULL
