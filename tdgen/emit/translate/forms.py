"""Calls that no row can describe, since they look at their arguments as they are written.

Each is a function in `FUNCTIONS` or `METHODS`, by its name. `*::f` is an `f` with any
qualifier or none. It gives None to pass.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import TypeAlias, TypeVar

from ...cpp import nodes as cpp
from ...cpp.numbers import evaluate
from ...ods.model.ops import Op
from ..python.code import Line, Symbol, call, lambda_, string
from . import calls, kinds, natives, operators, rows
from .builtin_classes import TYPE_TESTS
from .conditions import Condition, any_of
from .conversions import as_list, convert, initial
from .emptiness import contents, presence, truth
from .field_parsers import parse_field
from .members import Lookup, without_reporter
from .scope import Scope
from .sorts import (
    AUTO,
    BOOL,
    DIAGNOSTIC,
    INT,
    INT64,
    OP,
    STATUS,
    STR,
    UNHEARD,
    VOID,
    Sort,
    key_of,
    list_of,
    optional_of,
)
from .table import table
from .terms import (
    Term,
    Untranslatable,
    algorithms,
    api,
    choice,
    may_act,
    negated,
    opaque,
    pieces,
    python,
)

Function: TypeAlias = Callable[[Scope, cpp.Name, Sequence[cpp.Expression]], Term | None]
# It gets its receiver untranslated.
Method: TypeAlias = Callable[[Scope, cpp.Method], Term | None]
_F = TypeVar("_F", bound=Function)
_M = TypeVar("_M", bound=Method)

FUNCTIONS: dict[str, Function] = {}
METHODS: dict[str, Method] = {}

# A dialect's own cast, such as `type_isa<T>`. Its native gives the type to look at.
_OWN_CAST = re.compile(r"(.*_)(isa|dyn_cast|(?<!dyn_)cast)(?:_and_nonnull|_or_null)?")
_TRAIT_TESTS = ("hasTrait", "hasPromiseOrImplementsInterface", "mightHaveTrait")
NO_VALUE = Term("None", VOID)


def function(*names: str) -> Callable[[_F], _F]:
    def register(form: _F) -> _F:
        FUNCTIONS.update(dict.fromkeys(names, form))
        return form

    return register


def method(*names: str) -> Callable[[_M], _M]:
    def register(form: _M) -> _M:
        METHODS.update(dict.fromkeys(names, form))
        return form

    return register


def discard(scope: Scope, term: Term) -> None:
    """Evaluates it for what it does."""
    if may_act(term.expr):
        is_new = term.sort == DIAGNOSTIC and not _is_held(scope, term)
        scope.emit(Line(term.expr, "raise" if is_new else ""))


def _is_held(scope: Scope, diagnostic: Term) -> bool:
    """Whether it only adds to one that a variable holds, which is reported later."""
    first = next(piece for piece in pieces(diagnostic.expr) if isinstance(piece, str))
    variable = scope.variables.get(first)
    is_added_to = variable and variable.annotation == scope.annotation(DIAGNOSTIC)
    is_method = not isinstance(getattr(diagnostic.expr, "head", None), Symbol)
    return bool(diagnostic.store or (is_added_to and is_method))


# Tests of classes.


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
    subject = present(subject)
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
    if (
        name in _TRAIT_TESTS
        and node.template_arguments
        and (owner.sort.kind in ("attr", "op") or owner.sort.key == "OperationName")
    ):
        trait, *_ = node.template_arguments
        if name == "hasPromiseOrImplementsInterface":
            return kinds.isa(scope, owner, kinds.class_named(scope, trait))
        return kinds.has_trait(scope, owner, trait)
    takes_width = name.endswith("Integer") or name == "isFloat"
    if (
        name in TYPE_TESTS
        and owner.sort.kind == "attr"
        and len(arguments) <= takes_width
    ):
        widths = tuple(convert(scope, scope.term(width), INT) for width in arguments)
        return TYPE_TESTS[name]._replace(arguments=widths).holds_for(owner.expr)
    return None


def is_class_test(node: cpp.Method) -> bool:
    return node.name in TYPE_TESTS or node.name in _TRAIT_TESTS


# Success and failure.


@function("success", "failure")
def _status(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term:
    holds = truth(scope, scope.term(given[0])) if given else "True"
    return Term(holds if node.name.endswith("success") else negated(holds), STATUS)


@function("succeeded", "failed")
def _outcome(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    if len(given) != 1:
        return None
    term = scope.term(given[0])
    holds = presence(term) if term.sort.is_optional else convert(scope, term, STATUS)
    return Term(holds if node.name.endswith("succeeded") else negated(holds), BOOL)


@function(
    "assert", "static_assert", "LLVM_DEBUG", "DEBUG_WITH_TYPE", "DCHECK", "reserve"
)
def _nothing(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term:
    return NO_VALUE


@function("llvm_unreachable", "report_fatal_error", "abort", "reportFatalInternalError")
def _unreachable(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term:
    match given:
        case (cpp.Literal(str(reason)),):
            undecided(scope, reason)
        case _:
            undecided(scope, "C++ does not expect to get here")
    return NO_VALUE


def undecided(scope: Scope, reason: str) -> None:
    scope.emit(Line(call(opaque("Undecided"), string(reason)), "raise"))


# The standard library.


@function("move", "forward", "ref", "cref", "as_const", "LLVM_LIKELY", "LLVM_UNLIKELY")
def _itself(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    return scope.term(given[0]) if len(given) == 1 else None


@function(
    "generatedTypeParser",
    "generatedAttributeParser",
    "generatedTypePrinter",
    "generatedAttributePrinter",
)
def _generated(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """They go by the dialect whose generated code the file includes."""
    candidates = scope.catalog.index.candidates("", scope.where)
    dialects = {
        d.cpp_namespace: d for d in scope.catalog.model.dialects if d.name != "builtin"
    }
    homes = [name for each in candidates if (name := each.rstrip(":")) in dialects]
    if not homes:
        return None
    stem = PurePath(scope.where.file).stem.lower()
    dialect = dialects[
        max(homes, key=lambda n: (stem.startswith(dialects[n].name), n.count(":")))
    ]
    sigil = "!" if "Type" in node.name else "#"
    names = [
        d.name
        for d in (dialect.types if sigil == "!" else dialect.attrs)
        if d.has_mnemonic
    ]
    mnemonics = " ".join(name.partition(".")[2] for name in names)
    facts = [Term(string(text), STR) for text in (sigil + dialect.name, mnemonics)]
    row = cpp.Name(
        "generatedParser" if node.name.endswith("Parser") else "generatedPrinter"
    )
    return calls.function(scope, row, [*facts, *map(scope.term, given)])


@method("getBeginOperandIndex")
def _first_operand(scope: Scope, node: cpp.Method) -> Term | None:
    """Only the mutable form of a range of operands knows where it stands."""
    getter = node.receiver
    if isinstance(getter, cpp.Call) and isinstance(getter.callee, cpp.Name):
        getter = cpp.Method(cpp.Name("this"), getter.callee.name, getter.arguments)
    if not isinstance(getter, cpp.Method) or getter.name.endswith("Mutable"):
        return None
    with suppress(Untranslatable):
        mutable = replace(getter, name=f"{getter.name}Mutable")
        return scope.term(replace(node, receiver=mutable))
    return None


@method("getPointer")
def _text_from_here(scope: Scope, node: cpp.Method) -> Term | None:
    match node.receiver:
        case cpp.Method(parser, "getCurrentLocation", ()):
            return scope.term(cpp.Method(parser, "getCurrentPointer", ()))
    return None


@function("declval")
def _any_value(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term:
    return Term("value", scope.sort(node.template_arguments[0]))


@method("as")
def _own_properties(scope: Scope, node: cpp.Method) -> Term | None:
    """Inference gets the op itself as its `OpaqueProperties`."""
    held = scope.term(node.receiver)
    if held.sort.name != "OpaqueProperties" or not node.template_arguments:
        return None
    sort = scope.sort(node.template_arguments[0])
    typed = call(Symbol("typing", "cast"), scope.annotation(sort), held.expr)
    return Term(typed, sort, "True")


@method("getLoadedDialect", "getOrLoadDialect")
def _dialect(scope: Scope, node: cpp.Method) -> Term | None:
    sort = scope.sort(node.template_arguments[0]) if node.template_arguments else AUTO
    name = kinds.dialect_name(scope, sort)
    return Term(string(name), sort) if name else None


@function("make_unique")
def _new(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term | None:
    if not node.template_arguments:
        return None
    return calls.construct(
        scope, scope.sort(node.template_arguments[0]), [*map(scope.term, given)]
    )


@function("FieldParser::parse")
def _parse_field(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    if len(given) != 1 or not node.scope_arguments:
        return None
    return parse_field(scope, scope.sort(node.scope_arguments[0]), scope.term(given[0]))


@function("reverse")
def _reverse_end(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """Of a string from some place on. Python's has no iterators that change it."""
    match given:
        case cpp.Binary("+", cpp.Method(whole, "begin", ()), start), stop:
            is_to_end = stop == cpp.Method(whole, "end", ())
            if is_to_end and (text := scope.term(whole)).sort == STR:
                turned = call(
                    api("strings", "reversed_from"), text.expr, scope.term(start).expr
                )
                operators.assign(scope, text, Term(turned, STR))
                return NO_VALUE
    return None


@function("seq", "seq_inclusive")
def _sequence(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """`seq<T>` has bounds and items of that type."""
    named = node.template_arguments
    if not named or (sort := scope.sort(named[0])).kind != "int":
        return None
    bounds = [Term(convert(scope, scope.term(each), sort), INT64) for each in given]
    found = rows.apply(scope, table().find("", key_of(node.name)), bounds)
    return found and found._replace(sort=Sort("ArrayRef", (sort,)))


@function("formatv")
def _formatted(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """It writes a `bool` as a word, and only the sort tells one from a number."""
    parts = [
        Term(choice(t.expr, '"true"', '"false"'), STR) if t.sort == BOOL else t
        for t in map(scope.term, given)
    ]
    return calls.function(scope, node, parts)


@function("swap")
def _swap(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term | None:
    if len(given) != 2:
        return None
    first, second = map(scope.term, given)
    held = scope.declare("swapped", first.sort, initial(scope, first, first.sort))
    operators.assign(scope, first, second)
    operators.assign(scope, second, held)
    return NO_VALUE


@function("zip", "zip_equal", "zip_first", "enumerate")
def _zip(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term | None:
    is_numbered = node.name.endswith("enumerate")
    if is_numbered and len(given) == 1:
        return None
    lists = [as_list(scope, scope.term(each)) for each in given]
    items = [
        Term(call(algorithms("counting")), list_of(scope.catalog.in_table("size_t")))
    ] * is_numbered + lists
    zipped = call(
        Symbol("builtins", "zip"), *(each.expr for each in items), strict="False"
    )
    sort = Sort("tuple", tuple(each.sort.item for each in items))
    return Term(python("list", zipped), list_of(sort))


@function("numeric_limits::max", "numeric_limits::min", "numeric_limits::infinity")
def _limit(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    sort = scope.sort(node.scope_arguments[0]) if node.scope_arguments else AUTO
    spelled = cpp.Name(node.name, (), (cpp.Type(sort.name),))
    number = evaluate(cpp.Call(spelled, ()))
    if number is None:
        return None
    return Term(f'float("{number}")' if sort.is_real else str(number), sort)


@method("max", "min", "infinity")
def _limit_of_instance(scope: Scope, node: cpp.Method) -> Term | None:
    match node.receiver:
        case cpp.Call(cpp.Name("std::numeric_limits" as name, types), ()):
            return _limit(scope, cpp.Name(f"{name}::{node.name}", (), types), ())
    return None


@function("holds_alternative", "get_if")
def _alternative(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """A `std::variant` is the value that it holds."""
    if len(given) != 1 or len(node.template_arguments) != 1:
        return None
    held = scope.stable(scope.term(given[0]))
    sort = scope.sort(node.template_arguments[0])
    classes = [scope.annotation(option) for option in held.sort.items]
    cls = scope.annotation(sort)
    if classes.count(cls) != 1 or not isinstance(cls, str | Symbol):
        return None
    holds = python("isinstance", held.expr, cls)
    if node.name.endswith("holds_alternative"):
        return Term(holds, BOOL)
    return Term(choice(holds, held.expr, "None"), optional_of(sort))


# What a parser or a builder makes.


@method("getType", "getAttr", "getChecked")
def _made(scope: Scope, node: cpp.Method) -> Term | None:
    """`builder.getType<T>(a)` is `T::get(context, a)`."""
    if len(node.template_arguments) != 1 or node.arguments is None:
        return None
    owner = scope.term(node.receiver).sort
    if not any(scope.catalog.base(owner, key) for key in ("Builder", "AsmParser")):
        return None
    return built_by_name(
        scope, node.template_arguments[0], node.arguments, node.name == "getChecked"
    )


def built_by_name(
    scope: Scope,
    type: cpp.TemplateArgument,
    given: Sequence[cpp.Expression],
    is_checked: bool = False,
) -> Term:
    arguments: Sequence[Term] = [scope.term(each) for each in given]
    arguments = without_reporter(scope, arguments) if is_checked else arguments
    if not any(argument.sort.is_erased for argument in arguments):
        arguments = [Term("None", Sort("MLIRContext")), *arguments]
    node = cpp.Method(cpp.Name(""), "get", ())
    return Lookup(
        scope, kinds.class_named(scope, type), None, node, arguments
    ).require()


@function("getType")
def _builders_type(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    """A `builderCall` may leave its builder out."""
    types = node.template_arguments
    return built_by_name(scope, types[0], given) if types else None


@function("declval")
def _declval(scope: Scope, name: cpp.Name, _: Sequence[cpp.Expression]) -> Term:
    return Term("unevaluated", scope.sort(name.template_arguments[0]))


@method("getOrAddProperties")
def _properties(scope: Scope, node: cpp.Method) -> Term | None:
    state, sort = scope.term(node.receiver), scope.sort(node.template_arguments[0])
    is_known = isinstance(sort.origin, Op)
    return Term(state.expr, sort._replace(items=(state.sort,))) if is_known else None


@method("getParentWithTrait")
def _parent_with_trait(scope: Scope, node: cpp.Method) -> Term | None:
    if len(node.template_arguments) != 1:
        return None
    each = scope.child().bound("op")
    holds = kinds.has_trait(scope, Term(each, OP), node.template_arguments[0]).expr
    inner, test = scope.term(node.receiver).expr, lambda_(each, holds)
    return Term(call(api("operations", "parent_where"), inner, test), OP)


# Attributes that are read in a class which a template argument names.


@method("getAsValueRange")
def _values(scope: Scope, node: cpp.Method) -> Term | None:
    """`getValue()` of each item of an array."""
    if not node.template_arguments:
        return None
    each = cpp.Parameter("item", cpp.Type("auto"))
    value = cpp.Return(cpp.Method(cpp.Name("item"), "getValue", ()))
    items = cpp.Method(node.receiver, "getAsRange", (), node.template_arguments[:1])
    return scope.term(
        cpp.Call(cpp.Name("llvm::map_range"), (items, cpp.Lambda((each,), (value,))))
    )


@function("emitWarning", "emitRemark")
def _warning(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term:
    return Term("None", UNHEARD)


@method("emitWarning", "emitRemark")
def _op_warning(scope: Scope, node: cpp.Method) -> Term:
    return Term("None", UNHEARD)
