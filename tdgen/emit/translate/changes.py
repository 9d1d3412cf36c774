"""What C++ that is not translated, or not yet, may change. It errs towards yes.

A call is known to leave an argument alone only by a declaration of what it calls.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from ...cpp import nodes as cpp
from ...ods.model.code import NO_CODE
from ...ods.model.interfaces import Interface
from ..cpp_index import method_function
from . import calls, effects, forms, hiding
from .copies import can_change
from .scope import Closure, Scope
from .sorts import AUTO, Sort, key_of
from .specializations import own_members
from .table import Row, table
from .terms import Term, Untranslatable

# A variable, and then each member or `ITEM` by which a part of it is reached.
Path = tuple[str, ...]
ITEM = "[]"
ASSIGNED = "="

_ITEMS = ("at", "back", "emplace_back", "front", "second", "top")
_ITERATORS = re.compile(r"(?:\w+::)?(?:r?begin|r?end|data|find|find_if|\w+_element)")
# What these give is, or refers to, what they are given.
_LENDING = (
    *"MutableArrayRef back_inserter drop_begin drop_end forward make_range move".split(),
    *("next", "prev", "ref", "reverse", *effects.ZIPS),
)
_ACTING_FORMS = ("reverse", "swap", "tie")
# What mlir-tblgen writes, or MLIR for all ops. They take values.
_GENERATED = re.compile(
    r"(?:\w+::)*(?:(?:stringify|symbolize|bitEnum|getODS|emit)\w+|get|getChecked)"
)


class Change(Struct, frozen=True):
    path: Path
    # The method that is called on it, or `ASSIGNED`. Empty if anything may be done to it.
    method: str = ""
    node: cpp.Node = cpp.Node()


def paths_of(node: cpp.Expression) -> Iterator[Path]:
    """The places that it is, or that can be assigned through it."""
    match node:
        case cpp.Name(name) | cpp.Placeholder(name):
            yield (name,)
        case cpp.Method(cpp.Name("this"), name, None):
            yield (name,)
        case cpp.Method(whole, name, given):
            if given is None or name in _ITEMS:
                part = ITEM if name in _ITEMS else name
                yield from ((*path, part) for path in paths_of(whole))
            elif name == "value" or _ITERATORS.fullmatch(name):
                yield from paths_of(whole)
        case cpp.Binary("[]", whole):
            yield from ((*path, ITEM) for path in paths_of(whole))
        case cpp.Binary("+" | "-", whole) if _is_iterator(whole):
            yield from paths_of(whole)
        case cpp.Unary("*" | "&", whole) | cpp.Cast(
            "static_cast", _, whole
        ) if not isinstance(node, cpp.Cast) or _is_shared(node.types[0]):
            yield from paths_of(whole)
        case cpp.Conditional(_, then, otherwise):
            yield from (*paths_of(then), *paths_of(otherwise))
        case cpp.Call(cpp.Name(name), given):
            if key_of(name) in (*_LENDING, "get", "tie") or _ITERATORS.fullmatch(name):
                yield from (path for each in given for path in paths_of(each))


def _is_iterator(node: cpp.Node) -> bool:
    return bool(_ITERATORS.fullmatch(called_name(node)))


def called_name(call: cpp.Node) -> str:
    match call:
        case cpp.Call(cpp.Name(name)) | cpp.Method(_, name, tuple()):
            return name
    return ""


def changes(scope: Scope, code: Sequence[cpp.Node], names: set[str]) -> list[Change]:
    """To the variables in `names`, by the code and by the named lambdas that it may call."""
    found: list[Change] = []
    for node in cpp.walk(with_lambdas(code, scope)):
        own = (c for c in _changes_of(scope, node, names) if c.path[0] in names)
        found += (Change(c.path, c.method, node) for c in own)
    return found


def with_lambdas(code: Sequence[cpp.Node], scope: Scope) -> list[cpp.Node]:
    """It, the named lambdas that it may call, and those that these may call."""
    found, seen = list(code), set[str]()
    for each in found:
        names = effects.mentioned(each) - seen
        seen |= names
        found += filter(None, (lambda_of(scope.names.get(name)) for name in names))
    return found


def lambda_of(term: Term | Untranslatable | None) -> cpp.Node | None:
    origin = term.sort.origin if isinstance(term, Term) else None
    return origin.node if isinstance(origin, Closure) else None


def _changes_of(scope: Scope, node: cpp.Node, names: set[str]) -> Iterator[Change]:
    def among(each: cpp.Expression) -> list[Path]:
        return [path for path in paths_of(each) if path[0] in names]

    match node:
        case cpp.Assign(_, target) | cpp.Increment(_, target):
            yield from (Change(path, ASSIGNED) for path in among(target))
        case cpp.Unknown(text):
            yield from (Change((word,)) for word in re.findall(r"\w+", text))
        case cpp.Evaluate(cpp.Binary("<<", stream) | cpp.Binary(">>", _, stream)):
            while isinstance(stream, cpp.Binary) and stream.operator == "<<":
                stream = stream.left
            paths = among(stream)
            yield from (Change(p) for p in paths if not _is_handle(scope, p))
        case cpp.Binary("[]", whole):
            for path in among(whole):
                if scope.catalog.base(sort_at(scope, path), "DenseMap"):
                    yield Change(path, "operator[]")
        case cpp.Variable(value=cpp.Node() as value) | cpp.Unpack(
            value=cpp.Node() as value
        ):
            if (paths := among(value)) and _is_changed_alias(scope, node, value):
                yield from map(Change, paths)
        case cpp.ForEach(target, items):
            if (paths := among(items)) and _is_changed_alias(scope, target, items):
                yield from (Change((*path, ITEM), ASSIGNED) for path in paths)
        case cpp.Call(_, given) | cpp.Method(_, _, tuple(given)):
            how = ASSIGNED * (key_of(called_name(node)) == "swap" and len(given) == 2)
            for position, argument in enumerate(given):
                paths = among(argument)
                if paths and _may_change_argument(scope, node, position):
                    yield from (Change(path, how) for path in paths)
            yield from _of_receiver(scope, node, names)


def _of_receiver(
    scope: Scope, node: cpp.Call | cpp.Method, names: set[str]
) -> Iterator[Change]:
    match node:
        case cpp.Call(cpp.Name(name)) | cpp.Method(cpp.Name("this"), name) if (
            scope.owner and scope.owner.kind == "struct"
        ):
            is_own = _methods(scope, scope.owner, name)
            if is_own and _may_change_receiver(scope, scope.owner, name):
                fields = scope.engine.library.struct(scope.owner).fields
                yield from (Change((each,)) for each in ("this", *fields))
        case cpp.Method(receiver, name):
            for path in paths_of(receiver):
                is_value = path[0] in names and not _is_handle(scope, path)
                if is_value and _may_change_receiver(scope, sort_at(scope, path), name):
                    yield Change(path, name)


def sort_at(scope: Scope, path: Path) -> Sort:
    """Of the place, or of what that points to or holds. `AUTO` if it is not known."""
    name, *parts = path
    term = scope.names.get(name)
    sort = term.sort if isinstance(term, Term) else AUTO
    if term is None and scope.owner:
        sort, parts = scope.owner, list(path)
    for part in parts:
        sort = _within(sort)
        if part == ITEM:
            bases = (
                scope.catalog.base(sort, k) for k in ("ArrayRef", "DenseMap", "tuple")
            )
            sort = next((base.items[-1] for base in bases if base and base.items), AUTO)
        elif sort.kind == "struct":
            entry = scope.engine.library.struct(sort).fields.get(part)
            sort = entry[1] if entry else AUTO
        else:
            sort = sort.item if sort.name == "tuple" else AUTO
    return _within(sort)


def _within(sort: Sort) -> Sort:
    is_wrapper = sort.is_optional or sort.name in ("Address", "Pointer")
    return _within(sort.item) if is_wrapper else sort


def _is_handle(scope: Scope, path: Path) -> bool:
    """Whether its methods act on the IR, and never on the variable."""
    sort, catalog = sort_at(scope, path), scope.catalog
    term = scope.names.get(path[0])
    if not path[1:] and isinstance(term, Term) and term.sort.is_optional:
        return False
    is_view = sort.name in ("ArrayRef", "AffineMap") or catalog.base(sort, "Value")
    return bool(sort.kind in ("attr", "op") or is_view or _is_foreign(scope, sort))


def _is_foreign(scope: Scope, sort: Sort) -> bool:
    """Whether it is an object whose state is none of the function's."""
    is_written_to = sort.key in ("Diagnostic", "InFlightDiagnostic", "raw_ostream")
    return (scope.catalog.is_object(sort) or sort.is_erased) and not is_written_to


def _is_shared(type: cpp.Type) -> bool:
    return bool(type.is_reference or type.pointers) and not type.is_const


def _is_changed_alias(
    scope: Scope, node: cpp.Variable | cpp.Unpack, value: cpp.Expression
) -> bool:
    is_zip = key_of(called_name(value)) in effects.ZIPS
    is_view = node.type.last_name.startswith(("MutableArrayRef", "raw_"))
    is_pointer = isinstance(value, cpp.Unary) and value.operator == "&"
    if not (
        _is_shared(node.type) or is_zip or is_view or is_pointer or _is_iterator(value)
    ):
        return False
    code = scope.routine.code
    names = node.names if isinstance(node, cpp.Unpack) else (node.name,)
    sorts = (sort_at(scope, path) for path in paths_of(value))
    if any(sort.holds_struct or can_change(scope, sort) for sort in sorts):
        return any(effects.may_change(code, name) for name in names)
    return not effects.handed_on(code).union(scope.routine.assigned).isdisjoint(names)


def _may_change_receiver(scope: Scope, sort: Sort, name: str) -> bool:
    if effects.is_changing(name):
        return True
    if name in ("has_value", "value", "value_or") or sort.kind in ("attr", "op"):
        return False
    own = _methods(scope, sort, name)
    if own:
        return not all(
            each.is_const or each.is_static or _only_reads(each) for each in own
        )
    rows = _rows(scope, sort, name)
    if not rows and scope.catalog.is_mutable(sort):
        rows = table().find("ArrayRef", name)
    return not rows or any(
        row.result.name == "void" or "self =" in row.body for row in rows
    )


def _only_reads(method: cpp.Function) -> bool:
    match method.body:
        case (cpp.Return(cpp.Node() as value),):
            called = (n for n in cpp.walk(value) if isinstance(n, cpp.Call))
            return not (
                effects.changed(value) or any(called) or _is_shared_result(method)
            )
    return False


def _is_shared_result(method: cpp.Function) -> bool:
    return method.result is not None and _is_shared(method.result)


def _may_change_argument(
    scope: Scope, node: cpp.Call | cpp.Method, position: int
) -> bool:
    functions: Iterable[Sequence[cpp.Parameter]] = ()
    if isinstance(node, cpp.Method):
        name, sort = node.name, _sort_of(scope, node.receiver)
        rows = _rows(scope, sort, name)
        rows = rows or table().find("Operation", name) * (sort.kind == "op")
        functions = [each.parameters for each in _methods(scope, sort, name)]
    elif isinstance(node.callee, cpp.Name):
        name = node.callee.name
        if isinstance(own := lambda_of(scope.names.get(name)), cpp.Lambda):
            return _takes_reference(scope, own.parameters[position:][:1])
        if key_of(name) in forms.FUNCTIONS or key_of(name) in _LENDING:
            if key_of(name) in _ACTING_FORMS and name != "llvm::reverse":
                return True
            written = hiding.own_functions(scope, node.callee, node.arguments)
            if not (written or hiding.is_own_member(scope, node.callee)):
                return False
        rows, functions = _declarations(scope, node.callee)
    else:
        return True
    given = len(node.arguments or ())
    fitting = [each for each in functions if _takes(each, given)]
    if not (rows or fitting):
        return not (_GENERATED.fullmatch(name) or _is_plain_type(scope, node))
    taking = [each[position:][:1] or each[-1:] for each in fitting]
    taking += (_taking(scope, row, node.arguments or (), position) for row in rows)
    return any(_takes_reference(scope, each) for each in taking)


def _takes(parameters: Sequence[cpp.Parameter], count: int) -> bool:
    return count <= len(parameters) or any(each.type.is_pack for each in parameters)


def _declarations(
    scope: Scope, callee: cpp.Name
) -> tuple[list[Row], list[Sequence[cpp.Parameter]]]:
    name = callee.name.rpartition("::")[2]
    rows = calls.rows_named(scope, callee.name)
    nodes = [found.node for found in scope.catalog.index.find(callee.name, scope.where)]
    nodes += [
        m
        for n in nodes
        if isinstance(n, cpp.Class)
        for m in n.members
        if m.name == name
    ]
    if owner := calls.qualifier_of(scope, callee) or scope.owner:
        rows = rows or _rows(scope, owner, name)
        nodes += _methods(scope, owner, name)
    return rows, [node.parameters for node in nodes if isinstance(node, cpp.Function)]


def _rows(scope: Scope, sort: Sort, name: str) -> list[Row]:
    return [
        row
        for base in scope.catalog.lineage(sort)
        for row in (
            *table().find(base.key, name),
            *table().find("", f"{base.key}::{name}"),
        )
    ]


def _methods(scope: Scope, sort: Sort, name: str) -> list[cpp.Function]:
    nodes: list[cpp.Node] = []
    for base in scope.catalog.lineage(sort) if sort != AUTO else ():
        nodes += (found.node for found in own_members(scope, base, name))
        if isinstance(base.origin, Interface):
            methods = (each for each in base.origin.methods if each.name == name)
            nodes += (method_function(each, NO_CODE) for each in methods)
    return [node for node in nodes if isinstance(node, cpp.Function)]


def _taking(
    scope: Scope, row: Row, given: Sequence[cpp.Expression], position: int
) -> Sequence[cpp.Parameter]:
    """Those that may take that argument. A row has one for two iterators, and may lack a context."""
    own = [
        (
            cpp.Parameter("", cpp.Type("auto", is_reference=True))
            if each.type.name in ("Inserter", "Iterator") and row.result.name == "void"
            else each
        )
        for each in row.parameters
        if not scope.catalog.in_table(each.type).is_erased
    ]
    if any(map(_is_iterator, cpp.walk(given))) or not _takes_reference(scope, own):
        return own
    position -= sum(_sort_of(scope, each).is_erased for each in given[:position])
    return own[position:][:1] or own[-1:]


def _takes_reference(scope: Scope, parameters: Iterable[cpp.Parameter]) -> bool:
    for type in (parameter.type for parameter in parameters):
        depth = type.is_reference + type.pointers
        sort = scope.catalog.in_table(cpp.Type(type.name))
        is_own = _is_foreign(scope, sort)
        if (
            depth > is_own and not type.is_const
        ) or type.last_name == "MutableArrayRef":
            return True
    return False


def _is_plain_type(scope: Scope, node: cpp.Call | cpp.Method) -> bool:
    """Whether it makes a value of a type that keeps no reference."""
    match node:
        case cpp.Call(cpp.Name(name, types)):
            with suppress(Untranslatable):
                sort = scope.sort(cpp.Type(name, types))
                return sort.is_whole or sort.is_real or sort.key in table().classes
    return False


def _sort_of(scope: Scope, node: cpp.Expression) -> Sort:
    if not effects.changed(node):
        with suppress(Untranslatable), scope.routine.nested():
            return _within(scope.child().term(node).sort)
    return AUTO
