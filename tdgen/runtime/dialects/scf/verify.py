"""The checks that the `scf` dialect has in C++.

The interfaces of loops and of region branches check the values that are passed on.
"""

from typing import Any

from xdsl.ir import Operation, Region
from xdsl.utils.exceptions import VerifyException

from ... import native
from ...compat.storage import operands_of
from ...mlir_api import attributes, types
from ...mlir_api.opaque import ir_name, same_type
from ...mlir_api.operations import entry_arguments, types_of
from ...ops.errors import report
from ..builtin.checks import (
    constant_integer,
    first_difference,
    integers,
    lacks_interface,
    terminator,
)
from ..builtin.slices import require_mixed_list
from .methods import CONTROLS, shared_by_forall


def _ends_with(region: Region, name: str) -> bool:
    last = terminator(region)
    return last is not None and last.name == name


@native.verifier("scf.execute_region")
def verify_execute_region(op: Operation) -> None:
    if (entry := op.regions[0].first_block) is None:
        raise VerifyException("region needs to have at least one block")
    if entry.args:
        raise VerifyException("region cannot have any arguments")


@native.verifier("scf.if")
def verify_if(op: Operation) -> None:
    if op.results and op.regions[1].first_block is None:
        raise VerifyException("must have an else block if defining values")


@native.verifier("scf.index_switch")
def verify_index_switch(op: Operation) -> None:
    cases = integers(op, "cases")
    default, *regions = op.regions
    if len(cases) != len(regions):
        raise VerifyException(
            f"has {len(regions)} case regions but {len(cases)} case values"
        )
    seen: set[int] = set()
    for case in cases:
        if case in seen:
            raise VerifyException(f"has duplicate case value: {case}")
        seen.add(case)
    _check_case(op, default, "default region")
    for index, region in enumerate(regions):
        _check_case(op, region, f"case region #{index}")


def _check_case(op: Operation, region: Region, name: str) -> None:
    if (last := terminator(region)) is None:
        return
    if last.name != "scf.yield":
        raise VerifyException(
            f"expected region to end with scf.yield, but got {last.name}"
        )
    given, wanted = types_of(operands_of(last)), types_of(op.results)
    if len(given) != len(wanted):
        raise VerifyException(
            f"expected each region to return {len(wanted)} values, but {name} returns"
            f" {len(given)}"
        )
    if (index := first_difference(given, wanted)) is not None:
        raise VerifyException(
            f"expected result #{index} of each region to be '{wanted[index]}'"
        )


@native.verifier("scf.for")
def verify_for(op: Any) -> None:
    if len(operands_of(op)) - CONTROLS != len(op.results):
        raise VerifyException(
            "mismatch in number of loop-carried values and defined values"
        )


@native.region_verifier("scf.for")
def verify_for_body(op: Any) -> None:
    if not (arguments := entry_arguments(op.regions[0])):
        raise VerifyException("expected body to have an induction variable")
    if not same_type(arguments[0].type, operands_of(op)[0].type):
        raise VerifyException(
            "expected induction variable to be same type as bounds and step"
        )


@native.verifier("scf.while")
def verify_while(op: Operation) -> None:
    before, after = op.regions
    if not _ends_with(before, "scf.condition"):
        raise VerifyException(
            "expects the 'before' region to terminate with 'scf.condition'"
        )
    if not _ends_with(after, "scf.yield"):
        raise VerifyException(
            "expects the 'after' region to terminate with 'scf.yield'"
        )


# scf.forall


@native.verifier("scf.forall")
def verify_forall(op: Any) -> None:
    rank, outputs = len(integers(op, "staticLowerBound")), types_of(op.outputs)
    if len(op.results) != len(outputs):
        raise VerifyException(
            f"produces {len(op.results)} results, but has only {len(outputs)} outputs"
        )
    arguments = types_of(entry_arguments(op.regions[0]))
    if len(arguments) != rank + len(outputs):
        raise VerifyException(f"region expects {rank} arguments")
    for index, type in enumerate(arguments[:rank]):
        if not types.is_index(type):
            raise VerifyException(f"expects {index}-th block argument to be an index")
    if (differing := first_difference(outputs, arguments[rank:])) is not None:
        raise VerifyException(
            f"type mismatch between {differing}-th output and corresponding block"
            " argument"
        )
    if op.mapping is not None and (mapping := attributes.items(op.mapping)):
        masks = sum(ir_name(entry) == "#gpu.mask" for entry in mapping)
        if len(mapping) - masks != rank:
            raise VerifyException("mapping attribute size must match op rank")
        if masks > 1:
            raise VerifyException(
                '"mapping" supports at most one device masking attribute'
            )
    for noun in ("lower bound", "upper bound", "step"):
        name = noun.title().replace(" ", "")
        values = getattr(op, f"dynamic{name}")
        require_mixed_list(noun, rank, integers(op, f"static{name}"), values)


@native.verifier("scf.forall.in_parallel")
def verify_in_parallel(op: Operation) -> None:
    if (loop := op.parent_op()) is None:
        return
    shared = set(shared_by_forall(loop))
    for child in op.regions[0].ops:
        if child.name != "tensor.parallel_insert_slice":
            if lacks_interface(child, "ParallelCombiningOpInterface"):
                raise VerifyException("expected only ParallelCombiningOpInterface ops")
        elif not shared.issuperset(tuple(child.operands)[1:2]):
            message = "may only insert into an output block argument"
            report(child, VerifyException(message))


# scf.parallel


@native.verifier("scf.parallel")
def verify_parallel(op: Any) -> None:
    if not (steps := op.step):
        raise VerifyException(
            "needs at least one tuple element for lowerBound, upperBound and step"
        )
    if any(n is not None and n <= 0 for n in map(constant_integer, steps)):
        raise VerifyException("constant step operand must be positive")
    counters = types_of(entry_arguments(op.regions[0]))
    if len(counters) != len(steps):
        raise VerifyException(
            f"expects the same number of induction variables: {len(counters)} as bound"
            f" and step values: {len(steps)}"
        )
    if not all(map(types.is_index, counters)):
        raise VerifyException(
            "expects arguments for the induction variable to be of index type"
        )
    if not _reduces_in_terminator(op):
        return
    if (reduce := terminator(op.regions[0])) is None or reduce.name != "scf.reduce":
        raise VerifyException("expects body to terminate with 'scf.reduce'")
    results = types_of(op.results)
    for noun, count in (
        ("reductions", len(reduce.regions)),
        ("initial values", len(op.initVals)),
    ):
        if len(results) != count:
            raise VerifyException(
                f"expects number of results: {len(results)} to be the same as number of"
                f" {noun}: {count}"
            )
    reduced = types_of(reduce.operands)
    if (index := first_difference(reduced, results)) is not None:
        message = (
            f"expects type of {index}-th reduction operand: '{reduced[index]}' to be the"
            f" same as the {index}-th result type: '{results[index]}'"
        )
        report(reduce, VerifyException(message))


def _reduces_in_terminator(op: Operation) -> bool:
    """Before MLIR 18, `scf.yield` ended the body."""
    return any("scf.reduce" in getattr(trait, "op_names", ()) for trait in op.traits)


@native.region_verifier("scf.reduce")
def verify_reduce(op: Operation) -> None:
    if len(op.regions) != len(operands_of(op)):
        raise VerifyException(
            f"expects number of reduction regions: {len(op.regions)} to be the same as"
            f" number of reduction operands: {len(operands_of(op))}"
        )
    for index, (region, value) in enumerate(
        zip(op.regions, operands_of(op), strict=True)
    ):
        arguments = types_of(entry_arguments(region))
        if len(arguments) != 2 or not same_type(value.type, *arguments):
            raise VerifyException(
                f"expected two block arguments with type '{value.type}' in the"
                f" {index}-th reduction region"
            )
        if not _ends_with(region, "scf.reduce.return"):
            raise VerifyException(
                "reduction bodies must be terminated with an 'scf.reduce.return' op"
            )


@native.verifier("scf.reduce.return")
def verify_reduce_return(op: Operation) -> None:
    inputs = types_of(op.parent.args) if op.parent else ()
    if inputs and not same_type(inputs[0], operands_of(op)[0].type):
        raise VerifyException(
            f"must have type '{inputs[0]}' (the type of the reduction inputs)"
        )
