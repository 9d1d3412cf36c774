"""What the verifiers of several dialects ask."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from xdsl.dialects.builtin import DenseArrayBase, IntegerAttr
from xdsl.ir import Attribute, Operation, OpResult, Region, SSAValue, Use
from xdsl.traits import ConstantLike
from xdsl.utils.exceptions import VerifyException

from ...compat.builtin.dense import dense_values
from ...compat.storage import item_at, operands_of
from ...mlir_api import types
from ...mlir_api.opaque import Undecided, same_type
from ...ops.base import OpBase

_Check = TypeVar("_Check", bound=Callable[[Any, Any], None])


def through_methods(check: _Check) -> _Check:
    """For the check of an interface, which cannot tell once a method is only in C++."""

    @wraps(check)
    def guarded(trait: Any, op: Any) -> None:
        try:
            check(trait, op)
        except NotImplementedError as error:
            raise Undecided(str(error)) from None

    return cast(_Check, guarded)


def quoted(found: Iterable[Attribute]) -> str:
    return ", ".join(f"'{type}'" for type in found)


def first_difference(
    ours: Sequence[Attribute], theirs: Sequence[Attribute]
) -> int | None:
    """The first position at which both have a type, and not the same one."""
    if ours != theirs:
        for index, pair in enumerate(zip(ours, theirs, strict=False)):
            if not same_type(*pair):
                return index
    return None


def integers(op: Operation, name: str) -> Sequence[int]:
    """A dense array. Releases that lack it, or store it otherwise, have other rules."""
    array: Any = op.get_attr_or_prop(name)
    if type(array) is not DenseArrayBase:
        raise Undecided(f"'{name}' is not a dense array")
    return dense_values(array)


def constant_integer(value: SSAValue) -> int | None:
    if isinstance(value, OpResult) and value.op.has_trait(
        ConstantLike, value_if_unregistered=False
    ):
        held = value.op.get_attr_or_prop("value")
        return held.value.data if isinstance(held, IntegerAttr) else None
    return None


def terminator(region: Region) -> Operation | None:
    """That of the first block."""
    block = region.first_block
    return None if block is None else block.last_op


def require_dynamic_sizes(type: Attribute, count: int) -> None:
    if count != (wanted := types.dynamic_count(type)):
        raise VerifyException(
            f"incorrect number of dynamic sizes, has {count}, expected {wanted}"
        )


def inferred(infer: Callable[[Any], list[Attribute]], op: Operation) -> Attribute:
    """The one result type that `infer` gives. Its complaint fails the op."""
    try:
        return infer(op)[0]
    except Undecided:
        raise
    except ValueError as error:
        raise VerifyException(str(error)) from None


def lacks_interface(op: Operation, *names: str) -> bool:
    """Whether it is known to have none of them. Only a generated class lists its own."""
    bases = {base.__name__ for base in type(op).__mro__}
    return OpBase.__name__ in bases and bases.isdisjoint(names)


def used(operands: Sequence[Any]) -> Sequence[SSAValue]:
    """The values of what a `Mutable` method gives: uses, or the values themselves."""
    if Use not in map(type, operands):
        return operands
    return [item_at(operands_of(u.operation), u.index) for u in operands]
