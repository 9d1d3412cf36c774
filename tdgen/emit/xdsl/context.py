"""What an output package is made from."""

from functools import lru_cache

from msgspec import Struct

from ...cpp.scopes import CppScopes
from ...ods.model.definitions import Definition
from ...ods.model.dialects import Dialect, Model
from ...ods.model.interfaces import Interface
from ..natives.lookup import Natives
from ..output import Options
from .names.package import Names
from .uses.used import Used


class Context(Struct, frozen=True):
    model: Model
    # Those to generate whole, by name. Of the others, only what these need is written.
    dialects: dict[str, Dialect]
    options: Options
    names: Names
    natives: Natives
    used: Used

    @property
    def cpp_definitions(self) -> CppScopes[Definition]:
        """The types and attributes that get a class: all but the builtin ones."""
        return _definitions(self.model)

    @property
    def cpp_interfaces(self) -> CppScopes[Interface]:
        return _interfaces(self.model)

    def is_whole(self, dialect: str) -> bool:
        """Here or in a used package. Any other may be xDSL's, with classes of its own."""
        return dialect in self.dialects or dialect in self.used.whole


# Each unit has a context of its own, and all have the same model.
@lru_cache(maxsize=1)
def _definitions(model: Model) -> CppScopes[Definition]:
    return CppScopes(
        (d.cpp_name, d) for d in model.definitions if d.dialect != "builtin"
    )


@lru_cache(maxsize=1)
def _interfaces(model: Model) -> CppScopes[Interface]:
    return CppScopes((each.cpp_name, each) for each in model.interfaces)
