"""The elements for operands, regions, successors and types."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from xdsl.dialects.builtin import FunctionType

from ..compat.storage import item_at, operands_of, type_of_value
from ..definitions.base import Definition, print_stripped, read_stripped
from ..ops.base import OpBase
from ..ops.fields import GroupField, NestedOperand, read_sizes, sizes_attribute
from ..ops.layout import Groups
from .elements import (
    CLOSE,
    COMMA,
    OPEN,
    Binder,
    Element,
    Step,
    Tokens,
    Variable,
    may_match,
)
from .protocol import Unprintable
from .reader import TYPE_START, Reader, Table
from .writer import Writer


class Items(Variable):
    """The items of the field `$name`, or all `operands`, `regions` or `successors`."""

    def __init__(self, subject: str) -> None:
        self._subject = subject

    def bind(self, binder: Binder) -> None:
        self.key: Any
        if self._subject[0] == "$":
            self.key = field = binder.field(self._subject)
            assert isinstance(field, GroupField)
            self._items = field.items
            self._is_list, self._is_optional = field.is_variadic, field.is_optional
        else:
            self.key = groups = getattr(binder.layout, self._subject)
            self._items = groups.all_items
            self._is_list, self._is_optional = True, False
        self._place = None if self._is_list else self.key.place
        self._rows = self.key.sizes if isinstance(self.key, NestedOperand) else None
        self._may_go_on = True

    def precede(self, following: Tokens) -> Tokens:
        self._may_go_on = may_match(COMMA.start, following)
        return None

    def table(self, reader: Reader) -> Table:
        return reader.items

    def parse_one(self, reader: Reader) -> Any:
        raise NotImplementedError

    def print_one(self, writer: Writer, item: Any) -> None:
        raise NotImplementedError

    def parse(self, reader: Reader) -> None:
        if self._rows:
            self.store(reader, self._parse_rows(reader))
        elif self._is_list:
            self.table(reader)[self.key] = self.parse_list(reader)
        elif not self._is_optional or reader.sees(self.start):
            self.table(reader)[self.key] = [self.parse_one(reader)]

    def try_parse(self, reader: Reader) -> bool:
        if not reader.sees(OPEN.start if self._rows else self.start):
            return False
        self.parse(reader)
        return True

    def parse_list(self, reader: Reader) -> list[Any]:
        if not reader.sees(self.start):
            return []
        items = [self.parse_one(reader)]
        while COMMA.try_parse(reader):
            items.append(self.parse_one(reader))
        return items

    def _parse_rows(self, reader: Reader) -> list[list[Any]]:
        rows = []
        while OPEN.try_parse(reader):
            rows.append(self.parse_list(reader))
            CLOSE.parse(reader)
            if not COMMA.try_parse(reader):
                break
        return rows

    def print(self, writer: Writer, op: OpBase) -> None:
        items = self.value(op) if self._rows else self.items(op)
        if not items:
            writer.must_not_precede(OPEN.start if self._rows else self.start)
            return
        if self._rows:
            for index, row in enumerate(items):
                writer.write(", (" if index else "(")
                self.print_list(writer, row)
                writer.write(")")
        elif len(items) == 1 or not self._is_list:
            self.print_one(writer, items[0])
        else:
            self.print_list(writer, items)
        if self._may_go_on and self._is_list:
            writer.must_not_precede(COMMA.start)

    def print_list(self, writer: Writer, items: Sequence[Any]) -> None:
        is_first = True
        for item in items:
            if not is_first:
                writer.write(", ")
            self.print_one(writer, item)
            is_first = False

    def items(self, op: OpBase) -> Sequence[Any]:
        return self._items(op)

    def is_present(self, op: OpBase) -> bool:
        return bool(read_sizes(op, self._rows) if self._rows else self._items(op))

    def value(self, op: OpBase) -> Any:
        sizes = read_sizes(op, self._rows) if self._rows else ()
        return self._shaped(self.items(op), sizes)

    def parsed(self, reader: Reader) -> Any:
        sizes: Any = reader.properties.get(self._rows or "")
        items = self.table(reader).get(self.key, [])
        return self._shaped(items, sizes.get_values() if items and sizes else ())

    def _shaped(self, items: Sequence[Any], sizes: Sequence[int]) -> Any:
        if self._rows:
            remaining = iter(items)
            return [list(islice(remaining, size)) for size in sizes]
        if self._is_list:
            return list(items)
        return items[0] if items else None

    def store(self, reader: Reader, value: Any) -> None:
        if self._rows:
            value = [item for row in value for item in row]
        elif not self._is_list:
            value = [] if value is None else [value]
        self.table(reader)[self.key] = list(value)


class Operands(Items):
    start = re.compile("%")

    def bind(self, binder: Binder) -> None:
        super().bind(binder)
        if not isinstance(self.key, Groups):
            binder.spelt.update(("operandSegmentSizes", self._rows or ""))

    def precede(self, following: Tokens) -> Tokens:
        super().precede(following)
        if self._is_list or self._is_optional:
            return following and ("%", "(", *following)
        return ("%",)

    def store(self, reader: Reader, value: Any) -> None:
        super().store(reader, value)
        if self._rows:
            reader.properties[self._rows] = sizes_attribute(tuple(map(len, value)))

    def parse_one(self, reader: Reader) -> Any:
        return reader.parser.parse_unresolved_operand("expected SSA operand")

    def step(self) -> Step:
        if (place := self._place) is None:
            return self.print

        def print(writer: Writer, op: OpBase) -> None:
            value = item_at(operands_of(op), place)
            if name := writer.names.get(id(value)):
                writer.write(name)
            else:
                writer.value(value)

        return print

    def print_one(self, writer: Writer, item: Any) -> None:
        if name := writer.names.get(id(item)):
            writer.write(name)
        else:
            writer.value(item)


class Successors(Items):
    start = re.compile(r"\^")

    def parse_one(self, reader: Reader) -> Any:
        return reader.parser.parse_successor()

    def print_one(self, writer: Writer, item: Any) -> None:
        writer.printer.print_block_name(item)


class Regions(Items):
    start = re.compile(r"\{")

    def bind(self, binder: Binder) -> None:
        super().bind(binder)
        self._rules = binder.regions

    def parse_one(self, reader: Reader) -> Any:
        return self._rules.parse(reader.parser)

    def print_one(self, writer: Writer, item: Any) -> None:
        self._rules.print(writer.printer, item)

    def is_present(self, op: OpBase) -> bool:
        regions = self.items(op)
        return bool(regions and (self._is_list or regions[0].first_block))


class Type(Items):
    """`type(...)`. The mnemonic of the class `stripped` is left out."""

    start = re.compile(TYPE_START, re.ASCII)

    def __init__(self, subject: str, stripped: type[Definition] | None = None) -> None:
        super().__init__(subject)
        self._stripped = stripped

    def bind(self, binder: Binder) -> None:
        super().bind(binder)
        if isinstance(self.key, GroupField) and self.key.kind == "result":
            binder.spelt.add("resultSegmentSizes")

    def table(self, reader: Reader) -> Table:
        return reader.types

    def items(self, op: OpBase) -> Sequence[Any]:
        return [*map(type_of_value, self._items(op))]

    def parse_one(self, reader: Reader) -> Any:
        parser = reader.parser
        if self._stripped and not parser.source.startswith("!", parser.pos):
            return reader.adopted(read_stripped(parser, self._stripped))
        return parser.parse_type()

    def print(self, writer: Writer, op: OpBase) -> None:
        if self._is_list and not self._rows and not self._items(op):
            raise Unprintable("MLIR cannot read an empty list of types")
        super().print(writer, op)

    def step(self) -> Step:
        if (place := self._place) is None or self._stripped:
            return self.print
        values = self.key.groups.all_items

        def print(writer: Writer, op: OpBase) -> None:
            type = type_of_value(item_at(values(op), place))
            if text := writer.types.get(id(type)):
                writer.write(text)
            else:
                writer.type(type)

        return print

    def print_one(self, writer: Writer, item: Any) -> None:
        if self._stripped and isinstance(item, self._stripped):
            writer.recurring(item, print_stripped)
        elif text := writer.types.get(id(item)):
            writer.write(text)
        else:
            writer.type(item)


class FunctionalType(Element):
    def __init__(self, inputs: str, outputs: str) -> None:
        self._inputs, self._outputs = Type(inputs), Type(outputs)

    def bind(self, binder: Binder) -> None:
        self._inputs.bind(binder)
        self._outputs.bind(binder)

    def parse(self, reader: Reader) -> None:
        start, whole = reader.parser.pos, reader.parser.parse_type()
        if type(whole) is not FunctionType:
            reader.fail("expected a function type", start)
        reader.types[self._inputs.key] = list(whole.inputs.data)
        reader.types[self._outputs.key] = list(whole.outputs.data)

    def print(self, writer: Writer, op: OpBase) -> None:
        inputs, outputs = self._inputs.items(op), self._outputs.items(op)
        writer.printer.print_function_type(inputs, outputs)

    def is_present(self, op: OpBase) -> bool:
        return self._inputs.is_present(op) or self._outputs.is_present(op)
