"""Reads a `TypeDef`, an `AttrDef` or a `StructAttr`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...support.diagnostics import TdgenError
from ...tablegen import Record, Value
from ..formats.definition_reader import read_format
from ..model.code import cpp_name
from ..model.constraints import Constraint
from ..model.definition_formats import Element
from ..model.definitions import Definition
from ..model.parameters import Parameter
from . import fields
from .builders import read_builders
from .constraints import ConstraintReader, kind_of
from .traits import TraitReader


def is_definition(record: Record) -> bool:
    return record.is_a("AttrOrTypeDef") or record.is_a("StructAttr")


def read_definition(
    record: Record, constraints: ConstraintReader, traits: TraitReader
) -> Definition:
    dialect = fields.required_child(record, "dialect")
    dialect_name = fields.text(dialect, "name")
    is_struct = record.is_a("StructAttr")
    class_name = fields.text(record, "className" if is_struct else "cppClassName")
    mnemonic = fields.text(record, "mnemonic")
    name = fields.text(record, "typeName", "attrName")
    if mnemonic or not name:
        name = f"{dialect_name}.{mnemonic or class_name}"
    read = _struct_fields if is_struct else _parameters
    parameters = tuple(read(record, constraints))
    _check_names(parameters, record)
    _check_syntax(record)
    return Definition(
        origin=fields.origin(record),
        is_type=record.is_a("TypeDef"),
        is_struct=is_struct,
        dialect=dialect_name,
        name=name,
        class_name=class_name,
        cpp_name=cpp_name(fields.text(dialect, "cppNamespace"), class_name),
        classes=frozenset(record.superclasses),
        summary=fields.prose(record, "summary"),
        description=fields.prose(record, "description"),
        parameters=parameters,
        traits=traits.of(record),
        enum=constraints.read(record).enum,
        format=_format(record, parameters),
        has_verifier=fields.flag(record, "genVerifyDecl"),
        has_mnemonic=bool(mnemonic) or is_struct,
        declarations=fields.code(record, "extraClassDeclaration"),
        definitions=fields.code(record, "extraClassDefinition"),
        builders=read_builders(record),
        skips_default_builders=fields.flag(record, "skipDefaultBuilders"),
        declared_methods=traits.declared_methods(record),
        base_class=fields.text(record, "cppBaseClassName"),
        has_custom_format=_has_custom_format(record),
        storage_class=_own_storage(record),
    )


def _format(
    record: Record, parameters: tuple[Parameter, ...]
) -> tuple[Element, ...] | None:
    text = record.fields.get("assemblyFormat")
    if isinstance(text, str) and text.strip():
        return read_format(text, fields.place(record, "assemblyFormat"), parameters)
    is_bare = all(parameter.is_self_type for parameter in parameters)
    return () if is_bare and not _has_custom_format(record) else None


def _own_storage(record: Record) -> str:
    names = (fields.text(record, name) for name in ("storageNamespace", "storageClass"))
    return "" if fields.flag(record, "genStorageClass") else cpp_name(*names)


def _has_custom_format(record: Record) -> bool:
    # MLIR 14 has a `parser` where later releases have the flag.
    has_parser = record.fields.get("parser") is not None
    return has_parser or fields.flag(record, "hasCustomAssemblyFormat")


def _check_syntax(record: Record) -> None:
    stated = [
        f
        for f in ("assemblyFormat", "hasCustomAssemblyFormat")
        if fields.flag(record, f)
    ]
    if len(stated) == 2:
        problem = "cannot have both 'assemblyFormat' and 'hasCustomAssemblyFormat'"
    elif stated and record.fields.get("mnemonic") is None:
        problem = f"has '{stated[0]}', so it needs a 'mnemonic'"
    else:
        return
    raise TdgenError(f"'{record.name}' {problem}", fields.place(record, stated[-1]))


def _check_names(parameters: tuple[Parameter, ...], record: Record) -> None:
    seen: set[str] = set()
    for name in (parameter.name for parameter in parameters):
        if not name or name in seen:
            problem = (
                f"two parameters named '{name}'" if name else "an unnamed parameter"
            )
            place = fields.place(record, "parameters")
            raise TdgenError(f"'{record.name}' has {problem}", place)
        seen.add(name)


def _parameters(record: Record, constraints: ConstraintReader) -> Iterator[Parameter]:
    for value, name in fields.dag(record, "parameters"):
        parameter = _parameter(value, name, constraints)
        if not parameter.cpp_type:
            raise TdgenError(
                f"parameter '{name}' must be a C++ type in a string, an"
                " AttrOrTypeParameter or a constraint",
                fields.place(record, "parameters"),
            )
        yield parameter


def _parameter(value: Value, name: str, constraints: ConstraintReader) -> Parameter:
    if not isinstance(value, Record):
        return Parameter(name, value.strip() if isinstance(value, str) else "")
    constraint: Constraint | None = constraints.read(value) if kind_of(value) else None
    cpp_type = fields.text(value, "cppType")
    if constraint and not (cpp_type and constraint.enum):
        cpp_type = constraint.cpp_type or "Attribute"
    default = fields.text(value, "defaultValue")
    if not default and fields.flag(value, "isOptional"):
        default = f"{cpp_type}()"
    is_enum = value.is_a("EnumParameter")
    return Parameter(
        name=name,
        cpp_type=cpp_type,
        summary="" if is_enum or constraint else fields.prose(value, "summary"),
        default=default,
        is_self_type=value.is_a("AttributeSelfTypeParameter"),
        constraint=constraint,
        parser="" if is_enum else _parser_name(value),
        storage_type=fields.text(value, "cppStorageType"),
        accessor_type=fields.text(value, "cppAccessorType"),
        parser_code=fields.code(value, "parser"),
        printer_code=fields.code(value, "printer"),
        prints_nothing=value.fields.get("printer") == "",
        joins_bits=is_enum and bool(fields.text(value, "parser")),
    )


def _parser_name(parameter: Record) -> str:
    """`Foo` for a call of `parseFoo`. Other code goes by the record that holds it."""
    code = fields.text(parameter, "parser")
    if not code:
        return ""
    if call := re.fullmatch(r"([\w:]*?)\bparse(\w+)\(\s*\$_parser\s*\)", code):
        return cpp_name(call[1], call[2])
    return parameter.parents[0].name if parameter.is_anonymous else parameter.name


def _struct_fields(
    record: Record, constraints: ConstraintReader
) -> Iterator[Parameter]:
    for field in fields.children(record, "fields"):
        attribute = fields.required_child(field, "type")
        constraint = constraints.read(attribute)
        is_optional = fields.flag(attribute, "isOptional") or fields.text(
            attribute, "defaultValue"
        )
        yield Parameter(
            name=fields.text(field, "name"),
            cpp_type=constraint.cpp_type,
            default="nullptr" if is_optional else "",
            constraint=constraint,
        )
