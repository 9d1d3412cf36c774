"""The declarative syntax of types and attributes.

A string in a format is one token or none, with the white space to print around it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from xdsl.parser import AttrParser
from xdsl.printer import Printer

from ..compat.parsing import peek, seek
from ..syntax.protocol import Out
from .base import Definition
from .kinds import Array
from .parameters import Parameter, Values


class _Element:
    # Those that it parses.
    parameters: Sequence[Parameter[Any]] = ()

    def parse(self, parser: AttrParser, values: Values) -> None:
        raise NotImplementedError

    def parse_optional(self, parser: AttrParser, values: Values) -> bool:
        start = parser.pos
        self.parse(parser, values)
        return parser.pos != start

    def print(self, printer: Printer, owner: Definition) -> None:
        raise NotImplementedError

    def is_next(self, parser: AttrParser) -> bool:
        start = parser.pos
        if not self.parse_optional(parser, {}):
            return False
        seek(parser, start)
        return True

    def is_default(self, owner: Definition) -> bool:
        return all(p.is_default(getattr(owner, p.accessor)) for p in self.parameters)


_Part: TypeAlias = "str | Parameter[Any] | _Element"


def _element(part: _Part) -> _Element:
    if isinstance(part, str):
        return _Literal(part)
    return part if isinstance(part, _Element) else _Variable(part)


class _Literal(_Element):
    def __init__(self, text: str) -> None:
        self.text = text
        self.token = text.strip()

    def parse(self, parser: AttrParser, values: Values) -> None:
        if self.token and not self.parse_optional(parser, values):
            parser.raise_error(f"expected '{self.token}'")

    def parse_optional(self, parser: AttrParser, values: Values) -> bool:
        return bool(self.token and parser.parse_optional_characters(self.token))

    def print(self, printer: Printer, owner: Definition) -> None:
        printer.print_string(self.text)


class _Variable(_Element):
    def __init__(self, parameter: Parameter[Any]) -> None:
        self.parameters = (parameter,)
        self._parameter = parameter

    def parse(self, parser: AttrParser, values: Values) -> None:
        if self._parameter.is_required:
            values[self._parameter] = self._parameter.kind.parse(parser)
        else:
            self.parse_optional(parser, values)

    def parse_optional(self, parser: AttrParser, values: Values) -> bool:
        values[self._parameter] = self._parameter.kind.parse_optional(parser)
        return values[self._parameter] is not None

    def print(self, printer: Printer, owner: Definition) -> None:
        self._parameter.kind.print(printer, getattr(owner, self._parameter.accessor))


class Qualified(_Variable):
    def print(self, printer: Printer, owner: Definition) -> None:
        value = getattr(owner, self._parameter.accessor)
        self._parameter.kind.print_qualified(printer, value)


class Ref:
    def __init__(self, parameter: Parameter[Any]) -> None:
        self.parameter = parameter


class Custom(_Element):
    """A native, given by a function since a user's module may still be loading.

    An argument is a parameter to parse, a `Ref` to one, or a constant.
    """

    def __init__(
        self, native: Callable[[], Any], /, *arguments: object, **named: object
    ) -> None:
        self._native = native
        self._arguments = arguments
        self._named = named
        given = (*arguments, *named.values())
        self.parameters = [a for a in given if isinstance(a, Parameter)]

    def _call(self, half: Any, first: object, value: Callable[[object], Any]) -> Any:
        named = {name: value(argument) for name, argument in self._named.items()}
        return half(first, *map(value, self._arguments), **named)

    def parse(self, parser: AttrParser, values: Values) -> None:
        self.parse_optional(parser, values)

    def parse_optional(self, parser: AttrParser, values: Values) -> bool:
        outs: dict[Any, Out[Any]] = {
            p: Out([] if isinstance(p.kind, Array) else None) for p in self.parameters
        }

        def value(argument: object) -> object:
            if isinstance(argument, Ref):
                return _parsed(argument.parameter, values)
            return outs.get(argument, argument)

        is_present = self._call(self._native().parse, parser, value) is not False
        values.update((parameter, out.value) for parameter, out in outs.items())
        return is_present

    def is_next(self, parser: AttrParser) -> bool:
        return peek(parser) == "<"

    def print(self, printer: Printer, owner: Definition) -> None:
        def value(argument: object) -> object:
            if isinstance(argument, Ref):
                argument = argument.parameter
            if isinstance(argument, Parameter):
                return getattr(owner, argument.accessor)
            return argument

        self._call(self._native().print, printer, value)


def _parsed(parameter: Parameter[Any], values: Values) -> Any:
    value = values.get(parameter)
    return parameter.default if value is None and not parameter.is_required else value


class Params(_Element):
    """Values with commas between them. Those at the end may be left out."""

    def __init__(self, *items: _Part) -> None:
        self._items = [_element(item) for item in items]
        self.parameters = [p for item in self._items for p in item.parameters]

    def parse(self, parser: AttrParser, values: Values) -> None:
        is_due = False
        for index, item in enumerate(self._items):
            if is_due and not parser.parse_optional_characters(","):
                if any(p.is_required for p in self.parameters[index:]):
                    parser.raise_error("expected ','")
                return
            start = parser.pos
            item.parse(parser, values)
            is_due = parser.pos != start or self.parameters[index].is_required

    def print(self, printer: Printer, owner: Definition) -> None:
        items = list(self._items)
        while items and items[-1].is_default(owner):
            items.pop()
        printer.print_list(
            (item for item in items if not _is_absent(item.parameters[0], owner)),
            lambda item: item.print(printer, owner),
        )


def _is_absent(parameter: Parameter[Any], owner: Definition) -> bool:
    value = getattr(owner, parameter.accessor)
    return not parameter.is_required and (value is None or value == ())


class Struct(Params):
    """`key = value` pairs in any order. Defaults are left out."""

    def parse(self, parser: AttrParser, values: Values) -> None:
        left = {item.parameters[0].name: item for item in self._items}
        is_due = False
        while True:
            start, key = parser.pos, parser.parse_optional_identifier()
            if key is None and is_due:
                parser.raise_error("expected a parameter name in struct")
            if key is None:
                break
            if key not in left:
                message = f"duplicate or unknown struct parameter name: {key}"
                parser.raise_error(message, start)
            parser.parse_punctuation("=")
            left.pop(key).parse(parser, values)
            # With every key seen, a comma belongs to what comes next.
            is_due = bool(left and parser.parse_optional_characters(","))
            if not is_due:
                break
        for name, item in left.items():
            if item.parameters[0].is_required:
                parser.raise_error(f"struct is missing required parameter: {name}")

    def print(self, printer: Printer, owner: Definition) -> None:
        separator = ""
        for item in self._items:
            if not item.is_default(owner):
                printer.print_string(f"{separator}{item.parameters[0].name} = ")
                item.print(printer, owner)
                separator = ", "


class Format(_Element):
    def __init__(self, *parts: _Part) -> None:
        self._elements = [_element(part) for part in parts]
        self.is_bracketed = parts[:1] == ("<",) and parts[-1:] == (">",)
        # From the first that reads anything.
        self._parsed = [
            e for e in self._elements if not isinstance(e, _Literal) or e.token
        ]

    def parse(self, parser: AttrParser, values: Values) -> None:
        for element in self._parsed:
            element.parse(parser, values)

    def parse_optional(self, parser: AttrParser, values: Values) -> bool:
        if not self._parsed[0].parse_optional(parser, values):
            return False
        for element in self._parsed[1:]:
            element.parse(parser, values)
        return True

    def is_next(self, parser: AttrParser) -> bool:
        return bool(self._parsed) and self._parsed[0].is_next(parser)

    def print(self, printer: Printer, owner: Definition) -> None:
        for element in self._elements:
            element.print(printer, owner)


class Group(_Element):
    """An optional group. The branch that holds `anchor` is printed if that is set."""

    def __init__(
        self,
        *then: _Part,
        anchor: Sequence[Parameter[Any]],
        otherwise: Sequence[_Part] = (),
        inverted: bool = False,
    ) -> None:
        self.parameters = anchor
        self._then = Format(*then)
        self._otherwise = Format(*otherwise)
        self._is_inverted = inverted

    def parse(self, parser: AttrParser, values: Values) -> None:
        if not self._then.parse_optional(parser, values):
            self._otherwise.parse(parser, values)

    def print(self, printer: Printer, owner: Definition) -> None:
        is_first = self.is_default(owner) == self._is_inverted
        (self._then if is_first else self._otherwise).print(printer, owner)
