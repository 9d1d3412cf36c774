"""Names that are not variables: constants, enums' cases, members and functions."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...cpp.numbers import evaluate
from ...ods.model.definitions import Definition
from ...ods.model.enums import EnumDef
from ..python import code
from ..python.code import Symbol, call, member, string
from ..python.names import Namespace
from . import hiding, integers, natives, rows
from .calls import qualifier_of, rows_named
from .library import origin_of
from .members import Lookup
from .pointers import address
from .scope import Closure, Instance, Scope
from .sorts import BOOL, CHAR, FLOAT, SINGLE, STR, Sort, is_unsigned, key_of, unpacked
from .specializations import own_members
from .terms import Missing, Term, Untranslatable, as_literal

# Functions that neither the table nor the index has.
_GENERATED = re.compile(r"(IsaPred|CastTo|DynCastTo)$|(symbolize|stringify)[A-Z]")
_OPTION = re.compile(r"(llvm::)?cl::opt")

_NUMBER_TRAITS: dict[str, Callable[[Sort], bool]] = {
    "is_enum": lambda sort: sort.kind == "enum",
    "is_floating_point": lambda sort: sort in (FLOAT, SINGLE),
    "is_integral": lambda sort: sort.kind == "int" or sort in (BOOL, CHAR),
    "is_signed": lambda sort: (
        not is_unsigned(sort) if sort.kind == "int" else sort in (CHAR, FLOAT, SINGLE)
    ),
    "is_unsigned": lambda sort: is_unsigned(sort) or sort == BOOL,
}


def named(scope: Scope, node: cpp.Name) -> Term:
    name = node.name
    if found := scope.find(name):
        is_own = name == "this" and found.sort.kind == "struct"
        return address(scope, found) if is_own else found
    match name in scope.types and scope.types[name].origin:
        case Term() as value:
            return value
        case cpp.Literal() as literal:
            return scope.term(literal)
    if trait := type_trait(scope, node) or _detected(scope, node):
        return trait
    owner, last = qualifier_of(scope, node), name.rpartition("::")[2]
    if owner and (found := _of_class(scope, owner, last)):
        return found
    within = owner or (scope.owner if name == last else None)
    if within:
        this = None if owner else scope.find("this")
        if found := Lookup(
            scope, within, this, cpp.Method(node, last, None), ()
        ).find():
            return found
    if within and within.items:
        for own in own_members(scope, within, last):
            return _defined(scope, own, last, within)
    native = natives.helper(scope, name)
    known = rows_named(scope, name)
    if (
        known
        and not natives.is_users(native)
        and not hiding.is_own_constant(scope, name)
        and (found := rows.apply(scope, known, None, node.template_arguments))
    ):
        return found
    qualified = f"{owner.name}::{last}" if owner else name
    written = (
        ()
        if natives.is_users(native)
        else scope.catalog.index.find(qualified, scope.where)
    )
    if written and not isinstance(written[0].node, cpp.Function):
        return _defined(scope, written[0], last)
    # A native without parameters supplies a constant.
    if (
        native
        and 0 in native.arity
        and (found := natives.call_native(scope, native, ()))
    ):
        return found
    if (number := evaluate(node)) is not None:
        return (
            integers.literal(number)
            if isinstance(number, int)
            else Term(f'float("{number}")', FLOAT)
        )
    if written or known or native or _GENERATED.match(last):
        return Closure(node, scope).term
    raise Untranslatable(name, Missing("helper", name))


def type_trait(scope: Scope, node: cpp.Name) -> Term | None:
    """`std::is_same_v<A, B>` and its kin."""
    trait = key_of(node.name).removesuffix("::value").removesuffix("_v")
    types = node.template_arguments or node.scope_arguments
    if trait in _NUMBER_TRAITS and types:
        return Term(str(_NUMBER_TRAITS[trait](scope.sort(types[0]))), BOOL)
    if trait == "tuple_size" and types:
        return integers.literal(len(scope.sort(types[0]).items), True)
    if trait not in ("is_same", "is_base_of", "is_one_of") or not types:
        return None
    first, *others = unpacked(map(scope.sort, types))
    if trait == "is_base_of":
        others = list(scope.catalog.lineage(others[0]))
    return Term(
        str(
            any(
                first.key == other.key and first.items == other.items
                for other in others
            )
        ),
        BOOL,
    )


def _detected(scope: Scope, node: cpp.Name) -> Term | None:
    """`Has<T>::value`, where a form of `Has` uses `void_t` to ask whether code compiles."""
    if not (node.name.endswith("::value") and node.scope_arguments):
        return None
    for found in scope.catalog.index.find(node.name[:-7], scope.where):
        match found.node:
            case cpp.Class(
                bases=(cpp.Type(last_name="true_type"),),
                specialization=(*_, cpp.Type(last_name="void_t") as probe),
            ) as form:
                home = scope.child()
                names = (parameter.name for parameter in form.template_parameters)
                given = map(scope.sort, node.scope_arguments)
                home.where, home.names = found.scope, {}
                home.types = dict(zip(names, given, strict=False))
                try:
                    for asked in probe.arguments:
                        home.sort(asked)
                except Untranslatable:
                    return Term("False", BOOL)
                return Term("True", BOOL)
    return None


def _of_class(scope: Scope, owner: Sort, name: str) -> Term | None:
    origin = owner.origin
    if owner.kind == "enum" and isinstance(origin, EnumDef):
        case = scope.engine.names.enum_member(origin, name)
        return Term(case, owner) if case else None
    if owner.kind == "enum" and isinstance(origin, Found):
        return enum_case(scope, origin, name)
    if isinstance(origin, Definition) and name in ("name", "dialectName"):
        return Term(string(origin.name if name == "name" else origin.dialect), STR)
    return None


def _defined(scope: Scope, found: Found, name: str, owner: Sort | None = None) -> Term:
    node = found.node
    if isinstance(node, cpp.Enum):
        own = node.name.rpartition("::")[2]
        home = found.name.rpartition("::")[0].removesuffix(f"::{own}").removesuffix(own)
        whole = Found(
            f"{home}::{own}".lstrip(":"), node, replace(found.scope, namespace=home)
        )
        return enum_case(scope, whole, name)
    if not isinstance(node, cpp.Variable) or node.value is None:
        raise Untranslatable(
            f"{found.name}, which has no value", Missing("helper", found.name)
        )
    if _OPTION.fullmatch(node.type.name) and scope.catalog.index.is_assigned(found, 0):
        node = _without_flags(node)
    result = node.type
    is_constant = result.is_const or result.name == cpp.ARRAY_TYPE
    # `auto parallel = Kind::parallel;` only gives a value another name.
    is_alias = result.name == "auto" and isinstance(node.value, cpp.Name)
    if not (is_constant or (is_alias and scope.catalog.index.is_assigned(found, 1))):
        raise Untranslatable(f"the global variable {found.name}", place=found.place)
    body = (cpp.Variable("value", result, node.value), cpp.Return(cpp.Name("value")))
    function = cpp.Function(
        node.name, (), cpp.Type("auto"), body, is_static=True, line=node.line
    )
    compiled = scope.engine.compile(
        Instance(Found(found.name, function, found.scope, found.signature), (), owner)
    )
    assert isinstance(compiled.symbol, Symbol)
    match scope.engine.library.definitions.get(compiled.symbol):
        case code.Function(body=[code.Assign(_, str(value)), _]):
            number = as_literal(value)
            return Term(
                value, compiled.result, is_small=number is not None and number >= 0
            )
    return Term(call(compiled.symbol), compiled.result)


def _without_flags(option: cpp.Variable) -> cpp.Variable:
    """A command line's option as the constant that it is when no flag is given."""
    match option.type.arguments:
        case (cpp.Type() as held,):
            held = replace(held, is_const=True)
            for node in cpp.walk(option.value or ()):
                match node:
                    case cpp.Call(cpp.Name("cl::init" | "llvm::cl::init"), (value,)):
                        return replace(option, type=held, value=value)
    return option


def enum_case(scope: Scope, enum: Found, name: str) -> Term:
    """A case of an enum that C++ defines. The enum becomes a class."""
    library, node = scope.engine.library, enum.node
    assert isinstance(node, cpp.Enum)
    key = enum.name, enum.path, node.line
    if key not in library.enums:
        home = scope.child()
        home.where, home.names = enum.scope, {}
        names = Namespace(["name", "value", "mro"])
        members, body, following = {}, [], 0
        for case, written in node.cases:
            value = as_literal(home.term(written).expr) if written else following
            if value is None:
                raise Untranslatable(
                    f"the value of {enum.name}::{case}", place=enum.place
                )
            home.names[case], following = integers.literal(value), value + 1
            members[case] = names.claim(case.strip("_"))
            body.append(code.Assign(members[case], str(value)))
        symbol = scope.engine.names.claim(
            enum.path, node.name.rpartition("::")[2] or "Constants"
        )
        bases = [Symbol("enum", "IntEnum")]
        library.define(symbol, code.Class(symbol.name, bases, body, origin_of(enum)))
        library.enums[key] = {case: member(symbol, n) for case, n in members.items()}
    if name not in library.enums[key]:
        raise Untranslatable(f"{enum.name}::{name}")
    return Term(library.enums[key][name], Sort(enum.name, (), "enum", enum))
