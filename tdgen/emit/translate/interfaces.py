"""Calls of an interface's methods.

On a class that is known, one means the interface's own body or its default. On the
interface itself it means a function that asks which class it has been given, or where
that would be too long, the method of the Python class.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...ods.model.code import NO_CODE
from ...ods.model.definitions import Definition
from ...ods.model.interfaces import Interface, Method
from ...ods.model.ops import Arity, Op
from ...ods.model.traits import declares
from ..cpp_index import TRAIT, method_function, scope_of
from ..python.code import Expr, Line, call, string
from ..symbols import runtime
from . import project
from .attached import Model, models_of
from .catalog import Context
from .directory import Implementers
from .downcasts import taken_as
from .emptiness import has_null
from .scope import Scope
from .sorts import VALUE, VOID, Sort
from .terms import Missing, Term, Untranslatable, field, opaque, operations, python

# With more, the function that asks would outweigh what it is for.
_MAX_IMPLEMENTERS = 64


def overloads(scope: Scope, interface: Interface, sort: Sort, name: str) -> list[Found]:
    """What `interface` gives to `sort` by this name."""
    owner, index = sort.origin, scope.catalog.index
    if name.startswith(f"{interface.cpp_name}::"):
        last = name.rpartition("::")[2]
        return _own_bodies(interface, [m for m in interface.methods if m.name == last])
    methods = [method for method in interface.methods if method.name == name]
    if isinstance(owner, Op | Definition):
        if methods and name in owner.declared_methods:
            if any(
                f.scope.namespace == owner.cpp_name and getattr(f.node, "body", None)
                for f in index.members(owner.cpp_name, name, scope.where.file)
            ):
                return []
            full = f"{owner.cpp_name}::{name}"
            raise Untranslatable(f"{full}, which has no body", Missing("helper", full))
        inherited = index.members(f"{interface.cpp_name}::{TRAIT}", name)
        return [*inherited, *_own_bodies(interface, methods)]
    written = index.members(interface.cpp_name, name, scope.where.file)
    having = scope.catalog.directory.implementers(interface.cpp_name, _if_few)
    models = _models_with(scope, interface, name)
    asking = [
        _found(interface, method, _dispatcher(interface, method, having, models))
        for method in (methods if having or models else ())
    ]
    return [*(f for f in written if f.scope.namespace == interface.cpp_name), *asking]


def asked(
    scope: Scope, interface: Interface, this: Term, name: str, arguments: Sequence[Term]
) -> Term | None:
    """A call of the Python method. The interface's own C++ always asks in this way."""
    is_own = scope.owner is not None and isinstance(scope.owner.origin, Interface)
    if not is_own and (
        scope.catalog.directory.implementers(interface.cpp_name, _if_few)
        or _models_with(scope, interface, name)
    ):
        return None
    methods = {
        _found(interface, method, method_function(method, NO_CODE)): method
        for method in interface.methods
        if method.name == name and not method.is_static
    }
    if not (chosen := project.choose(scope, methods, arguments)):
        return None
    node = chosen[0].node
    assert isinstance(node, cpp.Function) and node.result
    given = project.passed(scope, scope, node, chosen[1])
    result = scope.catalog.sort(node.result, Context(scope_of(interface)))
    sorts = [*(term.sort for term in given), result]
    nodes = [*node.parameters, cpp.Parameter("", node.result.plain)]
    if result.is_open or not all(map(partial(is_plain, scope), nodes, sorts)):
        return None
    if result.is_optional and has_null(scope, result.item):
        # The Python method gives None both for an empty one and for one that holds a null.
        return None
    python_name = scope.engine.names.method_name(interface, methods[chosen[0]])
    ask = runtime("ops.faults", "ask")
    value: Expr = call(ask, this.expr, string(python_name), *(t.expr for t in given))
    if result == VOID or result.is_erased:
        scope.emit(Line(value))
        return Term("None", result)
    if result.kind == "attr":
        return Term(call(opaque("or_null"), value), result)
    if scope.catalog.base(result, "Value"):
        value = call(operations("or_absent"), value)
    elif result.name == "SmallVector":
        value = python("list", value)
    return Term(taken_as(scope.annotation(result), value), result)


def only_result(scope: Scope, interface: Interface, this: Term) -> Term | None:
    """`$_op.getResult()`, if no op gives it another meaning, so one body serves them all."""
    if scope.owner is None or scope.owner.origin is not interface:
        return None
    if this.sort.kind != "op" or scope.catalog.directory.implementers(
        interface.cpp_name, _any_has_own_get_result
    ):
        return None
    return Term(call(operations("value_at"), field(this.expr, "results"), "0"), VALUE)


def _models_with(scope: Scope, interface: Interface, method: str) -> list[Model]:
    """A native that says which classes have the interface speaks for their methods too."""
    if scope.engine.names.native("isa", interface.cpp_name, scope.namespace):
        return []
    return [
        model
        for model in models_of(scope.catalog, interface)
        if any(each.name == method for each in getattr(model.found.node, "members", ()))
    ]


def _if_few(having: Implementers) -> list[str]:
    """Their C++ names, unless they are too many to try one by one."""
    return (
        [each.cpp_name for each in having] if len(having) <= _MAX_IMPLEMENTERS else []
    )


def _any_has_own_get_result(having: Implementers) -> bool:
    return any(map(_has_own_get_result, having))


def _has_own_get_result(owner: Op | Definition) -> bool:
    if declares(owner.declarations, "getResult"):
        return True
    if not isinstance(owner, Op) or not (named := owner.field("result")):
        return False
    return (named,) != owner.results or owner.results[0].arity is not Arity.SINGLE


def implementing(scope: Scope, sort: Sort, method: str) -> Sort:
    """The class that a virtual method means, if only one can be."""
    catalog, found = scope.catalog, sort.origin
    if not isinstance(found, Found):
        return sort
    is_virtual = sort.kind == "struct" and any(
        member.name == method and getattr(member, "is_virtual", False)
        for member in getattr(found.node, "members", ())
    )
    if not (is_virtual or catalog.base(sort, "DialectInterface::Base")):
        return sort
    overriding = [
        Sort(each.name, origin=each)
        for each in catalog.index.derived(found.name)
        if any(member.name == method for member in getattr(each.node, "members", ()))
    ]
    if is_virtual and overriding:
        raise Untranslatable(f"the virtual method {sort.name}::{method}")
    if overriding[1:]:
        raise Untranslatable(f"{sort.name}::{method}, which several classes override")
    return overriding[0] if overriding else sort


def is_plain(scope: Scope, parameter: cpp.Parameter, sort: Sort) -> bool:
    """Whether a public method has it as translated C++ does, and none assigns to it."""
    if project.may_be_out(scope.engine, parameter, sort):
        return False
    inner = cpp.Parameter("", cpp.Type("auto"))
    is_number = sort.key in ("APFloat", "APInt", "APSInt")
    return not is_number and all(is_plain(scope, inner, item) for item in sort.items)


def _found(interface: Interface, method: Method, node: cpp.Function) -> Found:
    name = f"{interface.cpp_name}::{method.name}"
    return Found(name, node, scope_of(interface), str(method.parameters))


def _own_bodies(interface: Interface, methods: Sequence[Method]) -> list[Found]:
    written = (method for method in methods if method.body.strip())
    return [_found(interface, m, method_function(m, m.body)) for m in written]


def _dispatcher(
    interface: Interface, method: Method, having: list[str], models: list[Model]
) -> cpp.Function:
    # A body of the interface's own comes ahead of a class's method of that name.
    name = f"{interface.cpp_name}::" * bool(method.body.strip()) + method.name
    node, this = method_function(method, method.body), cpp.Name("this")
    arguments = tuple(cpp.Name(parameter.name) for parameter in node.parameters)
    body: list[cpp.Statement] = []
    for owner in having:
        cls = (cpp.Type(owner),)
        answer = cpp.Method(cpp.Cast("cast", cls, this), name, arguments)
        body.append(cpp.If(cpp.Cast("isa", cls, this), (cpp.Return(answer),)))
    for found, subject in models:
        model = cpp.Call(cpp.Name(found.name), ())
        answer = cpp.Method(model, method.name, (this, *arguments))
        is_subject = cpp.Cast("isa", (cpp.Type(subject.name),), this)
        body.append(cpp.If(is_subject, (cpp.Return(answer),)))
    body.append(cpp.Evaluate(cpp.Call(cpp.Name("llvm_unreachable"), ())))
    return replace(node, body=tuple(body), is_static=False)
