"""Op, type and attribute interfaces."""

from __future__ import annotations

from enum import Enum
from functools import cached_property

from msgspec import Struct

from .code import NO_CODE, Code, cpp_name
from .origins import Origin
from .parts import Part


class InterfaceKind(Enum):
    OP = "OpInterface"
    TYPE = "TypeInterface"
    ATTRIBUTE = "AttrInterface"


class Method(Struct, frozen=True):
    name: str
    description: str
    return_type: str
    # Each one's name and C++ type.
    parameters: tuple[tuple[str, str], ...]
    is_static: bool
    # What every implementer runs, whatever it defines.
    body: Code = NO_CODE
    # What an implementer runs that does not define the method.
    default_body: Code = NO_CODE


class Interface(Part, frozen=True):
    origin: Origin
    kind: InterfaceKind
    name: str
    cpp_namespace: str
    description: str
    bases: tuple[Interface, ...]
    methods: tuple[Method, ...]
    verifier: Code
    # Whether `verifier` runs after the op's regions are verified.
    verifies_regions: bool
    # The members of the interface's class, of each implementer's, and of both.
    declarations: Code
    trait_declarations: Code
    shared_declarations: Code
    # What must hold as well for a cast to the interface to succeed.
    class_of: Code

    @cached_property
    def cpp_name(self) -> str:
        return cpp_name(self.cpp_namespace, self.name)
