"""The `syntax` of a type or attribute class."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, assert_never

from ....cpp import nodes as cpp
from ....cpp.parser import parse_expression
from ....ods.formats.definition_reader import read_format
from ....ods.model import definition_formats as ods
from ....ods.model.definitions import Definition
from ....ods.model.parameters import Parameter
from ...natives.lookup import Native, Natives
from ...python.code import Expr, Joined, call, lambda_, list_of, string, tuple_of
from ...symbols import runtime
from .cpp_syntax import CppSyntax, Halves
from .parameters import Parameters


class MissingNative(NamedTuple):
    kind: str
    name: str


class _Untranslatable(Exception):
    def __init__(self, missing: MissingNative) -> None:
        self.missing = missing


def syntax_of(
    definition: Definition,
    names: Mapping[Parameter, str],
    parameters: Parameters,
    natives: Natives,
    cpp_syntax: CppSyntax,
) -> Expr | MissingNative | None:
    """None if nothing follows the mnemonic."""
    try:
        return _Translator(definition, names, parameters, natives, cpp_syntax).syntax()
    except _Untranslatable as error:
        return error.missing


def _part(name: str, *arguments: Expr, **keywords: Expr) -> Expr:
    return call(runtime("definitions.formats", name), *arguments, **keywords)


def _compiled(name: str, halves: Halves, *arguments: Expr) -> Expr:
    both = lambda_("", tuple_of(halves))
    return call(runtime("definitions.compiled", name), both, *arguments)


class _Translator:
    def __init__(
        self,
        definition: Definition,
        names: Mapping[Parameter, str],
        parameters: Parameters,
        natives: Natives,
        cpp_syntax: CppSyntax,
    ) -> None:
        self._cpp = cpp_syntax
        self._definition = definition
        self._names = names
        self._parameters = parameters
        self._natives = natives
        self._whole = MissingNative("syntax", definition.spelling)

    def syntax(self) -> Expr | None:
        definition = self._definition
        elements = definition.format
        native = self._natives.find(*self._whole)
        if native is None and elements is None:
            of = (definition.cpp_name, *sorted(definition.classes))
            native = self._natives.syntax(of, only_formats=True)
        is_open = elements is None and native not in self._natives.user
        if is_open and (halves := self._cpp.whole(definition)):
            return _compiled("Translated", halves)
        if native and native.arguments:
            place = native.location or definition.origin.location
            elements = read_format(native.arguments[0], place, definition.parameters)
        elif native:
            elements = None
        if elements is None:
            named = (
                Joined((f"{name}=", name))
                for parameter, name in self._names.items()
                if not parameter.is_self_type
            )
            custom = self._call(self._whole, named)
            return _part("Format", custom)
        parts = self._sequence(elements)
        spelt = set(ods.bound_by(elements))
        if rest := [
            n for p, n in self._names.items() if not (p in spelt or p.is_self_type)
        ]:
            parts.append(_part("Unspelt", *rest))
        return _part("Format", *parts) if parts else None

    def _call(self, wanted: MissingNative, arguments: Iterable[Expr]) -> Expr:
        native = self._native(wanted)
        if native is None or native.symbol is None:
            raise _Untranslatable(wanted)
        return _part("Custom", lambda_("", native.symbol), *arguments)

    def _is_users(self, wanted: MissingNative) -> bool:
        return self._native(wanted) in self._natives.user

    def _native(self, wanted: MissingNative) -> Native | None:
        if wanted.kind == "directive":
            return self._natives.directive(wanted.name, self._definition)
        return self._natives.find(*wanted, self._definition.cpp_namespace)

    def _sequence(self, elements: Iterable[ods.Element]) -> list[Expr]:
        merged: list[ods.Element] = []
        for element in elements:
            last = merged[-1] if merged else None
            if isinstance(last, ods.Text) and element == ods.Text(" "):
                merged[-1] = ods.Text(last.text + " ")
            else:
                merged.append(element)
        return [self._element(element) for element in merged]

    def _element(self, element: ods.Element) -> Expr:
        match element:
            case ods.Text(text):
                return string(text)
            case ods.Variable():
                return self._variable(element)
            case ods.Custom(name, arguments):
                wanted = MissingNative("directive", name)
                if not self._is_users(wanted) and (
                    halves := self._cpp.directive(self._definition, element)
                ):
                    parameters = (a for a in arguments if not isinstance(a, ods.Code))
                    return _compiled(
                        "Directive", halves, *map(self._argument, parameters)
                    )
                return self._call(wanted, map(self._argument, arguments))
            case ods.Listing(items, has_keys):
                name = "Struct" if has_keys else "Params"
                return _part(name, *map(self._element, items))
            case ods.Group(then, otherwise, anchors, is_inverted):
                options: dict[str, Expr] = {
                    "anchor": list_of(self._names[p] for p in anchors)
                }
                if otherwise:
                    options["otherwise"] = list_of(self._sequence(otherwise))
                if is_inverted:
                    options["inverted"] = "True"
                return _part("Group", *self._sequence(then), **options)
        assert_never(element)

    def _variable(self, variable: ods.Variable) -> Expr:
        parameter = variable.parameter
        name = self._names[parameter]
        wanted = MissingNative("directive", parameter.parser)
        typed = self._parameters.typed(parameter, self._definition)
        is_cpp = not self._is_users(wanted) if parameter.parser else typed.shape.foreign
        if not (parameter.parser or variable.is_qualified):
            is_cpp = is_cpp or self._cpp.spells_itself(
                self._definition, parameter.cpp_type
            )
        if is_cpp and (halves := self._cpp.parameter(self._definition, parameter)):
            return _compiled("Directive", halves, name)
        if parameter.parser:
            return self._call(wanted, [name])
        if typed.shape.foreign:
            raise _Untranslatable(self._whole)
        return _part("Qualified", name) if variable.is_qualified else name

    def _argument(self, argument: ods.Variable | ods.Reference | ods.Code) -> Expr:
        if isinstance(argument, ods.Variable):
            return self._names[argument.parameter]
        if isinstance(argument, ods.Reference):
            return _part("Ref", self._names[argument.parameter])
        match parse_expression(argument.text):
            case cpp.Literal(str(text)):
                return string(text)
            case cpp.Literal(int() | None as value):
                return repr(value)
        return string(argument.text)
