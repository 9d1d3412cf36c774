"""Gives an op its traits, effects, interfaces and native verifiers."""

from collections.abc import Iterator

from ....ods.model.interfaces import Interface
from ....ods.model.ops import Attribute, Group, Op
from ....ods.model.traits import (
    NativeTrait,
    PredicateTrait,
    TraitList,
    declares,
    flatten,
)
from ...natives.lookup import owners
from ...python.code import Expr, Function, Line, Parameter, call
from ...symbols import runtime
from ..context import Context
from ..interfaces.module import Interfaces
from ..mapping.predicates import Predicates
from ..op_class import OpClass
from ..traits.module import TraitClasses
from .inference import INFER_TYPE

# The traits whose check needs the names of the ops that they are given.
_NAMING_OPS = frozenset(
    f"mlir::OpTrait::{name}"
    for name in ("AtMostOneChildOf", "HasParent", "SingleBlockImplicitTerminator")
)
# An op that declares this method in C++ replaces the check of the interface.
_REPLACED_BY = {"mlir::FunctionOpInterface": "verifyBody"}
# The shipped check of this interface can tell nothing without this method of the op.
_CHECKED_BY = {
    "mlir::BranchOpInterface": "getSuccessorOperands",
    "mlir::CastOpInterface": "areCastCompatible",
    "mlir::DestinationStyleOpInterface": "getDpsInitsMutable",
    "mlir::LoopLikeOpInterface": "getRegionIterArgs",
    "mlir::MemorySpaceCastOpInterface": "getSourcePtr",
    "mlir::OffsetSizeAndStrideOpInterface": "getArrayAttrMaxRanks",
    "mlir::RegionBranchOpInterface": "getSuccessorRegions",
    "mlir::SymbolUserOpInterface": "verifySymbolUses",
}


class OpTraits:
    def __init__(
        self,
        context: Context,
        predicates: Predicates,
        classes: TraitClasses,
        interfaces: Interfaces,
    ) -> None:
        self._context = context
        self._predicates = predicates
        self._classes = classes
        self._interfaces = interfaces

    def contribute(self, cls: OpClass) -> None:
        cls.bases += self._interfaces.bases(cls.op)
        cls.traits += self._declared(cls)
        cls.traits += self._value_effects(cls.op)
        self._add_verifier(cls, "verifier", "verify_", cls.op.has_verifier)
        self._add_verifier(
            cls, "region_verifier", "verify_regions", cls.op.has_region_verifier
        )
        cls.methods += self._interfaces.methods(cls.op)

    def _declared(self, cls: OpClass) -> Iterator[Expr]:
        op, classes = cls.op, self._classes
        lists = [trait for trait in op.traits if isinstance(trait, TraitList)]
        listed = {member for trait in lists for member in flatten(trait.members)}
        for trait in op.traits:
            if isinstance(trait, Interface):
                if self._has_native_check(trait, cls):
                    classes.name_interface(trait)
                    implements = runtime("ops.implements", "Implements")
                    yield call(implements, self._interfaces.reference(trait))
                continue
            if isinstance(trait, NativeTrait):
                self._note_native(trait, cls)
            elif isinstance(trait, PredicateTrait):
                compiled = self._predicates.condition(trait.predicate, op=op)
                for missing in compiled.missing:
                    cls.leave_unchecked(f"that {trait.summary.strip()}", *missing)
            if trait not in listed:
                yield call(classes.reference(trait, op))

    def _note_native(self, trait: NativeTrait, cls: OpClass) -> None:
        subject = f"trait {trait.origin.record or trait.cpp_name.rpartition('::')[2]}"
        if not (trait.is_internal or self._classes.native(trait)):
            cls.leave_unchecked(subject, "trait", trait.cpp_name)
        elif trait.cpp_name in _NAMING_OPS:
            for name in trait.arguments:
                if not self._classes.op_name(name, cls.op):
                    cls.leave_unchecked(subject, "named", name.lstrip(":"))

    def _has_native_check(self, interface: Interface, cls: OpClass) -> bool:
        op, name, subject = cls.op, interface.cpp_name, f"interface {interface.name}"
        if name in _REPLACED_BY and declares(op.declarations, _REPLACED_BY[name]):
            if not self._context.natives.for_op("verifier", op):
                cls.leave_unchecked(subject, "verifier", op.name)
            return False
        natives = self._context.natives
        method = _CHECKED_BY.get(name)
        if method and natives.find("trait", name) not in natives.user:
            if natives.members("method", owners(op), [method]):
                return True
            cls.leave_unchecked(subject, "method", op.name, member=method)
            return False
        if self._interfaces.trait(interface):
            return True
        if interface.verifier and name != INFER_TYPE:
            cls.leave_unchecked(subject, "trait", name)
        return False

    def _value_effects(self, op: Op) -> Iterator[Expr]:
        for field, accessor in self._context.names.fields(op).items():
            if isinstance(field, Group | Attribute):
                for effect in (e for e in field.effects if e.is_about_memory):
                    named = self._classes.effects.effect(effect)
                    yield call(runtime("ops.effects", "EffectOn"), accessor, named)

    def _add_verifier(
        self, cls: OpClass, kind: str, hook: str, is_declared: bool
    ) -> None:
        native = self._context.natives.for_op(kind, cls.op)
        if native and native.symbol:
            body = Line(call(native.symbol, "self"))
            cls.methods.append(Function(hook, [Parameter("self")], "None", [body]))
        elif is_declared:
            cls.leave_unchecked(kind.replace("_", " "), kind, cls.op.name)
