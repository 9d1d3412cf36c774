"""The declarative syntax of types and attributes.

A string in a format is one token or none, with the white space to print around it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile
from typing import Any, TypeAlias

from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import ParseError

from ..compat.parsing import peek, seek
from ..ops.values import anything
from ..syntax.protocol import Out, Unprintable
from .base import Definition
from .kinds import Array
from .parameters import Parameter, Values


class _Element:
    # Those that it parses.
    parameters: Sequence[Parameter[Any]] = ()
    # How its text starts, as far as is known: tokens, and after them perhaps a parameter.
    lead: Sequence[str | Parameter[Any]] = ()
    may_be_blank = False

    def parse(self, parser: AttrParser, values: Values) -> None:
        raise NotImplementedError

    def parse_optional(self, parser: AttrParser, values: Values) -> bool:
        start = parser.pos
        self.parse(parser, values)
        return parser.pos != start

    def print(self, printer: Printer, owner: Definition) -> None:
        raise NotImplementedError

    def print_qualified(self, printer: Printer, owner: Definition) -> None:
        """Print it so that the class of each type and attribute shows."""
        self.print(printer, owner)

    def is_blank(self, owner: Definition) -> bool:
        return False

    def attempt(self, parser: AttrParser, values: Values) -> None:
        """Parse it, unless the text is that of a later element which starts alike."""
        start, found = parser.pos, dict(values)
        try:
            self.parse(parser, found)
            for parameter in self.parameters:
                if found.get(parameter) is None:
                    parser.raise_error(f"expected '{parameter.name}'")
                parameter.kind.convert(found[parameter])
        except (ParseError, TypeError):
            seek(parser, start)
        else:
            values.update(found)

    def is_next(self, parser: AttrParser) -> bool | None:
        start = parser.pos
        if not self.parse_optional(parser, {}):
            return False
        seek(parser, start)
        return True

    def is_default(self, owner: Definition) -> bool:
        return all(p.is_default(p.held_by(owner)) for p in self.parameters)


_Part: TypeAlias = "str | Parameter[Any] | _Element"


def _element(part: _Part) -> _Element:
    if isinstance(part, str):
        return _Literal(part)
    return part if isinstance(part, _Element) else _Variable(part)


class _Literal(_Element):
    def __init__(self, text: str) -> None:
        self.text = text
        self.token = text.strip()
        self.lead = [self.token] if self.token else []

    def is_blank(self, owner: Definition) -> bool:
        return not self.token

    def parse(self, parser: AttrParser, values: Values) -> None:
        if self.token and not self.parse_optional(parser, values):
            parser.raise_error(f"expected '{self.token}'")

    def parse_optional(self, parser: AttrParser, values: Values) -> bool:
        return bool(self.token and parser.parse_optional_characters(self.token))

    def print(self, printer: Printer, owner: Definition) -> None:
        printer.print_string(self.text)


class _Variable(_Element):
    def __init__(self, parameter: Parameter[Any]) -> None:
        self.parameters = self.lead = (parameter,)
        self.may_be_blank = not parameter.is_required
        self._parameter = parameter

    def is_blank(self, owner: Definition) -> bool:
        return _is_absent(self._parameter, owner)

    def parse(self, parser: AttrParser, values: Values) -> None:
        if self._parameter.is_required:
            values[self._parameter] = self._parameter.kind.parse(parser)
        else:
            self.parse_optional(parser, values)

    def parse_optional(self, parser: AttrParser, values: Values) -> bool:
        values[self._parameter] = self._parameter.kind.parse_optional(parser)
        return values[self._parameter] is not None

    def print(self, printer: Printer, owner: Definition) -> None:
        self._parameter.kind.print(printer, self._parameter.held_by(owner))

    def print_qualified(self, printer: Printer, owner: Definition) -> None:
        value = self._parameter.held_by(owner)
        self._parameter.kind.print_qualified(printer, value)


class Qualified(_Variable):
    print = _Variable.print_qualified


class Unspelt(_Element):
    """The optional parameters that a format has no place for."""

    def __init__(self, *parameters: Parameter[Any]) -> None:
        self.parameters = parameters

    def parse(self, parser: AttrParser, values: Values) -> None:
        pass

    def print(self, printer: Printer, owner: Definition) -> None:
        if not self.is_default(owner):
            raise Unprintable(f"the format has no place for all of {owner!r}")


class Ref:
    def __init__(self, parameter: Parameter[Any]) -> None:
        self.parameter = parameter
        parameter.is_referred_to = True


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
                return parsed_value(argument.parameter, values)
            return outs.get(argument, argument)

        is_present = self._call(self._native().parse, parser, value) is not False
        values.update((parameter, out.value) for parameter, out in outs.items())
        return is_present

    def is_next(self, parser: AttrParser) -> bool | None:
        return peek(parser) == "<" or None

    def print(self, printer: Printer, owner: Definition) -> None:
        def value(argument: object) -> object:
            if isinstance(argument, Ref):
                argument = argument.parameter
            if isinstance(argument, Parameter):
                return argument.held_by(owner)
            return argument

        self._call(self._native().print, printer, value)


def parsed_value(parameter: Parameter[Any], values: Values) -> Any:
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
            is_last = item is self._items[-1]
            (item.attempt if item.may_be_blank and not is_last else item.parse)(
                parser, values
            )
            is_due = parser.pos != start or self.parameters[index].is_required

    def print(self, printer: Printer, owner: Definition) -> None:
        items = list(self._items)
        while items and items[-1].is_default(owner):
            items.pop()
        blanks: list[_Element] = []
        separator = ""
        for item in items:
            if item.is_blank(owner):
                blanks.append(item)
                continue
            printer.print_string(separator)
            _print_after(blanks, item, printer, owner)
            blanks, separator = [], ", "


def _print_after(
    blanks: Sequence[_Element], element: _Element, printer: Printer, owner: Definition
) -> None:
    """Print `element` so that the parser takes it for none of the `blanks` before it."""
    is_plain = True
    for blank in blanks:
        match blank.lead, element.lead:
            case [*tokens, Parameter() as absent], [*others, Parameter() as present]:
                if tokens != others:
                    continue
                is_plain = False
                if _could_read(absent, present.held_by(owner)):
                    raise Unprintable(
                        f"the format of {owner.name} cannot spell '{present.name}'"
                        f" without '{absent.name}'"
                    )
    (element.print if is_plain else element.print_qualified)(printer, owner)


def _could_read(parameter: Parameter[Any], value: object) -> bool:
    """Whether the text of `value` spells one for `parameter`, as such or as an attribute."""
    for read in (lambda plain: plain, anything):
        try:
            parameter.kind.convert(read(value))
        except TypeError:
            continue
        except ValueError:
            pass
        return True
    return False


def _start_alike(first: _Element, second: _Element) -> bool:
    match first.lead, second.lead:
        case [Parameter(), *_], [Parameter(), *_]:
            return True
    return bool(first.lead) and first.lead[:1] == second.lead[:1]


def _is_absent(parameter: Parameter[Any], owner: Definition) -> bool:
    value = parameter.held_by(owner)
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
        self.parameters = [p for e in self._elements for p in e.parameters]
        spelt = [part for part in parts if not isinstance(part, Unspelt)]
        self.is_bracketed = parts[:1] == ("<",) and spelt[-1:] == [">"]
        # From the first that reads anything.
        self._parsed = [
            e for e in self._elements if not isinstance(e, _Literal) or e.token
        ]
        tokens = list(takewhile(lambda e: isinstance(e, _Literal), self._parsed))
        self.lead = [part for e in self._parsed[: len(tokens) + 1] for part in e.lead]
        # Those that, when left out, a later element could be taken for.
        self._shadowed: set[_Element] = set()
        for index, element in enumerate(self._parsed):
            for later in self._parsed[index + 1 :] if element.may_be_blank else ():
                if _start_alike(element, later):
                    self._shadowed.add(element)
                if not later.may_be_blank:
                    break
        # Each array with the optional parameter whose comma could be taken for its own.
        self._run_on = [
            (element.parameters[0], later.parameters[0])
            for element, later in pairwise(self._parsed)
            if isinstance(element, _Variable)
            and isinstance(element.parameters[0].kind, Array)
            and list(later.lead) == [",", *later.parameters[:1]] != [","]
        ]

    def parse(self, parser: AttrParser, values: Values) -> None:
        self._parse_from(0, parser, values)

    def _parse_from(self, index: int, parser: AttrParser, values: Values) -> None:
        for element in self._parsed[index:]:
            (element.attempt if element in self._shadowed else element.parse)(
                parser, values
            )

    def parse_optional(self, parser: AttrParser, values: Values) -> bool:
        if not self._parsed[0].parse_optional(parser, values):
            return False
        self._parse_from(1, parser, values)
        return True

    def is_next(self, parser: AttrParser) -> bool | None:
        return bool(self._parsed) and self._parsed[0].is_next(parser)

    def print(self, printer: Printer, owner: Definition) -> None:
        for items, later in self._run_on:
            value = later.held_by(owner)
            if not later.is_default(value) and _could_read(items, [value]):
                raise Unprintable(
                    f"'{later.name}' would read back among '{items.name}'"
                )
        if self._shadowed:
            self._print_warily(printer, owner)
            return
        for element in self._elements:
            element.print(printer, owner)

    def _print_warily(self, printer: Printer, owner: Definition) -> None:
        blanks: list[_Element] = []
        for index, element in enumerate(self._elements):
            if not element.is_blank(owner):
                _print_after(blanks, element, printer, owner)
                blanks = []
                continue
            rest = (e for e in self._elements[index + 1 :] if not e.is_blank(owner))
            if not _start_alike(element, next(rest, _Element())):
                element.print(printer, owner)
            elif isinstance(element, Group) and element.can_spell_default(owner):
                element.print_present(printer, owner)
            else:
                blanks.append(element)

    def print_qualified(self, printer: Printer, owner: Definition) -> None:
        for element in self._elements:
            element.print_qualified(printer, owner)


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
        self.may_be_blank = not (otherwise or inverted)
        self.lead = self._then.lead if self.may_be_blank else ()

    def is_blank(self, owner: Definition) -> bool:
        return self.may_be_blank and self._then.is_default(owner)

    def can_spell_default(self, owner: Definition) -> bool:
        return not any(_is_absent(parameter, owner) for parameter in self.parameters)

    def print_present(self, printer: Printer, owner: Definition) -> None:
        self._then.print(printer, owner)

    def parse(self, parser: AttrParser, values: Values) -> None:
        if not self._then.parse_optional(parser, values):
            self._otherwise.parse(parser, values)

    def print(self, printer: Printer, owner: Definition) -> None:
        self._branch(owner).print(printer, owner)

    def print_qualified(self, printer: Printer, owner: Definition) -> None:
        self._branch(owner).print_qualified(printer, owner)

    def _branch(self, owner: Definition) -> Format:
        is_first = self.is_default(owner) == self._is_inverted
        branches = [self._then, self._otherwise]
        # The one that is left out must hold nothing.
        for chosen, other in (branches, branches[::-1])[:: 1 if is_first else -1]:
            if other.is_default(owner):
                return chosen
        raise Unprintable(f"the format has no place for all of {owner!r}")
