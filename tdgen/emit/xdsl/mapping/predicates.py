"""Compiles the predicates of constraints and ops, and C++ expressions, to Python."""

from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from ....cpp import nodes as cpp
from ....cpp.index import Scope as Where
from ....cpp.parser import parse_body, parse_expression
from ....ods.model.constraints import Constraint, ConstraintKind
from ....ods.model.definitions import Definition
from ....ods.model.dialects import Model
from ....ods.model.ops import Op
from ....ods.model.predicates import Predicate
from ...python.code import (
    Bracketed,
    Chain,
    Expr,
    Symbol,
    call,
    lambda_,
    member,
    subscript,
)
from ...python.layout import WIDTH, Layout
from ...python.names import Namespace
from ...symbols import ATTRIBUTE, runtime
from ...translate import kinds
from ...translate.builtin_classes import BUILTIN_CLASSES
from ...translate.casts import present
from ...translate.conditions import Condition, all_of, any_of
from ...translate.conversions import listed
from ...translate.functions import RESERVED
from ...translate.predicates import PredicateTranslator
from ...translate.properties import property_test, property_value
from ...translate.scope import Scope
from ...translate.sorts import ATTR, BLOCK, BRACES, REGION, TYPE
from ...translate.terms import WHOLE_CHECK, Missing, Term, Untranslatable, python
from ...translate.translator import Translator, where_of
from ..context import Context
from .overview import Overview

__all__ = ["Compiled", "Missing", "Predicates"]

_SUBJECTS = {
    ConstraintKind.TYPE: ("t", TYPE),
    ConstraintKind.ATTRIBUTE: ("a", ATTR),
    ConstraintKind.PROPERTY: ("a", ATTR),
    ConstraintKind.REGION: ("r", REGION),
    ConstraintKind.SUCCESSOR: ("b", BLOCK),
}
_RETURN_WIDTH = WIDTH - len("        return ")


class Compiled(Struct, frozen=True):
    """Evaluating `expr` may raise the runtime's `Undecided`."""

    # None for a value that has no translation.
    expr: Expr | None
    missing: tuple[Missing, ...] = ()
    is_list: bool = False
    annotation: Expr = "bool"


class Predicates:
    def __init__(
        self, context: Context, overview: Overview, translator: Translator
    ) -> None:
        self._context = context
        self.overview = overview
        self.translator = translator
        self._named = overview.constraint_names.by_predicate
        self._logic = PredicateTranslator(
            translator, self._named.__contains__, self._refer
        )
        self._subjects, self._reserved = _variables(context.model)
        self._checks: dict[Constraint, Condition] = {}
        self._outlines: dict[Constraint, Condition] = {}
        # Whether its unit comes after the overview has taken the outlines.
        self.is_late = False
        self._conditions: dict[tuple[Predicate, Op, str], Compiled] = {}
        self._values: dict[tuple[object, ...], Compiled] = {}

    def condition(self, predicate: Predicate, op: Op, this: str = "op") -> Compiled:
        """A test of the op in the variable `this`, which is "True" if it tests nothing."""
        if (key := (predicate, op, this)) not in self._conditions:
            self._conditions[key] = self._condition(predicate, op, this)
        return self._conditions[key]

    def _condition(self, predicate: Predicate, op: Op, this: str) -> Compiled:
        scope = self._scope(op, this, "", {})
        scope.names["$_self"] = scope.names["this"]
        made = self._logic.predicate(predicate, scope, True)
        missing = _naming(made.missing, Missing("verifier", op.name))
        return Compiled(_breakable(made.expr), missing)

    def exactly(self, predicate: Predicate, scope: Scope) -> Expr:
        """Raises `Untranslatable` unless all of it is known."""
        return self._logic.predicate(predicate, scope, None).expr

    def value(
        self,
        text: str,
        op: Op | None = None,
        this: str = "op",
        namespace: str = "",
        bindings: Mapping[str, Expr] | None = None,
    ) -> Compiled:
        """A type or attribute, or a tuple of them. `bindings` give placeholders' types."""
        key = text, op, this, namespace, *(bindings or {}).items()
        if key not in self._values:
            self._values[key] = self._value(text, op, this, namespace, bindings or {})
        return self._values[key]

    def _value(
        self,
        text: str,
        op: Op | None,
        this: str,
        namespace: str,
        bindings: Mapping[str, Expr],
    ) -> Compiled:
        scope = self._scope(op, this, namespace, bindings)
        whole = Missing("inference", op.name if op else "")
        body = (cpp.Return(parse_expression(text.rstrip("; \n"))),)
        return self._evaluate(body, scope, whole, only_attributes=True)

    def body(self, text: str, op: Op, this: str = "self") -> Compiled:
        """What the statements of one of the op's methods return."""
        scope = self._scope(op, this, "", {})
        return self._evaluate(parse_body(text), scope, Missing("derived", op.name))

    def _evaluate(
        self,
        body: tuple[cpp.Statement, ...],
        scope: Scope,
        whole: Missing,
        only_attributes: bool = False,
    ) -> Compiled:
        translator = self.translator
        try:
            match body:
                case (cpp.Return(node),) if node:
                    term = translator.expression(node, scope)
                case _:
                    term = translator.statements(body, scope)
            for gap in translator.library.gaps(term.expr):
                raise gap.again()
            term = (term.sort == BRACES and listed(scope, term)) or term
            sort = term.sort
            if only_attributes and (sort.item if sort.is_list else sort).kind != "attr":
                return Compiled(None, (whole,))
            if not sort.is_list:
                return Compiled(term.expr, (), False, scope.annotation(sort))
            items = subscript(
                Symbol("builtins", "tuple"), scope.annotation(sort.item), "..."
            )
            expr = term.expr
            is_tuple = isinstance(expr, Bracketed) and (expr.head, expr.brackets) == (
                "",
                "()",
            )
            return Compiled(
                term.expr if is_tuple else python("tuple", term.expr), (), True, items
            )
        except Untranslatable as error:
            return Compiled(None, _naming((error.missing,), whole))

    def _scope(
        self, op: Op | None, this: str, namespace: str, bindings: Mapping[str, Expr]
    ) -> Scope:
        names = {name: Term(e, TYPE) for name, e in bindings.items()}
        where = Where(namespace, self.overview.files.get(namespace, ""))
        if op:
            own = Term(this, self.translator.catalog.of(op))
            names |= dict.fromkeys(("$_op", "this"), own)
            where = where_of(op)
        return self.translator.scope(where, names, op, self._reserved)

    def subject(self, constraint: Constraint) -> str:
        """The variable that the constraint's check tests."""
        return self._subjects[_SUBJECTS[constraint.kind][0]]

    def check(self, constraint: Constraint) -> Condition:
        if constraint not in self._checks:
            check = self._compile(
                constraint, self.overview.constraint_namespace(constraint) or ""
            )
            if WHOLE_CHECK in check.missing:
                check = self._with_native(constraint, check)
            self._checks[constraint] = check
        return self._checks[constraint]

    def outline(self, constraint: Constraint) -> Condition:
        """Its check, for one who does not write that: `expr` tells only whether it is fixed."""
        if constraint not in self._outlines:
            known = (
                self.overview.constraint_outline(constraint) if self.is_late else None
            )
            self._outlines[constraint] = known or _outlined(self.check(constraint))
        return self._outlines[constraint]

    @property
    def outlines(self) -> dict[Symbol, Condition]:
        """Of the constraints that have been compiled here, and are written."""
        written = self.overview.constraint_names.written.items()
        return {s: _outlined(self._checks[c]) for s, c in written if c in self._checks}

    def _compile(self, constraint: Constraint, namespace: str) -> Condition:
        subject, predicate = self.subject(constraint), constraint.predicate
        scope = self._scope(None, "", namespace, {})
        if constraint.kind is ConstraintKind.PROPERTY:
            scope = scope.bind("$_self", property_value(scope, subject, constraint))
            stated = self._logic.expand(predicate, scope, True)
            return all_of(
                [
                    property_test(scope, subject, constraint),
                    stated,
                ]
            )
        term = Term(subject, _SUBJECTS[constraint.kind][1], "True")
        scope = scope.bind("$_self", term)
        if self._named.get(predicate) is constraint:
            check = self._logic.expand(predicate, scope, True)
        else:
            check = self._logic.predicate(predicate, scope, True)
        # A predicate may take for granted the class in which its attribute is stored.
        storage = BUILTIN_CLASSES.get(constraint.cpp_type.removeprefix("mlir::"))
        is_attribute = constraint.kind is ConstraintKind.ATTRIBUTE
        if (
            is_attribute
            and storage
            and storage.classes
            and subject not in check.narrows
        ):
            return all_of([storage.holds_for(subject), check])
        return check

    def storage(self, constraint: Constraint) -> Expr | None:
        """The class that C++ keeps an attribute in, or its test, unless that is the check."""
        subject, check = self.subject(constraint), self.check(constraint).expr
        scope, name = self._scope(None, "", "", {}), constraint.cpp_type
        short = name.removeprefix("mlir::")
        if constraint.kind is ConstraintKind.PROPERTY:
            test = property_test(scope, subject, constraint).expr
        elif short in ("", "Attribute"):
            return None if check == "True" else ATTRIBUTE
        elif builtin := BUILTIN_CLASSES.get(short):
            test = builtin.holds_for(subject).expr
            if test != check and not builtin.arguments:
                return builtin.test or builtin.classes[0]
        elif isinstance(own := scope.catalog.directory.entity(name), Definition):
            test = kinds.is_defined(scope, subject, own).expr
        else:
            return None
        return None if test == check else lambda_(subject, test)

    def _with_native(self, constraint: Constraint, check: Condition) -> Condition:
        """C++ that names nothing to bind is supplied under the constraint's own name."""
        native = self._context.natives.find("helper", constraint.name)
        if native and native.symbol:
            native.require_arity(1)
            test = Condition(call(native.symbol, self.subject(constraint)))
            return all_of([replace(check, missing=()), test])
        whole = Missing("helper", constraint.name)
        return replace(check, missing=_naming(check.missing, whole))

    def _refer(
        self, named: list[Predicate], scope: Scope, lenient: bool | None
    ) -> Condition | None:
        term = scope.names.get("$_self")
        term = present(term) if isinstance(term, Term) else term
        if not isinstance(term, Term) or term.sort.kind != "attr":
            return None
        constraints = [self._named[predicate] for predicate in dict.fromkeys(named)]
        checks = [self.outline(constraint) for constraint in constraints]
        # A check stands alone: it knows no op, and takes what is unknown to hold.
        if (scope.owner or not lenient) and any(check.missing for check in checks):
            return None
        either = any_of(
            Condition(
                check.expr, check.missing, {term.expr: classes} if classes else {}
            )
            for constraint, check in zip(constraints, checks, strict=True)
            for classes in [check.narrows.get(self.subject(constraint))]
        )
        if either.expr in ("True", "False"):
            return either
        symbols = [self.overview.constraint_symbol(c) for c in constraints]
        if len(symbols) == 1:
            return replace(either, expr=call(member(symbols[0], "test"), term.expr))
        satisfies_any = runtime("ops.constraints", "satisfies_any")
        return replace(either, expr=call(satisfies_any, term.expr, *symbols))


@lru_cache(maxsize=1)  # Each dialect asks in turn.
def _variables(model: Model) -> tuple[dict[str, str], set[str]]:
    """Those that checks test, and the names that no other may take."""
    # A variable must not hide a constraint or a dialect's package.
    taken = {c.name for c in model.constraints} | {d.name for d in model.dialects}
    variables = Namespace(taken)
    subjects = {name: variables.claim(name) for name in ("t", "a", "r", "b")}
    return subjects, {*taken, *subjects.values(), *RESERVED, "op"}


def _outlined(check: Condition) -> Condition:
    return check if check.expr in ("True", "False") else replace(check, expr="...")


def _breakable(expr: Expr) -> Expr:
    """Black breaks a long `return` of two operands inside one of them, which reads badly."""
    is_pair = isinstance(expr, Chain) and len(expr.operands) == 2
    if is_pair and len(Layout(attrgetter("name")).flat(expr)) > _RETURN_WIDTH:
        return call("bool", expr)
    return expr


def _naming(missing: tuple[Missing, ...], whole: Missing) -> tuple[Missing, ...]:
    return tuple(dict.fromkeys(whole if m == WHOLE_CHECK else m for m in missing))
