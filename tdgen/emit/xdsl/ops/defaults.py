"""Translates an attribute's C++ default into a value that its constraint converts."""

import math
import re

from ....cpp import nodes as cpp
from ....cpp.numbers import evaluate, wrapped
from ....cpp.parser import parse_expression
from ....ods.model.ops import Attribute
from ...cpp_types import is_sequence, short_name
from ...python.code import Bracketed, Chain, Expr, call, lambda_, list_of, string
from ...symbols import MAPPING, SEQUENCE
from ..context import Context
from ..mapping.enums import Enums
from ..mapping.predicates import Predicates
from ..mapping.values import Values

# What `{}` is, by the plain value's annotation.
_ZEROS: dict[object, Expr] = {
    "bool": "False",
    "float": "0.0",
    "int": "0",
    "str": '""',
    MAPPING: "{}",
    SEQUENCE: "[]",
}
# Like sequences, their constructors give what they are given, or else an empty one.
_STRINGS = ("StringLiteral", "StringRef", "string")
# What tells C++ from the bare text that a string's default was before MLIR 14.
_CPP_STRING = re.compile(r'["({]|::|^k[A-Z]|^nullptr$')


class Defaults:
    def __init__(
        self, context: Context, enums: Enums, values: Values, predicates: Predicates
    ) -> None:
        self._context = context
        self._enums = enums
        self._values = values
        self._predicates = predicates

    def value(self, attribute: Attribute, namespace: str) -> Expr | None:
        """None if there is no default, or none that can be translated."""
        if not attribute.default:
            return None
        node = parse_expression(attribute.default)
        return (
            self._constant(node, attribute)
            or self._native(node, namespace)
            or self._built(attribute, namespace)
        )

    def _constant(self, node: cpp.Expression, attribute: Attribute) -> Expr | None:
        constraint, values = attribute.constraint, self._values
        if enum := values.plain_enum(constraint):
            member = self._enums.cpp_value(node, enum)
            return None if member is None else lambda_("", member)
        form = values.plain_form(constraint)
        is_bare = not (attribute.is_property or _CPP_STRING.search(attribute.default))
        if is_bare and constraint.cpp_type == "mlir::StringAttr":
            return string(attribute.default)
        return _plain(node, form.annotation, form.bounds) if form else None

    def _native(self, node: cpp.Expression, namespace: str) -> Expr | None:
        """A helper that takes nothing, or only MLIR's context."""
        match node:
            case cpp.Call(cpp.Name(name), () | (cpp.Method(_, "getContext", ()),)):
                native = self._context.natives.find("helper", name, namespace)
                if native and native.symbol:
                    return lambda_("", call(native.symbol))
        return None

    def _built(self, attribute: Attribute, namespace: str) -> Expr | None:
        """What MLIR runs: the constraint's `constBuilderCall` on the default."""
        # In xDSL, a type is its own attribute.
        is_type = attribute.constraint.cpp_type == "mlir::TypeAttr"
        builder = "$0" if is_type else attribute.constraint.builder
        if "$0" not in builder:
            return None
        text = builder.replace("$0", f"({attribute.default})")
        built = self._predicates.value(text, namespace=namespace).expr
        return None if built is None else lambda_("", built)


def _plain(node: cpp.Expression, annotation: Expr, bounds: range | None) -> Expr | None:
    if isinstance(annotation, Chain):
        annotation = annotation.operands[0]
    match node, annotation:
        case cpp.Braces(_, ()), _:
            return _ZEROS.get(
                annotation.head if isinstance(annotation, Bracketed) else annotation
            )
        case _, "bool" | "float" | "int":
            number = evaluate(node)
            return None if number is None else _number(number, annotation, bounds)
        case cpp.Cast(_, _, inner), _:
            return _plain(inner, annotation, bounds)
        case cpp.Call(cpp.Name(name), (() | (_,)) as given), _ if _is_view(name):
            inner = given[0] if given else cpp.Braces(None, ())
            return _plain(inner, annotation, bounds)
        case cpp.Braces(_, items), Bracketed(head, _, (item,)) if head == SEQUENCE:
            parts = [_plain(each, item, bounds) for each in items]
            known = [part for part in parts if part is not None]
            return list_of(known) if known == parts else None
        case cpp.Literal(str(text)), "str":
            return string(text)
    return None


def _is_view(name: str) -> bool:
    return is_sequence(name) or short_name(name) in _STRINGS


def _number(number: float, kind: Expr, bounds: range | None) -> Expr | None:
    if kind == "bool":
        return str(bool(number))
    if abs(number) == math.inf:
        return call("float", string(str(number))) if kind == "float" else None
    if bounds:
        return str(wrapped(int(number), bounds))
    return repr(float(number)).replace("e+", "e")
