"""Local variables, structured bindings, and the types that a function declares."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ..python.code import Assign, Bracketed, Expr, Joined, call
from . import calls, captures, effects, expressions, flow, integers, streams, views
from .catalog import Context
from .changes import changes
from .constants import enum_case
from .conversions import convert, initial, settled
from .emptiness import zero
from .members import element
from .operand_views import watched
from .overloads import deduced
from .scope import Closure, Scope
from .sorts import AUTO, BRACES, NOTHING, SIZE, STR, UNHEARD, VOID, Sort
from .terms import (
    ADDRESS,
    Term,
    Untranslatable,
    algorithms,
    as_literal,
    chain,
    field,
    python,
    refuse_store,
)


def declared_sort(scope: Scope, type: cpp.Type) -> Sort:
    """A type that is not known is taken to be that of the variable's value."""
    with suppress(Untranslatable):
        return scope.sort(type)
    return AUTO


def variable(scope: Scope, node: cpp.Variable) -> None:
    name, type = node.name, node.type
    match node.value:
        case None:
            scope.names[name] = _blank(scope, node)
        case cpp.Lambda() as function:
            scope.names[name] = _named_lambda(scope, node, function).term
        case cpp.Binary("[]", items, index) if type.is_reference and any(
            each in scope.routine.assigned for each in effects.mentioned(index)
        ):
            # The reference stays with its item when the index moves on.
            key = holding(
                scope, cpp.Variable("index", cpp.Type("auto")), scope.term(index)
            )
            item = cpp.Binary("[]", items, cpp.Placeholder("$_index"))
            scope.names["$_index"] = key
            scope.names[name] = holding(scope, node, scope.term(item))
        case cpp.Call(cpp.Name(), (cpp.Name() as text,)) if type.last_name in (
            "raw_string_ostream",
            "raw_svector_ostream",
        ):
            scope.names[name] = streams.declare_stream(scope, name, text)
        case cpp.Call(cpp.Name(callee), given) if callee == type.name != "auto":
            arguments = expressions.arguments_of(given, scope)
            scope.names[name] = holding(
                scope, node, calls.construct(scope, scope.sort(type), arguments)
            )
        case cpp.Braces(None, (only,)) if type.name == "auto":
            scope.names[name] = holding(scope, node, scope.term(only))
        case value:
            scope.names[name] = holding(scope, node, scope.term(value))
    if node.is_static and not type.is_const:
        later = flow.following(scope.routine.code, node, name)
        if changes(scope, later, {name}):
            raise Untranslatable(f"the static variable {name}")


def _named_lambda(scope: Scope, node: cpp.Variable, function: cpp.Lambda) -> Closure:
    """It calls itself as a `std::function`, or through a first parameter `auto &&self`."""
    sort, first = declared_sort(scope, node.type), function.parameters[:1]
    own_name = node.name if sort.name == "function_ref" else ""
    if first and _is_handed_to_itself(first[0].name, function):
        own_name = first[0].name
        function = replace(function, parameters=function.parameters[1:])
    closure = captures.closure(function, scope, is_kept=True)
    closure.name, closure.slot = node.name, scope.routine.slot()
    if own_name:
        closure.scope.names[own_name] = closure.term
        closure.result = sort.item if sort.name == "function_ref" else None
    return closure


def _is_handed_to_itself(name: str, function: cpp.Lambda) -> bool:
    own = cpp.Name(name)
    calls = (n for n in cpp.walk(function.body) if isinstance(n, cpp.Call))
    return any(n.callee == own and n.arguments[:1] == (own,) for n in calls)


def _blank(scope: Scope, node: cpp.Variable) -> Term:
    sort = scope.sort(node.type)
    if sort.is_erased:
        return Term("None", sort)
    if node.type.name == cpp.ARRAY_TYPE or node.type.last_name == "array":
        count = _length(scope, node.type)
        return scope.declare(
            node.name, sort, calls.construct(scope, sort, [count]).expr
        )
    is_handle = sort.name in ("Block", "Region") and node.type.last_name == sort.name
    if node.type.last_name == "unique_ptr" or (node.type.pointers and is_handle):
        return scope.declare(node.name, sort, "None", is_blank=True)
    if node.type.pointers and scope.catalog.is_mutable(sort):
        return scope.declare(node.name, sort, "None")
    return scope.declare(node.name, sort, zero(scope, sort), is_blank=True)


def holding(scope: Scope, node: cpp.Variable, value: Term) -> Term:
    """The variable, once it has been given `value`."""
    type, is_constant = node.type, node.name not in scope.routine.assigned
    if type.name == cpp.ARRAY_TYPE and value.sort == STR and is_constant:
        # The array's size counts the NUL at its end.
        size = Term(chain("+", python("len", value.expr), "1"), SIZE)
        return replace(value, parts=(size,))
    sort = declared_sort(scope, type)
    if sort == AUTO and value.presence == ADDRESS and value.store:
        type = replace(type, pointers=1)
    if isinstance(closure := value.sort.origin, Closure) and sort.is_open:
        has_state = getattr(closure.node, "is_mutable", False) and not type.is_reference
        return captures.kept(closure, scope).term if has_state else value
    if value.sort.name in ("Pointer", "Iterator") and type.pointers:
        sort = value.sort
    elif sort.is_open:
        value = settled(scope, value) if sort == AUTO and not type.pointers else value
        sort = scope.catalog.pointed(type, deduced(scope, sort, value, {}))
    elif value.sort.name == "Attempt" and is_constant:
        sort = value.sort
    if sort.is_erased or value.sort.is_erased:
        return Term("None", value.sort if value.sort.is_erased else sort)
    if sort.is_open or sort in (VOID, NOTHING, BRACES):
        raise Untranslatable(f"the type {type}")
    if sort.name == "Properties" or value.sort == UNHEARD:
        return value
    if anew := views.read_anew(scope, node, value, sort):
        return anew
    is_alias = type.is_reference or bool(type.pointers)
    is_mutable = scope.catalog.is_mutable(sort)
    if type.pointers and value.presence == ADDRESS and value.store:
        if effects.rebound(node.name) not in scope.routine.assigned:
            return value
        if not (is_mutable or type.is_const or scope.catalog.is_object(sort)):
            sort = Sort("Pointer", (sort,))
    is_same = type.is_reference and sort == value.sort and not is_mutable
    if is_same and type.is_const and scope.variable_of(value):
        return replace(value, store=None)
    if type.is_reference and value.store and not (is_mutable or type.is_const):
        return value
    # Python assigns to a variable by naming another object, which an alias would miss.
    if (
        type.is_reference
        and sort == value.sort
        and isinstance(node.value, cpp.Name)
        and effects.rebound(node.value.name) in scope.routine.assigned
    ):
        return value
    if type.is_reference and type.is_const and value.sort.is_list and sort.is_list:
        sort = replace(sort, name=value.sort.name)
    if is_constant and value.expr == "True" and value.sort.is_status:
        success = Term("True", sort.item if sort.is_optional else sort)
        return (
            Term("True", sort, "True", parts=(success,))
            if sort.is_optional
            else success
        )
    expr = convert(scope, value, sort) if is_alias else initial(scope, value, sort)
    if sort.name == "ArrayRef" and is_constant and _views_variable(scope, expr):
        return Term(expr, sort)
    if isinstance(node.value, cpp.Braces) and _is_array(type):
        expr = _filled(scope, expr, type, sort.item)
    if operands := watched(scope, node, sort, expr):
        return operands
    made = scope.declare(node.name, sort, expr)
    if type.is_reference and is_mutable:
        return replace(made, store=None)
    if type.is_reference and not type.is_temporary:
        made = replace(made, store=refuse_store)
    is_settled = is_constant and (type.is_const or as_literal(value.expr) is None)
    return replace(
        made, is_small=is_settled and sort.kind == "int" and integers.is_small(value)
    )


def _is_array(type: cpp.Type) -> bool:
    is_named = type.name == cpp.ARRAY_TYPE or type.last_name == "array"
    return is_named and len(type.arguments) == 2


def _length(scope: Scope, array: cpp.Type) -> Term:
    size = array.arguments[-1]
    return scope.term(cpp.Name(size.name) if isinstance(size, cpp.Type) else size)


def _filled(scope: Scope, items: Expr, array: cpp.Type, item: Sort) -> Expr:
    """With the items that its braces leave out."""
    size = _length(scope, array).expr
    if isinstance(items, Bracketed) and as_literal(size) == len(items.items):
        return items
    return call(algorithms("padded"), items, size, zero(scope, item))


def _views_variable(scope: Scope, items: Expr) -> bool:
    """Whether it is a range of one variable, which sees what is assigned later."""
    match items:
        case Bracketed("", "()", (Joined((str(name), ",")),)):
            return name in scope.variables
    return False


def unpack(
    scope: Scope, names: Sequence[str], whole: Term, is_reference: bool = False
) -> None:
    """`auto [a, b] = whole`."""
    is_changed = is_reference and any(n in scope.routine.assigned for n in names)
    if is_changed and whole.store and scope.catalog.base(whole.sort, "tuple"):
        for index, name in enumerate(names):
            scope.names[name] = element(scope, whole, index)
    elif whole.sort.kind == "struct":
        held = whole.expr if is_reference else initial(scope, whole, whole.sort)
        whole = scope.declare("whole", whole.sort, held)
        members = scope.engine.library.struct(whole.sort).fields.values()
        if len(members) != len(names):
            raise Untranslatable(f"the members of {whole.sort}")
        for name, (accessor, sort, node) in zip(names, members, strict=True):
            part = scope.assignable(field(whole.expr, accessor), sort)
            if node.bits and sort.kind == "int":
                part = integers.in_bit_field(part, scope.term(node.bits))
            scope.names[name] = part
    elif whole.sort.is_list:
        # A `std::array`. C++ has seen to it that there is a name for each item.
        items = Sort("tuple", (whole.sort.item,) * len(names))
        scope.emit(Assign(targets(scope, names, items, is_copy=False), whole.expr))
    else:
        held = whole.expr if is_reference else initial(scope, whole, whole.sort)
        scope.emit(Assign(targets(scope, names, whole.sort, is_copy=True), held))


def targets(scope: Scope, names: Sequence[str], sort: Sort, is_copy: bool) -> str:
    """Declares a variable for each item of a tuple. Only a copy can be assigned."""
    base = scope.catalog.base(sort, "tuple")
    if base is None or len(base.items) != len(names):
        raise Untranslatable(f"a structured binding of {sort}")
    spelled: list[str] = []
    for name, item in zip(names, base.items, strict=True):
        made = scope.variable(name, item)
        is_index = (
            item.name == "uint64_t"
            and not spelled
            and name not in scope.routine.assigned
        )
        store = made.store if is_copy else None
        scope.names[name] = Term(made.name, item, store=store, is_small=is_index)
        spelled.append(made.name)
    return ", ".join(spelled) + "," * (len(spelled) == 1)


def _typed(scope: Scope, member: cpp.Definition) -> cpp.Definition:
    """A `decltype` gets a name, since it may read the function's variables."""
    if not (isinstance(member, cpp.Variable) and member.type.name == "auto"):
        return member
    name = f"${member.name}{member.line}"
    scope.types[name] = declared_sort(scope, member.type)
    return replace(member, type=replace(member.type, name=name, arguments=()))


def local_type(scope: Scope, node: cpp.Class | cpp.Enum | cpp.Alias) -> None:
    if isinstance(node, cpp.Alias):
        with suppress(Untranslatable):
            scope.types[node.name] = scope.sort(node.type)
        return
    if isinstance(node, cpp.Class):
        node = replace(node, members=tuple(_typed(scope, m) for m in node.members))
    name = f"{scope.namespace}::{node.name}".lstrip(":")
    found = Found(name, node, scope.where, f"local {node.line}")
    sort = Sort(name, (), "enum" if isinstance(node, cpp.Enum) else "struct", found)
    scope.types[node.name] = sort
    if isinstance(node, cpp.Class):
        scope.engine.library.struct(sort, Context(scope.where, scope.types))
    elif not node.is_scoped:
        scope.names.update(
            (case, enum_case(scope, found, case)) for case, _ in node.cases
        )
