"""What every generated op is built on: its layout and its construction."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

from xdsl.dialects.builtin import UNKNOWN_LOC, IntegerAttr, LocationAttr, i1
from xdsl.ir import (
    Attribute,
    Block,
    Operation,
    OpResult,
    Region,
    SSAValue,
    SSAValues,
)
from xdsl.irdl import IRDLOperation, OpDef, traits_def

from ..compat.storage import set_first_operands
from ..identity import FromRecord, name_record
from .fields import Field, as_block, as_value
from .irdl import op_definition
from .layout import Layout, LazyLayout, current_sizes

_DEFINITIONS: dict[type, OpDef] = {}


class OpBase(IRDLOperation, FromRecord):
    _layout: ClassVar[Layout] = Layout(())
    traits = traits_def()
    # If not, the generic form has the inherent attributes in the attribute dictionary.
    uses_properties: ClassVar[bool] = True
    # Of the MLIR whose includes it was built on, for what its definition does not tell.
    _release: ClassVar[int] = 22

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        name_record(cls, Field)
        cls._layout = LazyLayout(cls)  # type: ignore[assignment]

    @classmethod
    def get_irdl_definition(cls) -> OpDef:
        if cls not in _DEFINITIONS:
            _DEFINITIONS[cls] = op_definition(cls.name, cls._layout, cls.traits)
        return _DEFINITIONS[cls]

    def __post_init__(self) -> None:
        if self.attributes or self._layout.needs_settling:
            self._settle_properties()
        # `ImplicitBuilder` hooks this one. `IRDLOperation`'s has nothing to add.
        Operation.__post_init__(self)  # type: ignore[no-untyped-call]

    def _as_written(self, entries: dict[str, Attribute]) -> dict[str, Attribute]:
        """Some of its properties, with segment sizes as its release reads them."""
        if self._release >= 17:
            return entries
        return self._layout.with_old_sizes(entries, self._release < 16)

    def _settle_properties(self) -> None:
        layout, properties = self._layout, self.properties
        # Older IR keeps inherent attributes with the discardable ones.
        if self.attributes:
            for name in layout.inherent_names:
                if name in self.attributes and name not in properties:
                    properties[name] = self.attributes.pop(name)
        for name in layout.row_sizes:
            if name in properties:
                properties[name] = current_sizes(properties[name])
        for groups in layout.sized:
            if groups.sizes_name not in properties:
                groups.supply_sizes(self)
        # The IR may spell a unit property as a boolean.
        for field in layout.unit_properties:
            flag: Any = properties.get(field.name)
            if isinstance(flag, IntegerAttr) and flag.type == i1:
                field.write(self, bool(flag.value.data))
        for field in layout.defaulted:
            if field.name not in properties and field.default is not None:
                properties[field.name] = field.default

    @classmethod
    def create(
        cls,
        *,
        operands: Sequence[SSAValue] = (),
        result_types: Sequence[Attribute] = (),
        properties: Mapping[str, Attribute] = {},
        attributes: Mapping[str, Attribute] = {},
        location: LocationAttr | None = None,
        successors: Sequence[Block] = (),
        regions: Sequence[Region] = (),
    ) -> Self:
        op = cls.__new__(cls)
        _initialise(
            op, operands, dict(properties), attributes, location, successors, regions
        )
        set_results(op, result_types)
        op.__post_init__()
        return op

    def clone_without_regions(self, *mappers: Any, **options: Any) -> Self:
        clone = super().clone_without_regions(*mappers, **options)
        # Making an op moves attributes and fills in defaults, but a copy must be equal.
        clone.properties, clone.attributes = (
            self.properties.copy(),
            self.attributes.copy(),
        )
        return clone

    def _build(
        self,
        attributes: Mapping[str, Attribute] | None,
        location: LocationAttr | None,
        *,
        operands: Sequence[Any] = (),
        properties: Sequence[Any] = (),
        result_types: Sequence[Any] = (),
        regions: Sequence[Any] = (),
        successors: Sequence[Any] = (),
    ) -> None:
        """Initialise the op from one entry for each field, in the order declared."""
        layout = self._layout
        stored: dict[str, Attribute] = {}
        for field, given in zip(layout.attributes, properties, strict=False):
            if given is not None and (attribute := field.convert(given)) is not None:
                stored[field.name] = attribute
        if layout.operands.variable_count:
            operands = layout.operands.flatten(self, operands, stored)
        values = [v if type(v) is OpResult else as_value(v, self) for v in operands]
        if regions:
            bodies = layout.regions.flatten(self, regions, stored)
            regions = [_region(body, self) for body in bodies]
        if successors:
            blocks = layout.successors.flatten(self, successors, stored)
            successors = [as_block(block, self) for block in blocks]
        if attributes:
            _check_discardable(attributes, self)
        try:
            _initialise(self, values, stored, attributes, location, successors, regions)
            for given in result_types:
                if given is None:
                    if attributes or layout.needs_settling:
                        self._settle_properties()
                    result_types = self._complete_result_types(list(result_types))
                    break
            if layout.results.variable_count:
                result_types = layout.results.flatten(self, result_types, stored)
            set_results(self, result_types)
        except Exception:
            # An op that was never made must not count as a use of its operands.
            self.operands, self.successors = (), ()
            for region in self.regions:
                region.parent = None
            raise
        self.__post_init__()

    def _complete_result_types(self, given: list[Any]) -> list[Any]:
        """Fill in each result group's type that is None and can be inferred.

        The op has all but its results by now.
        """
        return given


def _initialise(
    op: OpBase,
    operands: Sequence[SSAValue],
    properties: dict[str, Attribute],
    attributes: Mapping[str, Attribute] | None,
    location: LocationAttr | None,
    successors: Sequence[Block],
    regions: Sequence[Region],
) -> None:
    """What `Operation.__init__` does ahead of the results, skipping all that an op lacks."""
    op.properties = properties
    op.attributes = dict(attributes) if attributes else {}
    op.location = UNKNOWN_LOC if location is None else location
    for region in regions:
        op.add_region(region)
    if successors:
        op.successors = successors
    if operands:
        set_first_operands(op, operands)


def set_results(op: OpBase, types: Sequence[Attribute]) -> None:
    results = []
    for index, type in enumerate(types):
        if not isinstance(type, Attribute):
            raise TypeError(
                f"result #{index} of '{op.name}' needs a type, not {type!r}"
            )
        results.append(OpResult(type, op, index))
    op.results = SSAValues(results)


def _check_discardable(attributes: Mapping[str, object], op: OpBase) -> None:
    for name, value in attributes.items():
        if not isinstance(value, Attribute):
            raise TypeError(
                f"'{name}' of '{op.name}' must be an attribute, not {value!r}"
            )


def _region(body: Any, op: OpBase) -> Region:
    if isinstance(body, Region):
        return body
    if body is None:
        return Region()
    if isinstance(body, Block):
        return Region(body)
    given: Any = body
    items: list[Any] = list(given) if isinstance(body, Iterable) else [None]
    if all(isinstance(item, Block) for item in items):
        return Region(items)
    if all(isinstance(item, Operation) for item in items):
        return Region(Block(items))
    raise TypeError(
        f"a region of '{op.name}' must be a region, a block, or a list of blocks or of"
        f" ops, not {given!r}"
    )
