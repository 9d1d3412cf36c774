"""Refuses an op that mlir-tblgen would, where that is about more than its C++."""

from collections.abc import Iterator, Sequence

from ...support.diagnostics import TdgenError
from ...tablegen import Record
from ..model.ops import Arity, Attribute, Group, Op
from ..model.traits import has_native_trait
from . import fields

_OPERATORS = {"results": "outs", "regions": "region", "successors": "successor"}


def check_op(record: Record, op: Op) -> None:
    if not op.mnemonic:
        raise TdgenError(f"op '{record.name}' has no mnemonic", record.location)
    for dag, operator in _OPERATORS.items():
        fields.require_operator(record, dag, operator)
    for message, field in (*_name_faults(op), *_size_faults(op)):
        raise TdgenError(f"'{op.name}' {message}", fields.place(record, field))


def _name_faults(op: Op) -> Iterator[tuple[str, str]]:
    """What is wrong, and in which field of the record."""
    seen: set[str] = set()
    for dag in ("arguments", *_OPERATORS):
        for field in getattr(op, dag):
            if field.name and field.name in seen:
                yield f"has two fields named '{field.name}'", dag
            seen.add(field.name)
    for operand in op.operands:
        sizes = operand.segment_attribute
        if sizes and not isinstance(op.field(sizes), Attribute):
            yield f"has no attribute '{sizes}' for '{operand.name}'", "arguments"


def _size_faults(op: Op) -> Iterator[tuple[str, str]]:
    for dag, kind, groups, is_sized in (
        ("arguments", "Operand", op.operands, op.has_sized_operands),
        ("results", "Result", op.results, op.has_sized_results),
    ):
        if not (is_sized or _variable_count(groups) > 1):
            continue
        sized, same_size = f"AttrSized{kind}Segments", f"SameVariadic{kind}Size"
        is_even = has_native_trait(op.traits, same_size)
        variable = f"optional or variadic {kind.lower()}s"
        if not (is_sized or is_even):
            yield f"has several {variable}, so it needs the trait {sized} or {same_size}", dag
        if is_sized and _variable_count(groups) < 2:
            yield f"has the trait {sized}, so it needs at least two {variable}", dag
        if is_sized and is_even:
            yield f"cannot have both {sized} and {same_size}", dag
    if any(result.arity is Arity.VARIADIC_OF_VARIADIC for result in op.results):
        yield "cannot have a variadic of variadics as a result", "results"
    for dag, groups in (("regions", op.regions), ("successors", op.successors)):
        if _variable_count(groups[:-1]):
            yield f"may have only the last of its {dag} variadic", dag


def _variable_count(groups: Sequence[Group]) -> int:
    return sum(group.arity is not Arity.SINGLE for group in groups)
