"""Where each of an op's fields lies among its operands, results, regions and successors."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from operator import attrgetter
from typing import Any

from xdsl.dialects.builtin import (
    DenseArrayBase,
    DenseIntOrFPElementsAttr,
    TensorType,
    VectorType,
    i32,
)
from xdsl.ir import Attribute, Operation

from ..compat.storage import operands_of, successors_of
from .fields import (
    AttrField,
    Field,
    GroupField,
    NestedOperand,
    SegmentSizes,
    as_block,
    as_value,
    read_sizes,
    sizes_attribute,
)
from .values import unit

_STORAGE: dict[str, Callable[[Operation], tuple[Any, ...]]] = {
    "operand": operands_of,
    "result": attrgetter("results"),
    "region": attrgetter("regions"),
    "successor": successors_of,
}


def current_sizes(sizes: Any) -> Any:
    """Sizes as a dense array. Before MLIR 16 they were an elements attribute."""
    if isinstance(sizes, DenseIntOrFPElementsAttr):
        return sizes_attribute(tuple(map(int, sizes.get_values())))
    return sizes


def _as_elements(sizes: Any, shaped: Any) -> Any:
    if not isinstance(sizes, DenseArrayBase) or sizes.elt_type != i32:
        return sizes
    return DenseIntOrFPElementsAttr.from_list(
        shaped(i32, [len(sizes)]), sizes.get_values()
    )


class Groups:
    """The fields of one kind. Variable ones share a size unless `sizes_name` holds theirs."""

    def __init__(
        self, kind: str, fields: Iterable[Field[Any]], sizes_name: str = ""
    ) -> None:
        self.kind = kind
        self.fields = [
            f for f in fields if isinstance(f, GroupField) and f.kind == kind
        ]
        self.sizes_name = sizes_name
        self.old_sizes_name = f"{kind}_segment_sizes"
        self.variable_count = sum(f.is_optional or f.is_variadic for f in self.fields)
        self.all_items = _STORAGE[kind]
        # By the segment sizes or else by the number of items.
        self._spans: dict[object, list[slice]] = {}
        # An op's fields are read one after another, so its sizes are decoded once.
        self._latest: tuple[object, list[slice]] = (object(), [])

    def sizes(self, op: Operation) -> Sequence[int]:
        if self.sizes_name:
            return read_sizes(op, self.sizes_name)
        return self.even_sizes(len(self.all_items(op)))

    def even_sizes(self, count: int) -> list[int]:
        spare = count - len(self.fields) + self.variable_count
        size = max(spare, 0) // (self.variable_count or 1)
        return [size if f.is_optional or f.is_variadic else 1 for f in self.fields]

    def fixed_span(self, index: int) -> slice | None:
        """Where a field lies in every op, unless that depends on the op."""
        varies = [field.is_optional or field.is_variadic for field in self.fields]
        if (self.sizes_name and self.variable_count) or any(varies[:index]):
            return None
        if not varies[index]:
            return slice(index, index + 1)
        is_only = self.variable_count == 1
        return slice(index, index + 1 - len(varies) or None) if is_only else None

    def spans(self, op: Operation) -> list[slice]:
        """Where each field lies among the items."""
        name = self.sizes_name
        source = op.properties.get(name) if name else len(self.all_items(op))
        latest, spans = self._latest
        if source is not latest:
            key = read_sizes(op, name) if name else source
            if key not in self._spans:
                ends = list(accumulate(self.sizes(op), initial=0))
                self._spans[key] = list(map(slice, ends, ends[1:]))
            self._latest = source, (spans := self._spans[key])
        return spans

    def flatten(
        self, op: Operation, given: Sequence[Any], properties: dict[str, Attribute]
    ) -> list[Any]:
        """The items of one entry for each field. Their sizes go into `properties`."""
        items: list[Any] = []
        sizes = []
        for field, entry in zip(self.fields, given, strict=True):
            group = field.flatten(entry, properties)
            items += group
            sizes.append(len(group))
        self._store_sizes(op, sizes, properties)
        return items

    def replace(self, op: Operation, index: int, given: Any) -> None:
        """Assign to an operand or successor field. A refused value changes nothing."""
        changed: dict[str, Attribute] = {}
        checked = as_value if self.kind == "operand" else as_block
        new = [checked(v, op) for v in self.fields[index].flatten(given, changed)]
        sizes, items = list(self.sizes(op)), list(self.all_items(op))
        start = sum(sizes[:index])
        items[start : start + sizes[index]] = new
        sizes[index] = len(new)
        self._store_sizes(op, sizes, changed)
        setattr(op, f"{self.kind}s", items)
        op.properties.update(changed)

    def supply_sizes(self, op: Operation) -> None:
        """As MLIR does: take them under their old name, or else as zeros."""
        sizes: Any = op.attributes.pop(self.old_sizes_name, None)
        if sizes is None:
            sizes = sizes_attribute((0,) * len(self.fields))
        op.properties[self.sizes_name] = current_sizes(sizes)

    def _store_sizes(
        self, op: Operation, sizes: Sequence[int], properties: dict[str, Attribute]
    ) -> None:
        if self.sizes_name:
            properties[self.sizes_name] = sizes_attribute(tuple(sizes))
        elif self.variable_count > 1:
            pairs = zip(self.fields, sizes, strict=True)
            variable = {
                f.accessor: n for f, n in pairs if f.is_optional or f.is_variadic
            }
            if len(set(variable.values())) > 1:
                raise ValueError(
                    f"'{op.name}' needs groups of one size, but got {variable};"
                    f" to resize them all, assign to `{self.kind}s`"
                )


class Layout:
    def __init__(self, fields: Sequence[Field[Any]]) -> None:
        self.fields = fields
        sized = {f.name: f.name for f in fields if isinstance(f, SegmentSizes)}
        self.operands = Groups("operand", fields, sized.get("operandSegmentSizes", ""))
        self.results = Groups("result", fields, sized.get("resultSegmentSizes", ""))
        self.regions = Groups("region", fields)
        self.successors = Groups("successor", fields)
        self.attributes = [f for f in fields if isinstance(f, AttrField)]
        self.property_names = [*(f.name for f in self.attributes), *sized]
        self.native_names = {f.name for f in self.attributes if f.is_property}
        # What may stand in the attribute dictionary instead. There, a namesake of a native
        # property that the op can do without is a discardable attribute.
        apart = {f.name for f in self.attributes if f.is_property and not f.is_required}
        self.inherent_names = [n for n in self.property_names if n not in apart]
        self.row_sizes = [f.sizes for f in fields if isinstance(f, NestedOperand)]
        self.defaulted = [field for field in self.attributes if field.stores_default]
        self.unit_properties = [
            f for f in self.attributes if f.is_property and f.constraint.convert is unit
        ]
        self.sized = [g for g in (self.operands, self.results) if g.sizes_name]
        self.needs_settling = bool(
            self.row_sizes or self.sized or self.unit_properties or self.defaulted
        )

    def with_old_sizes(
        self, entries: dict[str, Attribute], as_elements: bool
    ) -> dict[str, Attribute]:
        """`entries`, as MLIR wrote them before release 17, or with `as_elements` before 16."""
        old = dict(entries)
        for groups in self.sized:
            if (sizes := old.pop(groups.sizes_name, None)) is not None:
                old[groups.old_sizes_name] = (
                    _as_elements(sizes, VectorType) if as_elements else sizes
                )
        for name in old.keys() & self.row_sizes if as_elements else ():
            old[name] = _as_elements(old[name], TensorType)
        return old


class LazyLayout:
    """Lays a class out when it is first used, since a program uses few of a dialect's ops."""

    def __init__(self, owner: Any) -> None:
        self._owner = owner

    def __get__(self, op: object, cls: type) -> Layout:
        # A subclass keeps the fields that it inherits.
        fields = {
            name: value
            for base in reversed(self._owner.__mro__)
            for name, value in vars(base).items()
            if isinstance(value, Field)
        }
        layout = self._owner._layout = Layout(list(fields.values()))
        return layout
