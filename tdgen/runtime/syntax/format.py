"""A declarative format, and how an op is made of what it parses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from xdsl.dialects.builtin import DenseArrayBase
from xdsl.ir import Attribute, Operation, Region
from xdsl.parser import Parser

from ..ops.base import OpBase, set_results
from ..ops.fields import sizes_attribute
from ..ops.layout import Groups, current_sizes
from .elements import AFTER_AN_OP, Binder, first_tokens, steps
from .forms import Form
from .groups import Part, bind_all
from .implied import Transformed, TypeRule
from .reader import Reader, Table
from .regions import RegionRules
from .writer import Writer

_PLAIN_REGIONS = RegionRules()


class Format(Form):
    """`types` has a rule for each operand and result whose type `parts` do not spell.

    A rule is a type, the `$name` of what has the same type, or a `Transformed`. Results
    that have neither a place nor a rule are left to the op's own inference.
    """

    is_known = True

    def __init__(
        self,
        *parts: Part,
        types: Mapping[str, str | Attribute | Transformed] = {},
        infers_results: bool = False,
        regions: RegionRules = _PLAIN_REGIONS,
        default_dialect: str = "",
    ) -> None:
        self._parts, self._types, self._regions = parts, types, regions
        self._infers_results = infers_results
        self.default_dialect = default_dialect

    def bind(self, op_class: type[OpBase]) -> None:
        super().bind(op_class)
        binder = Binder(op_class.name, op_class._layout, self._regions)
        self._layout = op_class._layout
        self._elements = bind_all(self._parts, binder)
        self._steps, self.proof = steps(self._elements), binder.proof
        first_tokens(self._elements, AFTER_AN_OP)
        self._rules = [
            TypeRule(target, rule, binder) for target, rule in self._types.items()
        ]
        # Verification does not always settle the types, since part of it may be C++.
        self._conditions += [rule.condition() for rule in self._rules]
        if self._infers_results:
            self._conditions.append(self._has_inferred_types)

    def print(self, writer: Writer, op: Any) -> None:
        write = writer.write
        for text, step in self._steps:
            if text:
                write(text)
            if step:
                step(writer, op)

    def _has_inferred_types(self, op: OpBase) -> bool:
        return self._inferred_types(op) == list(op.result_types)

    def _inferred_types(self, op: OpBase) -> list[Any]:
        results = self._layout.results
        given = op._complete_result_types([None] * len(results.fields))
        return results.flatten(op, given, op.properties)

    def parse(self, parser: Parser) -> Operation:
        reader = Reader(parser)
        for element in self._elements:
            element.parse(reader)
        layout, properties, types = self._layout, reader.properties, reader.types
        namesakes: dict[str, Attribute] = {}
        if reader.attributes:
            for name in reader.attributes.keys() & layout.property_names:
                if name in layout.native_names:
                    namesakes[name] = reader.attributes.pop(name)
                elif (written := reader.attributes[name]) != properties.get(
                    name, written
                ):
                    reader.fail(f"'{name}' is given twice", reader.start)
                else:
                    properties[name] = reader.attributes.pop(name)
        for name in layout.row_sizes:
            properties.setdefault(name, sizes_attribute(()))
        for table in (reader.items, types):
            for groups in (layout.operands, layout.results):
                if groups in table:
                    _distribute(reader, table, groups)
        for rule in self._rules:
            types[rule.target] = self._implied_types(rule, reader)
        op = self.op_class.create(
            operands=_resolved(reader, layout.operands),
            result_types=_joined(reader, types, layout.results, self._infers_results),
            properties=properties,
            attributes=reader.attributes,
            successors=_joined(reader, reader.items, layout.successors),
            regions=_joined(reader, reader.items, layout.regions),
        )
        if namesakes:
            op.attributes.update(namesakes)
        if self._infers_results:
            set_results(op, self._inferred_types(op))
        return op

    def _implied_types(self, rule: TypeRule, reader: Reader) -> list[Any]:
        target = rule.target
        count = len(reader.items.get(target, ()))
        types = rule.apply(reader.types, reader.properties, count)
        if types is None:
            reader.fail(
                f"cannot infer the type of '{target.name}' from the others",
                reader.start,
            )
        return list(map(reader.adopted, types)) if rule.builds else types


def _distribute(reader: Reader, table: Table, groups: Groups) -> None:
    """Share out among its fields what `operands` or `results` has read."""
    items = table[groups]
    fields, known = groups.fields, reader.properties.get(groups.sizes_name)
    if known is None and groups.sizes_name:
        known = current_sizes(reader.attributes.pop(groups.old_sizes_name, None))
        if known is not None:
            reader.properties[groups.sizes_name] = known
    sizes: Sequence[Any]
    if groups.kind == "operand" and table is reader.types:
        sizes = [len(reader.items.get(field, ())) for field in fields]
    elif isinstance(known, DenseArrayBase):
        sizes = known.get_values()
    else:
        sizes = groups.even_sizes(len(items))
    if sum(sizes) != len(items) or len(sizes) != len(fields):
        noun = f"{groups.kind} type" if table is reader.types else groups.kind
        reader.fail(
            f"expected {_count(sum(sizes), noun)}, but got {len(items)}", reader.start
        )
    start = 0
    for field, size in zip(fields, sizes, strict=True):
        table[field] = items[start : start + size]
        start += size


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _resolved(reader: Reader, groups: Groups) -> list[Any]:
    resolve = reader.parser.resolve_operand
    values: list[Any] = []
    for field in groups.fields:
        operands, types = reader.items.get(field, ()), reader.types.get(field, ())
        if len(operands) != len(types):
            expected = f"expected {_count(len(operands), 'type')} for '{field.name}'"
            reader.fail(f"{expected}, but got {len(types)}", reader.start)
        values += map(resolve, operands, types)
    if groups.sizes_name:
        _store_sizes(reader, reader.items, groups)
    return values


def _joined(
    reader: Reader, table: Table, groups: Groups, is_pending: bool = False
) -> list[Any]:
    if groups in table or not groups.fields:
        return table.get(groups, [])
    items: list[Any] = []
    for field in groups.fields:
        if group := table.get(field):
            items += group
        elif field.kind == "region" and not field.is_variadic:
            items.append(Region())
    if groups.sizes_name and not is_pending:
        _store_sizes(reader, table, groups)
    return items


def _store_sizes(reader: Reader, table: Table, groups: Groups) -> None:
    sizes = tuple(len(table.get(field, ())) for field in groups.fields)
    reader.properties[groups.sizes_name] = sizes_attribute(sizes)
