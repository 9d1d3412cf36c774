"""The types and attributes that a dialect defines: `TypeDef`, `AttrDef`, `StructAttr`."""

from .code import Builder, Code
from .definition_formats import Element
from .enums import EnumDef
from .interfaces import Interface
from .origins import Origin
from .parameters import Parameter
from .parts import Part
from .traits import Trait, flatten


class Definition(Part, frozen=True):
    origin: Origin
    is_type: bool
    # A `StructAttr`: a dictionary, whose entries are the parameters.
    is_struct: bool
    dialect: str
    # As the IR spells it, without the sigil: `tfr.tensor`.
    name: str
    class_name: str
    cpp_name: str
    # The ODS classes that it derives from.
    classes: frozenset[str]
    summary: str
    description: str
    parameters: tuple[Parameter, ...]
    traits: tuple[Trait, ...]
    # Set for an `EnumAttr`.
    enum: EnumDef | None
    # What follows the mnemonic. None if only C++ knows.
    format: tuple[Element, ...] | None
    has_verifier: bool
    # Without one, the dialect's C++ spells it as it likes, and `name` may be a guess.
    has_mnemonic: bool
    # Its `extraClassDeclaration` and `extraClassDefinition`.
    declarations: Code
    definitions: Code
    builders: tuple[Builder, ...]
    skips_default_builders: bool
    # The interface methods that its C++ class declares, and a C++ file defines.
    declared_methods: frozenset[str]
    # Whether it has a `parse` and a `print` in C++.
    has_custom_format: bool
    # Within its namespace. Empty unless C++ defines it by hand.
    storage_class: str
    # The C++ class that its own derives from.
    base_class: str = ""

    @property
    def spelling(self) -> str:
        return ("!" if self.is_type else "#") + self.name

    @property
    def cpp_namespace(self) -> str:
        return self.cpp_name.rpartition("::")[0]

    def implements(self, interface: str) -> bool:
        """`interface` is a C++ name."""
        interfaces = (t for t in flatten(self.traits) if isinstance(t, Interface))
        return any(each.cpp_name == interface for each in interfaces)
