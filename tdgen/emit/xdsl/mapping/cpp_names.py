"""Tells the translator what the package has for each C++ name."""

from collections.abc import Callable, Mapping
from functools import cache

from msgspec import Struct

from ....cpp.files import stem_of
from ....ods.model.definitions import Definition
from ....ods.model.enums import EnumDef
from ....ods.model.interfaces import Interface, Method
from ....ods.model.ops import Attribute, Field, Group, Op
from ...natives.lookup import Native
from ...python.code import Expr, Symbol
from ...python.names import Namespace, snake_case
from ...translate.terms import Missing
from ..context import Context
from ..records import record_of
from .definition_formats import MissingNative
from .enums import Enums
from .methods import Methods


class CppHome(Struct, frozen=True):
    """Where one unit's translated C++ goes."""

    # The subpackage of a dialect. Without one, it goes to the package's own `_cpp`.
    folder: str = ""
    # Without one, there is a module for each file that any came from.
    module: str = ""

    @property
    def package(self) -> str:
        return f".{self.folder}._cpp" if self.folder else "._cpp"


class CppNames:
    def __init__(
        self,
        context: Context,
        enums: Enums,
        methods: Methods,
        syntax_of: Callable[[Definition], object],
        inferred: Callable[[Op], set[Group]],
        home: CppHome,
    ) -> None:
        self._home = home
        self._inferred = cache(inferred)
        self._context = context
        self._enums = enums
        self._methods = methods
        self._syntax_of = syntax_of
        others = () if home.folder or home.module else ("constraints", "interfaces")
        self._module_names = Namespace(others)
        # By a file's stem, which a header shares with its source.
        self._modules: dict[str, tuple[str, Namespace]] = {}

    def class_of(self, owner: Op | Definition | EnumDef) -> Symbol:
        return self._context.names.exported(owner)

    def accessors(self, op: Op) -> Mapping[Field, str]:
        return self._context.names.fields(op)

    def parameters(self, op: Op) -> Mapping[Group | Attribute, str]:
        return self._context.names.parameters(op)

    def inferred(self, op: Op) -> set[Group]:
        return self._inferred(op)

    def enum_member(self, enum: EnumDef, symbol: str) -> Expr | None:
        return self._enums.member(enum, symbol)

    def method_name(self, interface: Interface, method: Method) -> str:
        return next(
            m for m in self._methods.of(interface) if m.cpp is method
        ).signature.name

    def record_of(self, interface: Interface) -> str:
        return record_of(interface)

    def is_generated(self, dialect: str) -> bool:
        return self._context.is_whole(dialect)

    def native(
        self, kind: str, name: str, namespace: str, used: tuple[str, ...] = ()
    ) -> Native | None:
        return self._context.natives.find(kind, name, namespace, used)

    def unreadable(self, definition: Definition) -> Missing | None:
        syntax = self._syntax_of(definition)
        return Missing(*syntax) if isinstance(syntax, MissingNative) else None

    def claim(self, path: str, wanted: str) -> Symbol:
        stem = self._home.module or _module_of(path)
        if stem not in self._modules:
            module = f"{self._home.package}.{self._module_names.claim(stem)}"
            self._modules[stem] = module, Namespace(["dict", "list", "set", "tuple"])
        module, names = self._modules[stem]
        return Symbol(module, names.claim(wanted), qualified=True)


@cache
def _module_of(path: str) -> str:
    return snake_case(stem_of(path)) or "shared"
