"""The pieces of MLIR's tests of its core dialects and of the IR, as mlir-opt judges them."""

import re
from functools import cache
from typing import NamedTuple

from tests.conformance.corpus import INPUTS, SOURCES
from tests.conformance.mlir_opt import mlir_opt

FOLDERS = {
    "arith": "Dialect/Arith",
    "builtin": "Dialect/Builtin",
    "cf": "Dialect/ControlFlow",
    "complex": "Dialect/Complex",
    "func": "Dialect/Func",
    "index": "Dialect/Index",
    "math": "Dialect/Math",
    "memref": "Dialect/MemRef",
    "scf": "Dialect/SCF",
    "tensor": "Dialect/Tensor",
}
_EXPECTED = re.compile(r"expected-error[^{\n]*\{\{(.*)\}\}")


class Piece(NamedTuple):
    name: str
    text: str
    # mlir-opt's first error, if it refuses the piece.
    error: str | None


def _texts():
    files = {
        path.relative_to(top).as_posix(): path
        for top in (INPUTS / "llvm/mlir/test", SOURCES / "llvm/mlir/test")
        for folder in ("IR", *FOLDERS.values())
        for path in (top / folder).glob("*.mlir")
    }
    for name, path in sorted(files.items()):
        line = 1
        for text in re.split(r"// -----.*", path.read_text(errors="replace")):
            if re.search(r"^\s*[^/\s]", text, re.M):
                yield f"{name}:{line}", text
            line += text.count("\n")


@cache
def pieces():
    """Those on which the test's expectation and mlir-opt agree.

    A valid one is in generic form, so that it may hold ops of any dialect.
    """
    texts = dict(_texts())
    verdicts = mlir_opt(list(texts.values()), "--mlir-print-op-generic")
    found = []
    for (name, text), verdict in zip(texts.items(), verdicts, strict=True):
        expected = _EXPECTED.findall(text)
        if verdict.output and not expected:
            found.append(Piece(name, verdict.output, None))
        elif verdict.error and any(words in verdict.error for words in expected):
            found.append(Piece(name, text, verdict.error))
    return found
