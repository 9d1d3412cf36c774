"""Symbols, the tables that hold them, and the ops that use them."""

from collections.abc import Sequence
from typing import Any

from xdsl import traits
from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.ir import Operation, SSAValue
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.plans import fault_of_visibility, refuse_redefinitions
from ...compat.symbols import SymbolTables, current_tables
from ...mlir_api import symbol_uses, symbols
from ...mlir_api.attributes import is_string
from ...mlir_api.operations import set_attribute
from ...ops.traits import Trait


@native.trait("mlir::SymbolOpInterface")
class DefinesSymbol(traits.SymbolOpInterface):
    def is_optional_symbol(self, op: Any) -> bool:
        fields = op._layout.attributes
        return any(f.name == "sym_name" and not f.is_required for f in fields)

    def verify(self, op: Operation) -> None:
        name = op.get_attr_or_prop("sym_name")
        if name is None and self.is_optional_symbol(op):
            return
        if name is None or not is_string(name):
            raise VerifyException("requires string attribute 'sym_name'")
        if fault := fault_of_visibility(op):
            raise VerifyException(fault)
        if _is_public_declaration(op):
            raise VerifyException("symbol declaration cannot have public visibility")
        parent = op.parent_op()
        if not (
            parent is None
            or type(parent) is ModuleOp
            or parent.has_trait(traits.SymbolTable)
        ):
            raise VerifyException("symbol's parent must have the SymbolTable trait")


def _is_public_declaration(op: Any) -> bool:
    try:
        return bool(op.is_declaration()) and is_public(op)
    except NotImplementedError:
        return False


@native.method("mlir::SymbolOpInterface", "getNameAttr")
def name_attribute(op: Operation) -> StringAttr:
    name = op.get_attr_or_prop("sym_name")
    if isinstance(name, StringAttr):
        return name
    raise AttributeError(f"this '{op.name}' has no symbol name")


@native.method("mlir::SymbolOpInterface", "setName")
def set_name(op: Operation, name: StringAttr) -> None:
    set_attribute(op, "sym_name", name)


@native.method("mlir::SymbolOpInterface", "isDeclaration")
def is_declaration(op: Operation) -> bool:
    return False


@native.method("mlir::SymbolOpInterface", "isPublic")
def is_public(op: Any) -> bool:
    return op.get_visibility() not in ("private", "nested")


@native.method("mlir::SymbolOpInterface", "isPrivate")
def is_private(op: Any) -> bool:
    return bool(op.get_visibility() == "private")


@native.method("mlir::SymbolOpInterface", "isNested")
def is_nested(op: Any) -> bool:
    return bool(op.get_visibility() == "nested")


@native.method("mlir::SymbolOpInterface", "getVisibility")
def visibility(op: Operation) -> str:
    return symbols.visibility(op)


@native.method("mlir::SymbolOpInterface", "setVisibility")
def set_visibility(op: Operation, word: str) -> None:
    symbols.set_visibility(op, word)


@native.method("mlir::SymbolOpInterface", "setPublic")
def set_public(op: Any) -> None:
    op.set_visibility("public")


@native.method("mlir::SymbolOpInterface", "setPrivate")
def set_private(op: Any) -> None:
    op.set_visibility("private")


@native.method("mlir::SymbolOpInterface", "setNested")
def set_nested(op: Any) -> None:
    op.set_visibility("nested")


@native.method("mlir::SymbolOpInterface", "canDiscardOnUseEmpty")
def is_discardable(op: Operation) -> bool:
    return not is_public(op)


@native.method("mlir::SymbolOpInterface", "getSymbolUses")
def uses_of(op: Operation, within: Operation) -> Sequence[symbols.SymbolUse] | None:
    return symbol_uses.uses_of(op, within)


@native.method("mlir::SymbolOpInterface", "symbolKnownUseEmpty")
def has_no_use(op: Operation, within: Operation) -> bool:
    return symbol_uses.has_no_use(op, within)


@native.method("mlir::SymbolOpInterface", "replaceAllSymbolUses")
def redirect(op: Operation, name: StringAttr, within: Operation) -> bool:
    return symbol_uses.redirect(op, name, within)


@native.trait("mlir::OpTrait::SymbolTable")
class HoldsSymbols(Trait, traits.SymbolTable):
    def verify_regions(self, op: Operation) -> None:
        rule = "Operations with a 'SymbolTable' must have exactly one"
        if len(op.regions) != 1:
            raise VerifyException(f"{rule} region")
        if len(op.regions[0].blocks) != 1:
            raise VerifyException(f"{rule} block")
        refuse_redefinitions(op)


@native.trait("mlir::SymbolUserOpInterface")
class UsesSymbols(Trait, traits.SymbolUserOpInterface):
    def verify_symbol_uses(self, op: Any, symbols: SymbolTables) -> None:
        if not op.verify_symbol_uses(symbols):
            raise VerifyException("failed to verify its symbol uses")


@native.method("mlir::CallOpInterface", "resolveCallable")
@native.method("mlir::CallOpInterface", "resolveCallableInTable")
def called_op(op: Any, tables: SymbolTables | None = None) -> Operation | None:
    callee = op.get_callable_for_callee()
    if isinstance(callee, SSAValue):
        return callee.owner if isinstance(callee.owner, Operation) else None
    return (tables or current_tables()).lookup_symbol(op, callee)
