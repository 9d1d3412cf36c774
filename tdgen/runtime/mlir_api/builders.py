"""MLIR's `OpBuilder` and `PatternRewriter`, on xDSL's."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

from xdsl.builder import Builder, ImplicitBuilder
from xdsl.dialects.builtin import UnknownLoc
from xdsl.ir import Attribute, Block, BlockArgument, Operation, Region, SSAValue
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.rewriter import InsertPoint

from ..compat.implicit import no_implicit_builder
from ..ops.base import set_results
from .heirs import note_heirs
from .opaque import Undecided, is_null
from .operations import ABSENT, set_attribute
from .states import State

_Op = TypeVar("_Op", bound=Operation)
_Parameters = ParamSpec("_Parameters")


class LocatedBuilder(Builder):
    """Inserts through another builder, and has a location for what it makes."""

    def __init__(self, builder: Builder, location: Attribute) -> None:
        super().__init__(builder.insertion_point)
        self.operation_insertion_handler.append(builder.handle_operation_insertion)
        self.location: Any = location
        self.removal_handlers = removal_handlers(builder)


def removal_handlers(builder: Builder) -> list[Callable[[Operation], None]]:
    """Who must be told when an op that it has inserted is erased."""
    if isinstance(builder, PatternRewriter):
        return [builder.handle_operation_removal]
    return getattr(builder, "removal_handlers", [])


def detached() -> Builder:
    """One that inserts into a block of its own."""
    return Builder(InsertPoint.at_end(Block()))


def placed(block: Block, next_op: Operation | None) -> Builder:
    return Builder(InsertPoint(block, next_op))


def before(op: Operation) -> Builder:
    return Builder(InsertPoint.before(op))


def move(builder: Builder, block: Block | None, next_op: Operation | None) -> None:
    if block is None:
        raise Undecided("an op that is in no block")
    builder.insertion_point = InsertPoint(block, next_op)


def move_after(builder: Builder, value: SSAValue) -> None:
    owner = value.owner
    if isinstance(owner, Block):
        move(builder, owner, owner.first_op)
    else:
        move(builder, owner.parent, owner.next_op)


@contextmanager
def keeping_place(builder: Builder) -> Iterator[None]:
    place = builder.insertion_point
    try:
        yield
    finally:
        builder.insertion_point = place


def start_block(
    builder: Builder, region: Region, types: Sequence[Attribute] = (), index: int = -1
) -> Block:
    """A new block of `region`, by default its last, into which the builder now inserts."""
    block = Block(arg_types=types)
    region.insert_block(block, len(region.blocks) if index < 0 else index)
    move(builder, block, None)
    return block


def optional(given: object) -> Any:
    """For a constructor: None in place of a null attribute, type or value."""
    is_absent = given is ABSENT or (isinstance(given, Attribute) and is_null(given))
    return None if is_absent else given


def required(given: object) -> Any:
    if optional(given) is None:
        raise Undecided("a required attribute is absent")
    return given


def of_lists(
    cls: type[_Op],
    location: Any,
    types: Sequence[Attribute] | None,
    operands: Sequence[SSAValue],
    entries: Iterable[tuple[str, Attribute]] = (),
) -> _Op:
    """Without `types`, they are inferred."""
    op: Any = cls.create(
        operands=operands,
        result_types=types or (),
        attributes=dict(entries),
        location=location,
    )
    layout = op._layout
    for field in layout.regions.fields:
        if not field.is_variadic:
            op.add_region(Region())
    if types is None:
        inferred = op._complete_result_types([None] * len(layout.results.fields))
        set_results(op, layout.results.flatten(op, inferred, op.properties))
    made: _Op = op
    return made


def from_state(cls: type[_Op], state: State) -> _Op:
    op = state.create()
    if not isinstance(op, cls) or any(map(is_null, op.result_types)):
        op.erase()
        raise Undecided(f"the builder of '{cls.name}' failed")
    return op


def absorb(state: State, op: Operation) -> None:
    """Move all that an op was made of into `state`."""
    state.operands += op.operands
    state.types += op.result_types
    state.properties |= op.properties
    state.attributes += op.attributes.items()
    state.successors += op.successors
    state.regions += [op.detach_region(region) for region in op.regions]
    op.erase()


def replace(
    rewriter: PatternRewriter, op: Operation, values: Sequence[SSAValue]
) -> None:
    """A null value may stand for a result that is unused."""
    # In a graph region, an op can be its own operand.
    if len(values) != len(op.results) or any(
        new.owner is op or (new is ABSENT and old.first_use)
        for old, new in zip(op.results, values, strict=False)
    ):
        raise Undecided(f"these values cannot replace '{op.name}'")
    note_heirs(op.results, values)
    rewriter.replace(op, (), [None if value is ABSENT else value for value in values])


def modify(
    rewriter: PatternRewriter, op: Operation, change: Callable[[], object]
) -> None:
    rewriter.notify_op_modified(op)
    change()


def set_location(owner: Operation | BlockArgument, location: Any) -> None:
    owner.location = location


def set_attributes(op: Operation, entries: Iterable[tuple[str, Attribute]]) -> None:
    """The inherent ones that `entries` lacks stay."""
    given, op.attributes = list(entries), {}
    for name, value in given:
        set_attribute(op, name, value)


def dialect_attributes(op: Operation) -> list[tuple[str, Attribute]]:
    return [entry for entry in sorted(op.attributes.items()) if "." in entry[0]]


def set_dialect_attributes(
    op: Operation, entries: Iterable[tuple[str, Attribute]]
) -> None:
    own = {name: value for name, value in op.attributes.items() if "." not in name}
    op.attributes = own | dict(entries)


def op_builder(build: Callable[_Parameters, _Op]) -> Callable[_Parameters, _Op]:
    """An `ImplicitBuilder` takes the op, and stands in for the argument `builder`."""

    @wraps(build)
    def place(*arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> _Op:
        with no_implicit_builder() as implicit:
            if implicit is None:
                return build(*arguments, **keywords)
            keywords["builder"] = keywords.get("builder") or implicit
            named = {name: _implicit(value) for name, value in keywords.items()}
            make: Callable[..., _Op] = cast(Any, build)
            with keeping_place(implicit):
                op = make(*map(_implicit, arguments), **named)
        return implicit.insert(op)

    return place


def _implicit(argument: Any) -> Any:
    """A callback builds implicitly too, with the builder that it is given."""
    if not callable(argument) or isinstance(argument, type):
        return argument

    def call(*given: Any) -> Any:
        if not (given and isinstance(given[0], Builder)):
            return argument(*given)
        with ImplicitBuilder(given[0]):
            return argument(*given)

    return call


def or_detached(builder: Builder | None) -> Builder:
    """Without one, the other ops that a custom builder makes go into a block of their own."""
    return builder or detached()


def or_unknown(location: Attribute | None) -> Attribute:
    return UnknownLoc() if location is None else location
