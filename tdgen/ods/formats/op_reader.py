"""Resolves an op's `assemblyFormat`, and refuses one that MLIR would."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ...support.diagnostics import TdgenError, did_you_mean
from ..model.ops import Arity, Attribute, Group, Op
from . import syntax as syntax
from .ambiguity import ambiguities
from .coverage import groups_of, omissions
from .ops import (
    Anchor,
    Attr,
    AttrDict,
    Code,
    Custom,
    Element,
    Every,
    Format,
    FunctionalType,
    Items,
    Literal,
    Oilist,
    OptionalGroup,
    PropDict,
    Ref,
    Types,
    leaves,
)

_LITERAL = re.compile(r"[a-zA-Z_][\w$.]*|->|\.\.\.|[-:,=<>(){}\[\]?+*|/]| ?|\\n|\n")
_WORDS = ("attr-dict", "attr-dict-with-keyword", "prop-dict", *(e.value for e in Every))
_ARGUMENT_COUNTS = {"type": 1, "qualified": 1, "ref": 1, "functional-type": 2}


def read_format(op: Op) -> Format | None:
    if op.assembly_format is None:
        return None
    try:
        return _Reader(op, op.assembly_format).read()
    except TdgenError as error:
        error.within(f"in the format of '{op.name}'", op.origin.location)
        raise


class _Reader:
    def __init__(self, op: Op, text: str) -> None:
        self._op = op
        self._text = text
        # What the format has spelt so far, as `_keys` gives it.
        self._bound: set[Element] = set()
        # Equal elements may stand in several places, so this goes by identity.
        self._places: dict[int, int] = {}

    def read(self) -> Format:
        nodes = syntax.parse_format(self._text, self._op.format_location)
        elements = self._sequence(nodes)
        for message, element in ambiguities(self._op, elements):
            raise self._error(message, self._places[id(element)])
        for lacking in omissions(self._op, self._bound):
            raise self._error(f"the format lacks {lacking}")
        typed = (e.subject for e in self._bound if isinstance(e, Types))
        return Format(
            self._text, elements, frozenset(g for g in typed if isinstance(g, Group))
        )

    def _error(self, message: str, at: int = 0) -> TdgenError:
        return syntax.format_error(message, self._text, at, self._op.format_location)

    def _sequence(
        self, nodes: Sequence[syntax.Element], is_group: bool = False
    ) -> tuple[Element, ...]:
        elements = tuple(
            (
                Anchor(self._element(node.element))
                if is_group and isinstance(node, syntax.Anchor)
                else self._element(node)
            )
            for node in nodes
        )
        for node, element in zip(nodes, elements, strict=True):
            self._places[id(_unanchored(element))] = node.at
        return elements

    def _element(self, node: syntax.Element) -> Element:
        match node:
            case syntax.Literal(at, text):
                if not _LITERAL.fullmatch(text):
                    message = f"`{text}` is neither a keyword nor punctuation"
                    raise self._error(message, at)
                return Literal(text.replace("\\n", "\n"))
            case syntax.Custom(_, name, arguments):
                return Custom(name, tuple(map(self._argument, arguments)))
            case syntax.OptionalGroup():
                return self._optional_group(node)
            case syntax.Oilist():
                return self._oilist(node)
        return self._bind(self._term(node), node.at)

    def _argument(self, node: syntax.Element) -> Element:
        match node:
            case syntax.String(_, code):
                return Code(code)
            case syntax.Directive(at, "ref", (inner,)):
                element = self._term(inner)
                if not self._bound.issuperset(self._keys(element)):
                    what = _describe(element)
                    raise self._error(f"{what} must come before a 'ref' to it", at)
                return Ref(element)
        element = self._term(node)
        if isinstance(element, FunctionalType) or _is_of_every(element):
            message = (
                f"{_describe(element)} cannot be an argument of a custom directive"
            )
            raise self._error(message, node.at)
        return self._bind(element, node.at)

    def _term(self, node: syntax.Element) -> Element:
        """A variable, or a directive that spells part of the op."""
        match node:
            case syntax.Variable():
                field = self._field(node)
                if isinstance(field, Attribute):
                    return Attr(field)
                if field in self._op.results:
                    message = f"result '{field.name}' can appear only within 'type'"
                    raise self._error(message, node.at)
                return Items(field)
            case syntax.Directive():
                return self._directive(node)
            case syntax.Anchor():
                message = "'^' can mark only an element of an optional group"
            case syntax.String():
                message = "a string can only be an argument of a custom directive"
            case _:
                message = "expected a variable or a directive"
        raise self._error(message, node.at)

    def _directive(self, node: syntax.Directive) -> Element:
        match node.name, node.arguments:
            case "attr-dict" | "attr-dict-with-keyword", _:
                return AttrDict(has_keyword=node.name != "attr-dict")
            case "prop-dict", _:
                return PropDict()
            case "operands" | "regions" | "successors", _:
                return Items(Every(node.name))
            case "type", (subject,):
                return self._types(subject)
            case "functional-type", (inputs, outputs):
                return FunctionalType(self._types(inputs), self._types(outputs))
            case "qualified", (inner,):
                element = self._term(inner)
                if isinstance(element, Types) or (
                    isinstance(element, Attr) and not element.attribute.is_property
                ):
                    return replace(element, is_qualified=True)
                message = "'qualified' takes an attribute or a 'type' directive"
            case "results", _:
                message = "'results' can appear only within 'type'"
            case "ref", (_,):
                message = "'ref' can only be an argument of a custom directive"
            case name, _ if name in _ARGUMENT_COUNTS:
                count = ("one argument", "two arguments")[_ARGUMENT_COUNTS[name] - 1]
                message = f"'{name}' takes {count}"
            case name, _:
                message = f"an op's format has no directive '{name}'"
                message += did_you_mean(name, [*_WORDS, *_ARGUMENT_COUNTS])
        raise self._error(message, node.at)

    def _field(self, node: syntax.Variable) -> Group | Attribute:
        field = self._op.field(node.name)
        if not isinstance(field, Group | Attribute):
            known = (f.name for f in self._op.fields if f is not field)
            message = f"'{self._op.name}' has no argument, result, region or successor"
            hint = did_you_mean(node.name, known)
            raise self._error(f"{message} named '{node.name}'{hint}", node.at)
        return field

    def _types(self, node: syntax.Element) -> Types:
        match node:
            case syntax.Directive(_, "operands" | "results" as name):
                return Types(Every(name))
            case syntax.Variable():
                field = self._field(node)
                values = self._op.operands + self._op.results
                if isinstance(field, Group) and field in values:
                    return Types(field)
        raise self._error("only operands and results have types", node.at)

    def _keys(self, element: Element) -> Iterable[Element]:
        """What `element` spells, in a form that does not depend on how."""
        match element:
            case Items(Every() as kind) | Types(Every() as kind):
                groups = groups_of(self._op, kind)
                return map(type(element), (*groups, kind))
            case Attr() | Types():
                return [replace(element, is_qualified=False)]
            case FunctionalType(inputs, outputs):
                return [*self._keys(inputs), *self._keys(outputs)]
            case AttrDict():
                return [AttrDict(has_keyword=False)]
        return [element]

    def _bind(self, element: Element, at: int) -> Element:
        for key in self._keys(element):
            if key in self._bound:
                raise self._error(f"{_describe(key)} appears twice", at)
            self._bound.add(key)
        return element

    def _optional_group(self, node: syntax.OptionalGroup) -> OptionalGroup:
        then = self._sequence(node.then, is_group=True)
        otherwise = self._sequence(node.otherwise, is_group=True)
        placed = list(zip(node.then + node.otherwise, then + otherwise, strict=True))
        anchors = [(n.at, e.element) for n, e in placed if isinstance(e, Anchor)]
        if len(anchors) != 1:
            message = "an optional group needs exactly one anchor, marked with '^'"
            raise self._error(message, anchors[1][0] if anchors else node.at)
        at, anchor = anchors[0]
        if isinstance(anchor, Literal | AttrDict | PropDict | OptionalGroup | Oilist):
            message = "an anchor must be a variable, a type or a custom directive"
            raise self._error(message, at)
        for leaf in leaves([anchor]):
            if not (isinstance(leaf, Ref | Code) or self._may_anchor(leaf)):
                message = f"{_describe(leaf)} is never absent, so it is no anchor"
                if isinstance(leaf, Attr) and leaf.attribute.default:
                    message = (
                        f"{_describe(leaf)} has no 'optionalParser', so it is no anchor"
                    )
                raise self._error(message, at)
        for inner, element in placed:
            if not isinstance(element := _unanchored(element), Custom | OptionalGroup):
                self._check_in_group(element, inner.at)
        first = next((e for e in then if not _is_space(e)), None)
        if not isinstance(
            first and _unanchored(first), Literal | Items | Attr | Custom
        ):
            message = "an optional group must start with a literal, a variable"
            raise self._error(f"{message} or a custom directive", node.at)
        return OptionalGroup(then, otherwise)

    def _may_anchor(self, element: Element) -> bool:
        if isinstance(element, Attr):
            return element.attribute.can_anchor
        return self._may_be_absent(element)

    def _check_in_group(self, element: Element, at: int) -> None:
        for leaf in leaves([element]):
            is_successor = (
                isinstance(leaf, Items) and leaf.subject in self._op.successors
            )
            if (
                isinstance(leaf, AttrDict | PropDict)
                or is_successor
                or _is_of_every(leaf)
            ):
                raise self._error(
                    f"{_describe(leaf)} cannot be in an optional group", at
                )
        if isinstance(element, Items | Types | FunctionalType):
            self._check_optional([element], "an optional group", at)

    def _oilist(self, node: syntax.Oilist) -> Oilist:
        clauses = tuple(map(self._sequence, node.clauses))
        for nodes, clause in zip(node.clauses, clauses, strict=True):
            if not clause or not isinstance(clause[0], Literal) or clause[0].is_space:
                message = "each clause of an 'oilist' must start with a literal"
                raise self._error(message, nodes[0].at if nodes else node.at)
            for inner, element in zip(nodes, clause, strict=True):
                if not isinstance(element, Custom | OptionalGroup):
                    self._check_optional([element], "an 'oilist'", inner.at)
        return Oilist(clauses)

    def _check_optional(self, elements: list[Element], where: str, at: int) -> None:
        for leaf in leaves(elements):
            if not isinstance(leaf, Literal) and not self._may_be_absent(leaf):
                message = f"{_describe(leaf)} is never absent, so it cannot be in"
                raise self._error(f"{message} {where}", at)

    def _may_be_absent(self, element: Element) -> bool:
        match element:
            case Attr(attribute):
                return not attribute.is_required
            case Items(Group() as group) | Types(Group() as group):
                return group.arity is not Arity.SINGLE or group in self._op.regions
        return isinstance(element, Items | Types)


def _unanchored(element: Element) -> Element:
    return element.element if isinstance(element, Anchor) else element


def _is_of_every(element: Element) -> bool:
    return isinstance(element, Items | Types) and isinstance(element.subject, Every)


def _is_space(element: Element) -> bool:
    return isinstance(element, Literal) and element.is_space


def _describe(element: Element) -> str:
    match element:
        case Attr(attribute):
            return f"'{attribute.name}'"
        case Items(subject) | Types(subject):
            name = subject.value if isinstance(subject, Every) else subject.name
            return f"'{name}'" if isinstance(element, Items) else f"'type({name})'"
        case FunctionalType():
            return "'functional-type'"
    return "'prop-dict'" if isinstance(element, PropDict) else "'attr-dict'"
