"""Calls that no row can describe, since they look at their arguments as they are written.

Each is a function in `FUNCTIONS` or `METHODS`, by its name. `*::f` is an `f` with any
qualifier or none. It gives None to pass. A project's own function of a form's name comes
first, but a method's form and a `*::f` must see to that themselves.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...ods.model.ops import Op
from ..python.code import Line, Symbol, call, lambda_, string
from . import calls, kinds
from .conversions import convert
from .emptiness import presence, truth
from .field_parsers import parse_field
from .hiding import is_own_method
from .members import Lookup, without_reporter
from .scope import Scope
from .sorts import (
    AUTO,
    BOOL,
    DIAGNOSTIC,
    OP,
    STATUS,
    STR,
    UNHEARD,
    VOID,
    Sort,
)
from .terms import (
    Term,
    Untranslatable,
    api,
    may_act,
    negated,
    opaque,
    pieces,
)

Function: TypeAlias = Callable[[Scope, cpp.Name, Sequence[cpp.Expression]], Term | None]
# It gets its receiver untranslated.
Method: TypeAlias = Callable[[Scope, cpp.Method], Term | None]
_F = TypeVar("_F", bound=Function)
_M = TypeVar("_M", bound=Method)

FUNCTIONS: dict[str, Function] = {}
METHODS: dict[str, Method] = {}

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


@function(
    "llvm_unreachable",
    "abort",
    "report_fatal_error",
    "reportFatalInternalError",
    "reportFatalUsageError",
)
def _unreachable(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term:
    match given:
        case (cpp.Literal(str(reason)),):
            undecided(scope, reason)
        case _:
            undecided(scope, "C++ does not expect to get here")
    return NO_VALUE


def undecided(scope: Scope, reason: str) -> None:
    scope.emit(Line(call(opaque("Undecided"), string(reason)), "raise"))


# What mlir-tblgen writes, and what only the spelling of a call can tell.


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
    return Term(string(name), sort) if name and not is_own_method(scope, node) else None


@function("FieldParser::parse")
def _parse_field(
    scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]
) -> Term | None:
    if len(given) != 1 or not node.scope_arguments:
        return None
    return parse_field(scope, scope.sort(node.scope_arguments[0]), scope.term(given[0]))


# What a parser or a builder makes.


@method("getType", "getAttr", "getChecked")
def _made(scope: Scope, node: cpp.Method) -> Term | None:
    """`builder.getType<T>(a)` is `T::get(context, a)`."""
    if len(node.template_arguments) != 1 or node.arguments is None:
        return None
    if is_own_method(scope, node):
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


@method("getOrAddProperties")
def _properties(scope: Scope, node: cpp.Method) -> Term | None:
    if not node.template_arguments or is_own_method(scope, node):
        return None
    state, sort = scope.term(node.receiver), scope.sort(node.template_arguments[0])
    is_known = isinstance(sort.origin, Op)
    return Term(state.expr, replace(sort, items=(state.sort,))) if is_known else None


@method("getParentWithTrait")
def _parent_with_trait(scope: Scope, node: cpp.Method) -> Term | None:
    if len(node.template_arguments) != 1 or is_own_method(scope, node):
        return None
    each = scope.child().bound("op")
    holds = kinds.has_trait(scope, Term(each, OP), node.template_arguments[0]).expr
    inner, test = scope.term(node.receiver).expr, lambda_(each, holds)
    return Term(call(api("operations", "parent_where"), inner, test), OP)


# Attributes that are read in a class which a template argument names.


@method("getAsValueRange")
def _values(scope: Scope, node: cpp.Method) -> Term | None:
    """`getValue()` of each item of an array."""
    if not node.template_arguments or is_own_method(scope, node):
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
def _op_warning(scope: Scope, node: cpp.Method) -> Term | None:
    return None if is_own_method(scope, node) else Term("None", UNHEARD)
