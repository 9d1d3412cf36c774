"""The Python enum and member for a C++ name or expression."""

from ....cpp import nodes as cpp
from ....cpp.scopes import CppScopes
from ....ods.model.enums import EnumDef
from ...cpp_types import short_name
from ...python.code import Chain, Expr, call, member
from ..context import Context
from ..names.members import enum_members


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

    def cpp_value(self, value: cpp.Expression, enum: EnumDef) -> Expr | None:
        """The member that a C++ expression, such as `Flags::a | Flags::b`, stands for."""
        match value:
            case cpp.Name(name):
                scope, _, symbol = name.rpartition("::")
                # The case of an enum that is no `enum class` is in its namespace too.
                if scope.rpartition("::")[2] in ("", *enum.cpp_name.split("::")):
                    return self.member(enum, symbol)
            case cpp.Binary("|", left, right) if enum.is_bit_enum:
                first, second = self.cpp_value(left, enum), self.cpp_value(right, enum)
                return Chain("|", (first, second)) if first and second else None
            case cpp.Braces(_, ()):
                return self._numbered(enum, 0)
            case cpp.Call(cpp.Name(name), ()) if short_name(name) == enum.name:
                return self._numbered(enum, 0)
            case cpp.Cast("static_cast", _, cpp.Literal(int(number))):
                return self._numbered(enum, number)
            case cpp.Call(cpp.Name(name), (cpp.Literal(int(number)),)):
                return (
                    self._numbered(enum, number)
                    if short_name(name) == enum.name
                    else None
                )
        return None

    def _numbered(self, enum: EnumDef, number: int) -> Expr | None:
        for case in enum.cases:
            if case.value == number:
                return self.member(enum, case.symbol)
        return call(self._names.symbol(enum), str(number)) if enum.is_bit_enum else None
