"""The sorts of C++ and Python types, and C++'s implicit conversions between them."""

import re
from functools import cache

from ..python.code import Bracketed, Expr, Symbol, call, member, subscript
from ..symbols import ATTRIBUTE, SSA_VALUE
from .builtin_classes import BUILTIN_CLASSES
from .terms import (
    APINT,
    ATTR,
    BOOL,
    ENTRY,
    FLOAT,
    INT,
    NOTHING,
    OP,
    STR,
    VALUE,
    Sort,
    Term,
    Untranslatable,
    attr,
    attributes,
    chain,
    list_of,
    negated,
    opaque,
    operations,
    python,
    types,
)

_PREFIX = re.compile(r"^(const\s+)?(::)?((mlir|llvm|std)::)?|\s*&$")
_CPP_INTEGER = re.compile(r"u?int\d*(_t)?|unsigned( \w+)?|s?size_t|short|long( long)?")
_CPP_LIST = re.compile(r"(?:ArrayRef|SmallVector|vector|array)\s*<(.+?)(?:,\s*\d+)?>")
_CPP_SORTS = {
    "bool": BOOL,
    **dict.fromkeys(("APFloat", "double", "float"), FLOAT),
    **dict.fromkeys(("StringRef", "StringLiteral", "string"), STR),
    **dict.fromkeys(("Attribute", "Type"), ATTR),
    "TypeRange": list_of(ATTR),
    "Value": VALUE,
    "ValueRange": list_of(VALUE),
}
_PYTHON_LIST = re.compile(r"(?:Sequence|tuple|list)\[(.+?)(?:, \.\.\.)?\]")
_PYTHON_SORTS = {sort.name: sort for sort in (BOOL, INT, FLOAT, STR)}
_PYTHON_SORTS |= {"SSAValue": VALUE, "Operation": OP}
_ANNOTATIONS: dict[str, Expr] = {name: name for name in ("bool", "int", "float", "str")}
_ANNOTATIONS |= {"attr": ATTRIBUTE, "value": SSA_VALUE}


@cache
def short_name(cpp_type: str) -> str:
    return _PREFIX.sub("", cpp_type.strip())


def cpp_sort(cpp_type: str) -> Sort | None:
    """The sort of a type of C++ or LLVM, or of one that is named like a type or attribute."""
    name = short_name(cpp_type)
    if match := _CPP_LIST.fullmatch(name):
        item = cpp_sort(match[1])
        return item and list_of(item)
    if _CPP_INTEGER.fullmatch(name):
        return INT
    if name not in _CPP_SORTS and re.fullmatch(r"[\w:]+(Type|Attr)(Interface)?", name):
        return attr(cpp_type.strip().lstrip(":"))
    return _CPP_SORTS.get(name)


def python_sort(annotation: str) -> Sort:
    """The sort that a native's return annotation declares."""
    if match := _PYTHON_LIST.fullmatch(annotation):
        return list_of(python_sort(match[1]))
    cls = annotation.partition("[")[0]
    if cls in BUILTIN_CLASSES:
        return attr(f"mlir::{cls}")
    return _PYTHON_SORTS.get(cls, ATTR)


def annotation_of(sort: Sort) -> Expr:
    if sort.item:
        return subscript(Symbol("builtins", "tuple"), annotation_of(sort.item), "...")
    if sort.name not in _ANNOTATIONS:
        raise Untranslatable
    return _ANNOTATIONS[sort.name]


def optional(expr: Expr, sort: Sort) -> Term:
    """What Python gives as None when it is absent."""
    zero = {"list": "()", "str": '""', "bool": "False"}.get(sort.name, "0")
    total: Expr = chain("or", expr, zero)
    if sort.name == "attr":
        total = call(opaque("or_null"), expr)
    elif sort.name == VALUE.name:
        total = call(operations("or_absent"), expr)
    elif sort == OP:
        total = expr
    return Term(total, sort, chain("is not", expr, "None"))


def truth(term: Term) -> Expr:
    if term.presence:
        return term.presence
    match term.sort.name:
        case "bool":
            return term.expr
        case "int" | "float":
            return chain("!=", term.expr, "0")
        case "attr":
            return negated(call(opaque("is_null"), term.expr))
        case "value":
            # Only one that is taken by position can be missing.
            if not isinstance(term.expr, Bracketed):
                return "True"
            return truth(Term(member(term.expr, "type"), ATTR))
    raise Untranslatable


def as_list(term: Term) -> Term:
    """What C++ would iterate over."""
    if term.sort.item:
        return term
    name = short_name(term.sort.cpp_class)
    if term.sort == NOTHING:
        return Term("()", list_of(NOTHING))
    if term.sort.name == "region":
        return Term(member(term.expr, "blocks"), list_of(Sort("block")))
    if term.sort.name == "block":
        return Term(python("tuple", member(term.expr, "ops")), list_of(OP))
    if name == "ArrayAttr":
        return Term(call(attributes("items"), term.expr), list_of(ATTR))
    if name == "DictionaryAttr":
        return Term(call(attributes("entries"), term.expr), list_of(ENTRY))
    if name == "TupleType":
        return Term(call(types("member_types"), term.expr), list_of(ATTR))
    if name == "DenseIntElementsAttr":
        return Term(call(attributes("items"), term.expr), list_of(APINT))
    if match := re.fullmatch(r"Dense(?:(F\d+)|I\d+|Bool)?ArrayAttr", name):
        item = FLOAT if match[1] else INT
        return Term(call(attributes("numbers"), term.expr), list_of(item))
    raise Untranslatable


def converted(term: Term, wanted: Sort) -> Expr:
    """`term` where C++ wants another sort."""
    if wanted.item:
        items = as_list(term)
        found = items.sort.item or NOTHING
        if (found.name, wanted.item.name) == ("value", "attr"):
            return call(operations("types_of"), items.expr)
        if found.name in (wanted.item.name, NOTHING.name):
            return items.expr
        raise Untranslatable
    match term.sort.name, wanted.name:
        case ("bool", "int") | ("int", "float"):
            return term.expr
        case "apint", "int":
            return call(attributes("unsigned_value"), term.expr)
        case "int", "bool":
            return truth(term)
        case "nothing", "attr":
            return opaque("NULL")
        case "attr", "str" if short_name(term.sort.cpp_class) == "StringAttr":
            return call(attributes("text"), term.expr)
    if term.sort.name != wanted.name:
        raise Untranslatable
    return term.expr
