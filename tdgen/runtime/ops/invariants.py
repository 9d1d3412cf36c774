"""The checks that an op's fields imply, in MLIR's words.

Each function here runs once for an op class, and gives the checks that its ops then need.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

from xdsl.dialects.builtin import DenseArrayBase, i32
from xdsl.ir import Attribute, Operation
from xdsl.utils.exceptions import VerifyException

from ..compat.builtin.dense import dense_values
from ..compat.storage import operands_of, successors_of, type_of_value
from ..mlir_api.opaque import ASKED
from .constraints import Constraint
from .fields import AttrField, GroupField, NestedOperand
from .layout import Groups, Layout

Check: TypeAlias = Callable[[Any], None]

NO_PROPERTIES = "this operation does not support properties"

# For each kind: MLIR's message when it wants none, one, several, and at least so many.
_COUNT_MESSAGES = {
    "region": (
        "requires zero regions",
        "requires one region",
        "expected {wanted} regions",
        "expected {wanted} or more regions",
    ),
    "result": (
        "requires zero results",
        "requires one result",
        "expected {wanted} results",
        "expected {wanted} or more results",
    ),
    "successor": (
        "requires 0 successors but found {found}",
        "requires 1 successor but found {found}",
        "requires {wanted} successors but found {found}",
        "requires at least {wanted} successors but found {found}",
    ),
    "operand": (
        "requires zero operands",
        "requires a single operand",
        "expected {wanted} operands, but found {found}",
        "expected {wanted} or more operands, but found {found}",
    ),
}


def count_check(layout: Layout) -> Check:
    kinds = (layout.regions, layout.results, layout.successors, layout.operands)
    regions, results, successors, operands = map(_allowed_counts, kinds)

    def check(op: Operation) -> None:
        if not (
            len(operands_of(op)) in operands
            and len(op.results) in results
            and len(op.regions) in regions
            and len(successors_of(op)) in successors
        ):
            for groups in kinds:
                _check_count(groups, len(groups.all_items(op)))

    return check


def _allowed_counts(groups: Groups) -> range:
    least = len(groups.fields) - groups.variable_count
    return range(least, sys.maxsize if groups.variable_count else least + 1)


def _check_count(groups: Groups, found: int) -> None:
    wanted = len(groups.fields) - groups.variable_count
    if found < wanted or (found > wanted and not groups.variable_count):
        index = 3 if groups.variable_count else min(wanted, 2)
        message = _COUNT_MESSAGES[groups.kind][index]
        raise VerifyException(message.format(wanted=wanted, found=found))


def segment_checks(layout: Layout) -> Iterator[Check]:
    return (partial(_check_segments, groups) for groups in layout.sized)


def _check_segments(groups: Groups, op: Operation) -> None:
    name = groups.sizes_name
    sizes = _sizes(op, name)
    if len(sizes) != len(groups.fields):
        raise VerifyException(
            f"'{name}' attribute for specifying {groups.kind} segments must have"
            f" {len(groups.fields)} elements, but got {len(sizes)}"
        )
    _check_total(name, sizes, groups.kind, len(groups.all_items(op)))


def refuse_empty_segments(layout: Layout, op: Operation) -> None:
    for groups in layout.sized:
        for field in groups.fields:
            if not (field.is_optional or field.is_variadic or field.items(op)):
                raise VerifyException(f"requires the {field.kind} '{field.name}'")


def _sizes(op: Operation, name: str) -> Sequence[int]:
    sizes: Any = op.get_attr_or_prop(name)
    if type(sizes) is not DenseArrayBase or sizes.elt_type != i32:
        raise VerifyException(f"requires dense i32 array attribute '{name}'")
    return dense_values(sizes)


def _check_total(name: str, sizes: Sequence[int], counted: str, total: int) -> None:
    if min(sizes, default=0) < 0:
        raise VerifyException(f"'{name}' attribute cannot have negative elements")
    if sum(sizes) != total:
        raise VerifyException(
            f"{counted} count ({total}) does not match with the total size"
            f" ({sum(sizes)}) specified in attribute '{name}'"
        )


def attribute_checks(layout: Layout) -> Iterator[Check]:
    # Unlike a native property, these may stand in the attribute dictionary.
    inherent = {field.name for field in layout.attributes if not field.is_property}
    required = sorted(field.name for field in layout.attributes if field.is_required)
    constrained: list[tuple[str, Callable[[Attribute], bool], AttrField[Any, Any]]] = [
        (field.name, field.constraint.accepts, field)
        for field in sorted(layout.attributes, key=lambda field: field.is_property)
        if field.constraint.accepts
    ]

    def check(op: Operation) -> None:
        present = op.properties
        if op.attributes:
            loose = inherent.intersection(op.attributes)
            present = {name: op.attributes[name] for name in loose} | present
        for name in required:
            if name not in present:
                raise VerifyException(f"requires attribute '{name}'")
        for name, accepts, field in constrained:
            if name in present and not accepts(present[name]):
                raise VerifyException(unsatisfied(field, present[name]))

    if required or constrained:
        yield check
    elif not layout.property_names:
        yield _refuse_properties


def _refuse_properties(op: Operation) -> None:
    if op.properties:
        raise VerifyException(NO_PROPERTIES)


def unsatisfied(field: AttrField[Any, Any], given: Attribute) -> str:
    return (
        f"{'property' if field.is_property else 'attribute'} '{field.name}'"
        f" failed to satisfy constraint: {field.constraint.summary}"
        + _advice(field.constraint, given)
    )


def _advice(constraint: Constraint[Attribute], refused: Attribute) -> str:
    """ODS does not show an `attachInterface`, so the refusal says how to declare one."""
    asked: list[str] = []
    outer = ASKED.set(asked)
    try:
        if constraint.accepts:
            constraint.accepts(refused)
    finally:
        ASKED.reset(outer)
    return "".join(
        f'\nnote: if C++ attaches {name} to it, say so with @native.isa("{name}")'
        for name in dict.fromkeys(record.rpartition(" ")[2] for record in asked)
    )


def type_checks(layout: Layout) -> Iterator[Check]:
    kinds = (layout.operands, layout.results)
    plan = [
        (field, field.items, field.constraint.accepts, has_size)
        for groups in kinds
        for field in groups.fields
        if (has_size := field.is_optional or type(field) is NestedOperand)
        or field.constraint.accepts
    ]

    def check(op: Operation) -> None:
        # Neighbours tend to share both their constraint and their type.
        last_test = last_type = None
        for field, items, test, has_size in plan:
            values = items(op)
            if has_size:
                _check_size(field, op, len(values))
            for type in map(type_of_value, values):
                if test and (test is not last_test or type is not last_type):
                    if not test(type):
                        raise VerifyException(_refusal(field, op, type))
                    last_test, last_type = test, type

    if plan:
        yield check


def _check_size(field: GroupField[Any], op: Operation, size: int) -> None:
    if type(field) is NestedOperand:
        _check_total(field.sizes, _sizes(op, field.sizes), field.name, size)
    elif size > 1:
        raise VerifyException(
            f"{field.kind} group starting at #{_start(field, op)} requires 0 or 1"
            f" element, but found {size}"
        )


def _start(field: GroupField[Any], op: Operation) -> int:
    return int(field.groups.spans(op)[field.index].start)


def _refusal(field: GroupField[Any], op: Operation, given: Attribute) -> str:
    index = _start(field, op) + [v.type is given for v in field.items(op)].index(True)
    summary = ("variadic of " if field.is_variadic else "") + field.constraint.summary
    return f"{field.kind} #{index} must be {summary}, but got '{given}'" + _advice(
        field.constraint, given
    )


def block_checks(layout: Layout) -> Iterator[Check]:
    for groups in (layout.regions, layout.successors):
        if any(field.constraint.accepts for field in groups.fields):
            yield partial(_check_blocks, groups)


def _check_blocks(groups: Groups, op: Operation) -> None:
    index = 0
    for field in groups.fields:
        for item in field.items(op):
            if field.constraint.accepts and not field.constraint.accepts(item):
                name = f" ('{field.name}')" if field.name else ""
                raise VerifyException(
                    f"{field.kind} #{index}{name} failed to verify constraint:"
                    f" {field.constraint.summary}"
                )
            index += 1
