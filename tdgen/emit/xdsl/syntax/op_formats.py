"""Translates an op's format into the expression that builds it at run time."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never

from ....ods.formats import ops as ods
from ....ods.formats.coverage import infers_result_types
from ....ods.formats.syntax import Spacing
from ....ods.model.ops import Arity, Attribute, Group, Op
from ....ods.model.traits import NativeTrait, PredicateTrait, has_native_trait
from ...python.code import Expr, call, dict_of, lambda_, list_of, string
from ..context import Context
from ..mapping.cpp_syntax import CppSyntax
from ..mapping.predicates import Predicates
from ..mapping.type_rules import Rule, TypeRules
from ..names.package import Names
from ..op_class import OpClass
from ..traits.module import TraitClasses
from .styles import NeedsNative, Styles, syntax

# Two pieces of text, joined here, that the runtime could not tell apart again.
_FUSES = re.compile(r"[\w.]\0[\w$.]|-\0>")
_EVERY = {
    ods.Every.OPERAND: "Operands",
    ods.Every.REGION: "Regions",
    ods.Every.SUCCESSOR: "Successors",
}


class OpFormats:
    def __init__(
        self,
        context: Context,
        styles: Styles,
        predicates: Predicates,
        rules: TypeRules,
        traits: TraitClasses,
        cpp_syntax: CppSyntax,
    ) -> None:
        self._cpp = cpp_syntax
        self._context = context
        self._styles = styles
        self._predicates = predicates
        self._rules = rules
        self._traits = traits

    def translate(
        self, format: ods.Format, cls: OpClass, keywords: dict[str, Expr]
    ) -> Expr:
        """`keywords` are further arguments for the runtime's `Format`."""
        parts = _Translator(
            cls.op, format, self._context, self._styles, self._cpp
        ).sequence(format.elements)
        implied = _ImpliedTypes(
            cls.op, self._context.names, self._predicates, self._rules
        ).keywords(format, cls)
        regions = _region_rules(cls.op, self._traits)
        return call(
            syntax("format", "Format"), *parts, **implied, **regions, **keywords
        )


class _Text(str):
    """Text of the format, as opposed to Python source."""


def _quoted(part: Expr) -> Expr:
    return string(part) if isinstance(part, _Text) else part


class _Translator:
    def __init__(
        self,
        op: Op,
        format: ods.Format,
        context: Context,
        styles: Styles,
        cpp_syntax: CppSyntax,
    ) -> None:
        self._cpp = cpp_syntax
        self._op = op
        self._context = context
        self._styles = styles
        self._accessors = context.names.fields(op)
        self._spacing = Spacing()
        self._format = format

    def sequence(
        self, elements: Sequence[ods.Element], flag: ods.Element | None = None
    ) -> list[Expr]:
        """`flag` is a unit attribute among them that has no text of its own."""
        parts: list[Expr] = []
        # Literals and plain variables run together into one string.
        text = ""
        for part in (p for e in elements for p in self._parts(e, e is flag) if p):
            is_text = isinstance(part, _Text)
            if text and (not is_text or _FUSES.search(f"{text}\0{part}")):
                parts.append(string(text))
                text = ""
            if isinstance(part, _Text):
                text += part
            else:
                parts.append(part)
        return [*parts, string(text)] if text else parts

    def _parts(self, element: ods.Element, is_flag: bool) -> list[Expr]:
        """The element, after the space that it needs."""
        match element:
            case ods.Anchor(inner):
                *space, part = self._parts(inner, is_flag)
                return [*space, call(syntax("groups", "Anchor"), _quoted(part))]
            case ods.Attr(attribute) if is_flag:
                return [call(syntax("attributes", "Flag"), self._name(attribute))]
            case ods.Literal(text):
                return [_Text(text if text == "\n" else self._spacing.literal(text))]
            case ods.AttrDict() | ods.PropDict():
                self._spacing.after_punctuation = False
                return [self._element(element)]
            case ods.OptionalGroup() | ods.Oilist():
                return [self._element(element)]
        return [_Text(self._spacing.value()), self._element(element)]

    def _variable(self, field: Group | Attribute) -> _Text:
        return _Text(f"${self._accessors[field]}")

    def _name(self, subject: Group | Attribute | ods.Every) -> str:
        if isinstance(subject, ods.Every):
            return string(subject.value)
        return string(self._variable(subject))

    def _element(self, element: ods.Element) -> Expr:
        match element:
            case ods.Literal(text):
                return _Text(text)
            case ods.Items(subject):
                if isinstance(subject, Group):
                    return self._variable(subject)
                return call(syntax("items", _EVERY[subject]), self._name(subject))
            case ods.Attr(attribute, is_qualified):
                if not (style := self._styles.of(attribute, self._op, is_qualified)):
                    return self._variable(attribute)
                return call(
                    syntax("attributes", "Styled"), self._name(attribute), style
                )
            case ods.Types():
                return self._types(element)
            case ods.FunctionalType(inputs, outputs):
                names = self._name(inputs.subject), self._name(outputs.subject)
                return call(syntax("items", "FunctionalType"), *names)
            case ods.AttrDict(has_keyword):
                keywords: dict[str, Expr] = {"keyword": "True"} if has_keyword else {}
                return call(syntax("attributes", "AttrDict"), **keywords)
            case ods.PropDict():
                styles = self._keyed_styles()
                given = [dict_of(styles)] if styles else []
                return call(syntax("attributes", "PropDict"), *given)
            case ods.Custom():
                return self._custom(element)
            case ods.OptionalGroup():
                return self._optional(element)
            case ods.Oilist(clauses):
                lists = (list_of(self.sequence(c, _clause_flag(c))) for c in clauses)
                return call(syntax("groups", "Oilist"), *lists)
            case ods.Ref(inner) | ods.Anchor(inner):
                return call(syntax("groups", "Ref"), self._argument(inner))
            case ods.Code(code):
                return call(syntax("groups", "Code"), string(code))
        assert_never(element)

    def _keyed_styles(self) -> list[tuple[Expr, Expr]]:
        """How `prop-dict` spells each value after its key, unless that is in full."""
        leaves = ods.leaves(self._format.elements)
        spelt = {leaf.attribute for leaf in leaves if isinstance(leaf, ods.Attr)}
        styles: list[tuple[Expr, Expr]] = []
        for attribute in self._op.attributes:
            with suppress(NeedsNative):
                if attribute not in spelt and (
                    style := self._styles.of(attribute, self._op, is_qualified=False)
                ):
                    styles.append((string(attribute.name), style))
        return styles

    def _types(self, types: ods.Types) -> Expr:
        subject, arguments = types.subject, [self._name(types.subject)]
        whole = call(syntax("items", "Type"), *arguments)
        if (
            not isinstance(subject, Group)
            or subject.arity is not Arity.SINGLE
            or types.is_qualified
        ):
            return whole
        if halves := self._cpp.type_of(self._op, subject):
            return call(syntax("compiled", "Directive"), *halves, whole)
        if stripped := self._styles.stripped_class(subject.constraint, self._op):
            return call(syntax("items", "Type"), *arguments, stripped=stripped)
        return whole

    def _custom(self, custom: ods.Custom) -> Expr:
        natives = self._context.natives
        native = natives.directive(custom.name, self._op)
        halves: tuple[Expr, Expr] | None = None
        # A shipped native gives way only to a definition in the project.
        is_defined = native is None or self._cpp.defines(self._op, custom.name)
        if is_defined and native not in natives.user:
            halves = self._cpp.directive(self._op, custom)
        if not (halves or native) and self._cpp.stopped(self._op, custom.name):
            parse = self._cpp.parser_alone(self._op, custom)
            halves = (parse, "None") if parse else None
        if halves:
            fields = (a for a in custom.arguments if not isinstance(a, ods.Code))
            return call(
                syntax("compiled", "Directive"), *halves, *map(self._argument, fields)
            )
        if native is None or native.symbol is None:
            raise NeedsNative("directive", custom.name)
        arguments = map(self._argument, custom.arguments)
        if self._cpp.stopped(self._op, custom.name):
            return call(
                syntax("compiled", "StandInDirective"), native.symbol, *arguments
            )
        return call(syntax("groups", "Custom"), native.symbol, *arguments)

    def _argument(self, element: ods.Element) -> Expr:
        """A directive spells its arguments itself, so they need no style."""
        match element:
            case ods.Attr(attribute):
                return self._name(attribute)
            case ods.Types(subject):
                return call(syntax("items", "Type"), self._name(subject))
        return _quoted(self._element(element))

    def _optional(self, group: ods.OptionalGroup) -> Expr:
        first = next(e for e in group.then if not _is_space(e))
        anchor = next(
            e for e in group.then + group.otherwise if isinstance(e, ods.Anchor)
        )
        flag = anchor if anchor is not first and _is_unit(anchor.element) else None
        then = self.sequence(group.then, flag)
        otherwise = self.sequence(group.otherwise, flag)
        keywords: dict[str, Expr] = (
            {"otherwise": list_of(otherwise)} if otherwise else {}
        )
        return call(syntax("groups", "Optional"), *then, **keywords)


class _ImpliedTypes:
    """The types that a format does not spell."""

    def __init__(
        self, op: Op, names: Names, predicates: Predicates, rules: TypeRules
    ) -> None:
        self._op = op
        self._accessors = names.fields(op)
        self._predicates = predicates
        self._rules = rules

    def _name(self, field: Group | Attribute) -> str:
        return string(f"${self._accessors[field]}")

    def keywords(self, format: ods.Format, cls: OpClass) -> dict[str, Expr]:
        op = self._op
        rules = self._rules.derive(op, format.typed)
        if infers_result_types(op):
            # A fixed type does not say how many results have it.
            rules = [
                rule
                for rule in rules
                if rule.source or rule.target in op.operands or _is_single(rule.target)
            ]
        known = {*format.typed, *(rule.target for rule in rules)}
        keywords: dict[str, Expr] = {}
        if infers_result_types(op) and not known.issuperset(op.results):
            if format.typed.intersection(op.results):
                raise NeedsNative("inference")
            for result in op.results:
                if result not in cls.inferred:
                    raise self._why_unknown(result, "inference")
            keywords["infers_results"] = "True"
            rules = [rule for rule in rules if rule.target in op.operands]
            known.update(op.results)
        for group in (*op.operands, *op.results):
            if group not in known:
                raise self._why_unknown(group, "syntax")
        if rules:
            pairs = ((self._name(rule.target), self._rule(rule)) for rule in rules)
            keywords["types"] = dict_of(pairs)
        return keywords

    def _rule(self, rule: Rule) -> Expr:
        if rule.source is None:
            return rule.apply("")
        if rule.is_same:
            return self._name(rule.source)
        transform = lambda_("t", rule.apply("t"))
        return call(
            syntax("implied", "Transformed"), self._name(rule.source), transform
        )

    def _why_unknown(self, group: Group, otherwise: str) -> NeedsNative:
        """Name the helper that the C++ for the group's type calls, if that is all."""
        sources = [
            trait.derives[2]
            for trait in self._op.traits
            if isinstance(trait, PredicateTrait) and trait.derives
            if trait.derives[1] == group.name
        ]
        for code in filter(None, (*sources, group.constraint.builder)):
            compiled = self._predicates.value(
                code, namespace=self._op.cpp_namespace, bindings={"$_self": "t"}
            )
            for kind, name in compiled.missing:
                if name:
                    return NeedsNative(kind, name)
        return NeedsNative(otherwise)


def _is_single(group: Group) -> bool:
    return group.arity is Arity.SINGLE


def _is_space(element: ods.Element) -> bool:
    return isinstance(element, ods.Literal) and element.is_space


def _is_unit(element: ods.Element) -> bool:
    return isinstance(element, ods.Attr) and element.attribute.is_unit


def _clause_flag(clause: Sequence[ods.Element]) -> ods.Element | None:
    return clause[1] if len(clause) == 2 and _is_unit(clause[1]) else None


def _region_rules(op: Op, traits: TraitClasses) -> dict[str, Expr]:
    rules: dict[str, Expr] = {}
    for trait in op.traits:
        if isinstance(trait, NativeTrait) and "ImplicitTerminator" in trait.cpp_name:
            rules["has_block"] = "True"
            for name in traits.op_names(trait, op):
                rules["terminator"] = string(name)
    if has_native_trait(op.traits, "SingleBlock"):
        rules["has_block"] = "True"
    if not (rules and op.regions):
        return {}
    return {"regions": call(syntax("regions", "RegionRules"), **rules)}
