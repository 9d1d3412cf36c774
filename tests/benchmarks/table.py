"""The table of results. A row is one kind of work beside one peer, on all its inputs."""

from collections.abc import Sequence
from operator import truediv
from statistics import median
from typing import NamedTuple

HEADING = """\
| Work | Inputs | tdgen, in seconds | Peer | Speed-up | Limit, in seconds |
|---|---|---|---|---|---|"""


class Result(NamedTuple):
    work: str
    subject: str
    peer: str
    # The seconds of each round.
    ours: Sequence[float]
    theirs: Sequence[float]
    # Those of LLVM's own tool alone: mlir-opt, or mlir-tblgen.
    limit: Sequence[float] = ()

    @property
    def speed_up(self):
        return median(map(truediv, self.theirs, self.ours))


def table(results):
    rows = {}
    for result in results:
        rows.setdefault((result.work, result.peer), []).append(result)
    return "\n".join([HEADING, *(_row(*key, group) for key, group in rows.items())])


def _row(work, peer, results):
    cells = [
        [work],
        [result.subject for result in results],
        [_figure(median(result.ours)) for result in results],
        [peer],
        [_figure(result.speed_up) for result in results],
        [_figure(median(result.limit)) for result in results if result.limit],
    ]
    return f"| {' | '.join(map('; '.join, cells))} |"


def _figure(number):
    return f"{number:.{3 if number < 0.1 else 2 if number < 10 else 1}f}"
