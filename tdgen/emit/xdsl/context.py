"""What an output package is made from."""

from functools import cached_property

from ...cpp.scopes import CppScopes
from ...ods.model.definitions import Definition
from ...ods.model.dialects import Dialect, Model
from ...ods.model.interfaces import Interface
from ...support.immutable import by_value
from ..natives.lookup import Natives
from ..output import Options
from .names.package import Names
from .uses.used import Used


@by_value
class Context:
    model: Model
    # Those to generate whole, by name. Of the others, only what these need is written.
    dialects: dict[str, Dialect]
    options: Options
    names: Names
    natives: Natives
    used: Used

    @cached_property
    def cpp_definitions(self) -> CppScopes[Definition]:
        """The types and attributes that get a class: all but the builtin ones."""
        definitions = self.model.definitions
        return CppScopes((d.cpp_name, d) for d in definitions if d.dialect != "builtin")

    @cached_property
    def cpp_interfaces(self) -> CppScopes[Interface]:
        return CppScopes((each.cpp_name, each) for each in self.model.interfaces)

    def is_whole(self, dialect: str) -> bool:
        """Here or in a used package. Any other may be xDSL's, with classes of its own."""
        return dialect in self.dialects or dialect in self.used.whole
