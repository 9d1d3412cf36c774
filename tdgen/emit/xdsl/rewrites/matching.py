"""The first half of a rule's Python, which returns unless the op matches."""

from contextlib import suppress

from msgspec.structs import replace

from ....ods.model.constraints import Constraint, ConstraintKind
from ....ods.model.ops import Arity, Attribute, Group
from ....ods.model.patterns import (
    Capture,
    Condition,
    Either,
    Match,
    MatchEach,
    MatchNative,
    MatchOp,
    Pattern,
    Reference,
    walk,
)
from ....ods.model.predicates import Predicate, cpp_text
from ...python.code import Assign, Expr, For, Line, call, member, subscript
from ...python.names import snake_case
from ...translate.emptiness import truth, zero
from ...translate.routine import Routine
from ...translate.sorts import ATTR, OP, TYPE, VALUE, Sort
from ...translate.terms import Term, Untranslatable, api, chain, python
from ..mapping.predicates import Predicates
from .bindings import Bindings, Stored, blamed, helper


class Matcher:
    def __init__(self, bindings: Bindings, predicates: Predicates) -> None:
        self._bindings, self._scope = bindings, bindings.scope
        self._predicates = predicates
        # Whatever has the location of each op matched, in MLIR's order.
        self._matched: list[Expr] = []
        # MLIR compares the operands of one name last, so `either` does not retry for them.
        self._equalities: list[Expr] = []

    def match(self, pattern: Pattern, root: Term) -> list[Expr]:
        """Returns the sources of the location that new ops get."""
        self._op(pattern.source, root)
        for equality in self._equalities:
            self._bindings.require(equality)
        for condition in pattern.conditions:
            self._condition(condition)
        # A native matcher's op takes a place in MLIR's list, but does not lengthen it.
        count = sum(isinstance(node, MatchOp) for node in walk(pattern.source))
        return [root.expr, *self._matched][:count]

    def _op(self, node: MatchOp, op: Term) -> None:
        bindings, fields = self._bindings, iter(node.op.arguments)
        if node.name:
            bindings.bind_results(node.name, op)
        for argument in node.arguments:
            field = next(fields)
            read = bindings.accessor(op, field)
            if isinstance(argument, Either):
                self._either(argument, read, bindings.accessor(op, next(fields)))
            elif isinstance(field, Group):
                self._operands(argument, read, field)
            elif isinstance(argument, Capture):
                self._attribute(argument, op, field)

    def _operands(self, node: Match, read: Expr, field: Group) -> None:
        bindings = self._bindings
        if not isinstance(node, MatchEach):
            self._value(node, bindings.values(read, field))
            return
        if field.arity is Arity.OPTIONAL:
            read = call(helper("listed"), read)
        values = self._variable(node.name or field.name or "values", read)
        bindings.require(chain("==", python("len", values), str(len(node.items))))
        if node.name:
            self._name(
                node.name, Term(values, self._scope.catalog.in_table("ValueRange"))
            )
        for index, item in enumerate(node.items):
            self._value(item, Term(subscript(values, str(index)), VALUE))

    def _variable(self, wanted: str, value: Expr) -> str:
        name = self._scope.bound(wanted)
        self._scope.routine.frame.names[name] = None
        self._scope.emit(Assign(name, value))
        return name

    def _value(self, node: Match, value: Term) -> None:
        bindings = self._bindings
        if isinstance(node, MatchOp):
            wanted = node.name or snake_case(node.op.mnemonic).replace(".", "_")
            name = self._variable(wanted, member(value.expr, "owner"))
            bindings.require(python("isinstance", name, bindings.class_of(node.op)))
            op = Term(name, self._scope.catalog.of(node.op), "True")
            if node.result is not None:
                wanted_result = bindings.results(op, node.result)
                operator = "in" if wanted_result.sort.is_list else "is"
                bindings.require(chain(operator, value.expr, wanted_result.expr))
            self._op(node, op)
            self._matched.append(name)
        elif isinstance(node, MatchNative):
            self._native(node, value)
            self._matched.append(value.expr)
        elif isinstance(node, Capture):
            if bindings.is_used(node.name) and not bindings.is_bound(node.name):
                value = replace(value, expr=self._variable(node.name, value.expr))
            self._constrain(node.constraint, value)
            self._name(node.name, value)

    def _name(self, name: str, value: Term) -> None:
        if not self._bindings.is_bound(name):
            if name:
                self._bindings.bind(name, value)
            return
        first = self._bindings.term(Reference(name))
        operator = "==" if first.sort.is_list else "is"
        self._equalities.append(chain(operator, value.expr, first.expr))

    def _either(self, node: Either, left: Expr, right: Expr) -> None:
        bindings, scope = self._bindings, self._scope
        names = [scope.bound("first"), scope.bound("second")]
        outer, bindings.failure = bindings.failure, "continue"
        with scope.routine.nested() as body:
            for item, name in zip(node.items, names, strict=True):
                self._value(item, Term(name, VALUE))
            scope.emit(Line("break"))
        bindings.failure = outer
        orders = call(helper("either"), left, right)
        scope.emit(For(", ".join(names), orders, body, [Line(outer)]))

    def _attribute(self, node: Capture, op: Term, field: Attribute) -> None:
        bindings = self._bindings
        if not (node.constraint or bindings.is_used(node.name)):
            return
        read = bindings.accessor(op, field)
        if bindings.is_used(node.name) or not field.is_required:
            read = self._variable(node.name or field.name, read)
        term = bindings.attribute(read, field)
        if field.is_property:
            getter = "".join(w[:1].upper() + w[1:] for w in field.name.split("_"))
            with suppress(Untranslatable):
                term = bindings.translate(f"$0.get{getter}()", [op], {})
        if node.name:
            bindings.bind(node.name, term)
            bindings.stored[node.name] = Stored(read, field)
        if node.constraint is None:
            return
        # As in MLIR, an absent attribute fails any constraint that does not ask for that.
        text = cpp_text(node.constraint.predicate)
        if not field.is_required and "$_self" in text and "!$_self" not in text:
            bindings.require(chain("is not", read, "None"))
            if not field.is_property:
                term = Term(read, term.sort, "True")
        if node.constraint is not field.constraint:
            self._constrain(node.constraint, term)

    def _native(self, node: MatchNative, value: Term) -> None:
        bindings, scope = self._bindings, self._scope
        sorts = [self._output_sort(output.constraint) for output in node.outputs]
        if node.is_constant_matcher and sorts == [ATTR]:
            found = call(api("matchers", "constant"), value.expr)
            name = self._variable(node.outputs[0].name or "constant", found)
            bindings.require(chain("is not", name, "None"))
            outputs = [Term(name, ATTR, "True")]
        else:
            owner = self._variable("defining_op", member(value.expr, "owner"))
            bindings.require(python("isinstance", owner, scope.annotation(OP)))
            outputs = [
                scope.declare(output.name or "output", sort, zero(scope, sort))
                for output, sort in zip(node.outputs, sorts, strict=True)
            ]
            code = f"::mlir::succeeded({node.code})"
            status = bindings.translate(code, outputs, {"$_self": Term(owner, OP)})
            bindings.require(truth(scope, status))
        for output, term in zip(node.outputs, outputs, strict=True):
            self._constrain(output.constraint, term)
            if output.name:
                bindings.bind(output.name, term)

    def _output_sort(self, constraint: Constraint | None) -> Sort:
        if constraint and constraint.kind is ConstraintKind.PROPERTY:
            return self._scope.catalog.spelled(constraint.return_type)
        is_attribute = constraint and constraint.kind is ConstraintKind.ATTRIBUTE
        return ATTR if is_attribute else VALUE

    def _constrain(self, constraint: Constraint | None, subject: Term) -> None:
        if constraint is None:
            return
        if self._scope.catalog.base(subject.sort, "Value"):
            subject = Term(member(subject.expr, "type"), TYPE, "True")
        self._test(constraint.predicate, [], {"$_self": subject})

    def _condition(self, condition: Condition) -> None:
        bindings = self._bindings
        entities = [bindings.term(entity) for entity in condition.entities]
        if condition.type_constraint:
            subject = bindings.translate("$0.getType()", entities, {})
            self._test(condition.predicate, [], {"$_self": subject})
        else:
            subject_of = condition.subject
            named = {"$_self": bindings.term(subject_of)} if subject_of else {}
            self._test(condition.predicate, entities, named, condition.name)

    def _test(
        self,
        predicate: Predicate,
        arguments: list[Term],
        named: dict[str, Term],
        name: str = "",
    ) -> None:
        bindings = self._bindings
        if found := bindings.supplied(name, cpp_text(predicate), arguments, named):
            bindings.require(truth(self._scope, found))
            return
        scope = bindings.cpp_scope(arguments, named)
        scope.routine = Routine({*scope.routine.reserved, *scope.routine.names}, True)
        try:
            bindings.require(self._predicates.exactly(predicate, scope))
        except Untranslatable as error:
            raise blamed(error, name) from None
        self._scope.routine.names |= scope.routine.names
