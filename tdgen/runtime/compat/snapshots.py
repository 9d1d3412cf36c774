"""Tells whether a whole piece of IR is still as it was when it was read, or last verified.

xDSL does not announce changes, so all of it but locations and names is listed and compared.
That takes a fraction of the time of the checks that the printer would have to make.
"""

from typing import NamedTuple

from xdsl.ir import Operation

from .echoes import Readings

_KEY = "__history__"


class History(NamedTuple):
    """What is known of the IR for as long as it has these `parts`."""

    parts: list[object]
    is_verified: bool
    # Those of the text, if the IR is as it was read from one.
    readings: Readings | None


def remember_read(root: Operation, readings: Readings) -> None:
    vars(root)[_KEY] = History(_snapshot(root), False, readings)


def remember_verified(root: Operation) -> None:
    known, parts = vars(root).get(_KEY), _snapshot(root)
    readings = known.readings if known and known.parts == parts else None
    vars(root)[_KEY] = History(parts, True, readings)


def forget_verified(root: Operation) -> None:
    if known := vars(root).get(_KEY):
        vars(root)[_KEY] = known._replace(is_verified=False)


def history_of(root: Operation) -> History | None:
    known: History | None = vars(root).get(_KEY)
    if known is None or known.parts == _snapshot(root):
        return known
    del vars(root)[_KEY]
    return None


def _snapshot(root: Operation) -> list[object]:
    parts: list[object] = []
    add, firsts = parts.append, list[Operation | None]([root])
    for op in firsts:
        while op is not None:
            parts += op, op._operands, op._successors
            for result in op.results:
                parts += result, result._type
            # Copies would be more work for the collector.
            if entries := op.properties:
                parts += entries
                parts += entries.values()
            if entries := op.attributes:
                add(None)
                parts += entries
                parts += entries.values()
            for region in op.regions:
                add(region)
                block = region._first_block
                while block is not None:
                    add(block)
                    for argument in block._args:
                        parts += argument, argument._type
                    firsts.append(block._first_op)
                    block = block._next_block
            op = op._next_op
        add(None)
    return parts
