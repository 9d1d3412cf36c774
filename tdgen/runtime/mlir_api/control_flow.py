"""What the methods of MLIR's branch interfaces give.

The point from which control leaves is a terminator, or None for the op around the regions.
"""

from collections.abc import Sequence
from typing import NamedTuple

from xdsl.ir import Region, SSAValue


class SuccessorOperands(NamedTuple):
    """What a branch passes to one block."""

    forwarded: Sequence[SSAValue]
    # How many arguments before those get values that the op itself makes.
    produced: int = 0


class RegionSuccessor(NamedTuple):
    """Where control may go: into a region, or with None back to the op around it."""

    region: Region | None
    # The block arguments or results that get the values passed.
    inputs: Sequence[SSAValue] = ()
