"""Tells whether a whole piece of IR is still as it was when it last verified.

xDSL does not announce changes, so all of it but locations and names is listed and compared.
That takes a fraction of the time of verifying, which the printer would have to do again.
"""

from xdsl.ir import Operation

_KEY = "__verified__"


def remember_verified(root: Operation) -> None:
    vars(root)[_KEY] = _snapshot(root)


def forget_verified(root: Operation) -> None:
    vars(root).pop(_KEY, None)


def is_still_verified(root: Operation) -> bool:
    earlier = vars(root).get(_KEY)
    return earlier is not None and earlier == _snapshot(root)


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
