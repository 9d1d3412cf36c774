"""The parameters and the syntax of each type and attribute class."""

from functools import cache

from ....ods.model.definitions import Definition
from ....ods.model.parameters import Parameter
from ...python.code import Expr, Symbol
from ..context import Context
from ..names.members import parameter_names
from .cpp_syntax import CppSyntax
from .definition_formats import MissingNative, syntax_of
from .methods import Methods, interfaces_of
from .parameters import Parameters, Typed


class Definitions:
    def __init__(
        self,
        context: Context,
        methods: Methods,
        parameters: Parameters,
        cpp_syntax: CppSyntax,
    ) -> None:
        self._cpp_syntax = cpp_syntax
        self._context = context
        self._methods = methods
        self._parameters = parameters
        self._names: dict[Definition, dict[Parameter, str]] = {}
        self._classes = cache(self._class_names)

    def _class_names(self, dialect: str) -> set[str]:
        own = (d for d in self._context.model.definitions if d.dialect == dialect)
        return {self._context.names.symbol(each).name for each in own}

    def names(self, definition: Definition) -> dict[Parameter, str]:
        if definition not in self._names:
            taken = self._classes(definition.dialect).union(
                method.signature.name
                for interface in interfaces_of(definition)
                for method in self._methods.of(interface)
            )
            self._names[definition] = parameter_names(definition, taken)
        return self._names[definition]

    def parameters(self, definition: Definition) -> dict[Parameter, Typed]:
        return {p: self._parameters.typed(p, definition) for p in definition.parameters}

    def unknown_default(self, parameter: Parameter) -> str | None:
        """The helper that would supply its default, if that has no translation."""
        return self._parameters.unknown_defaults.get(parameter)

    def native_base(self, definition: Definition) -> Symbol | None:
        """Our own class for one whose ODS parameters are not all that C++ stores."""
        native = self._context.natives.find("cpp_class", definition.cpp_name)
        symbol = native.symbol if native and definition.format is None else None
        # A user's classes cannot be named while the package loads.
        return symbol if symbol and not symbol.qualified else None

    def syntax(self, definition: Definition) -> Expr | MissingNative | None:
        if definition.is_struct or self.native_base(definition):
            return None
        return syntax_of(
            definition,
            self.names(definition),
            self._parameters,
            self._context.natives,
            self._cpp_syntax,
        )

    def stopped(self, definition: Definition, missing: MissingNative) -> dict[str, str]:
        """Where the C++ of its syntax is, and what in that has no translation."""
        name = missing.name if missing.kind == "directive" else ""
        return self._cpp_syntax.stopped(definition, name)
