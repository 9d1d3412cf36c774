"""Translates an attribute's C++ default into a value that its constraint converts."""

import math
import re

from msgspec import Struct

from ....cpp import nodes as cpp
from ....cpp.numbers import evaluate, is_undefined, wrapped
from ....cpp.parser import parse_expression, parse_type
from ....ods.model.ops import Attribute, Op
from ...cpp_types import is_sequence, optional_item, short_name
from ...python.code import Bracketed, Chain, Expr, call, lambda_, list_of, string
from ...symbols import MAPPING, SEQUENCE
from ..context import Context
from ..mapping.enums import Enums
from ..mapping.numbers import Number
from ..mapping.parameters import default_helper, supplied_default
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
# A `constBuilderCall` that does more to its value than wrap it.
_CALCULATES = re.compile(r"[-+*/%!~|&]\s*\$0|\$0\s*[-+*/%|&]")


class UnknownDefault(Struct, frozen=True):
    # The helper that would supply it.
    name: str


class Defaults:
    def __init__(
        self, context: Context, enums: Enums, values: Values, predicates: Predicates
    ) -> None:
        self._context = context
        self._enums = enums
        self._values = values
        self._predicates = predicates

    def value(self, attribute: Attribute, op: Op) -> Expr | UnknownDefault | None:
        """None if there is no default, or if it is that the attribute is absent."""
        if not attribute.default:
            return None
        node, namespace = parse_expression(attribute.default), op.cpp_namespace
        # A helper gives the attribute or a plain value, and a mere part of one is neither.
        constraint = attribute.constraint
        is_whole = constraint.builder in ("", "$0") or self._values.plain_form(
            constraint
        )
        is_named = is_whole or isinstance(node, cpp.Call)
        helper = default_helper(node if is_named else None, op.cpp_name, attribute.name)
        if supplied := supplied_default(helper, namespace, self._context):
            return supplied
        if known := self._constant(node, attribute):
            return known
        if _is_null(node, attribute):
            return None
        built = None if is_undefined(node) else self._built(attribute, namespace)
        return built or UnknownDefault(helper)

    def _constant(self, node: cpp.Expression, attribute: Attribute) -> Expr | None:
        constraint, values = attribute.constraint, self._values
        if _CALCULATES.search(constraint.builder):
            return None
        if enum := values.plain_enum(constraint):
            member = self._enums.cpp_value(node, enum)
            return None if member is None else lambda_("", member)
        form = values.plain_form(constraint)
        is_shaped = constraint.cpp_type.endswith("ElementsAttr")
        if form is None or (is_shaped and not _is_vector_of(node, constraint.builder)):
            return None
        return _plain(node, form.annotation, form.number)

    def _built(self, attribute: Attribute, namespace: str) -> Expr | None:
        """What MLIR runs: the constraint's `constBuilderCall` on the default."""
        # In xDSL, a type is its own attribute.
        is_type = attribute.constraint.cpp_type == "mlir::TypeAttr"
        builder = "$0" if is_type else attribute.constraint.builder
        if "$0" not in builder:
            return None
        text = builder.replace("$0", attribute.default)
        built = self._predicates.value(text, namespace=namespace).expr
        return None if built is None else lambda_("", built)


def _is_vector_of(node: cpp.Expression, builder: str) -> bool:
    """Whether `builder` gives the elements that `node` lists a shape of one dimension."""
    for part in cpp.walk(parse_expression(builder)):
        match part, node:
            case cpp.Call(cpp.Name(name), (cpp.Braces(_, shape), _)), cpp.Braces(
                _, items
            ):
                if name.endswith("RankedTensorType::get"):
                    return shape == (cpp.Literal(len(items)),)
    return False


def _is_null(node: cpp.Expression, attribute: Attribute) -> bool:
    constraint = attribute.constraint
    match node:
        case cpp.Literal(None):
            return True
        case cpp.Braces(_, ()) if attribute.is_property:
            return optional_item(parse_type(constraint.cpp_type)) is not None
        case cpp.Braces(_, ()):
            return constraint.builder in ("", "$0")
        case cpp.Call(cpp.Name(name), ()) if not attribute.is_property:
            return short_name(name) == short_name(constraint.cpp_type)
    return False


def _plain(node: cpp.Expression, annotation: Expr, held: Number | None) -> Expr | None:
    if isinstance(annotation, Chain):
        annotation = annotation.operands[0]
    match node, annotation:
        case cpp.Braces(_, ()), _:
            return _ZEROS.get(
                annotation.head if isinstance(annotation, Bracketed) else annotation
            )
        case _, "bool" | "float" | "int":
            number = evaluate(node)
            return None if number is None else _number(number, annotation, held)
        case cpp.Cast(_, _, inner), _:
            return _plain(inner, annotation, held)
        case cpp.Call(cpp.Name(name), (() | (_,)) as given), _ if _is_view(name):
            inner = given[0] if given else cpp.Braces(None, ())
            return _plain(inner, annotation, held)
        case cpp.Braces(_, items), Bracketed(head, _, (item,)) if head == SEQUENCE:
            parts = [_plain(each, item, held) for each in items]
            known = [part for part in parts if part is not None]
            return list_of(known) if known == parts else None
        case cpp.Literal(str(text)), "str":
            # C++ reads a literal up to its first NUL.
            return string(text.partition("\0")[0])
    return None


def _is_view(name: str) -> bool:
    return is_sequence(name) or short_name(name) in _STRINGS


def _number(number: float, kind: Expr, held: Number | None) -> Expr | None:
    if kind == "bool":
        return str(bool(number))
    if abs(number) == math.inf:
        return call("float", string(str(number))) if kind == "float" else None
    if held and held.bounds:
        is_converted = isinstance(number, int) or int(number) in held.bounds
        return str(wrapped(int(number), held.bounds)) if is_converted else None
    if held and abs(number) > held.largest:
        return None
    return repr(float(number)).replace("e+", "e")
