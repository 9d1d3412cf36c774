"""The members that mlir-tblgen gives the class of a type or attribute, and an enum."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...cpp.index import Scope as Where
from ...cpp.parser import parse_body, parse_expression, parse_type
from ...ods.model.definitions import Definition
from ...ods.model.enums import EnumDef
from ...ods.model.parameters import Parameter
from ..python.code import Expr, Line, call, lambda_, string
from ..python.names import snake_case
from ..symbols import builtin, runtime
from .conversions import convert, keyword_of
from .fields import getter_name
from .overloads import Formal, Match, match
from .scope import Scope
from .sorts import STR, VOID, Sort, attr, list_of, optional_of
from .storage import (
    dialect_syntax,
    implementation,
    is_keyed,
    is_mutable,
    made_of,
    new_value,
    storage_of,
)
from .terms import (
    Term,
    Untranslatable,
    api,
    as_literal,
    attributes,
    chain,
    opaque,
    python,
)

_ENUM_VERBS = "symbolize stringify getMaxEnumValFor ConvertTo attributeName".split()
_STORED_AS = {"APInt": "ap_int", "APSInt": "ap_int", "APFloat": "ap_float"}


def parameter_sort(scope: Scope, definition: Definition, parameter: Parameter) -> Sort:
    if definition.enum and len(definition.parameters) == 1:
        return scope.catalog.of(definition.enum)
    sort = scope.catalog.spelled(parameter.cpp_type, definition.cpp_name)
    return list_of(sort.item) if sort.is_list else sort


def from_stored(stored: Expr, sort: Sort, is_optional: bool) -> Term:
    """A parameter, which Python keeps as a plain value, and as None where it is null."""
    if sort.key in _STORED_AS:
        return Term(call(api("parameters", _STORED_AS[sort.key]), stored), sort)
    if is_optional and sort.kind == "attr":
        return Term(
            call(opaque("or_null"), stored), sort, chain("is not", stored, "None")
        )
    is_maybe_list = is_optional and sort.is_list
    return Term(
        python("tuple", chain("or", stored, "()")) if is_maybe_list else stored, sort
    )


def _require_readable(scope: Scope, definition: Definition) -> None:
    """A function may run before that is known, and raises `Undecided` if need be."""
    if scope.routine.is_expression and (
        missing := scope.engine.names.unreadable(definition)
    ):
        raise Untranslatable(f"the parameters of {definition.spelling}", missing)


def member(
    scope: Scope,
    owner: Term,
    definition: Definition,
    name: str,
    arguments: Sequence[Term] | None,
) -> Term | None:
    """A data member is one of the storage, which `getImpl()` gives."""
    if is_keyed(scope, definition):
        sort = scope.catalog.of(definition)
        return implementation(scope, owner, sort) if name == "getImpl" else None
    if name == "getImpl":
        return _storage(scope, owner, definition)
    if name == "print" and arguments and len(arguments) == 1:
        function = api("printing", "print_parameters")
        scope.emit(Line(call(function, arguments[0].expr, owner.expr)))
        return Term("None", VOID)
    for parameter in () if arguments else definition.parameters:
        if name in (getter_name(parameter.name), parameter.name):
            sort = parameter_sort(scope, definition, parameter)
            if definition.is_struct:
                return Term(
                    call(attributes("entry"), owner.expr, string(parameter.name)), sort
                )
            whole = owner.expr
            if halves := dialect_syntax(scope, definition):
                whole = call(api("dialect_types", "decoded"), whole, halves.parse)
            else:
                _require_readable(scope, definition)
            read = call(opaque("parameter"), whole, string(parameter.name))
            return from_stored(read, sort, bool(parameter.default))
    return None


def _storage(scope: Scope, owner: Term, definition: Definition) -> Term:
    """A hand-written one is made on first use, with all that its constructor works out."""
    sort = storage_of(scope, scope.catalog.of(definition))
    if sort is None:
        return owner
    names = (parameter.name for parameter in definition.parameters)
    values = (member(scope, owner, definition, name, None) for name in names)
    made = made_of(scope, sort, list(filter(None, values)))
    if is_mutable(scope, sort):
        return made
    kept = call(api("structs", "kept_with"), owner.expr, lambda_("", made.expr))
    return Term(kept, made.sort, is_lent=True)


def shared_storage(scope: Scope, owner: Term, base: Sort) -> Term | None:
    """`getImpl()` of a class that C++ defines.

    If `TypeDef`s derive from it, its members are parameters of each.
    """
    if (sort := storage_of(scope, base)) is None:
        return implementation(scope, owner, base)
    derived = (scope.catalog.of(d) for d in scope.catalog.model.definitions)
    sample = next((d.origin for d in derived if base in scope.catalog.lineage(d)), None)
    if not isinstance(sample, Definition):
        return implementation(scope, owner, base)
    names = scope.engine.library.struct(sort).fields
    values = [member(scope, owner, sample, name, None) for name in names]
    if not all(values):
        return None
    return scope.engine.construct(sort, list(filter(None, values)), scope)


def static_member(
    scope: Scope, sort: Sort, name: str, arguments: Sequence[Term]
) -> Term | None:
    definition = sort.origin
    assert isinstance(definition, Definition)
    if name == "getMnemonic":
        return Term(string(definition.name.partition(".")[2]), STR)
    if name == "parse" and arguments and not is_keyed(scope, definition):
        cls = scope.engine.names.class_of(definition)
        return Term(
            call(api("parsing", "parse_parameters"), arguments[0].expr, cls), sort
        )
    return None


def match_parameters(
    scope: Scope, definition: Definition, arguments: Sequence[Term]
) -> Match | None:
    """How well `arguments` suit the `get` that takes each parameter."""
    formals = [Formal("", Sort("MLIRContext"))]
    for parameter in definition.parameters:
        default = cpp.Literal(None) if parameter.default else None
        node = cpp.Parameter(parameter.name, cpp.Type("auto"), default)
        try:
            formals.append(
                Formal("", parameter_sort(scope, definition, parameter), node)
            )
        except Untranslatable:
            return None
    return match(scope, formals, arguments, {})


def built(scope: Scope, definition: Definition, found: Match) -> Term:
    halves = dialect_syntax(scope, definition)
    if definition.parameters and not halves:
        _require_readable(scope, definition)
    values = [
        convert(scope, terms[0], sort) for sort, terms in found.given[1:] if terms
    ]
    cls = scope.engine.names.class_of(definition)
    is_plain = all(as_literal(value) is not None for value in values) and not any(
        sort.kind == "enum" for sort, _ in found.given
    )
    expr = (
        call(cls, *values)
        if is_plain
        else call(api("parameters", "make"), cls, *values)
    )
    if halves:
        expr = call(api("dialect_types", "encoded"), expr, halves.print)
    return Term(expr, scope.catalog.of(definition))


@cache
def builders(definition: Definition) -> tuple[Found, ...]:
    """One that ODS only declares calls the `get` in a C++ file, with its defaults."""
    found = []
    where = Where(definition.cpp_name, definition.origin.location.source.path)
    for index, builder in enumerate(definition.builders):
        parameters = [
            cpp.Parameter(
                a.name,
                parse_type(a.cpp_type),
                parse_expression(a.default) if a.default else None,
            )
            for a in builder.parameters
        ]
        if not builder.infers_context:
            parameters.insert(
                0, cpp.Parameter("context", cpp.Type("mlir::MLIRContext"))
            )
        text = builder.body
        body: tuple[cpp.Statement, ...]
        required = [each for each in parameters if each.default is None]
        if not text and len(required) < len(parameters):
            given: Any = (p.default or cpp.Name(p.name) for p in parameters)
            body = (cpp.Return(cpp.Call(cpp.Name("get"), tuple(given))),)
            parameters = required
        elif text:
            body = parse_body(text)
        else:
            continue
        result = parse_type(builder.return_type or definition.cpp_name)
        node = cpp.Function("get", tuple(parameters), result, body, is_static=True)
        found.append(Found(f"{definition.cpp_name}::get", node, where, f"#{index}"))
    return tuple(found)


def undefined(scope: Scope, sort: Sort, arguments: Sequence[Term]) -> Term | None:
    """`get` of a class that no `TypeDef` or `AttrDef` defines."""
    given = [argument for argument in arguments if not argument.sort.is_erased]
    if isinstance(enum := sort.origin, EnumDef) and len(given) == 1:
        type = call(builtin("IntegerType"), str(enum.width))
        return Term(call(attributes("integer"), type, given[0].expr), sort)
    if given:
        return new_value(scope, sort, given)
    names = scope.engine.names
    native = names.native("cpp_class", sort.name, scope.namespace)
    if native and native.symbol:
        return Term(call(opaque("build"), native.symbol), attr(native.name))
    tie = names.native("named", sort.name, scope.namespace)
    if tie and len(tie.arguments) == 1 and _is_kept_as_text(scope, *tie.arguments):
        bare = call(runtime("definitions.undeclared", "kept"), string(tie.arguments[0]))
        return Term(bare, attr(tie.name))
    return new_value(scope, sort, ())


def _is_kept_as_text(scope: Scope, spelling: str) -> bool:
    """Only then is its class known before there is a context to ask."""
    sigil, name, model = (
        spelling[0],
        spelling[1:].partition(".")[0],
        scope.catalog.model,
    )
    return (
        scope.engine.names.is_generated(name)
        and any(d.name == name and sigil in d.undeclared for d in model.dialects)
        and all(d.spelling != spelling for d in model.definitions)
    )


def enum_function(
    scope: Scope, node: cpp.Name, arguments: Sequence[Term]
) -> Term | None:
    """`stringifyFoo`, `symbolizeFoo` and their kin."""
    qualifier, colons, name = node.name.rpartition("::")
    own = arguments[0].sort.origin if arguments else None
    if name.startswith(("stringify", "ConvertTo")) and isinstance(own, EnumDef):
        is_generated = name.removeprefix("stringify") in (
            "Enum",
            "EnumToString",
            own.name,
        )
        if is_generated or name == "ConvertToString":
            return Term(keyword_of(scope, arguments[0].expr, own), STR)
    for verb in _ENUM_VERBS:
        if name.startswith(verb):
            named = node.template_arguments or (
                cpp.Type(qualifier + colons + name.removeprefix(verb)),
            )
            try:
                sort = scope.sort(named[0])
            except Untranslatable:
                return None
            if isinstance(enum := sort.origin, EnumDef) and sort.kind == "enum":
                return _enum_call(scope, verb, sort, enum, arguments)
    return None


def _enum_call(
    scope: Scope, verb: str, sort: Sort, enum: EnumDef, arguments: Sequence[Term]
) -> Term | None:
    if verb == "attributeName":
        return Term(string(snake_case(enum.name)), STR)
    if verb == "getMaxEnumValFor":
        largest = str(max((case.value for case in enum.cases), default=0))
        return Term(largest, scope.catalog.in_table("unsigned"))
    if len(arguments) != 1:
        return None
    (argument,) = arguments
    if verb == "stringify":
        return Term(keyword_of(scope, argument.expr, enum), STR)
    given = argument.expr if argument.sort.is_whole else convert(scope, argument, STR)
    cls = scope.engine.names.class_of(enum)
    return Term(call(api("parameters", "symbolize"), cls, given), optional_of(sort))
