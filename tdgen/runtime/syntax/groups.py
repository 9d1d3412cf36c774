"""The elements that hold others: optional groups, `oilist` and custom directives."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from ..ops.base import OpBase
from ..ops.fields import GroupField
from .attributes import Styled
from .elements import (
    Binder,
    Element,
    Literal,
    Space,
    Tokens,
    Variable,
    first_tokens,
    may_match,
    require_absent,
    steps,
)
from .items import Operands, Regions, Successors
from .protocol import Directive, Out
from .reader import Reader
from .writer import Writer

# A string is text as it is printed, in which `$accessor` stands for a field.
Part: TypeAlias = str | Element

_PIECE = re.compile(r"\$\w+|\n| *(?:[a-zA-Z_][\w$.]*|->|\.\.\.|[^\s$]) *| +")
_ITEMS = {"operand": Operands, "region": Regions, "successor": Successors}


def bound(part: Part, binder: Binder) -> Element:
    if isinstance(part, Anchor):
        return bound(part.part, binder)
    element: Element
    if not isinstance(part, str):
        element = part
    elif not part.startswith("$"):
        element = Literal(part) if part.strip() else Space(part)
    elif isinstance(field := binder.field(part), GroupField):
        element = _ITEMS[field.kind](part)
    else:
        element = Styled(part)
    element.bind(binder)
    return element


def bind_all(parts: Iterable[Part], binder: Binder) -> list[Element]:
    return [bound(piece, binder) for piece in _pieces(parts)]


def _pieces(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield from _PIECE.findall(part) if isinstance(part, str) else [part]


class Anchor(Element):
    """Marks the element on whose presence an optional group depends."""

    def __init__(self, part: Part) -> None:
        self.part = part


class Optional(Element):
    def __init__(self, *then: Part, otherwise: Sequence[Part] = ()) -> None:
        self._parts = then, otherwise
        self._is_hazard = True

    def bind(self, binder: Binder) -> None:
        outer, binder.allows_absence = binder.allows_absence, False
        self._then, self._else = (bind_all(parts, binder) for parts in self._parts)
        binder.allows_absence = outer
        parts = _pieces([*self._parts[0], *self._parts[1]])
        anchor = next(i for i, part in enumerate(parts) if isinstance(part, Anchor))
        self._anchor = [*self._then, *self._else][anchor]
        self._is_inverted = anchor >= len(self._then)
        self._first, *self._rest = (e for e in self._then if not isinstance(e, Space))
        if isinstance(self._first, Styled):
            self._first.is_guard = True
        self._steps = steps(self._else), steps(self._then)
        # What may be lost when the anchor is absent, and when it is present.
        self._holders = [
            [
                e
                for e in branch
                if not isinstance(e, Literal | Space) and e is not self._anchor
            ]
            for branch in (self._then, self._else)
        ]

    def precede(self, following: Tokens) -> Tokens:
        then, otherwise = (first_tokens(b, following) for b in (self._then, self._else))
        if isinstance(self._first, Literal):
            self._is_hazard = may_match(self._first.start, otherwise)
        return then and otherwise and (*then, *otherwise)

    def parse(self, reader: Reader) -> None:
        for element in self._rest if self._first.try_parse(reader) else self._else:
            element.parse(reader)

    def print(self, writer: Writer, op: OpBase) -> None:
        is_taken = self._anchor.is_present(op) != self._is_inverted
        if skipped := self._holders[is_taken]:
            require_absent(skipped, op)
        if not is_taken:
            if self._is_hazard:
                writer.must_not_precede(self._first.start)
        elif self._first is not self._anchor and isinstance(self._first, Variable):
            self._first.require_text(op)
        for text, step in self._steps[is_taken]:
            if text:
                writer.write(text)
            if step:
                step(writer, op)

    def is_present(self, op: OpBase) -> bool:
        return any(element.is_present(op) for element in (*self._then, *self._else))


class Oilist(Element):
    """Clauses that may each appear once, in any order."""

    def __init__(self, *clauses: Sequence[Part]) -> None:
        self._parts = clauses

    def bind(self, binder: Binder) -> None:
        self._clauses = [bind_all(parts, binder) for parts in self._parts]

    def parse(self, reader: Reader) -> None:
        seen: set[int] = set()
        while True:
            start = reader.parser.pos
            found = (i for i, c in enumerate(self._clauses) if c[0].try_parse(reader))
            if (index := next(found, None)) is None:
                return
            if index in seen:
                keyword = reader.parser.span(start).text
                reader.fail(f"the '{keyword}' clause appears twice", start)
            seen.add(index)
            for element in self._clauses[index][1:]:
                element.parse(reader)

    def print(self, writer: Writer, op: OpBase) -> None:
        for clause in self._clauses:
            if any(element.is_present(op) for element in clause):
                for element in clause:
                    element.print(writer, op)
        for keyword, *_ in self._clauses:
            writer.must_not_precede(keyword.start)

    def is_present(self, op: OpBase) -> bool:
        return any(e.is_present(op) for clause in self._clauses for e in clause)


class Ref:
    """An argument of a custom directive that has been parsed before it."""

    def __init__(self, part: Part) -> None:
        self.part = part


class Code:
    """An argument of a custom directive that is a C++ expression."""

    def __init__(self, text: str) -> None:
        self.text = text

    def value(self, source: object) -> str:
        return self.text

    parsed = value


class Custom(Element):
    def __init__(self, directive: Directive, *arguments: Part | Ref | Code) -> None:
        self._directive = directive
        self._parts = arguments

    def bind(self, binder: Binder) -> None:
        self._arguments: list[Variable | Code] = []
        # Those that the directive parses, by position.
        self._outputs: dict[int, Variable] = {}
        for index, part in enumerate(self._parts):
            if isinstance(part, Code):
                self._arguments.append(part)
                continue
            variable = bound(part.part if isinstance(part, Ref) else part, binder)
            assert isinstance(variable, Variable)
            self._arguments.append(variable)
            if not isinstance(part, Ref):
                self._outputs[index] = variable

    def parse(self, reader: Reader) -> None:
        self.try_parse(reader)

    def try_parse(self, reader: Reader) -> bool:
        values = [argument.parsed(reader) for argument in self._arguments]
        for index in self._outputs:
            values[index] = Out(values[index])
        if self._directive.parse(reader.parser, *values) is False:
            return False
        for index, variable in self._outputs.items():
            out: Any = values[index]
            variable.store(reader, out.value)
        return True

    def print(self, writer: Writer, op: OpBase) -> None:
        values = [argument.value(op) for argument in self._arguments]
        self._directive.print(writer.printer, *values)

    def is_present(self, op: OpBase) -> bool:
        return any(variable.is_present(op) for variable in self._outputs.values())
