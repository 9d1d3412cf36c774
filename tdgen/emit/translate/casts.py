"""Casts and tests of classes, in each way that C++ writes them."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...ods.model.ops import Op
from ..python.code import Symbol
from . import hiding, kinds, natives, operators
from .builtin_classes import TYPE_TESTS
from .conditions import Condition, any_of
from .conversions import convert
from .emptiness import contents
from .members import Lookup
from .pointers import followed
from .scope import Scope
from .sorts import (
    BOOL,
    INT,
    Sort,
    key_of,
)
from .terms import (
    Term,
    python,
)

# A dialect's own cast, such as `type_isa<T>`. Its native gives the type to look at.
_OWN_CAST = re.compile(r"(.*_)(isa|dyn_cast|(?<!dyn_)cast)(?:_and_nonnull|_or_null)?")
_TRAIT_TESTS = ("hasTrait", "hasPromiseOrImplementsInterface", "mightHaveTrait")
_UNREGISTERED = Symbol("xdsl.dialects.builtin", "UnregisteredOp")


def as_cast(
    scope: Scope, node: cpp.Expression
) -> tuple[str, Sequence[cpp.TemplateArgument], Term] | None:
    """The kind of cast, its classes and its subject."""
    match node:
        case cpp.Cast(kind, types, inner) if kind != "static_cast":
            return kind, types, scope.term(inner)
        case cpp.Call(cpp.Name(name, (_, *_) as names), (inner,)):
            own = _OWN_CAST.fullmatch(name)
            if (
                own
                and (native := natives.helper(scope, f"{own[1]}cast"))
                and (
                    natives.is_users(native)
                    or not scope.catalog.index.find(name, scope.where)
                )
                and (subject := natives.call_native(scope, native, [scope.term(inner)]))
            ):
                return own[2], names, subject
            if key_of(name) in ("IsaPred", "CastTo", "DynCastTo"):
                kind_of = {"IsaPred": "isa", "CastTo": "cast", "DynCastTo": "dyn_cast"}
                return kind_of[key_of(name)], names, scope.term(inner)
    return None


def present(subject: Term) -> Term:
    """A predicate tests an optional attribute as if it were not one."""
    return contents(subject) if subject.sort.is_optional else subject


def cast(
    scope: Scope, kind: str, types: Sequence[cpp.TemplateArgument], subject: Term
) -> Term:
    subject = followed(present(subject))
    if subject.sort.name == "Iterator":
        subject = operators.unary(scope, "*", subject)  # `it->isa<T>()`
    if subject.sort.kind == "struct":
        # `x.isa<T>()` may be a method of its own.
        node = cpp.Method(cpp.Name(""), kind, (), tuple(types))
        if own := Lookup(scope, subject.sort, subject, node, ()).find():
            return own
    if subject.sort.name == "Identifier":
        subject = Term(
            convert(scope, subject, sort := Sort("StringAttr", kind="attr")), sort
        )
    sorts = [kinds.class_named(scope, type) for type in types]
    if kind == "isa":
        subject = scope.stable(subject) if sorts[1:] else subject
        return Term(any_of(kinds.isa(scope, subject, s) for s in sorts).expr, BOOL)
    return (kinds.cast if kind == "cast" else kinds.dyn_cast)(scope, subject, sorts[0])


def class_test(scope: Scope, owner: Term, node: cpp.Method) -> Condition | None:
    """`isF32()`, `hasTrait<T>()` and their kin, which tell what class their subject has."""
    name, arguments = node.name, node.arguments or ()
    is_generic = node.is_arrow and owner.sort.kind == "op"
    if not is_generic and hiding.declares(scope, owner.sort, name):
        return None
    if (
        name in _TRAIT_TESTS
        and node.template_arguments
        and (owner.sort.kind in ("attr", "op") or owner.sort.key == "OperationName")
    ):
        trait, *_ = node.template_arguments
        if name == "hasPromiseOrImplementsInterface":
            return kinds.isa(scope, owner, kinds.class_named(scope, trait))
        is_open = owner.sort.kind == "op" and not isinstance(owner.sort.origin, Op)
        if name == "mightHaveTrait" and is_open:
            owner = scope.stable(owner, "op")
            unknown = Condition(python("isinstance", owner.expr, _UNREGISTERED))
            return any_of([unknown, kinds.has_trait(scope, owner, trait)])
        return kinds.has_trait(scope, owner, trait)
    takes_width = name.endswith("Integer") or name == "isFloat"
    if (
        name in TYPE_TESTS
        and owner.sort.kind == "attr"
        and len(arguments) <= takes_width
    ):
        widths = tuple(convert(scope, scope.term(width), INT) for width in arguments)
        return replace(TYPE_TESTS[name], arguments=widths).holds_for(owner.expr)
    return None


def is_class_test(node: cpp.Method) -> bool:
    return node.name in TYPE_TESTS or node.name in _TRAIT_TESTS
