"""Calls of an interface's methods.

On a class that is known, one means the interface's own body or its default. On the
interface itself it means a function that asks which class it has been given.
"""

from dataclasses import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...ods.model.definitions import Definition
from ...ods.model.interfaces import Interface, Method
from ...ods.model.ops import Op
from ..cpp_index import TRAIT, method_function, scope_of
from .scope import Scope
from .sorts import Sort
from .terms import Missing, Untranslatable

# With more, the function that asks would outweigh what it is for.
_MAX_IMPLEMENTERS = 64


def overloads(scope: Scope, interface: Interface, sort: Sort, name: str) -> list[Found]:
    """What `interface` gives to `sort` by this name."""
    owner, index = sort.origin, scope.catalog.index
    methods = [method for method in interface.methods if method.name == name]
    if isinstance(owner, Op | Definition):
        if methods and name in owner.declared_methods:
            full = f"{owner.cpp_name}::{name}"
            raise Untranslatable(f"{full}, which has no body", Missing("helper", full))
        inherited = index.members(f"{interface.cpp_name}::{TRAIT}", name)
        own = [
            _found(interface, m, method_function(m, m.body))
            for m in methods
            if m.body.strip()
        ]
        return [*inherited, *own]
    written = index.members(interface.cpp_name, name, scope.where.file)
    having = scope.catalog.implementers(interface.cpp_name)
    if not 0 < len(having) <= _MAX_IMPLEMENTERS:
        methods = []
    asking = [_found(interface, m, _dispatcher(m, having)) for m in methods]
    return [*(f for f in written if f.scope.namespace == interface.cpp_name), *asking]


def _found(interface: Interface, method: Method, node: cpp.Function) -> Found:
    name = f"{interface.cpp_name}::{method.name}"
    return Found(name, node, scope_of(interface), str(method.parameters))


def _dispatcher(method: Method, having: list[Op | Definition]) -> cpp.Function:
    node, this = method_function(method, method.body), cpp.Name("this")
    arguments = tuple(cpp.Name(parameter.name) for parameter in node.parameters)
    body: list[cpp.Statement] = []
    for owner in having:
        cls = (cpp.Type(owner.cpp_name),)
        answer = cpp.Method(cpp.Cast("cast", cls, this), method.name, arguments)
        body.append(cpp.If(cpp.Cast("isa", cls, this), (cpp.Return(answer),)))
    body.append(cpp.Evaluate(cpp.Call(cpp.Name("llvm_unreachable"), ())))
    return replace(node, body=tuple(body), is_static=False)
