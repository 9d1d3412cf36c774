"""A definition that a lookup has found, and which of several are one and the same."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from . import homes
from . import nodes as cpp

_QUALIFIER = re.compile(r"\w+::")


class Scope(Struct, frozen=True, cache_hash=True):
    """Where a name stands."""

    # With the class, inside a method: `mlir::arith::AddIOp`.
    namespace: str = ""
    # A C++ file, or the file that the code was generated from. Such code sees what the
    # C++ files see that include it.
    file: str = ""


class Found(Struct, frozen=True):
    # Qualified. That of an enum's case is given with its `Enum`.
    name: str
    # It does not count towards equality, since the other fields settle it.
    node: cpp.Definition
    # In which its own names are looked up.
    scope: Scope
    # Tells overloads apart.
    signature: str = ""

    def __eq__(self, other: object) -> bool:
        return (
            type(other) is Found
            and self.name == other.name
            and self.scope == other.scope
            and self.signature == other.signature
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.name, self.signature))

    @property
    def path(self) -> str:
        return self.scope.file

    @property
    def place(self) -> str:
        return f"{self.path}:{self.node.line}"


def found_in(full: str, node: cpp.Definition, path: str) -> Found:
    owner = full if isinstance(node, cpp.Class) else full.rpartition("::")[0]
    special = "".join(f"<{each}>" for each in cpp.owner_arguments(node))
    return Found(full, node, Scope(owner, path), special + _signature(node))


def _signature(node: cpp.Definition) -> str:
    """The same for a declaration and its definition, however each qualifies its types."""
    if not isinstance(node, (cpp.Function, cpp.Class)):
        return ""
    parameters = node.parameters if isinstance(node, cpp.Function) else ()
    types = _listed(tuple([parameter.type for parameter in parameters]))
    text = f"<{', '.join(map(str, node.specialization))}>({types})"
    if isinstance(node, cpp.Function):
        text += "".join(map(str, cpp.requirements(node)))
    # `template <typename T> T get()` is not `Value get()`.
    is_spelled = any(p.name not in types for p in node.template_parameters)
    return "template" * (is_spelled and not isinstance(node, cpp.Class)) + (
        _QUALIFIER.sub("", text)
    )


@lru_cache(maxsize=4096)
def _listed(types: tuple[cpp.Type, ...]) -> str:
    return ", ".join([str(each.plain) for each in types])


def unless_rivalled(found: Found, others: list[Found], asker: str) -> Found:
    """Only the linker knows which of two bodies counts, if neither is nearer."""
    if not isinstance(node := found.node, cpp.Function) or found.path == asker:
        return found
    for other in others if node.body is not None else ():
        if (
            other.signature == found.signature
            and other.path != found.path
            and getattr(other.node, "body", None) not in (None, node.body)
            and homes.nearness(other.path, asker) == homes.nearness(found.path, asker)
        ):
            rival = f"function that {os.path.basename(other.path)} defines too"
            body = (cpp.Unknown(node.name, rival, line=node.line),)
            return replace(found, node=replace(node, body=body))
    return found


def unless_specialized(found: Sequence[Found]) -> tuple[Found, ...]:
    """As `merged`. Without a template's arguments, nothing tells which body counts."""
    general = [each for each in found if not cpp.owner_arguments(each.node)]
    if len(general) == len(found):
        return merged(found)
    return tuple(map(_without_meaning, merged(general or found)))


def _without_meaning(found: Found) -> Found:
    node = found.node
    unknown = cpp.Unknown(node.name, "member that is specialized", line=node.line)
    if isinstance(node, cpp.Function):
        return replace(found, node=replace(node, body=(unknown,)))
    if isinstance(node, cpp.Variable):
        return replace(found, node=replace(node, value=unknown))
    return found


def merged(found: Sequence[Found]) -> tuple[Found, ...]:
    """One of each, where a definition has the defaults that its declaration gives."""
    if len(found) == 1:
        return (found[0],)
    defined: dict[str, Found] = {}
    declarations = []
    for each in found:
        match each.node:
            case cpp.Function(body=None) | cpp.Variable(value=None):
                declarations.append(each)
            case _:
                defined.setdefault(each.signature, each)
    signatures = {each.signature for each in declarations}
    for declared in declarations:
        # An alias may spell a parameter's type otherwise.
        alike = [
            key
            for key, each in defined.items()
            if key not in signatures and _arity(each) == _arity(declared)
        ]
        is_renamed = declared.signature not in defined and len(alike) == 1
        key = alike[0] if is_renamed else declared.signature
        definition = defined.setdefault(key, declared)
        defined[key] = replace(
            definition, node=completed(definition.node, declared.node)
        )
    return tuple(defined.values())


def _arity(found: Found) -> int | None:
    return len(found.node.parameters) if isinstance(found.node, cpp.Function) else None


def completed(node: cpp.Definition, declared: cpp.Definition) -> cpp.Definition:
    """With what only its declaration says."""
    if not (isinstance(node, cpp.Function) and isinstance(declared, cpp.Function)):
        return node
    parameters = tuple(
        replace(own, default=own.default or other.default)
        for own, other in zip(node.parameters, declared.parameters, strict=True)
    )
    is_static = node.is_static or declared.is_static
    return replace(node, parameters=parameters, is_static=is_static)
