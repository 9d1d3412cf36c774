"""Symbols, the tables that hold them, and the ops that use them."""

from typing import Any

from xdsl import traits
from xdsl.dialects.builtin import StringAttr
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.plans import refuse_redefinitions
from ...compat.symbols import SymbolTables
from ...mlir_api.attributes import is_string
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
        _check_visibility(op.get_attr_or_prop("sym_visibility"))
        if _is_declaration(op) and is_public(op):
            raise VerifyException("symbol declaration cannot have public visibility")
        parent = op.parent_op()
        if parent is not None and not parent.has_trait(traits.SymbolTable):
            raise VerifyException("symbol's parent must have the SymbolTable trait")


def _is_declaration(op: Any) -> bool:
    try:
        return bool(op.is_declaration())
    except NotImplementedError:
        return False


def _check_visibility(visibility: Attribute | None) -> None:
    if visibility is None:
        return
    if not isinstance(visibility, StringAttr):
        raise VerifyException(
            "requires visibility attribute 'sym_visibility' to be a string attribute,"
            f" but got {visibility}"
        )
    if visibility.data not in ("public", "private", "nested"):
        raise VerifyException(
            'visibility expected to be one of ["public", "private", "nested"],'
            f" but got {visibility}"
        )


@native.method("mlir::SymbolOpInterface", "getNameAttr")
def name_attribute(op: Operation) -> StringAttr:
    name = op.get_attr_or_prop("sym_name")
    if isinstance(name, StringAttr):
        return name
    raise AttributeError(f"this '{op.name}' has no symbol name")


@native.method("mlir::SymbolOpInterface", "isDeclaration")
def is_declaration(op: Operation) -> bool:
    return False


@native.method("mlir::SymbolOpInterface", "isPublic")
def is_public(op: Operation) -> bool:
    return not (is_private(op) or is_nested(op))


@native.method("mlir::SymbolOpInterface", "isPrivate")
def is_private(op: Operation) -> bool:
    return op.get_attr_or_prop("sym_visibility") == StringAttr("private")


@native.method("mlir::SymbolOpInterface", "isNested")
def is_nested(op: Operation) -> bool:
    return op.get_attr_or_prop("sym_visibility") == StringAttr("nested")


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
def called_op(op: Any) -> Operation | None:
    callee = op.get_callable_for_callee()
    if isinstance(callee, SSAValue):
        return callee.owner if isinstance(callee.owner, Operation) else None
    return SymbolTables().lookup_symbol(op, callee)
