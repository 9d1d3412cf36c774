"""The function or class that a native of each kind is, with no body yet."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from ....ods.formats import ops as ods
from ....ods.formats.op_reader import read_format
from ....ods.model import definition_formats as definition_formats
from ....ods.model.definitions import Definition
from ....ods.model.ops import Arity, Group, Op
from ...output import Topic, Unchecked
from ...python.code import (
    Class,
    Expr,
    Function,
    Line,
    Parameter,
    Symbol,
    call,
    string,
    subscript,
    union,
)
from ...python.names import Namespace, identifier, snake_case
from ...symbols import ATTRIBUTE, BLOCK, REGION, SEQUENCE, SSA_VALUE, builtin
from ..mapping.definitions import Definitions
from ..mapping.methods import Methods, interfaces_of
from ..mapping.signatures import ANY, OPERATION
from ..names.package import Names
from ..syntax.directives import directives

Owner: TypeAlias = Op | Definition

_UNWRITTEN = (Line("NotImplementedError", "raise"),)
_GENERIC_FORM = (
    Line(
        call(
            Symbol(".native", "Unprintable", qualified=True), string("not written yet")
        ),
        "raise",
    ),
)
_OUT = Symbol(".native", "Out", qualified=True)
_PARSER = Parameter("parser", Symbol("xdsl.parser", "Parser"))
_PRINTER = Parameter("printer", Symbol("xdsl.printer", "Printer"))
_REWRITER = Parameter("rewriter", Symbol("xdsl.pattern_rewriter", "PatternRewriter"))
_PASS_PARAMETERS = (
    Parameter("options", ANY),
    Parameter("context", Symbol("xdsl.context", "Context")),
    Parameter("module", builtin("ModuleOp")),
)
_UNRESOLVED = Symbol("xdsl.parser", "UnresolvedOperand")
_ANYTHING = Parameter("*arguments", ANY)
_LIST = Symbol("builtins", "list")


class StubSignatures:
    def __init__(
        self, names: Names, methods: Methods, definitions: Definitions
    ) -> None:
        self._names = names
        self._methods = methods
        self._definitions = definitions

    def stub(self, gap: Unchecked, owner: Owner | None) -> Function | Class:
        words = snake_case(identifier(gap.name.lstrip("!#").rpartition("::")[2]))
        subject = self._subject(owner)
        match gap.kind, owner:
            case "syntax", Op() | Definition():
                name = f"{owner.class_name.removesuffix('Op')}Syntax"
                return Class(name, (), self._syntax(owner))
            case "directive", Op() | Definition():
                return Class(identifier(gap.name), (), self._directive(gap.name, owner))
            case "method", Op() | Definition():
                return self._method(
                    f"{words}_{snake_case(gap.member)}", gap.member, owner
                )
            case "verifier", _:
                return _function(f"verify_{words}", [subject], "None")
            case "region_verifier", _:
                return _function(f"verify_regions_of_{words}", [subject], "None")
            case "inference", _:
                entry = union(ATTRIBUTE, subscript(SEQUENCE, ATTRIBUTE), "None")
                return _function(
                    f"infer_{words}", [subject], subscript(SEQUENCE, entry)
                )
            case "derived", _:
                return _function(f"{words}_{snake_case(gap.member)}", [subject], ANY)
            case "trait", _:
                taken = [Parameter("op", OPERATION), Parameter("*arguments", "str")]
                return _function(f"verify_{words}", taken, "None")
            case "isa", _:
                return _function(f"is_{words}", [Parameter("value", ATTRIBUTE)], "bool")
            case "fold", _:
                return _function(f"fold_{words}", [subject], ANY)
            case "canonicalize", _:
                return _function(f"canonicalize_{words}", [subject, _REWRITER], "None")
            case "materializer", _:
                taken = [Parameter("value", ATTRIBUTE), Parameter("type", ATTRIBUTE)]
                return _function(
                    f"materialize_{words}", taken, union(OPERATION, "None")
                )
            case "pass_body", _:
                return _function(f"run_{words}", _PASS_PARAMETERS, "None")
        if gap.topic is Topic.DEFAULT:
            return _function(words, [], ANY)
        # The C++ does not say what a helper gives, but its name is a hint.
        is_test = gap.topic is Topic.CHECK and not words.startswith("get")
        return _function(words, [_ANYTHING], "bool" if is_test else ATTRIBUTE)

    def _class(self, owner: Owner) -> Symbol:
        return self._names.exported(owner)

    def _subject(self, owner: Owner | None) -> Parameter:
        name = "value" if isinstance(owner, Definition) else "op"
        return Parameter(name, self._class(owner) if owner else ANY)

    def _method(self, name: str, cpp_name: str, owner: Owner) -> Function:
        method = next(
            method
            for interface in interfaces_of(owner)
            for method in self._methods.of(interface)
            if method.cpp.name == cpp_name
        )
        _, *others = method.signature.parameters
        first = self._subject(owner)
        if method.cpp.is_static:
            first = Parameter("cls", subscript("type", self._class(owner)))
        free = Namespace(parameter.name for parameter in others).claim(first.name)
        parameters = [replace(first, name=free), *others]
        return _function(name, parameters, method.signature.returns.annotation)

    def _syntax(self, owner: Owner) -> list[Function]:
        if isinstance(owner, Definition):
            names = self._definitions.names(owner)
            return _untyped_halves(n for p, n in names.items() if not p.is_self_type)
        cls = self._class(owner)
        op_class = Parameter("op_class", subscript("type", cls))
        return _halves([op_class], cls, [Parameter("op", cls)], _GENERIC_FORM)

    def _directive(self, name: str, owner: Owner) -> list[Function]:
        if isinstance(owner, Definition):
            return _untyped_halves(_definition_arguments(name, owner))
        format = read_format(owner)
        assert format
        custom = next(c for c in directives(format.elements) if c.name == name)
        names = Namespace(["parser", "printer"])
        parsed, printed = [], []
        for argument in custom.arguments:
            wanted, read, written = _argument(argument)
            own = names.claim(wanted)
            is_given = isinstance(argument, ods.Ref | ods.Code)
            parsed.append(Parameter(own, read if is_given else subscript(_OUT, read)))
            printed.append(Parameter(own, written))
        return _halves(parsed, union("bool", "None"), printed, _GENERIC_FORM)


def _function(name: str, parameters: Sequence[Parameter], returns: Expr) -> Function:
    return Function(name, parameters, returns, _UNWRITTEN)


def _halves(
    parsed: Sequence[Parameter],
    returns: Expr,
    printed: Sequence[Parameter],
    printing: Sequence[Line],
) -> list[Function]:
    static = [Symbol("builtins", "staticmethod")]
    return [
        Function("parse", [_PARSER, *parsed], returns, _UNWRITTEN, static),
        Function("print", [_PRINTER, *printed], "None", printing, static),
    ]


def _untyped_halves(wanted: Iterable[str]) -> list[Function]:
    """For a type or an attribute, which has no generic form to fall back on."""
    names = Namespace(["parser", "printer"]).claim_all(wanted)
    parsed = [Parameter(name, subscript(_OUT, ANY)) for name in names]
    return _halves(parsed, "None", [Parameter(name, ANY) for name in names], _UNWRITTEN)


def _definition_arguments(directive: str, owner: Definition) -> list[str]:
    for custom in _customs(owner.format or ()):
        if custom.name == directive:
            return [
                "text" if isinstance(a, definition_formats.Code) else a.parameter.name
                for a in custom.arguments
            ]
    # It stands for a parameter's own parser.
    return [p.name for p in owner.parameters if p.parser == directive][:1]


def _customs(
    elements: Iterable[definition_formats.Element],
) -> Iterator[definition_formats.Custom]:
    for element in elements:
        match element:
            case definition_formats.Custom():
                yield element
            case definition_formats.Listing(items):
                yield from _customs(items)
            case definition_formats.Group(then, otherwise):
                yield from _customs(then + otherwise)


def _argument(element: ods.Element) -> tuple[str, Expr, Expr]:
    """A name for a directive's argument, what `parse` has for it, and what `print` gets."""
    match element:
        case ods.Ref(inner) | ods.Anchor(inner):
            return _argument(inner)
        case ods.Attr(attribute):
            held = ATTRIBUTE if attribute.is_required else union(ATTRIBUTE, "None")
            return attribute.name, held, held
        case ods.Types(subject):
            held = _as_many(subject, ATTRIBUTE)
            suffix = "types" if held != ATTRIBUTE else "type"
            return f"{_name(subject)}_{suffix}", held, held
        case ods.Items(subject):
            read, written = _ITEMS.get(_kind(subject), (_UNRESOLVED, SSA_VALUE))
            return _name(subject), _as_many(subject, read), _as_many(subject, written)
        case ods.AttrDict() | ods.PropDict():
            entries = subscript(Symbol("builtins", "dict"), "str", ATTRIBUTE)
            is_inherent = isinstance(element, ods.PropDict)
            return "properties" if is_inherent else "attributes", entries, entries
    return "text", "str", "str"


# By `_kind`. All others are operands.
_ITEMS = {"REGION": (REGION, REGION), "SUCCESSOR": (BLOCK, BLOCK)}


def _kind(subject: Group | ods.Every) -> str:
    return subject.constraint.kind.name if isinstance(subject, Group) else subject.name


def _name(subject: Group | ods.Every) -> str:
    return subject.name if isinstance(subject, Group) else subject.value


def _as_many(subject: Group | ods.Every, item: Expr) -> Expr:
    match subject.arity if isinstance(subject, Group) else Arity.VARIADIC:
        case Arity.SINGLE:
            return item
        case Arity.OPTIONAL:
            return union(item, "None")
        case Arity.VARIADIC:
            return subscript(_LIST, item)
    return subscript(_LIST, subscript(_LIST, item))
