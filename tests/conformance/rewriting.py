"""Rewrites functions with a generated package, and compares the outcome with mlir-opt's."""

import importlib
import re
from contextlib import contextmanager
from unittest.mock import patch

from tdgen.emit.output import Topic
from tests.conformance.mlir_opt import mlir_opt
from tests.conformance.pieces import difference

_COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*")|[ \t]*//.*')
_START = re.compile(r"^(?:func\.func|tfr\.func|spirv\.func)\b[^@\n]*@([\w$.]+)", re.M)
GENERIC = ("--mlir-print-op-generic",)


def functions_of(path):
    """Each function that starts a line, by its name."""
    text = _COMMENT.sub(r"\1", path.read_text(encoding="utf-8"))
    starts = list(_START.finditer(text))
    ends = [match.start() for match in starts[1:]] + [len(text)]
    found = {}
    for match, end in zip(starts, ends, strict=True):
        body = text[match.start() : end]
        closing = re.search(r"^\}.*", body, re.M)
        found.setdefault(match[1], body[: closing.end()] if closing else body)
    return found


def patterns_of(package):
    return importlib.import_module(".patterns", package.__name__)


def idle(output):
    """Why each pattern that cannot run cannot, by its name."""
    gaps = (gap for gap in output.unchecked if gap.topic is Topic.PATTERN)
    return {gap.owner: gap.obstacle for gap in gaps}


@contextmanager
def fired(package):
    """Gives a set, which gains the name of each pattern that changes something."""
    greedy = importlib.import_module("._runtime.rewrite.greedy", package.__name__)
    names, count = set(), greedy.Driver._count

    def counting(self, op, name, *rest):
        names.add(name)
        count(self, op, name, *rest)

    with patch.object(greedy.Driver, "_count", counting):
        yield names


def compared(package, texts, rewrite, their_passes, *flags):
    """For each text that mlir-opt takes: how our outcome differs, and what fired."""
    given = mlir_opt(list(texts.values()), *GENERIC, "--mlir-print-debuginfo")
    inputs = {n: v.output for n, v in zip(texts, given, strict=True) if v.output}
    theirs = mlir_opt(list(inputs.values()), *their_passes, *GENERIC, *flags)
    ours, names = [], []
    context = package.new_context(allow_unregistered=True)
    for text in inputs.values():
        with fired(package) as seen:
            module = package.parse(text, context, verify=False)
            rewrite(module)
        ours.append(package.to_text(module, generic=True, locations=bool(flags)))
        names.append(seen)
    outcomes = zip(inputs, theirs, mlir_opt(ours, *GENERIC, *flags), names, strict=True)
    return {
        name: (_difference(wanted.output, found), seen)
        for name, wanted, found, seen in outcomes
        if wanted.output
    }


def _difference(wanted, found):
    if found.output is None:
        return f"refused: {found.error}"
    is_same = wanted.strip() == found.output.strip()
    return "" if is_same else difference(wanted, found.output) or "in length"
