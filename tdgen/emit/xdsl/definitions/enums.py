"""Writes a dialect's `enums.py`, and names its members for the other emitters."""

from collections.abc import Iterator

from ....cpp import expressions as cpp
from ....cpp.scopes import CppScopes
from ....ods.model.dialects import Dialect
from ....ods.model.enums import EnumDef
from ...python.code import Assign, Chain, Expr, call, member, string, tuple_of
from ...python.layout import docstring
from ...python.modules import Module
from ..classes import ClassView, write_classes
from ..context import Context
from ..docs import class_doc
from ..names.members import enum_members
from ..symbols import runtime


class Enums:
    def __init__(self, context: Context) -> None:
        self._names = context.names
        generated = [
            enum
            for dialect in context.model.dialects
            if dialect.name != "builtin"
            for enum in dialect.enums
        ]
        self.generated = frozenset(generated)
        self._scopes = CppScopes((enum.cpp_name, enum) for enum in generated)

    def find(self, cpp_name: str, namespace: str = "") -> EnumDef | None:
        return self._scopes.find(cpp_name, namespace)

    def member(self, enum: EnumDef, symbol: str) -> Expr | None:
        for case, name in zip(enum.cases, enum_members(enum), strict=True):
            if case.symbol == symbol:
                return member(self._names.symbol(enum), name)
        return None

    def cpp_value(self, value: str | cpp.Node, enum: EnumDef) -> Expr | None:
        """The member that a C++ expression, such as `Flags::a | Flags::b`, stands for."""
        match cpp.parse_expression(value) if isinstance(value, str) else value:
            case cpp.Name(name):
                return self.member(enum, name.rpartition("::")[2])
            case cpp.Binary("|", left, right) if enum.is_bit_enum:
                first, second = self.cpp_value(left, enum), self.cpp_value(right, enum)
                return Chain("|", (first, second)) if first and second else None
            case cpp.Braces(_, ()) | cpp.Call(cpp.Name(), ()):
                return self._numbered(enum, 0)
            case cpp.Cast("static_cast", _, cpp.Literal(int(number))):
                return self._numbered(enum, number)
            case cpp.Call(cpp.Name(name), (cpp.Literal(int(number)),)):
                return (
                    self._numbered(enum, number) if name.endswith(enum.name) else None
                )
        return None

    def _numbered(self, enum: EnumDef, number: int) -> Expr | None:
        for case in enum.cases:
            if case.value == number:
                return self.member(enum, case.symbol)
        return call(self._names.symbol(enum), str(number)) if enum.is_bit_enum else None


def write(dialect: Dialect, context: Context) -> None:
    names = context.names
    module = Module(
        f".{names.package(dialect.name)}.enums",
        [names.symbol(enum).name for enum in dialect.enums],
    )
    views = [_view(enum, module, context) for enum in dialect.enums]
    write_classes(views, f"The enums of the `{dialect.name}` dialect.", module, context)


def _view(enum: EnumDef, module: Module, context: Context) -> ClassView:
    class_name = context.names.symbol(enum).name
    base = runtime("definitions.enums", "BitEnum" if enum.is_bit_enum else "IntEnum")
    return ClassView(
        origin=enum.origin,
        class_name=class_name,
        header=module.class_header(
            class_name, call(base, base, **_options(enum)).items
        ),
        docstring=docstring(class_doc(enum.summary, enum.description, enum.origin), 1),
        sections=["\n".join(_members(enum, module))],
    )


def _options(enum: EnumDef) -> dict[str, Expr]:
    options: dict[str, Expr] = {} if enum.width == 32 else {"width": str(enum.width)}
    if enum.separator != "|":
        options["separator"] = string(enum.separator)
    if enum.prints_groups:
        options["groups_first"] = "True"
    if not enum.is_quoted:
        options["quoted"] = "False"
    return options


def _members(enum: EnumDef, module: Module) -> Iterator[str]:
    for case, name in zip(enum.cases, enum_members(enum), strict=True):
        value: Expr = str(case.value)
        if enum.is_bit_enum and case.value:
            value = f"0x{case.value:X}"
        if case.keyword != name:
            value = tuple_of([value, string(case.keyword)])
        yield module.statement(Assign(name, value), 1)
