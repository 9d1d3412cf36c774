"""The elements for attributes, properties and their dictionaries."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from xdsl.dialects.builtin import DictionaryAttr, StringAttr, UnitAttr
from xdsl.ir import Attribute

from ..ops.base import OpBase
from ..ops.fields import AttrField
from .elements import Binder, Literal, Tokens, Variable, is_set, may_match
from .protocol import Unprintable
from .reader import Reader
from .styles import Style
from .writer import Writer

_BRACE, _KEYWORD, _ANGLE = Literal("{"), Literal("attributes"), Literal("<")
_COLON = Literal(":")
_KEYED = re.compile(r"<\s*[A-Za-z_]")
_UNIT = UnitAttr()


class Styled(Variable):
    def __init__(self, subject: str, style: Style | None = None) -> None:
        self._subject = subject
        self._style = style or Style()
        # Whether it opens an optional group.
        self.is_guard = False

    @cached_property
    def start(self) -> re.Pattern[str]:  # type: ignore[override]
        return re.compile(self._style.start, re.ASCII)

    def bind(self, binder: Binder) -> None:
        field = binder.field(self._subject)
        assert isinstance(field, AttrField)
        self._field: AttrField[Any, Any] = field
        self._name = field.name
        self._style.bind(field)
        binder.spelt.add(self._name)
        is_optional = not (field.is_required or field.stores_default)
        self._may_lack = is_optional and binder.allows_absence and not field.is_property

    def parse(self, reader: Reader) -> None:
        if self._may_lack:
            self.try_parse(reader)
        else:
            self.store(reader, self._style.read(reader.parser))

    def try_parse(self, reader: Reader) -> bool:
        if not reader.sees(self.start):
            return False
        start = reader.parser.pos
        self.store(reader, self._style.parse_optional(reader.parser))
        return bool(reader.parser.pos != start)

    def print(self, writer: Writer, op: OpBase) -> None:
        value = op.properties.get(self._name)
        if value is None and self._may_lack:
            writer.must_not_precede(self.start)
            return
        if value is None and not self._field.is_property:
            raise Unprintable(f"the format needs '{self._name}'")
        if self._may_lack or self.is_guard:
            self._style.print_optional(writer.printer, value)
        else:
            self._style.write(writer, value)
        if type(value) is StringAttr and self._style.takes_type:
            writer.must_not_precede(_COLON.start)

    def converted(self, value: object) -> Attribute | None:
        return self._field.convert(value)

    def is_present(self, op: OpBase) -> bool:
        return is_set(self._field, op)

    def value(self, op: OpBase) -> Any:
        return op.properties.get(self._name)

    def parsed(self, reader: Reader) -> Any:
        return reader.properties.get(self._name)

    def store(self, reader: Reader, value: Any) -> None:
        if value is not None:
            reader.properties[self._name] = value


class Flag(Styled):
    """A unit attribute that its group or clause stands for, and that has no text."""

    def parse(self, reader: Reader) -> None:
        self.store(reader, _UNIT)

    def print(self, writer: Writer, op: OpBase) -> None:
        pass

    def is_present(self, op: OpBase) -> bool:
        return isinstance(self.value(op), UnitAttr)


class _Dictionary(Variable):
    def bind(self, binder: Binder) -> None:
        self._binder = binder
        self._fields = {field.name: field for field in binder.layout.attributes}

    def unspelt(self, op: OpBase) -> dict[str, Attribute]:
        """The properties that the format has no other place for."""
        spelt, fields = self._binder.spelt, self._fields
        return {
            name: value
            for name, value in op.properties.items()
            if name not in spelt and (name not in fields or is_set(fields[name], op))
        }


class AttrDict(_Dictionary):
    def __init__(self, *, keyword: bool = False) -> None:
        self._opening = _KEYWORD if keyword else _BRACE
        self.start, self._is_hazard = self._opening.start, True
        self._lead = " attributes " if keyword else " "

    def precede(self, following: Tokens) -> Tokens:
        self._is_hazard = may_match(self.start, following)
        return following and (self._opening.token, *following)

    def parse(self, reader: Reader) -> None:
        if not reader.sees(self.start):
            return
        if _KEYWORD.try_parse(reader) and not reader.sees(_BRACE.start):
            reader.fail("expected '{'")
        self.store(reader, reader.parser.parse_optional_dictionary_attr_dict())

    def print(self, writer: Writer, op: OpBase) -> None:
        is_empty = not op.attributes and self._binder.spelt.issuperset(op.properties)
        if not is_empty and (entries := self.value(op)):
            writer.write(self._lead)
            writer.printer.print_attr_dict(entries)
        elif self._is_hazard:
            writer.must_not_precede(self.start)

    def value(self, op: OpBase) -> dict[str, Attribute]:
        inherent = {} if self._binder.has_prop_dict else self.unspelt(op)
        for name in inherent.keys() & self._fields:
            if self._fields[name].is_property:
                raise Unprintable(f"the format has no place for '{name}'")
        return dict(sorted((op.attributes | op._as_written(inherent)).items()))

    def parsed(self, reader: Reader) -> Any:
        return reader.attributes

    def store(self, reader: Reader, value: Any) -> None:
        reader.attributes = value


class PropDict(_Dictionary):
    """`<{a = 1 : i32}>`. It also reads `<a = 1>`, which releases after 22 print."""

    def __init__(self, styles: Mapping[str, Style] = {}) -> None:
        """`styles` are those of the values in the second form, by their keys."""
        self._styles = styles

    def bind(self, binder: Binder) -> None:
        super().bind(binder)
        binder.has_prop_dict = True
        for name, style in self._styles.items():
            style.bind(self._fields[name])

    def parse(self, reader: Reader) -> None:
        if reader.sees(_ANGLE.start):
            start = reader.parser.pos
            entries = self._entries(reader)
            if entries.get("") == DictionaryAttr({}):
                entries = {}
            for name in entries:
                if name not in self._binder.layout.property_names:
                    reader.fail(f"unknown key '{name}' among the properties", start)
                if name in self._binder.spelt:
                    reader.fail(f"'{name}' has its own place in the format", start)
            self.store(reader, entries)

    def _entries(self, reader: Reader) -> dict[str, Attribute]:
        parser = reader.parser
        entries: dict[str, Attribute | None] = {}
        if not reader.sees(_KEYED):
            return dict(parser.parse_optional_properties_dict())

        def entry() -> None:
            start, name = parser.pos, parser.parse_identifier()
            if name in entries:
                reader.fail(f"duplicate key '{name}' among the properties", start)
            if not parser.parse_optional_characters("="):
                entries[name] = _UNIT
            elif name in self._styles:
                entries[name] = self._styles[name].parse(parser)
            else:
                entries[name] = parser.parse_typed_attribute()

        parser.parse_comma_separated_list(parser.Delimiter.ANGLE, entry)
        return {name: value for name, value in entries.items() if value is not None}

    def print(self, writer: Writer, op: OpBase) -> None:
        if entries := self.value(op):
            writer.write(" <")
            writer.printer.print_attr_dict(entries)
            writer.write(">")
        else:
            writer.must_not_precede(_ANGLE.start)

    def value(self, op: OpBase) -> dict[str, Attribute]:
        return dict(sorted(self.unspelt(op).items()))

    def parsed(self, reader: Reader) -> Any:
        return {}

    def store(self, reader: Reader, value: Any) -> None:
        reader.properties.update(value)
