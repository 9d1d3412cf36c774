"""Writes a dialect's `enums.py`."""

from collections.abc import Iterator

from ....ods.model.dialects import Dialect
from ....ods.model.enums import EnumDef
from ...docs import class_doc
from ...python.code import Assign, Expr, call, string, tuple_of
from ...python.modules import Module
from ...symbols import runtime
from ..classes import PythonClass, write_classes
from ..files import Files
from ..names.members import enum_members
from ..names.package import Names
from ..records import record_assignment


def write(dialect: Dialect, names: Names, files: Files) -> None:
    module = Module(
        f".{names.package(dialect.name)}.enums",
        [names.symbol(enum).name for enum in dialect.enums],
    )
    classes = [_class(enum, names) for enum in dialect.enums]
    write_classes(classes, f"The enums of the `{dialect.name}` dialect.", module, files)


def _class(enum: EnumDef, names: Names) -> PythonClass:
    base = runtime("definitions.enums", "BitEnum" if enum.is_bit_enum else "IntEnum")
    return PythonClass(
        enum.origin,
        names.symbol(enum).name,
        bases=call(base, base, **_options(enum)).items,
        doc=class_doc(enum.summary, enum.description, enum.origin),
        groups=[[record_assignment(enum)], list(_members(enum))],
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


def _members(enum: EnumDef) -> Iterator[Assign]:
    for case, name in zip(enum.cases, enum_members(enum), strict=True):
        value: Expr = str(case.value)
        if enum.is_bit_enum and case.value:
            value = f"0x{case.value:X}"
        if case.keyword != name:
            value = tuple_of([value, string(case.keyword)])
        yield Assign(name, value)
