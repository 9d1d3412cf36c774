"""Gives an op the inference of its result types, and the check of it."""

from collections.abc import Iterator
from functools import cached_property

from ....ods.model.interfaces import Interface
from ....ods.model.ops import Arity, Op
from ....ods.model.traits import NativeTrait, declares, has_native_trait
from ...natives.lookup import USER_MODULE
from ...output import Topic
from ...python.code import (
    Assign,
    Bracketed,
    Chain,
    Expr,
    Function,
    Joined,
    Line,
    Parameter,
    Symbol,
    call,
    lambda_,
    subscript,
    tuple_of,
)
from ...symbols import ATTRIBUTE, SEQUENCE, builtin, runtime
from ...translate.natives import is_users
from ..context import Context
from ..cpp.attempts import NOT_FOUND, Attempt
from ..cpp.inference import CppInference
from ..mapping.signatures import ANY
from ..mapping.type_rules import Rule, TypeRules
from ..op_class import OpClass

INFER_TYPE = "mlir::InferTypeOpInterface"
_COMPARISON = "is_compatible_return_types"
_INTEGER_TYPE = runtime("mlir_api.types", "integer_type")
_BUILD = runtime("mlir_api.opaque", "build")


class Inference:
    def __init__(self, context: Context, rules: TypeRules, cpp: CppInference) -> None:
        self._cpp = cpp
        self._context = context
        self._rules = rules

    def contribute(self, cls: OpClass) -> None:
        op, accessors = cls.op, self._context.names.fields(cls.op)
        native = self._context.natives.for_op("inference", op)
        is_open = _is_declared(op) and not is_users(native) and bool(op.results)
        made = self._cpp.types(op) if is_open else NOT_FOUND
        if made.outranks(native):
            native = None
            cls.inferred.update(op.results)
            types = subscript(SEQUENCE, ATTRIBUTE)
            by_result = runtime("ops.inference", "by_result")
            cls.methods.append(
                Function(
                    "_infer_result_types",
                    [Parameter("self")],
                    types,
                    made.body,
                    [by_result],
                )
            )
        elif native and native.symbol and op.results:
            cls.inferred.update(op.results)
            body = Line(call(native.symbol, "self"), "return")
            returns = subscript(SEQUENCE, ANY)
            method = Function(
                "_infer_result_types", [Parameter("self")], returns, [body]
            )
            cls.methods.append(method)
        entries = []
        for rule in self._constructor_rules(op):
            cls.inferred.add(rule.target)
            if rule.source is None:
                cls.fixed_types[rule.target] = _fixed_type(rule.apply(""))
                continue
            fields = accessors[rule.target], accessors[rule.source]
            how = {} if rule.is_same else {"how": lambda_("t", rule.apply("t"))}
            entries.append(call(runtime("ops.inference", "TypeRule"), *fields, **how))
        if entries:
            cls.assignments.append(Assign("_type_rules", tuple_of(entries)))
        is_translated = bool(made.body) and not native
        cls.traits += (
            self._translated_checks(cls, made)
            if is_translated
            else self._checks(cls, made)
        )

    def _translated_checks(self, cls: OpClass, made: Attempt) -> Iterator[Expr]:
        op = cls.op
        _leave_unchecked(cls, made)
        compares = any(method.name == _COMPARISON for method in cls.methods)
        if self._cpp.refines(op):
            refinement = self._cpp.refinement(op)
            _leave_unchecked(cls, refinement)
            if body := refinement.body:
                this = [Parameter("self")]
                cls.methods.append(Function("_refine_result_types", this, "None", body))
                yield call(runtime("ops.inference", "RefinedResultTypes"))
        elif not (compares or _is_exact(op)):
            _leave_unchecked(cls, NOT_FOUND)
        else:
            name = "CompatibleResultTypes" if compares else "InferredResultTypes"
            yield call(runtime("ops.inference", name))

    def _checks(self, cls: OpClass, made: Attempt) -> Iterator[Expr]:
        """The trait, if any, that holds the op's results to what inference gives."""
        op = cls.op
        is_declared, is_exact = _is_declared(op), _is_exact(op)
        traits = [trait for trait in op.traits if isinstance(trait, NativeTrait)]
        native = self._context.natives.for_op("inference", op)
        if self._infers_from_operand(op):
            if is_exact and not native:
                yield call(runtime("ops.inference", "ResultsOfOperandType"))
        elif is_declared and not native:
            _leave_unchecked(cls, made)
        # A trait that brings an inference also brings its own idea of a match.
        elif (
            is_declared
            and is_exact
            and all(native and t.cpp_name != native.name for t in traits)
        ):
            yield call(runtime("ops.inference", "InferredResultTypes"))

    def _infers_from_operand(self, op: Op) -> bool:
        """Whether mlir-tblgen writes the op's `inferReturnTypes` from a same-type trait."""
        return (
            has_native_trait(op.traits, "SameOperandsAndResultType")
            and any(operand.arity is Arity.SINGLE for operand in op.operands)
            and {result.arity for result in op.results} == {Arity.SINGLE}
            and self._has_interface
        )

    @cached_property
    def _has_interface(self) -> bool:
        return any(i.cpp_name == INFER_TYPE for i in self._context.model.interfaces)

    def _constructor_rules(self, op: Op) -> list[Rule]:
        """An optional result, or a variadic one of no set length, is the caller's to give."""
        known = set(op.operands)
        while True:
            derived = self._rules.derive(op, known)
            rules = [
                r for r in derived if r.target.arity is Arity.SINGLE or r.is_ranged
            ]
            given = set(op.results) - known - {rule.target for rule in rules}
            if not given:
                return rules
            known.add(next(result for result in op.results if result in given))


def _is_declared(op: Op) -> bool:
    return any(isinstance(t, Interface) and t.cpp_name == INFER_TYPE for t in op.traits)


def _is_exact(op: Op) -> bool:
    traits = (trait for trait in op.traits if isinstance(trait, NativeTrait))
    cpp = "".join([op.declarations, *(trait.declarations for trait in traits)])
    name = "isCompatibleReturnTypes"
    return not (declares(cpp, name) or name in op.declared_methods)


def _leave_unchecked(cls: OpClass, made: Attempt) -> None:
    subject, name = "inferred result types", cls.op.name
    cls.leave_unchecked(subject, "inference", name, topic=Topic.INFERENCE, attempt=made)


def _fixed_type(type: Expr) -> Expr:
    """A constant of xDSL's as it is; any other as what makes it when it is needed."""
    if _is_constant(type):
        return type
    match type:
        case Bracketed(head, "()", (str(width),)) if head == _INTEGER_TYPE:
            is_named = width in ("1", "8", "16", "32", "64")
            return (
                builtin(f"i{width}")
                if is_named
                else call(builtin("IntegerType"), width)
            )
        case Bracketed(head, "()", (Symbol() as cls,)) if head == _BUILD:
            return _fixed_type(call(cls))
        # Only a class is sure to exist while the package loads, and not one of the user's.
        case Bracketed(Symbol(module, name) as cls, "()", ()):
            if name[0].isupper() and module != USER_MODULE:
                return cls
    return lambda_("", type)


def _is_constant(expr: Expr) -> bool:
    match expr:
        case Symbol(module):
            return module.startswith("xdsl.")
        case Bracketed(head, _, items):
            return all(map(_is_constant, (head, *items)))
        case Joined(parts) | Chain(_, parts):
            return all(map(_is_constant, parts))
    return True
