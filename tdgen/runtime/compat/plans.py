"""What the verifier's walk needs to know of a class of ops, be it generated or not."""

from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from xdsl import traits
from xdsl.dialects.builtin import ModuleOp, StringAttr, UnrealizedConversionCastOp
from xdsl.ir import Operation
from xdsl.utils.exceptions import VerifyException

from .mends import original
from .symbols import SymbolTables

_Check = Callable[[Any], None]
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
        return Plan(_pass, _pass, cls.verify, is_walked=False)
    if own := getattr(getattr(cls, "traits", None), "verification_plan", None):
        plan: Plan = own()
        return plan

    def has(trait: type) -> bool:
        return bool(cls.has_trait(trait, value_if_unregistered=False))

    extra = _BUILTIN_CHECKS.get(cls, _pass)

    def check_entrance(op: Operation) -> None:
        extra(op)
        _check_empty_blocks(op)

    def check_leaf(op: Operation) -> None:
        extra(op)
        _xdsl_verify(op, False)

    return Plan(
        check_entrance,
        lambda op: _xdsl_verify(op, False),
        check_leaf,
        is_isolated=has(traits.IsolatedFromAbove),
        is_table=has(traits.SymbolTable),
        # xDSL does not mark graph regions, but neither of these is one.
        is_ordered=has(traits.CallableOpInterface) or has(traits.RecursiveMemoryEffect),
    )


def fail(op: Operation, message: str) -> NoReturn:
    op.emit_error(message, VerifyException(message))


def refuse_redefinitions(table: Operation) -> None:
    seen: set[str] = set()
    for block in table.regions[0].blocks:
        for op in block.ops:
            if isinstance(name := op.get_attr_or_prop("sym_name"), StringAttr):
                if name.data in seen:
                    fail(op, f"redefinition of symbol named '{name.data}'")
                seen.add(name.data)


def _pass(op: Operation) -> None:
    pass


def _check_empty_blocks(op: Operation) -> None:
    for region in op.regions:
        for block in region.blocks:
            if block.is_empty:
                block.verify()


def _check_module(op: Operation) -> None:
    for region in op.regions[:1]:
        if region.first_block and region.first_block.args:
            fail(op, f"'{op.name}' op region should have no arguments")
        refuse_redefinitions(op)
    for name in op.attributes:
        if "." not in name and name not in ("sym_name", "sym_visibility"):
            fail(
                op,
                f"'{op.name}' op can only contain attributes with dialect-prefixed"
                f" names, found: '{name}'",
            )


def _check_cast(op: Operation) -> None:
    if not op.results:
        fail(op, f"'{op.name}' op expected at least one result for cast operation")


# What MLIR asks of its builtin ops, and xDSL does not.
_BUILTIN_CHECKS: dict[type, _Check] = {
    ModuleOp: _check_module,
    UnrealizedConversionCastOp: _check_cast,
}
