"""Gives an op its traits, effects, interfaces and verifiers."""

from collections.abc import Iterator, Mapping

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
from ...python.code import Expr, Function, Line, Parameter, Statement, call
from ...symbols import runtime
from ...translate.natives import is_users
from ..context import Context
from ..cpp.attempts import NOT_FOUND
from ..cpp.checks import Checks
from ..interfaces.module import Interfaces
from ..mapping.methods import Methods, interfaces_of
from ..mapping.predicates import Predicates
from ..op_class import OpClass
from ..traits.module import TraitClasses
from .inference import INFER_TYPE

# The traits whose check needs the names of the ops that they are given.
_NAMING_OPS = frozenset(
    f"mlir::OpTrait::{name}"
    for name in ("AtMostOneChildOf", "HasParent", "SingleBlockImplicitTerminator")
)
# An op may add `verifyType` to its check, and replace a part by `verifyBody`.
_FUNCTION = "mlir::FunctionOpInterface"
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
# Before MLIR 18, `getSuccessorRegions` took more, and told of its edges in another way.
_MOST_PARAMETERS = 2

# Its trait asks the op, so it is only for one that has an answer of its own.
_SPECULATABLE = "mlir::ConditionallySpeculatable"


def _overrides(op: Op, method: str) -> bool:
    return method in op.declared_methods or declares(op.declarations, method)


class OpTraits:
    def __init__(
        self,
        context: Context,
        predicates: Predicates,
        classes: TraitClasses,
        interfaces: Interfaces,
        methods: Methods,
        checks: Checks,
    ) -> None:
        self._methods = methods
        self._checks = checks
        self._context = context
        self._predicates = predicates
        self._classes = classes
        self._interfaces = interfaces

    def contribute(self, cls: OpClass) -> None:
        cls.bases += self._interfaces.bases(cls.op)
        methods = self._interfaces.methods(cls.op)
        cls.traits += self._declared(cls, {method.name: method for method in methods})
        cls.traits += self._value_effects(cls.op)
        self._add_verifier(cls, "verify_", is_on_exit=False)
        self._add_verifier(cls, "verify_regions", is_on_exit=True)
        cls.methods += methods

    def _declared(self, cls: OpClass, own: Mapping[str, Function]) -> Iterator[Expr]:
        op, classes = cls.op, self._classes
        lists = [trait for trait in op.traits if isinstance(trait, TraitList)]
        listed = {member for trait in lists for member in flatten(trait.members)}
        for trait in op.traits:
            if isinstance(trait, Interface):
                if self._has_native_check(trait, cls, own):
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
            made = self._checks.of_trait(trait, cls.op)
            for each in [NOT_FOUND] if made is None else made.values():
                cls.leave_unchecked(subject, "trait", trait.cpp_name, attempt=each)
        elif trait.cpp_name in _NAMING_OPS:
            for name in trait.arguments:
                if not self._classes.op_name(name, cls.op):
                    cls.leave_unchecked(subject, "named", name.lstrip(":"))

    def _has_native_check(
        self, interface: Interface, cls: OpClass, own: Mapping[str, Function]
    ) -> bool:
        op, name, natives = cls.op, interface.cpp_name, self._context.natives
        if name == _FUNCTION and _overrides(op, "verifyBody"):
            return False
        if name == _SPECULATABLE:
            return "get_speculatability" in own
        needed = _CHECKED_BY.get(name)
        if needed and natives.find("trait", name) not in natives.user:
            method = next(
                (m for m in self._methods.of(interface) if m.cpp.name == needed), None
            )
            if method is None or len(method.cpp.parameters) > _MOST_PARAMETERS:
                if interface.verifier:
                    cls.leave_unchecked(f"interface {interface.name}", "trait", name)
                return False
            if natives.members("method", owners(op), [needed]):
                return True
            made = self._interfaces.attempt(op, method)
            is_inherited = method.signature.name not in own
            if is_inherited and self._interfaces.has_default(method, interface):
                return True
            subject = f"interface {interface.name}"
            cls.leave_unchecked(subject, "method", op.name, member=needed, attempt=made)
            return bool(made.body)
        return bool(self._interfaces.trait(interface))

    def _value_effects(self, op: Op) -> Iterator[Expr]:
        for field, accessor in self._context.names.fields(op).items():
            if isinstance(field, Group | Attribute):
                for effect in (e for e in field.effects if e.is_about_memory):
                    named = self._classes.effect(effect)
                    yield call(runtime("ops.effects", "EffectOn"), accessor, named)

    def _add_verifier(self, cls: OpClass, hook: str, is_on_exit: bool) -> None:
        """Ahead of the op's own checks come those of its interfaces that have no trait."""
        op, kind = cls.op, "region_verifier" if is_on_exit else "verifier"
        native = self._context.natives.for_op(kind, op)
        body = list(self._interface_checks(cls, is_on_exit, bool(native)))
        is_declared = op.has_region_verifier if is_on_exit else op.has_verifier
        made = NOT_FOUND
        if is_declared and not is_users(native):
            made = self._checks.of_op(op, "verifyRegions" if is_on_exit else "verify")
        if native and native.symbol and not made.outranks(native):
            body.append(Line(call(native.symbol, "self")))
        elif is_declared:
            cls.leave_unchecked(kind.replace("_", " "), kind, op.name, attempt=made)
        if body := [*body, *made.body]:
            cls.methods.append(Function(hook, [Parameter("self")], "None", body))

    def _interface_checks(
        self, cls: OpClass, is_on_exit: bool, has_native: bool
    ) -> Iterator[Statement]:
        op = cls.op
        for interface in interfaces_of(op):
            name, subject = interface.cpp_name, f"interface {interface.name}"
            if interface.verifies_regions != is_on_exit or name == INFER_TYPE:
                continue
            if name == _FUNCTION and self._interfaces.trait(interface):
                yield from () if has_native else self._function_checks(cls, subject)
            elif interface.verifier and not self._interfaces.trait(interface):
                made = self._checks.of_interface(interface, op)
                cls.leave_unchecked(subject, "trait", name, attempt=made)
                yield from made.body

    def _function_checks(self, cls: OpClass, subject: str) -> Iterator[Statement]:
        op = cls.op
        for hook in ("verifyType", "verifyBody"):
            if not _overrides(op, hook):
                continue
            if hook == "verifyBody":
                rest = runtime(
                    "dialects.builtin.callables", "check_signature_attributes"
                )
                yield Line(call(rest, "self"))
            made = self._checks.of_op(op, hook)
            cls.leave_unchecked(subject, "verifier", op.name, attempt=made)
            yield from made.body
