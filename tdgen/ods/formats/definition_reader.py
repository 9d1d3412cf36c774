"""Resolves a type's or attribute's `assemblyFormat`, and refuses one that MLIR would."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import pairwise
from typing import NoReturn

from msgspec.structs import replace

from ...support.diagnostics import Location, did_you_mean
from ..model.definition_formats import (
    Code,
    Custom,
    Element,
    Group,
    Listing,
    Reference,
    Text,
    Variable,
    bound_by,
)
from ..model.parameters import Parameter
from . import syntax

_LITERAL = re.compile(r"[A-Za-z_][\w$.]*|->|\.\.\.|[:,=<>()\[\]{}?+*|/-]", re.ASCII)
_WHITE_SPACE = {" ": " ", "\\n": "\n"}


def read_format(
    text: str, location: Location, parameters: Sequence[Parameter]
) -> tuple[Element, ...]:
    reader = _Reader(text, location, parameters)
    elements = reader.sequence(syntax.parse_format(text, location))
    for first, second in pairwise(elements):
        is_struct = isinstance(first, Listing) and first.has_keys
        is_comma = isinstance(second, Text) and second.text == ","
        if is_struct and is_comma and any(p.default for p in bound_by([first])):
            message = "`,` is ambiguous after a 'struct' with optional parameters"
            reader.fail(message, text.find("`,`", text.find("struct")))
    for parameter in parameters:
        if not (
            parameter in reader.bound or parameter.is_self_type or parameter.default
        ):
            reader.fail(f"the format lacks parameter '{parameter.name}'", 0)
    return elements


class _Reader:
    def __init__(
        self, text: str, location: Location, parameters: Sequence[Parameter]
    ) -> None:
        self._text = text
        self._location = location
        self._parameters = {parameter.name: parameter for parameter in parameters}
        self.bound: set[Parameter] = set()
        self._spacing = syntax.Spacing()

    def fail(self, message: str, at: int) -> NoReturn:
        raise syntax.format_error(message, self._text, at, self._location)

    def sequence(self, nodes: Iterable[syntax.Element]) -> tuple[Element, ...]:
        return tuple(element for node in nodes for element in self._element(node))

    def _element(self, node: syntax.Element) -> Iterator[Element]:
        if isinstance(node, syntax.Literal):
            if text := self._literal(node):
                yield Text(text)
        elif isinstance(node, syntax.OptionalGroup):
            yield self._group(node)
        else:
            if space := self._spacing.value():
                yield Text(space)
            yield self._value(node)

    def _literal(self, node: syntax.Literal) -> str:
        text = node.text
        if text in _WHITE_SPACE:
            # Unlike in an op, this does not forget that punctuation came before.
            self._spacing.wants_space = False
            return _WHITE_SPACE[text]
        if text and not _LITERAL.fullmatch(text):
            self.fail(f"`{text}` is neither a keyword nor punctuation", node.at)
        return self._spacing.literal(text)

    def _value(self, node: syntax.Element) -> Variable | Custom | Listing:
        match node:
            case syntax.Directive(_, "params", ()):
                return Listing(self._all(node.at), has_keys=False)
            case syntax.Directive(_, "struct", (syntax.Directive(at, "params", ()),)):
                return Listing(self._all(at), has_keys=True)
            case syntax.Directive(_, "struct", arguments) if arguments:
                return Listing(tuple(map(self._entry, arguments)), has_keys=True)
            case syntax.Custom():
                return self._custom(node)
            case syntax.Anchor(at):
                self.fail("an anchor belongs directly in an optional group", at)
        return self._variable(node)

    def _entry(self, node: syntax.Element) -> Variable | Custom:
        if not isinstance(node, syntax.Custom):
            return self._variable(node)
        custom = self._custom(node)
        if len(list(bound_by([custom]))) != 1:
            self.fail("a 'custom' in a 'struct' must take one parameter", node.at)
        return custom

    def _all(self, at: int) -> tuple[Variable, ...]:
        return tuple(
            self._variable(syntax.Variable(at, name))
            for name, parameter in self._parameters.items()
            if not parameter.is_self_type
        )

    def _variable(self, node: syntax.Element) -> Variable:
        match node:
            case syntax.Directive(_, "qualified", (inner,)):
                return replace(self._variable(inner), is_qualified=True)
            case syntax.Variable(at, name):
                parameter = self._find(node)
                if parameter in self.bound:
                    self.fail(f"parameter '{name}' is in the format twice", at)
                self.bound.add(parameter)
                return Variable(parameter)
            case syntax.Directive(at, name):
                self.fail(f"'{name}' cannot stand here in a type or attribute", at)
        self.fail("expected a parameter", node.at)

    def _find(self, node: syntax.Variable) -> Parameter:
        if node.name not in self._parameters:
            hint = did_you_mean(node.name, self._parameters)
            self.fail(f"there is no parameter '{node.name}'{hint}", node.at)
        return self._parameters[node.name]

    def _custom(self, node: syntax.Custom) -> Custom:
        return Custom(node.name, tuple(map(self._argument, node.arguments)))

    def _argument(self, node: syntax.Element) -> Variable | Reference | Code:
        match node:
            case syntax.String(_, code):
                return Code(code)
            case syntax.Directive(_, "ref", (syntax.Variable(at, name) as inner,)):
                parameter = self._find(inner)
                if parameter not in self.bound and not parameter.is_self_type:
                    self.fail(f"'{name}' must be parsed before 'ref' names it", at)
                return Reference(parameter)
        return self._variable(node)

    def _group(self, node: syntax.OptionalGroup) -> Group:
        marked = [
            n for n in (*node.then, *node.otherwise) if isinstance(n, syntax.Anchor)
        ]
        if len(marked) != 1:
            self.fail("an optional group needs exactly one anchor, '^'", node.at)
        anchors: list[Parameter] = []
        # MLIR spaces what follows as if the first branch had not been printed.
        spacing = copy(self._spacing)
        then = tuple(self._branch(node.then, anchors))
        self._spacing = spacing
        otherwise = tuple(self._branch(node.otherwise, anchors))
        if not anchors or isinstance(marked[0].element, syntax.OptionalGroup):
            self.fail("an anchor must be or hold a parameter", marked[0].at)
        guards = (e for e in then if not isinstance(e, Text) or e.text.strip())
        if isinstance(next(guards, None), Group | Listing | None):
            self.fail(
                "an optional group must start with a literal, a parameter or 'custom'",
                node.at,
            )
        for parameter in bound_by((*then, *otherwise)):
            if not parameter.default:
                self.fail(
                    f"parameter '{parameter.name}' is in an optional group, so it"
                    " must be optional or have a default",
                    node.at,
                )
        return Group(then, otherwise, tuple(anchors), marked[0] in node.otherwise)

    def _branch(
        self, nodes: Iterable[syntax.Element], anchors: list[Parameter]
    ) -> Iterator[Element]:
        for node in nodes:
            if isinstance(node, syntax.Anchor):
                elements = self.sequence([node.element])
                anchors += bound_by(elements)
                yield from elements
            else:
                yield from self._element(node)
