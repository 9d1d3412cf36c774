"""Each row of the API table is C++ and Python that names what exists."""

import ast
import importlib
import re
from pathlib import Path

from tdgen.cpp import nodes as cpp
from tdgen.emit.python.code import Symbol
from tdgen.emit.translate import untyped
from tdgen.emit.translate.table import table
from tdgen.emit.translate.templates import Filler, statements_of
from tdgen.emit.translate.terms import pieces
from tdgen.runtime import mlir_api

OVERLOADS = (rows for key in table().owners for rows in table().rows_of(key).values())
ROWS = {str(row): row for rows in OVERLOADS for row in rows}.values()


def missing_symbols(source, names):
    for statement in statements_of(source):
        bound = [
            n.id
            for n in ast.walk(statement)
            if isinstance(getattr(n, "ctx", 0), ast.Store) and isinstance(n, ast.Name)
        ]
        names = [*names, *bound]
        value = getattr(statement, "value", None) or statement.targets[0]
        for piece in pieces(Filler({name: name for name in names}).fill(value)):
            if isinstance(piece, Symbol):
                module = piece.module.replace("._runtime", "tdgen.runtime")
                if not hasattr(importlib.import_module(module), piece.name):
                    yield f"{module}.{piece.name}"


def test_each_signature_is_cpp():
    broken = [
        str(row)
        for row in ROWS
        if any(
            isinstance(n, cpp.Unknown) for n in cpp.walk((row.result, row.parameters))
        )
        or not row.result.name.replace("::", "_").isidentifier()
    ]
    assert broken == []


def test_each_body_names_what_exists():
    missing = {}
    for row in ROWS:
        names = [
            "self",
            *(p.name for p in row.parameters),
            *"TUKVRN",
            "Ts",
            "zero_T",
            "bits_T",
            "class_T",
            "plan_T",
            "start_T",
            "zero_V",
        ]
        if found := list(missing_symbols(row.body, names)):
            missing[str(row)] = found
    assert missing == {}


def test_an_empty_container_is_not_told_by_its_truth():
    """`!x.empty()` would come to the container, where a `bool` is wanted."""
    rows = [row for row in ROWS if row.name.lower().endswith("empty")]
    assert [str(r) for r in rows if r.body.startswith("not ")] == []


def test_each_annotation_names_what_exists():
    classes = [
        c for c in table().classes.values() if c.meaning and c.keyword != "using"
    ]
    assert [m for c in classes for m in missing_symbols(c.meaning, c.variables)] == []


def test_the_functions_that_give_any_are_known():
    giving, holding = {}, {}
    for path in sorted(Path(mlir_api.__file__).parent.glob("*.py")):
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
                returns = ast.unparse(node.returns)
                if re.search(r"\bAny\b", returns):
                    found = giving if returns == "Any" else holding
                    found.setdefault(path.stem, set()).add(node.name)
    assert giving == {k: set(v.split()) for k, v in untyped.GIVING_ANY.items()}
    assert holding == {k: set(v.split()) for k, v in untyped.HOLDING_ANY.items()}
