"""The public methods that C++ gives a class: those of its interfaces, and its own."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from msgspec.structs import replace

from ....cpp import nodes as cpp
from ....cpp.index import Found
from ....cpp.parser import parse_body
from ....ods.model.code import NO_CODE, Code
from ....ods.model.interfaces import Interface, Method
from ....ods.model.ops import Op
from ....ods.model.traits import NativeTrait, declares, flatten
from ...cpp_index import added_by, method_function, scope_of, start_of
from ...python.names import Namespace
from ...translate.fields import getter_name
from ..mapping.methods import Implementer, PythonMethod, Signature, signature_of
from ..mapping.signatures import Signatures
from .attempts import Attempt
from .bodies import Bodies, by_name, of_function, with_bodies

# Python has other means for these, or nothing that would call them.
_NOT_PUBLIC = frozenset("""
    build canonicalize classof fold get getAsmBlockArgumentNames getAsmBlockNames
    getAsmResultNames getCanonicalizationPatterns getChecked getDefaultDialect
    inferReturnTypeComponents inferReturnTypes parse print
    readProperties refineReturnTypes verify verifyInvariants verifyRegions writeProperties
    """.split())


class CppMethods:
    def __init__(self, bodies: Bodies, signatures: Signatures) -> None:
        self._bodies = bodies
        self._signatures = signatures
        # By an interface's C++ name, and its method's Python name.
        self.defaults: dict[tuple[str, str], Attempt] = {}
        self._given = cache(_found)
        self._inherent = cache(_inherent)

    def shared(self, interface: Interface, method: PythonMethod) -> Attempt:
        """One body for all implementers, which needs no more of them than the interface."""
        if (key := (interface.cpp_name, method.signature.name)) not in self.defaults:
            self.defaults[key] = self._share(interface, method)
        return self.defaults[key]

    def _share(self, interface: Interface, method: PythonMethod) -> Attempt:
        name, code = method.cpp.name, _given_body(method.cpp)
        found = self._given(interface, method.cpp)
        if name in _NOT_PUBLIC or not with_bodies([found]) or _passes_on(method.cpp):
            return Attempt()
        if method.cpp.is_static and "Concrete" in code:
            return Attempt()
        made = self._bodies.method(
            interface, method.signature, found, of_function(found)
        )
        return made if made.is_whole else Attempt()

    def own(
        self,
        implementer: Implementer,
        interface: Interface,
        method: PythonMethod,
        has_native: bool,
    ) -> Attempt | None:
        """None if the class need add nothing to what the interface has.

        `has_native` tells whether a native stands for the interface's own body.
        """
        name, body = method.cpp.name, _own_body(method.cpp)
        if name in _NOT_PUBLIC:
            return None
        found = self._given(interface, method.cpp)
        has_body = bool(with_bodies([found]))
        caller = of_function(found)
        if body.strip() or not self._defines(implementer, interface, method):
            if has_native or not has_body or self.shared(interface, method).body:
                return None
        elif own := self._bodies.own(implementer, name):
            caller = of_function(*own)
        elif name in implementer.declared_methods and not _is_setter(implementer, name):
            return Attempt()
        else:
            caller = by_name(name)
        return self._bodies.method(implementer, method.signature, found, caller)

    def _defines(
        self, implementer: Implementer, interface: Interface, method: PythonMethod
    ) -> bool:
        """Whether its C++ class has a member that hides the interface's default."""
        name = method.cpp.name
        if declares_own(implementer, name):
            return True
        if not method.cpp.default_body.strip():
            # It must come from somewhere. A getter by name serves a field.
            return not any(field in method.fields for field in _fields(implementer))
        accessors, from_traits = self._inherent(implementer)
        return (
            name in accessors
            or declares(from_traits, name)
            or self.is_written(implementer, name)
        )

    def is_written(self, implementer: Implementer, name: str) -> bool:
        """Whether the sources have a body for it, in its class or in a trait's."""
        bodies = self._bodies
        return bodies.index.has_files and bool(bodies.own(implementer, name))

    def extra(
        self, owner: Implementer, taken: Collection[str], hidden: Collection[str]
    ) -> Iterator[tuple[Found, Signature, Attempt]]:
        """Those that it declares and no interface has, whose bodies are at hand.

        `taken` are Python's names in the class, and `hidden` C++ names to pass over.
        """
        names = Namespace(taken)
        code, class_name = owner.declarations, owner.cpp_name.rpartition("::")[2]
        declared = added_by(code, class_name).members if "(" in code else ()
        own = [m.name for m in declared if isinstance(m, cpp.Function)]
        for name in dict.fromkeys([*own, *sorted(owner.declared_methods)]):
            if name in _NOT_PUBLIC or name in hidden or not name.isidentifier():
                continue
            for found in self._bodies.defined(owner, name):
                node = found.node
                assert isinstance(node, cpp.Function)
                if node.result is None or node.template_parameters:
                    continue
                signature = self._signature(owner, node, node.result)
                made = self._bodies.method(owner, signature, found, of_function(found))
                if made.is_whole:
                    signature = replace(signature, name=names.claim(signature.name))
                yield found, signature, (
                    made if made.is_whole else Attempt((), made.gaps)
                )

    def _signature(
        self, owner: Implementer, node: cpp.Function, result: cpp.Type
    ) -> Signature:
        parameters = tuple((p.name or "unused", str(p.type)) for p in node.parameters)
        name = node.name.rpartition("::")[2]
        method = Method(name, "", str(result), parameters, node.is_static)
        signature = signature_of(method, owner.cpp_namespace, self._signatures)
        defaults = [
            None,
            *(_default(parameter.default) for parameter in node.parameters),
        ]
        required = max(index for index, value in enumerate(defaults) if value is None)
        return replace(
            signature,
            parameters=tuple(
                replace(
                    parameter, default=defaults[index] if index > required else None
                )
                for index, parameter in enumerate(signature.parameters)
            ),
        )


def declares_own(implementer: Implementer, name: str) -> bool:
    is_declared = name in implementer.declared_methods
    return is_declared or declares(implementer.declarations, name)


def _passes_on(method: Method) -> bool:
    """Whether its body calls the implementer's method of its own name.

    A default that calls one of a variable, or of a class that it names, means another.
    """
    code = _given_body(method)
    if code is method.default_body:
        code = Code(re.sub(r"(?<![$\w])(?!this|Concrete)\w+(\.|::)\w+", "", code))
    return declares(code, method.name)


def _fields(implementer: Implementer) -> list[str]:
    own = implementer.fields if isinstance(implementer, Op) else implementer.parameters
    return [field.name for field in own]


def _inherent(implementer: Implementer) -> tuple[set[str], str]:
    """The accessors that mlir-tblgen gives it, and the C++ that its traits add."""
    getters = map(getter_name, _fields(implementer))
    accessors = {getter + end for getter in getters for end in ("", "Attr", "Mutable")}
    traits = (t for t in flatten(implementer.traits) if isinstance(t, NativeTrait))
    return accessors, ";".join(trait.declarations for trait in traits)


def _is_setter(implementer: Implementer, name: str) -> bool:
    """mlir-tblgen writes these for an attribute, also where an interface declares them."""
    attributes = implementer.attributes if isinstance(implementer, Op) else ()
    stems = (getter_name(each.name).removeprefix("get") for each in attributes)
    return any(name in (f"set{stem}Attr", f"remove{stem}Attr") for stem in stems)


def _default(node: object) -> str | None:
    """Any but a number or a truth value makes the parameter a required one."""
    is_plain = isinstance(node, cpp.Literal) and isinstance(node.value, int)
    return repr(getattr(node, "value", None)) if is_plain else None


def _given_body(method: Method) -> Code:
    body = _own_body(method)
    return body if body.strip() else method.default_body


def _own_body(method: Method) -> Code:
    """Unless it only passes the call on to the implementer, which has a default."""
    match parse_body(method.body) if method.default_body.strip() else ():
        case (cpp.Return(cpp.Call(cpp.Name(name)) | cpp.Method(_, name)),):
            if name.rpartition("::")[2] == method.name:
                return NO_CODE
    return method.body


def _found(interface: Interface, method: Method) -> Found:
    code = _given_body(method)
    node = method_function(method, code)
    where = scope_of(interface)
    return Found(
        f"{interface.cpp_name}::{method.name}",
        node if code.strip() else replace(node, body=None),
        replace(where, file=start_of(code)[0] or where.file) if code else where,
        f"body of {method.parameters}",
    )
