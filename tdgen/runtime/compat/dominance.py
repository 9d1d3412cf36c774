"""Which blocks of a region dominate which, in O(n log n) where xDSL takes cubic time."""

from xdsl.ir import Block


class Dominators:
    def __init__(self, entry: Block) -> None:
        self._numbers, parents, predecessors = _search(entry)
        dominators = _immediate_dominators(parents, predecessors)
        # A block's span of the dominator tree's preorder holds all that it dominates.
        count = len(parents)
        self._sizes, self._starts, free = [1] * count, [0] * count, [1] * count
        for block in range(count - 1, 0, -1):
            self._sizes[dominators[block]] += self._sizes[block]
        for block in range(1, count):
            self._starts[block] = free[dominators[block]]
            free[dominators[block]] += self._sizes[block]
            free[block] = self._starts[block] + 1

    def in_order(self) -> list[Block]:
        """The blocks that can be reached, each right before all that it dominates."""
        return sorted(self._numbers, key=lambda b: self._starts[self._numbers[b]])

    def reaches(self, block: Block) -> bool:
        return block in self._numbers

    def dominates(self, first: Block, second: Block) -> bool:
        """Every block dominates one that cannot be reached."""
        above, below = self._numbers.get(first), self._numbers.get(second)
        if above is None or below is None:
            return below is None
        return 0 <= self._starts[below] - self._starts[above] < self._sizes[above]


def _search(entry: Block) -> tuple[dict[Block, int], list[int], list[list[int]]]:
    """Number the blocks depth first, and give each one's parent and predecessors."""
    numbers: dict[Block, int] = {}
    parents: list[int] = []
    predecessors: list[list[int]] = []
    pending = [(entry, 0)]
    while pending:
        block, source = pending.pop()
        if block not in numbers:
            numbers[block] = number = len(parents)
            parents.append(source)
            predecessors.append([])
            if block.last_op is not None:
                pending += [(target, number) for target in block.last_op.successors]
        predecessors[numbers[block]].append(source)
    return numbers, parents, predecessors


def _immediate_dominators(
    parents: list[int], predecessors: list[list[int]]
) -> list[int]:
    """Lengauer and Tarjan's algorithm, with path compression alone."""
    count = len(parents)
    semi, best, dominators = list(range(count)), list(range(count)), [0] * count
    ancestors = [-1] * count
    waiting: list[list[int]] = [[] for _ in range(count)]

    def lowest_above(block: int) -> int:
        path, above = [], block
        while ancestors[above] >= 0 and ancestors[ancestors[above]] >= 0:
            path.append(above)
            above = ancestors[above]
        for step in reversed(path):
            above = ancestors[step]
            if semi[best[above]] < semi[best[step]]:
                best[step] = best[above]
            ancestors[step] = ancestors[above]
        return best[block]

    for block in range(count - 1, 0, -1):
        semi[block] = min(semi[lowest_above(source)] for source in predecessors[block])
        waiting[semi[block]].append(block)
        ancestors[block] = parent = parents[block]
        while waiting[parent]:
            lowest = lowest_above(other := waiting[parent].pop())
            dominators[other] = lowest if semi[lowest] < semi[other] else parent
    for block in range(1, count):
        if dominators[block] != semi[block]:
            dominators[block] = dominators[dominators[block]]
    return dominators
