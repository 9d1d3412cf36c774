"""The programs that the generated code is timed on, each as a list of texts."""

import itertools
import re

from tests.conformance.corpus import INPUTS, SOURCES
from tests.conformance.mlir_opt import mlir_opt
from tests.conformance.pieces import pieces_of
from tests.conformance.projects import PROJECTS

FOLDERS = "Affine Arith ControlFlow Func Linalg Math MemRef SCF Tensor Vector".split()
FUNCTION_COUNT = 600

_FUNCTION = """\
func.func @sum{n}(%in: {memref}, %out: {memref}, %scale: {t}) -> {t} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.constant {size} : index
  %start = arith.constant {start} : {t}
  %sum = scf.for %i = %c0 to %end step %c1 iter_args(%acc = %start) -> ({t}) {{
    %x = memref.load %in[%i] : {memref}
    %y = arith.mul{kind} %x, %scale : {t}
    %less = arith.cmp{kind} {less}, %y, %acc : {t}
    %z = arith.select %less, %x, %y : {t}
    memref.store %z, %out[%i] : {memref}
    %next = arith.add{kind} %acc, %z : {t}
    scf.yield %next : {t}
  }}
  return %sum : {t}
}}
"""


def mlir_tests():
    """As mlir-opt prints them, so with no comments."""
    tests = SOURCES / "llvm/mlir/test/Dialect"
    files = sorted(file for name in FOLDERS for file in (tests / name).rglob("*.mlir"))
    pieces = [piece for file in files for piece in file.read_text().split("// -----")]
    pieces = [
        p for p in pieces if not re.search(r"transform\.|test\.|\"\w+\.\w+\"\(", p)
    ]
    return [verdict.output for verdict in mlir_opt(pieces) if verdict.output]


def small_functions():
    """No two have the same type."""
    texts, types = [], itertools.cycle("f32 i32 f64 i64 f16 i16".split())
    for n, t in zip(range(FUNCTION_COUNT), types, strict=False):
        less, start = ("olt", f"{n}.5") if t[0] == "f" else ("slt", n)
        parts = {"memref": f"memref<{n + 1}x{t}>", "size": n + 1, "kind": t[0]}
        texts.append(_FUNCTION.format(n=n, t=t, less=less, start=start, **parts))
    return ["".join(texts)]


def jax_programs(has_locations):
    files = sorted((INPUTS / "jax").glob("*.mlir"))
    return [f.read_text() for f in files if ("locations" in f.name) == has_locations]


def tensorflow_tests():
    project = PROJECTS["tensorflow"]
    return [
        piece.text
        for piece in pieces_of(project)
        if not piece.errors and '"tf.' in piece.text and piece.is_within(project.roots)
    ]


def joined(texts):
    return ["".join(f"module {{\n{text}\n}}\n" for text in texts)]
