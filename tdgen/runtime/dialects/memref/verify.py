"""The checks of the `memref` ops that allocate, read and write."""

from contextlib import suppress
from functools import cache
from typing import Any

from xdsl.dialects.builtin import ModuleOp, UnitAttr
from xdsl.ir import Attribute, Operation
from xdsl.traits import get_effects
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.storage import operands_of
from ...mlir_api import attributes, types
from ...mlir_api.opaque import same_type
from ...mlir_api.operations import attribute_of, entry_arguments, types_of
from ...ops.errors import bare, report
from ..builtin.checks import require_dynamic_sizes
from .layouts import is_identity, symbol_count
from .verify_views import require_alike

_KINDS = (
    "addf maxf maximumf maxnumf minf minimumf minnumf mulf"
    " addi andi maxs maxu mins minu muli ori xori"
).split()


@native.verifier("memref.alloc")
def verify_alloc(op: Any) -> None:
    type = op.results[0].type
    require_dynamic_sizes(type, len(op.dynamicSizes))
    if (given := len(op.symbolOperands)) != (wanted := symbol_count(type)):
        raise VerifyException(
            "symbol operand count does not equal memref symbol count:"
            f" expected {wanted}, got {given}"
        )


@native.verifier("memref.alloca")
def verify_alloca(op: Operation) -> None:
    # Whether another op is a scope may be known to C++ alone.
    parent = op.parent_op()
    if isinstance(parent, ModuleOp) and parent.parent is None:
        raise VerifyException(
            "requires an ancestor op with AutomaticAllocationScope trait"
        )
    verify_alloc(op)


@native.verifier("memref.realloc")
def verify_realloc(op: Operation) -> None:
    source, result = operands_of(op)[0].type, op.results[0].type
    for noun, type in (("source", source), ("result", result)):
        if not is_identity(type):
            raise bare(f"unsupported layout for {noun} memref type '{type}'")
    names = "source memref type", "result memref type"
    require_alike(source, result, *names, elements=True)
    if (is_given := len(operands_of(op)) > 1) != bool(types.dynamic_count(result)):
        problem = "unnecessary" if is_given else "missing"
        raise bare(f"{problem} dimension operand for result type '{result}'")


@native.verifier("memref.assume_alignment")
def verify_alignment(op: Any) -> None:
    if attributes.unsigned_value(op.alignment).bit_count() != 1:
        raise VerifyException("alignment must be power of 2")


@native.verifier("memref.distinct_objects")
def verify_distinct_objects(op: Operation) -> None:
    if not all(map(same_type, op.operand_types, op.result_types)):
        raise VerifyException("operand types and result types must match")
    if not operands_of(op):
        raise VerifyException("expected at least one operand")


# Globals.


@native.verifier("memref.global")
def verify_global(op: Any) -> None:
    type, value = op.type, op.initial_value
    if not (types.is_memref(type) and types.has_static_shape(type)):
        raise VerifyException(f"type should be static shaped memref, but got '{type}'")
    if value is None or isinstance(value, UnitAttr):
        return
    if not attributes.is_elements(value):
        raise VerifyException(
            f"initial value should be a unit or elements attribute, but got {value}"
        )
    both = type, attributes.type_of(value)
    wanted, given = map(types.element_type, both)
    if not same_type(wanted, given):
        raise VerifyException(
            f"initial value element expected to be of type '{wanted}', but was of type"
            f" '{given}'"
        )
    shape, other = (", ".join(map(str, types.shape(t))) for t in both)
    if shape != other:
        raise VerifyException(
            f"initial value shape expected to be {shape} but was {other}"
        )


@native.method("memref.get_global", "verifySymbolUses")
def verify_get_global(op: Operation, symbols: Any) -> bool:
    name, result = attributes.text(attribute_of(op, "name")), op.results[0].type
    found = symbols.lookup_symbol(op, name)
    if found is None or found.name != "memref.global":
        raise VerifyException(f"'{name}' does not reference a valid global memref")
    if not same_type(result, type := attribute_of(found, "type")):
        raise VerifyException(
            f"result type '{result}' does not match type '{type}' of the global memref"
            f" @{name}"
        )
    return True


# Access by indices.


def _rank_and_indices(op: Operation, position: int) -> tuple[int, int]:
    """For an op whose indices are all the operands after the memref at `position`."""
    found = types_of(operands_of(op))
    return types.rank(found[position]), len(found) - position - 1


@native.verifier("memref.load")
def verify_load(op: Operation) -> None:
    rank, count = _rank_and_indices(op, 0)
    if rank != count:
        raise VerifyException(
            f"incorrect number of indices for load, expected {rank} but got {count}"
        )


@native.verifier("memref.store")
def verify_store(op: Operation) -> None:
    rank, count = _rank_and_indices(op, 1)
    if rank != count:
        raise VerifyException("store index operand count not equal to memref rank")


@native.verifier("memref.prefetch")
def verify_prefetch(op: Operation) -> None:
    rank, count = _rank_and_indices(op, 0)
    if rank != count:
        raise VerifyException("too few indices")


@cache
def _keywords(cls: Any) -> dict[Attribute, str]:
    """The kinds that take numbers of one sort. Each release numbers them anew."""
    found = {}
    for keyword in _KINDS:
        with suppress(ValueError):
            found[cls.kind.convert(keyword)] = keyword
    return found


@native.verifier("memref.atomic_rmw")
def verify_atomic(op: Any) -> None:
    rank, count = _rank_and_indices(op, 1)
    if rank != count:
        raise VerifyException(
            "expects the number of subscripts to be equal to memref rank"
        )
    kind, type = _keywords(op.__class__).get(op.kind, "assign"), op.value.type
    if kind.endswith("f") and not types.is_float(type):
        raise VerifyException(f"with kind '{kind}' expects a floating-point type")
    if kind != "assign" and not kind.endswith("f") and not types.is_integer(type):
        raise VerifyException(f"with kind '{kind}' expects an integer type")


@native.verifier("memref.generic_atomic_rmw")
def verify_generic_atomic(op: Operation) -> None:
    arguments = types_of(entry_arguments(op.regions[0]))
    if len(arguments) != 1:
        raise VerifyException("expected single number of entry block arguments")
    if not same_type(arguments[0], op.results[0].type):
        raise VerifyException("expected block argument of the same type result type")
    for child in op.regions[0].walk():
        # Effects that are not known here may be none.
        if not child.regions and get_effects(child):
            message = (
                "body of 'memref.generic_atomic_rmw' should contain only operations"
                " with no side effects"
            )
            report(child, bare(message))


@native.verifier("memref.atomic_yield")
def verify_atomic_yield(op: Operation) -> None:
    parent, given = op.parent_op(), operands_of(op)[0].type
    if (
        parent
        and parent.results
        and not same_type(given, wanted := parent.results[0].type)
    ):
        raise VerifyException(
            f"types mismatch between yield op: '{given}' and its parent: '{wanted}'"
        )


# Direct memory access.


@native.verifier("memref.dma_start")
def verify_dma_start(op: Operation) -> None:
    """Its operands are a source, a destination, a count, a tag and perhaps two strides."""
    found, start, least = types_of(operands_of(op)), 0, 4
    _require_operands(found, least)
    for noun in ("source", "destination", "tag"):
        if noun == "tag":
            if not types.is_index(found[start]):
                raise VerifyException("expected num elements to be of index type")
            start += 1
        if not (types.is_memref(found[start]) and types.has_rank(found[start])):
            raise VerifyException(f"expected {noun} to be of memref type")
        rank = types.rank(found[start])
        _require_operands(found, least := least + rank)
        if not all(map(types.is_index, found[start + 1 : (start := start + 1 + rank)])):
            raise VerifyException(f"expected {noun} indices to be of index type")
    if len(found) - start not in (0, 2):
        raise VerifyException("incorrect number of operands")
    if not all(map(types.is_index, found[start:])):
        raise VerifyException(
            "expected stride and num elements per stride to be of type index"
        )


def _require_operands(found: tuple[Attribute, ...], least: int) -> None:
    if len(found) < least:
        raise VerifyException(f"expected at least {least} operands")


@native.verifier("memref.dma_wait")
def verify_dma_wait(op: Operation) -> None:
    rank, count = types.rank(operands_of(op)[0].type), len(operands_of(op)) - 2
    if rank != count:
        raise VerifyException(
            "expected tagIndices to have the same number of elements as the tagMemRef"
            f" rank, expected {rank}, but got {count}"
        )
