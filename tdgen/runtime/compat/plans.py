"""What the verifier's walk needs to know of a class of ops, be it generated or not."""

from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from xdsl import traits
from xdsl.dialects.builtin import (
    ModuleOp,
    StringAttr,
    UnrealizedConversionCastOp,
    UnregisteredOp,
)
from xdsl.ir import Operation
from xdsl.utils.exceptions import VerifyException

from .mends import original
from .symbols import VISIBILITIES, SymbolTables

# What the plans have found valid in one walk, in keys of their own.
Verdicts = set[object]
_Check = Callable[[Any, Verdicts], None]
_xdsl_verify = original(Operation, "verify")


class Plan(NamedTuple):
    """A generated class gives its own, from `traits.verification_plan()`.

    The walk of one release reads the plans of others, so fields are only ever added.
    """

    # Before and after the nested ops, and both at once for an op that is not walked.
    check_entrance: _Check
    check_exit: _Check
    check_leaf: _Check
    # It runs once all the ops in the symbol table have verified.
    check_symbols: Callable[[Any, SymbolTables], None] | None = None
    is_isolated: bool = False
    is_table: bool = False
    # In a region of one block, a value must be defined before it is used.
    is_ordered: bool = False
    is_walked: bool = True


def plan_of(cls: Any, is_root: bool = False) -> Plan:
    # An override may call the method that it overrides, which must then do the work.
    if cls.verify is not Operation.verify and not is_root:
        return Plan(_pass, _pass, lambda op, _: op.verify(), is_walked=False)
    if own := getattr(getattr(cls, "traits", None), "verification_plan", None):
        plan: Plan = own()
        return plan
    if cls is ModuleOp:
        return _MODULE
    if cls.name == "test.op":
        # xDSL's stand-in for any op. In MLIR's tests it is unknown, so may end a block.
        return Plan(_check_empty_blocks, _pass, _pass)

    def has(trait: type) -> bool:
        return bool(cls.has_trait(trait, value_if_unregistered=False))

    return Plan(
        _check_empty_blocks,
        _check_as_xdsl,
        _check_cast if cls is UnrealizedConversionCastOp else _check_as_xdsl,
        is_isolated=has(traits.IsolatedFromAbove),
        is_table=has(traits.SymbolTable),
        # xDSL does not mark graph regions, but neither of these is one.
        is_ordered=has(traits.CallableOpInterface) or has(traits.RecursiveMemoryEffect),
    )


def name_of(op: Any) -> str:
    """As the IR has it, for an unregistered op too."""
    name: str = op.name if op.name != UnregisteredOp.name else op.op_name.data
    return name


def fail(op: Operation, message: str) -> NoReturn:
    op.emit_error(message, VerifyException(message))


def refuse_redefinitions(table: Operation, *_: Verdicts) -> None:
    seen: set[str] = set()
    body = table.regions[0]._first_block
    op = None if body is None else body._first_op
    while op is not None:
        name = op.get_attr_or_prop("sym_name")
        if name is not None and isinstance(name, StringAttr):
            if name.data in seen:
                fail(op, f"redefinition of symbol named '{name.data}'")
            seen.add(name.data)
        op = op._next_op


def _pass(*_: object) -> None:
    pass


def _check_as_xdsl(op: Operation, *_: Verdicts) -> None:
    _xdsl_verify(op, False)


def _check_empty_blocks(op: Operation, _: Verdicts) -> None:
    for region in op.regions:
        for block in region.blocks:
            if block.is_empty:
                block.verify()


# MLIR asks more of its builtin ops than xDSL does.


def _check_cast(op: Operation, _: Verdicts) -> None:
    if not op.results:
        fail(op, f"'{op.name}' op expected at least one result for cast operation")
    _check_as_xdsl(op)


def _check_module(op: Operation, _: Verdicts) -> None:
    if complaint := _fault_of_module(op):
        fail(op, f"'{op.name}' op {complaint}")
    if op._successors or (op._next_op is None and not _is_in_module(op)):
        _check_as_xdsl(op)


def _is_in_module(op: Operation) -> bool:
    return type(op.parent_op()) in (ModuleOp, type(None))


def _fault_of_module(op: Operation) -> str:
    if len(op.regions) != 1:
        return "requires one region"
    if op.results or op._operands:
        return f"requires zero {'results' if op.results else 'operands'}"
    body = op.regions[0]._first_block
    if body is None or body._next_block is not None:
        return (
            "region #0 ('bodyRegion') failed to verify constraint: region with 1 blocks"
        )
    if body._args:
        return "region should have no arguments"
    if not (op.properties or op.attributes):
        return ""
    for name, value in (op.properties | op.attributes).items():
        if name in ("sym_name", "sym_visibility"):
            if not isinstance(value, StringAttr):
                return (
                    f"attribute '{name}' failed to satisfy constraint: string attribute"
                )
        elif "." not in name:
            return f"can only contain attributes with dialect-prefixed names, found: '{name}'"
    is_symbol = op.get_attr_or_prop("sym_name") is not None
    return fault_of_visibility(op) if is_symbol else ""


def fault_of_visibility(symbol: Operation) -> str:
    visibility = symbol.get_attr_or_prop("sym_visibility")
    if visibility is None:
        return ""
    if not isinstance(visibility, StringAttr):
        return (
            "requires visibility attribute 'sym_visibility' to be a string attribute,"
            f" but got {visibility}"
        )
    if visibility.data not in VISIBILITIES:
        return (
            'visibility expected to be one of ["public", "private", "nested"],'
            f" but got {visibility}"
        )
    return ""


_MODULE = Plan(
    _check_module, refuse_redefinitions, _check_module, is_isolated=True, is_table=True
)
