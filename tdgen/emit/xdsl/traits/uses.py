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
from ...python.code import Assign, Expr, Function, Line, Parameter, Symbol, call
from ..constraints.predicates import Predicates
from ..context import Context, OpClass
from ..interfaces.module import Interfaces
from ..ops.inference import INFER_TYPE, inference_check
from ..symbols import runtime
from .module import TraitClasses

# The traits whose check needs the names of the ops that they are given.
_NAMING_OPS = frozenset(
    f"mlir::OpTrait::{name}"
    for name in ("AtMostOneChildOf", "HasParent", "SingleBlockImplicitTerminator")
)
# An op that declares this method in C++ replaces the check of the interface.
_REPLACED_BY = {"mlir::FunctionOpInterface": "verifyBody"}
# The check of this interface is a method of each op.
_CHECKED_BY = {"mlir::SymbolUserOpInterface": "verifySymbolUses"}


def contribute(cls: OpClass, context: Context) -> None:
    interfaces = context.table(Interfaces)
    cls.bases += interfaces.bases(cls.op)
    traits = [
        *_declared(cls, context),
        *_value_effects(cls.op, context),
        *inference_check(cls, context),
    ]
    if traits:
        value = call(Symbol("xdsl.irdl", "traits_def"), *traits)
        cls.assignments.append(Assign("traits", value))
    _add_verifier(cls, "verifier", "verify_", cls.op.has_verifier, context)
    _add_verifier(
        cls, "region_verifier", "verify_regions", cls.op.has_region_verifier, context
    )
    cls.methods += interfaces.methods(cls.op)


def write(context: Context) -> None:
    context.table(TraitClasses).write()
    context.table(Interfaces).write()


def _declared(cls: OpClass, context: Context) -> Iterator[Expr]:
    op, classes = cls.op, context.table(TraitClasses)
    lists = [trait for trait in op.traits if isinstance(trait, TraitList)]
    listed = {member for trait in lists for member in flatten(trait.members)}
    for trait in op.traits:
        if isinstance(trait, Interface):
            if _has_native_check(trait, cls, context):
                yield call(classes.reference(trait, op))
            continue
        if isinstance(trait, NativeTrait):
            _note_native(trait, cls, classes)
        elif isinstance(trait, PredicateTrait):
            compiled = context.table(Predicates).condition(trait.predicate, op=op)
            for missing in compiled.missing:
                cls.leave_unchecked(f"that {trait.summary.strip()}", *missing)
        if trait not in listed:
            yield call(classes.reference(trait, op))


def _note_native(trait: NativeTrait, cls: OpClass, classes: TraitClasses) -> None:
    subject = f"trait {trait.origin.record or trait.cpp_name.rpartition('::')[2]}"
    if not (trait.is_internal or classes.native(trait)):
        cls.leave_unchecked(subject, "trait", trait.cpp_name)
    elif trait.cpp_name in _NAMING_OPS:
        for name in trait.arguments:
            if not classes.op_name(name, cls.op):
                cls.leave_unchecked(subject, "named", name.lstrip(":"))


def _has_native_check(interface: Interface, cls: OpClass, context: Context) -> bool:
    op, name, subject = cls.op, interface.cpp_name, f"interface {interface.name}"
    if name in _REPLACED_BY and declares(op.declarations, _REPLACED_BY[name]):
        if not context.natives.for_op("verifier", op):
            cls.leave_unchecked(subject, "verifier", op.name)
        return False
    if method := _CHECKED_BY.get(name):
        if context.natives.members("method", owners(op), [method]):
            return True
        cls.leave_unchecked(f"{subject} ({method})", "method", op.name)
        return False
    if context.table(TraitClasses).native(interface):
        return True
    if interface.verifier and name != INFER_TYPE:
        cls.leave_unchecked(subject, "trait", name)
    return False


def _value_effects(op: Op, context: Context) -> Iterator[Expr]:
    for field, accessor in context.names.fields(op).items():
        if isinstance(field, Group | Attribute):
            for effect in (e for e in field.effects if e.is_about_memory):
                named = context.table(TraitClasses).effects.effect(effect)
                yield call(runtime("ops.effects", "EffectOn"), accessor, named)


def _add_verifier(
    cls: OpClass, kind: str, hook: str, is_declared: bool, context: Context
) -> None:
    native = context.natives.for_op(kind, cls.op)
    if native and native.symbol:
        body = Line(call(native.symbol, "self"))
        cls.methods.append(Function(hook, [Parameter("self")], "None", [body]))
    elif is_declared:
        cls.leave_unchecked(kind.replace("_", " "), kind, cls.op.name)
