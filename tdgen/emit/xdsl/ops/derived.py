"""Adds an op's derived attributes, as read-only accessors.

A native comes first. Then come the usual C++ bodies, which ask about one operand or
result, and last any other that the predicates' translator can read.
"""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from ....cpp.nodes import (
    Braces,
    Call,
    Cast,
    Expression,
    Literal,
    Method,
    Name,
    Return,
    Unary,
    Variable,
)
from ....cpp.parser import parse_body
from ....ods.model.ops import DerivedAttribute, Op
from ...natives.lookup import owners
from ...output import Topic
from ...python.code import Assign, Expr, call, lambda_, string, subscript
from ...symbols import runtime
from ..context import Context
from ..mapping.predicates import Predicates
from ..op_class import OpClass


class _Position(Struct, frozen=True):
    is_result: bool
    position: int


class _Question(Struct, frozen=True):
    """What a body asks about one operand or result."""

    # The class of `runtime/derived.py` that answers it.
    descriptor: str
    group: _Position
    # The C++ iterator that maps each value, if one does.
    iterator: str = ""


class DerivedAttributes:
    def __init__(self, context: Context, predicates: Predicates) -> None:
        self._context = context
        self._predicates = predicates

    def contribute(self, cls: OpClass) -> None:
        op = cls.op
        if not op.derived:
            return
        names = [attribute.name for attribute in op.derived]
        natives = self._context.natives.members("derived", owners(op), names)
        for attribute in op.derived:
            name, native = self._context.names.fields(op)[attribute], natives.get(
                attribute.name
            )
            if native and native.symbol:
                value = call(runtime("ops.derived", "Derived"), native.symbol)
                cls.assignments.append(Assign(name, value))
            elif answer := self._answer(attribute, op):
                cls.assignments.append(Assign(name, answer))
            else:
                cls.assignments.append(self._translated(attribute, name, cls))

    def _answer(self, attribute: DerivedAttribute, op: Op) -> Expr | None:
        question = _question(attribute.body)
        if question is None:
            return None
        groups = op.results if question.group.is_result else op.operands
        if not 0 <= question.group.position < len(groups):
            return None
        descriptor = runtime("ops.derived", question.descriptor)
        field = self._context.names.fields(op)[groups[question.group.position]]
        if not question.iterator:
            return call(descriptor, field)
        native = self._context.natives.find(
            "helper", question.iterator, op.cpp_namespace
        )
        return (
            call(descriptor, native.symbol, field) if native and native.symbol else None
        )

    def _translated(
        self, attribute: DerivedAttribute, name: str, cls: OpClass
    ) -> Assign:
        op = cls.op
        body = self._predicates.body(attribute.body, op, this="op")
        if body.expr is None:
            cls.leave_unchecked(
                "derived attribute",
                "derived",
                op.name,
                member=attribute.name,
                topic=Topic.METHOD,
            )
            refusal = call(
                runtime("ops.derived", "Untranslated"), string(attribute.name)
            )
            return Assign(
                name, refusal, doc="Derived in C++. Reading it needs a native."
            )
        descriptor = subscript(runtime("ops.derived", "Derived"), body.annotation)
        return Assign(name, call(descriptor, lambda_("op", body.expr)))


@cache
def _question(body: str) -> _Question | None:
    groups: dict[str, _Position] = {}
    for statement in parse_body(body):
        match statement:
            case Variable(name, _, value) if value and (group := _group(value, groups)):
                groups[name] = group
            case Return(value) if value:
                return _asked(value, groups)
            case _:
                break
    return None


def _asked(node: Expression, groups: Mapping[str, _Position]) -> _Question | None:
    while isinstance(node, Cast) and node.kind in ("cast", "static_cast"):
        node = node.operand
    descriptor, iterator = "", ""
    group = None
    match node:
        case Method(values, "size", ()):
            descriptor, group = "SizeOf", _group(values, groups)
        case Call(Name("std::distance"), (begin, end)):
            descriptor, group = "SizeOf", _spanned(begin, end, groups)
        case Call(Name("getElementTypeOrSelf" | "mlir::getElementTypeOrSelf"), (x,)):
            descriptor, group = "ElementTypeOf", _first_of(x, groups)
        case Unary("*", Method(Call(Name("getOperation")), "result_type_begin")):
            descriptor, group = "TypeOf", _Position(True, 0)
        case Braces(_, (Call(Name(iterator), (begin,)), Call(Name(), (end,)))):
            descriptor, group = "Each", _spanned(begin, end, groups)
    return _Question(descriptor, group, iterator) if group else None


def _group(node: Expression, variables: Mapping[str, _Position]) -> _Position | None:
    match node:
        case Call(Name("getODSOperands"), (Literal(int(position)),)):
            return _Position(False, position)
        case Call(Name("getODSResults"), (Literal(int(position)),)):
            return _Position(True, position)
        case Name(name):
            return variables.get(name)
    return None


def _spanned(
    begin: Expression, end: Expression, variables: Mapping[str, _Position]
) -> _Position | None:
    match begin, end:
        case Method(values, "begin", ()), Method(same, "end", ()) if same == values:
            return _group(values, variables)
    return None


def _first_of(node: Expression, variables: Mapping[str, _Position]) -> _Position | None:
    match node:
        case Method(values, "front", ()) | Unary("*", Method(values, "begin", ())):
            return _group(values, variables)
    return None
