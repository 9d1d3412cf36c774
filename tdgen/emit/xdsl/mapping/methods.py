"""The Python signature of each interface method, under a name that clashes with nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ....ods.model.definitions import Definition
from ....ods.model.interfaces import Interface, InterfaceKind, Method
from ....ods.model.ops import Arity, Attribute, Group, Op
from ....ods.model.traits import flatten
from ...python.code import Function, Parameter, Statement, Symbol
from ...python.names import Namespace, identifier, snake_case
from ..context import Context
from ..names.members import DEFINITION_MEMBERS
from ..names.package import OP_MEMBERS
from .signatures import PythonType, Signatures

Implementer: TypeAlias = Op | Definition


class Signature(Struct, frozen=True):
    name: str
    # With `self` or `cls`.
    parameters: tuple[Parameter, ...]
    returns: PythonType

    def function(self, *body: Statement, doc: str = "") -> Function:
        is_static = self.parameters[0].name == "cls"
        decorators = [Symbol("builtins", "classmethod")] if is_static else []
        returns = self.returns.annotation
        return Function(self.name, self.parameters, returns, body, decorators, doc)


class PythonMethod(Struct, frozen=True):
    cpp: Method
    signature: Signature
    # For a getter: the names in ODS of the fields that it is named after.
    fields: tuple[str, ...]


@lru_cache(maxsize=1)  # Each feature asks in turn.
def interfaces_of(implementer: Implementer) -> list[Interface]:
    is_op = isinstance(implementer, Op)
    return [
        trait
        for trait in implementer.traits
        if isinstance(trait, Interface) and (trait.kind is InterfaceKind.OP) == is_op
    ]


class Methods:
    """Two methods that can meet in one class share a name only if they share a signature."""

    def __init__(self, context: Context, signatures: Signatures) -> None:
        self._context = context
        self._signatures = signatures
        self._implementers: dict[Interface, list[Implementer]] = defaultdict(list)
        self._neighbours: dict[Interface, set[Interface]] = defaultdict(set)
        self._methods: dict[Interface, list[PythonMethod]] = {}
        model = context.model
        circles = {
            frozenset(i for i in flatten([interface]) if isinstance(i, Interface))
            for interface in model.interfaces
        }
        implementers: list[Implementer] = [*model.ops, *model.definitions]
        for implementer in implementers:
            circles.add(frozenset(own := interfaces_of(implementer)))
            for interface in own:
                self._implementers[interface].append(implementer)
        for circle in circles:
            for interface in circle:
                self._neighbours[interface] |= circle

    def of(self, interface: Interface) -> list[PythonMethod]:
        if interface not in self._methods:
            for base in interface.bases:
                self.of(base)
            self._methods[interface] = list(self._translate(interface))
        return self._methods[interface]

    def _translate(self, interface: Interface) -> Iterator[PythonMethod]:
        if not interface.methods:
            return
        implementers = self._implementers[interface]
        is_op = interface.kind is InterfaceKind.OP
        # The last two are builtins that the declarations of later methods need.
        taken = {*(OP_MEMBERS if is_op else DEFINITION_MEMBERS), "classmethod", "list"}
        # By what they have in common with a getter: each field, and whether it may be absent.
        fields: dict[str, dict[str, bool]] = defaultdict(dict)
        for implementer in implementers:
            for name, accessor, is_optional in self._fields(implementer):
                taken.add(accessor)
                found = fields[_getter_key(name)]
                found[name] = found.get(name, False) or is_optional
        rivals: dict[str, set[Signature]] = defaultdict(set)
        for neighbour in self._neighbours[interface]:
            for other in self._methods.get(neighbour, ()):
                rivals[other.signature.name].add(other.signature)
        namespace = Namespace(taken)
        for method in interface.methods:
            signature = signature_of(method, interface.cpp_namespace, self._signatures)
            is_getter = not (
                method.is_static or method.parameters or method.return_type == "void"
            )
            read = fields[_getter_key(method.name)] if is_getter else {}
            returns = signature.returns
            if any(read.values()) and not (
                returns.is_sequence or returns.item == "bool"
            ):
                signature = replace(
                    signature, returns=returns._replace(is_optional=True)
                )
            signature = replace(signature, name=namespace.claim(signature.name))
            while rivals[signature.name] - {signature}:
                signature = replace(signature, name=namespace.claim(signature.name))
            yield PythonMethod(method, signature, tuple(sorted(read)))

    def _fields(self, implementer: Implementer) -> Iterator[tuple[str, str, bool]]:
        if isinstance(implementer, Definition):
            return ((p.name, identifier(p.name), False) for p in implementer.parameters)
        return (
            # A derived attribute keeps its accessor free, but serves no getter.
            (
                field.name if isinstance(field, Group | Attribute) else "",
                accessor,
                _may_be_absent(field),
            )
            for field, accessor in self._context.names.fields(implementer).items()
        )


def _may_be_absent(field: object) -> bool:
    if isinstance(field, Attribute):
        return field.is_optional and not field.default
    return isinstance(field, Group) and field.arity is Arity.OPTIONAL


@cache
def _getter_key(name: str) -> str:
    return (
        name.replace("_", "").lower().removeprefix("get").removesuffix("attr") or name
    )


def signature_of(method: Method, namespace: str, types: Signatures) -> Signature:
    wanted: Sequence[str] = [snake_case(name) for name, _ in method.parameters]
    names = Namespace(["_natives", "cls", "unbound"]).claim_all(wanted)
    parameters = (
        Parameter(name, types.parameter(cpp_type, namespace))
        for name, (_, cpp_type) in zip(names, method.parameters, strict=True)
    )
    return Signature(
        snake_case(method.name),
        (Parameter("cls" if method.is_static else "self"), *parameters),
        types.returned(method.return_type, namespace),
    )
