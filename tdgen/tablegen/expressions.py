"""Turns the syntax of a value into a value, checking its types."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..support.diagnostics import Note, TdgenError, did_you_mean
from . import syntax
from .conversions import FAILED, coerce, conversion_steps
from .database import Call, Database, field_of
from .folding import FOLDS
from .folding.lists import span
from .lexer import closing_offsets
from .limits import MAX_BITS, check_elements
from .operations import Operation, Operator
from .operators import evaluate_bang
from .records import Parameter, Record
from .types import (
    BIT,
    INT,
    STRING,
    BitsType,
    ListType,
    RecordType,
    Type,
    bits_type,
    common_type,
)
from .units import Unit
from .values import (
    Bits,
    Code,
    Resolver,
    Value,
    Variable,
    bit_of,
    brief,
    described,
    make_bits,
    make_dag,
    make_list,
    type_of,
)

_Bracketed = syntax.Bang | syntax.ListLiteral


class Evaluator:
    """Holds what names mean at the place being read."""

    def __init__(self, database: Database, unit: Unit) -> None:
        self.database = database
        self.unit = unit
        # Its `record` is the one being defined.
        self.resolver = Resolver({}, database.budget)
        # A name is sought in `bound` (operators' variables), `body_variables`, the
        # record's fields, `variables`, the defs, and the globals, in that order.
        self.bound: dict[str, Variable] = {}
        self.body_variables: dict[str, Value] = {}
        self.variables: dict[str, Value] = {}

    def error(self, message: str, offset: int) -> TdgenError:
        return TdgenError(message, self.unit.locate(offset))

    def error_in(self, message: str, node: syntax.Expression) -> TdgenError:
        return self.error(message, syntax.leftmost(node).at)

    def error_at_close(self, message: str, node: _Bracketed) -> TdgenError:
        return self._late_error(
            message, node, closing_offsets(self.unit.text, node.at)[0]
        )

    def error_after(self, message: str, node: _Bracketed) -> TdgenError:
        return self._late_error(
            message, node, closing_offsets(self.unit.text, node.at)[1]
        )

    def _late_error(self, message: str, node: _Bracketed, offset: int) -> TdgenError:
        """An error about all of `node`, on the line where llvm-tblgen notices it."""
        start, end = self.unit.locate(node.at), self.unit.locate(offset)
        if start.shares_line(end):
            return TdgenError(message, start)
        return TdgenError(message, end, [Note("the value starts here", start)])

    def is_field(self, name: str) -> bool:
        record = self.resolver.record
        return record is not None and name in record.fields

    def find_class(self, name: str, offset: int) -> Record:
        cls: Record | None = self.database.classes.get(name)
        if cls is None:
            raise self.error(f"unknown class '{name}'{self._class_hint(name)}", offset)
        return cls

    def _class_hint(self, name: str) -> str:
        if name in self.database.defs:
            return "; it is a def"
        return did_you_mean(name, self.database.classes)

    def type(self, node: syntax.TypeName) -> Type:
        if isinstance(node.argument, int):
            if not 0 <= node.argument <= MAX_BITS:
                raise self.error(f"a width must be from 0 to {MAX_BITS:,}", node.at)
            return bits_type(node.argument)
        if node.argument is not None:
            return self.type(node.argument).list
        named = self.database.type_names.get(node.name)
        return named or self.find_class(node.name, node.at).type

    def value(self, node: syntax.Expression, expected: Type | None = None) -> Value:
        """`expected` types lists and checks operators; it does not convert the result."""
        try:
            return _HANDLERS[type(node)](self, node, expected)
        except TdgenError as error:
            error.location = error.location or self.unit.locate(node.at)
            raise

    def name(self, node: syntax.Expression, expected: Type | None = None) -> Value:
        """A value whose first word, unless it is a local, stands for itself."""
        if isinstance(node, syntax.Identifier):
            value: Value = self._local(node.name, node.name)
            return value
        if isinstance(node, syntax.Paste):
            return self._paste(self.name(node.value, expected), node, expected)
        if isinstance(node, (syntax.FieldAccess, syntax.ListSlice, syntax.BitSlice)):
            return _SUFFIXES[type(node)](self, self.name(node.value, expected), node)
        return self.value(node, expected)

    def operator(self, name: str, type: Type, offset: int) -> Operator:
        return Operator(
            name, FOLDS[name], type, self.database, self.unit.locate(offset)
        )

    def apply(self, name: str, type: Type, offset: int, *operands: Value) -> Value:
        return self.operator(name, type, offset).apply(operands, self.resolver)

    def arguments(
        self, node: syntax.Instance, parameters: dict[str, Parameter]
    ) -> dict[str, Value]:
        arguments: dict[str, Value] = {}
        positions = iter(parameters)
        any_named = False
        for argument in node.arguments:
            name = next(positions, None)
            if isinstance(argument, syntax.NamedArgument):
                name = self._label(argument.name, node, parameters, arguments)
                argument, any_named = argument.value, True
                if isinstance(argument, syntax.Literal) and argument.value is None:
                    raise self.error_in("a named argument cannot be ?", argument)
            elif name is None:
                message = f"too many template arguments: '{node.name}' takes"
                raise self.error_in(f"{message} {len(parameters)}", argument)
            elif any_named:
                message = "a positional argument cannot follow a named one"
                raise self.error_in(message, argument)
            target = parameters[name].variable.type
            value = self.value(argument, target)
            converted = coerce(value, target)
            if converted is FAILED:
                error = self.error_in(
                    f"template argument '{name}' of '{node.name}' must be of type"
                    f" '{target}', found {described(value)}",
                    argument,
                )
                error.within("it is declared here", parameters[name].location)
                raise error
            if converted is not value:
                self.database.budget.spend(conversion_steps(converted))
            arguments[name] = converted
        if any_named or len(arguments) < len(parameters):
            self._require_arguments(node, parameters, arguments)
        return arguments

    def _label(
        self,
        label: syntax.Expression,
        node: syntax.Instance,
        parameters: Iterable[str],
        given: Iterable[str],
    ) -> str:
        name = label.name if isinstance(label, syntax.Identifier) else self.value(label)
        if not isinstance(name, str):
            raise self.error_in("expected the name of a template argument", label)
        if name not in parameters:
            message = f"'{node.name}' has no template argument '{name}'"
            raise self.error_in(message + did_you_mean(name, parameters), label)
        if name in given:
            raise self.error(f"template argument '{name}' is given twice", node.at)
        return name

    def _require_arguments(
        self,
        node: syntax.Instance,
        parameters: dict[str, Parameter],
        arguments: dict[str, Value],
    ) -> None:
        for name, parameter in parameters.items():
            if parameter.required and name not in arguments:
                raise TdgenError(
                    f"no value for template argument '{name}' of '{node.name}'",
                    self.unit.locate(node.at),
                    [Note("it is declared here", parameter.location)],
                )

    def indices(self, ranges: Sequence[syntax.Range]) -> list[int]:
        """The numbers in ranges that must be known at once."""
        indices: list[int] = []
        for first, last in ranges:
            start = self.index(self.value(first), first)
            indices += span(
                start, self.index(self.value(last), last) if last else start
            )
            check_elements(len(indices))
        self.database.budget.spend(len(indices))
        return indices

    def index(self, value: Value, node: syntax.Expression) -> int:
        if type(value) is not int or value < 0:
            message = "expected a known integer that is not negative"
            raise self.error_in(f"{message}, found {described(value)}", node)
        return value

    def unify(self, values: Iterable[Value], node: _Bracketed) -> Type | None:
        result = None
        for value in values:
            kind = type_of(value)
            if kind is not None and kind is not result:
                merged = common_type(result, kind) if result else kind
                if merged is None:
                    message = (
                        f"the types '{result}' and '{kind}' have nothing in common"
                    )
                    raise self.error_after(message, node)
                result = merged
        return result

    def _local(self, name: str, default: Any) -> Any:
        if name in self.bound:
            return self.bound[name]
        if name in self.body_variables:
            return self.body_variables[name]
        record = self.resolver.record
        if record and name in record.fields:
            return Variable(name, record.declarations[name].type)
        return self.variables.get(name, default)

    def _identifier(self, node: syntax.Identifier, expected: Type | None) -> Value:
        name, record = node.name, self.resolver.record
        value: Value = self._local(name, node)
        if value is not node:  # type: ignore[comparison-overlap]
            return value
        if found := self.database.defs.get(name):
            return found
        if name in self.database.globals:
            return self.database.globals[name]
        if record and not record.is_class and record.name == name:
            return Operation(self.operator("cast", record.type, node.at), (name,))
        if name in self.database.classes:
            raise TdgenError(f"'{name}' is a class; write {name}<> for a record of it")
        scopes = (
            self.bound,
            self.body_variables,
            self.variables,
            self.database.globals,
        )
        known = [*self.database.defs, *(record.fields if record else ())]
        hint = did_you_mean(name, known + [each for scope in scopes for each in scope])
        raise TdgenError(f"unknown name '{name}'{hint}")

    def _instance(self, node: syntax.Instance, expected: Type | None) -> Value:
        cls = self.find_class(node.name, node.at)
        arguments = self.arguments(node, cls.parameters)
        named = [*map(type, node.arguments)].count(syntax.NamedArgument)
        call = Call(cls, tuple(arguments), len(arguments) - named)
        values = tuple(arguments.values())
        return self.database.instantiate(call, values, self.unit.locate(node.at))

    def _bits(self, node: syntax.BitsLiteral, expected: Type | None) -> Value:
        bits: list[Value] = []
        for value in reversed([self.value(item) for item in node.items]):
            if isinstance(value, (Bits, Variable)) and isinstance(value.type, BitsType):
                bits += [bit_of(value, index) for index in range(value.type.width)]
                check_elements(len(bits))
            elif (bit := coerce(value, BIT)) is FAILED:
                raise TdgenError(f"expected a bit, found {described(value)}")
            else:
                bits.append(bit)
        self.database.budget.spend(len(bits))
        return make_bits(bits)

    def _list(self, node: syntax.ListLiteral, expected: Type | None) -> Value:
        if expected and not isinstance(expected, ListType):
            raise TdgenError(f"expected a value of type '{expected}', found a list")
        wanted = expected.element if isinstance(expected, ListType) else None
        items = tuple([self.value(item, wanted) for item in node.items])
        element = self.unify(items, node)
        given = self.type(node.element_type) if node.element_type else None
        for found, target in (element, given), (given or element, wanted):
            if found and target and not found.converts_to(target):
                message = f"expected a list of '{target}', found a list of '{found}'"
                raise self.error_after(message, node)
        element = given or element or wanted
        if element is None:
            raise self.error_after("cannot tell this list's type; write []<type>", node)
        return make_list(items, element)

    def _dag(self, node: syntax.DagLiteral, expected: Type | None) -> Value:
        head = node.operator.value
        if type(head) is not syntax.Identifier and (
            not _may_start_dag(head) or self.unit.text.startswith("$", head.at)
        ):
            raise self.error_in("expected a record as the dag's operator", head)
        operator = self.value(head)
        arguments = tuple([self.value(argument.value) for argument in node.arguments])
        names = tuple([argument.name for argument in node.arguments])
        return make_dag(operator, node.operator.name, arguments, names)

    def _suffixed(self, node: Any, expected: Type | None) -> Value:
        return _SUFFIXES[type(node)](self, self.value(node.value, expected), node)

    def _field_access(self, value: Value, node: syntax.FieldAccess) -> Value:
        kind = type_of(value)
        classes = kind.classes if isinstance(kind, RecordType) else ()
        owners = (value,) if isinstance(value, Record) else classes
        for owner in owners:
            if node.name in owner.fields:
                return field_of(value, node.name, owner.declarations[node.name].type)
        hint = did_you_mean(node.name, [name for o in owners for name in o.fields])
        raise self.error(f"{brief(value)} has no field '{node.name}'{hint}", node.at)

    def _list_slice(self, value: Value, node: syntax.ListSlice) -> Value:
        kind = type_of(value)
        if not isinstance(kind, ListType):
            raise self.error_in(f"expected a list, found {described(value)}", node)
        parts = [self._subscript(each) for each in node.ranges]
        if len(parts) == 1 and type_of(parts[0]) is INT and not node.trailing_comma:
            return self.apply("[]", kind.element, node.at, value, parts[0])
        indices, *rest = (
            make_list((p,), INT) if type_of(p) is INT else p for p in parts
        )
        for part in rest:
            indices = self.apply("listconcat", INT.list, node.at, indices, part)
        return self.apply("[,]", kind, node.at, value, indices)

    def _subscript(self, node: syntax.Range) -> Value:
        """One index, or a list of them."""
        ends = []
        for end in filter(None, node):
            ends.append(value := self.value(end))
            if type_of(value) not in ((INT,) if node.last else (INT, INT.list)):
                raise self.error_in(f"expected an index, found {described(value)}", end)
        return (
            self.apply("...", INT.list, node.first.at, *ends) if node.last else ends[0]
        )

    def _bit_slice(self, value: Value, node: syntax.BitSlice) -> Value:
        indices, kind = self.indices(node.ranges), type_of(value)
        known_width = 64 if type(value) is int else 0
        width = kind.width if isinstance(kind, BitsType) else known_width
        if max(indices) >= width:
            raise self.error(f"{described(value)} has no bit {max(indices)}", node.at)
        return make_bits([bit_of(value, index) for index in reversed(indices)])

    def _paste(self, left: Value, node: syntax.Paste, expected: Type | None) -> Value:
        kind = type_of(left)
        if isinstance(kind, ListType):
            if node.rest is None:
                return left
            right = self.value(node.rest, expected)
            return self.apply("listconcat", kind, node.at, left, right)
        parts, link = [self._pasted(left, node)], node
        while type(rest := link.rest) is syntax.Paste:
            right = self.name(rest.value)
            if isinstance(type_of(right), ListType):
                right = self._paste(right, rest, None)
                break
            parts.append(self._pasted(right, link := rest))
        else:
            right = self.name(rest) if rest else ""
        parts.append(self._pasted(right, link))
        return self.apply("strconcat", STRING, node.at, *parts)

    def _pasted(self, value: Value, node: syntax.Paste) -> Value:
        if value is None:
            raise self.error("cannot paste ?", node.at)
        is_string = type_of(value) is STRING
        return value if is_string else self.apply("cast", STRING, node.at, value)


def _may_start_dag(node: syntax.Expression) -> bool:
    match syntax.leftmost(node):
        case syntax.Identifier() | syntax.Instance() | syntax.ListLiteral():
            return True
        case syntax.Literal(value=None) | syntax.Bang(name="cast" | "getdagop"):
            return True
    return False


_SUFFIXES: dict[type, Callable[[Evaluator, Value, Any], Value]] = {
    syntax.FieldAccess: Evaluator._field_access,
    syntax.ListSlice: Evaluator._list_slice,
    syntax.BitSlice: Evaluator._bit_slice,
}
_HANDLERS: dict[type, Callable[[Evaluator, Any, Type | None], Value]] = {
    syntax.Literal: lambda evaluator, node, expected: node.value,
    syntax.CodeLiteral: lambda evaluator, node, expected: Code(node.text),
    syntax.Identifier: Evaluator._identifier,
    syntax.Instance: Evaluator._instance,
    syntax.BitsLiteral: Evaluator._bits,
    syntax.ListLiteral: Evaluator._list,
    syntax.DagLiteral: Evaluator._dag,
    syntax.Bang: evaluate_bang,
    syntax.Paste: lambda evaluator, node, expected: evaluator._paste(
        evaluator.value(node.value, expected), node, expected
    ),
    **dict.fromkeys(_SUFFIXES, Evaluator._suffixed),
}
