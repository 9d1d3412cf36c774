"""Orders what is unknown by the native that would supply the most."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from ..emit.output import SYNTAX_IN_PART, Binding, Topic, Unchecked
from .ir_files import Verdict

# How the runtime's messages name a native.
_BINDING = re.compile(r'@native\.(\w+)\("([^"]+)"(?:, "([^"]+)")?\)')


class Need(Struct, frozen=True):
    binding: Binding
    gaps: list[Unchecked]
    # The files of IR that cannot load without it.
    blocked: list[str]


def totals(gaps: Iterable[Unchecked]) -> dict[str, Counter[Topic]]:
    by_dialect: dict[str, Counter[Topic]] = defaultdict(Counter)
    for gap in gaps:
        by_dialect[gap.dialect][gap.topic] += 1
    return dict(sorted(by_dialect.items()))


def needs(gaps: Iterable[Unchecked], verdicts: Sequence[Verdict] = ()) -> list[Need]:
    grouped: dict[Binding, list[Unchecked]] = defaultdict(list)
    for gap in gaps:
        grouped[gap.binding].append(gap)
    failed = [(v, set(named_in(v.error))) for v in verdicts if v.error]
    found = []
    for binding, own in grouped.items():
        # A parser stops at the first op that it cannot read, so look for the others.
        ops = {
            gap.owner
            for gap in own
            if gap.topic is Topic.SYNTAX and gap.subject != SYNTAX_IN_PART
        }
        blocked = [
            verdict.path
            for verdict, named in failed
            if binding in named or not ops.isdisjoint(verdict.custom_ops)
        ]
        found.append(Need(binding, own, blocked))
    return sorted(found, key=_urgency)


def named_in(error: str) -> list[Binding]:
    return [Binding(*found) for found in _BINDING.findall(error)]


def _urgency(need: Need) -> tuple[int, int, bool, Binding]:
    is_syntax = any(gap.topic is Topic.SYNTAX for gap in need.gaps)
    return -len(need.blocked), -len(need.gaps), not is_syntax, need.binding
