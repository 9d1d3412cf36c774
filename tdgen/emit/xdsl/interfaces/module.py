"""Writes `interfaces.py`, and gives ops, types and attributes their interfaces."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from ....ods.model.interfaces import Interface, InterfaceKind
from ....ods.model.ops import Op
from ....ods.model.traits import declares, is_from_mlir
from ...docs import class_doc
from ...natives.lookup import USER_MODULE, Native, owners
from ...natives.shipped import PACKAGE as SHIPPED
from ...python.code import Expr, Function, Line, Symbol, call, string
from ...python.modules import Module
from ...symbols import runtime
from ...translate.natives import is_users
from ..classes import PythonClass, write_classes
from ..context import Context
from ..cpp.attempts import NOT_FOUND, Attempt
from ..cpp.methods import CppMethods, declares_own
from ..files import Files
from ..mapping.methods import Implementer, Methods, PythonMethod, interfaces_of
from ..mapping.signatures import ANY, LOCATION
from ..records import record_assignment, record_of


class Interfaces:
    def __init__(self, context: Context, methods: Methods, cpp: CppMethods) -> None:
        self._context = context
        self._methods = methods
        self._cpp = cpp
        self._attempts: dict[tuple[Implementer, str], Attempt] = {}
        # Each comes after its bases.
        self._order = {i: n for n, i in enumerate(context.model.interfaces)}
        self._used: set[Interface] = set()
        self._default_methods: dict[tuple[Interface, str], Function | None] = {}
        self._defaults: dict[Interface, dict[str, Native]] = {}
        for interface in context.model.interfaces:
            if not is_from_mlir(interface.origin):
                self.reference(interface)

    def reference(self, interface: Interface) -> Symbol:
        """The interface's class, which this call causes to be written."""
        if interface not in self._used:
            self._used.add(interface)
            for base in interface.bases:
                self.reference(base)
        return self._context.names.symbol(interface)

    def bases(self, implementer: Implementer) -> list[Expr]:
        """What its class derives from, ahead of the runtime's class."""
        return self._most_derived(interfaces_of(implementer))

    def _most_derived(self, interfaces: list[Interface]) -> list[Expr]:
        inherited = {base for interface in interfaces for base in _ancestors(interface)}
        # One order throughout, so that Python finds a consistent MRO.
        ordered = sorted(set(interfaces) - inherited, key=self._order.__getitem__)
        return [self.reference(interface) for interface in reversed(ordered)]

    def methods(self, implementer: Implementer) -> list[Function]:
        """The methods that it has of its own: from natives, or from its C++."""
        interfaces = interfaces_of(implementer)
        names = {method.name for i in interfaces for method in i.methods}
        of = (
            owners(implementer)
            if isinstance(implementer, Op)
            else [implementer.spelling]
        )
        bound = self._context.natives.members("method", of, names)
        found: dict[str, Function] = {}
        for interface in interfaces:
            for method in self._methods.of(interface):
                native = _bound_to(method, interface, bound)
                if own := self._own(implementer, interface, method, native):
                    found[method.signature.name] = own
        return list(found.values())

    def _own(
        self,
        implementer: Implementer,
        interface: Interface,
        method: PythonMethod,
        native: Native | None,
    ) -> Function | None:
        name = method.cpp.name
        general = self.default_natives(interface).get(name)
        if is_users(native):
            made = None
        elif _is_general(native, general) and not declares_own(implementer, name):
            return None
        else:
            made = self._cpp.own(implementer, interface, method, bool(general))
        if native and not (made and made.outranks(native)):
            return _forwarding(method, native)
        if made is None:
            return None
        self._attempts[implementer, method.signature.name] = made
        if made.body:
            return method.signature.function(*made.body)
        # Its C++ replaces the default, but a user may mean a native to stand for all.
        is_meant = general and not _is_shipped(general)
        if is_meant and not declares(implementer.declarations, name):
            return None
        return _unbound(method) if self.has_default(method, interface) else None

    def attempt(self, implementer: Implementer, method: PythonMethod) -> Attempt:
        """What came of its own C++, once `methods` has been asked for."""
        return self._attempts.get((implementer, method.signature.name), NOT_FOUND)

    def is_written(self, implementer: Implementer, name: str) -> bool:
        return self._cpp.is_written(implementer, name)

    def has_default(self, method: PythonMethod, interface: Interface) -> bool:
        """Where ODS has no body, a shipped native answers only for the traits that it names."""
        general = self.default_natives(interface).get(method.cpp.name)
        has_body = (method.cpp.body + method.cpp.default_body).strip()
        is_partial = general and _is_shipped(general) and not has_body
        return self._default(method, interface) is not None and not is_partial

    def _default(self, method: PythonMethod, interface: Interface) -> Function | None:
        if (key := (interface, method.signature.name)) not in self._default_methods:
            self._default_methods[key] = self._new_default(method, interface)
        return self._default_methods[key]

    def _new_default(
        self, method: PythonMethod, interface: Interface
    ) -> Function | None:
        doc = method.cpp.description
        native = _bound_to(method, interface, self.default_natives(interface))
        if native:
            return _forwarding(method, native, doc)
        shared = self._cpp.shared(interface, method)
        return method.signature.function(*shared.body, doc=doc) if shared.body else None

    def default_natives(self, interface: Interface) -> dict[str, Native]:
        if interface not in self._defaults:
            self._defaults[interface] = self._context.natives.members(
                "method",
                [interface.cpp_name, interface.name],
                [method.name for method in interface.methods],
            )
        return self._defaults[interface]

    def write(self, wanted: Collection[Symbol], files: Files) -> None:
        for interface in self._order:
            if self._context.names.symbol(interface) in wanted:
                self.reference(interface)
        used = sorted(self._used, key=self._order.__getitem__)
        own_names = [self.reference(interface).name for interface in used]
        own_names += (m.signature.name for i in used for m in self._methods.of(i))
        module = Module(".interfaces", own_names)
        classes = list(map(self._class, used))
        for interface, cls in zip(used, classes, strict=True):
            if not cls.imported:
                exported = (cls.name, *self._method_names(interface))
                files.exported_interfaces[record_of(interface)] = exported
        summary = "The interfaces of ops, types and attributes."
        write_classes(classes, summary, module, files)

    def _method_names(self, interface: Interface) -> list[str]:
        return [method.signature.name for method in self._methods.of(interface)]

    def _imported(self, interface: Interface) -> Symbol | None:
        """A used package's class, unless this one's natives or names for it differ."""
        names = (interface.name, interface.cpp_name)
        if any(native.name in names for native in self._context.natives.user):
            return None
        found = self._context.used.interface(
            record_of(interface), self._method_names(interface)
        )
        return found if found and all(map(self._imported, interface.bases)) else None

    def _class(self, interface: Interface) -> PythonClass:
        if imported := self._imported(interface):
            name = self.reference(interface).name
            return PythonClass(interface.origin, name, (), "", imported=imported)
        is_op = interface.kind is InterfaceKind.OP
        root = runtime(
            "ops.interfaces", "OpInterface" if is_op else "AttrOrTypeInterface"
        )
        bases = self._most_derived(list(interface.bases)) or [root]
        methods = [self._declaration(m, interface) for m in self._methods.of(interface)]
        if trait := self.trait(interface):
            methods.append(
                Function(
                    "_trait",
                    parameters=(),
                    returns=Symbol("xdsl.traits", "OpTrait"),
                    body=[Line(trait, "return")],
                    decorators=[Symbol("builtins", "staticmethod")],
                )
            )
        name = self.reference(interface).name
        doc = class_doc("", interface.description, interface.origin)
        return PythonClass(
            interface.origin,
            name,
            bases,
            doc,
            [[record_assignment(interface)]],
            methods,
        )

    def trait(self, interface: Interface) -> Expr | None:
        """The xDSL trait that checks an op interface, or shows it to xDSL's passes."""
        if interface.kind is not InterfaceKind.OP:
            return None
        native = self._context.natives.find("trait", interface.cpp_name)
        if not (native and native.symbol):
            return None
        if native.is_class:
            return call(replace(native.symbol, qualified=True))
        native.require_arity(1)
        return call(runtime("ops.implements", "Verifier"), native.symbol)

    def _declaration(self, method: PythonMethod, interface: Interface) -> Function:
        doc = method.cpp.description
        if default := self._default(method, interface):
            return default
        item, is_sequence, is_optional, _ = method.signature.returns
        is_class = isinstance(item, str | Symbol) and item != LOCATION
        if not (method.fields and is_class):
            return _unbound(method, doc)
        getter = "get_all" if is_sequence else "get_optional" if is_optional else "get"
        value = call(
            Symbol("._runtime.ops.interfaces", getter),
            "self",
            string(method.cpp.name),
            Symbol("builtins", "object") if item == ANY else item,
            *map(string, method.fields),
        )
        return method.signature.function(Line(value, "return"), doc=doc)


def _ancestors(interface: Interface) -> Iterator[Interface]:
    for base in interface.bases:
        yield base
        yield from _ancestors(base)


def _is_shipped(native: Native) -> bool:
    return not native.symbol or SHIPPED in native.symbol.module


def _is_general(native: Native | None, general: Native | None) -> bool:
    """Whether the native for one of its traits is the interface's too."""
    return bool(native and general and native.symbol == general.symbol)


def _bound_to(
    method: PythonMethod, interface: Interface, natives: dict[str, Native]
) -> Native | None:
    """Of several overloads, a native goes to those whose arguments it can take.

    So does a shipped one, since the method may have had others in an older release.
    """
    native = natives.get(method.cpp.name)
    if native is None or len(method.signature.parameters) in native.arity:
        return native
    is_overloaded = sum(m.name == method.cpp.name for m in interface.methods) > 1
    is_users = native.symbol and native.symbol.module == USER_MODULE
    return native if is_users and not is_overloaded else None


def _forwarding(method: PythonMethod, native: Native, doc: str = "") -> Function:
    assert native.symbol
    signature = method.signature
    if native.symbol.module == USER_MODULE:
        native.require_arity(len(signature.parameters))
    # Through its module, since a parameter may have the function's name.
    function = replace(native.symbol, qualified=True)
    value = call(function, *(parameter.name for parameter in signature.parameters))
    keyword = "" if signature.returns.item == "None" else "return"
    return signature.function(Line(value, keyword), doc=doc)


def _unbound(method: PythonMethod, doc: str = "") -> Function:
    subject = method.signature.parameters[0].name
    error = call(runtime("ops.interfaces", "unbound"), subject, string(method.cpp.name))
    return method.signature.function(Line(error, "raise"), doc=doc)
