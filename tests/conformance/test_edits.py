"""Random edits to CIRCT, one after another: each rebuild gives what a cold build does."""

import os
import random
import re
import shutil

import pytest

from tdgen import TdgenError
from tdgen.driver.pipeline import generate_files
from tdgen.emit.output import Options
from tests.conformance.corpus import INPUTS, PROJECT_ROOTS, SOURCES

DIALECTS = ("comb", "fsm", "hw", "ltl", "seq", "verif")
ROUNDS = int(os.environ.get("ROUNDS", "8"))

# Each match of the first may become the second.
EDITS = [
    (r"^def ", "\n\ndef "),
    (r"^def \w+Op\b[^{;]*\{\n(?:.*\n)*?\}\n", ""),
    (r'Op<"(\w+)"', r'Op<"\1_2"'),
    (r"\bI1:\$", "AnyTypeOf<[I1, I2]>:$"),
    (r"\w+:\$(\w+)", r"AnyType:$\1"),
    (r"\bPure\b", "Commutative"),
    (r'(let summary = ")', r"\1Edited. "),
    (r'^include "[^"]*"\n', ""),
    (r"\breturn (true|false);", "return 0;"),
]


@pytest.mark.parametrize("with_cpp", [False, True])
def test_each_rebuild_is_as_a_cold_build(tmp_path, monkeypatch, with_cpp):
    original, copy = INPUTS / "circt", tmp_path / "circt"
    shutil.copytree(original, copy, copy_function=shutil.copyfile)

    def moved(path):
        is_own = path.is_relative_to(original)
        return copy / path.relative_to(original) if is_own else path

    roots = [
        r for r in PROJECT_ROOTS if r.id.startswith("circt_") and r.dialect in DIALECTS
    ]
    files = [moved(file) for root in roots for file in root.files]
    folders = [moved(folder) for folder in roots[0].include_dirs]
    sources = [SOURCES / "circt/lib/Dialect" / file.parent.name for file in files]
    options = Options(cpp=tuple(sources) if with_cpp else ())

    def outcome(cache):
        monkeypatch.setenv("TDGEN_CACHE_DIR", str(cache))
        try:
            return generate_files(files, folders, options)
        except TdgenError as error:
            return str(error).partition("\n")[0]

    chance = random.Random(os.environ.get("SEED", "0") + str(with_cpp))
    editable = sorted(path for file in files for path in file.parent.glob("*.td"))
    outcome(tmp_path / "cache")
    for _ in range(ROUNDS):
        matches = []
        while not matches:
            path, (pattern, new) = chance.choice(editable), chance.choice(EDITS)
            matches = list(re.finditer(pattern, text := path.read_text(), re.MULTILINE))
        match = chance.choice(matches)
        path.write_text(text[: match.start()] + match.expand(new) + text[match.end() :])
        # Nothing can be kept below a file.
        warm, cold = outcome(tmp_path / "cache"), outcome(path / "cache")
        is_same = warm == cold
        assert is_same, f"{path.name}: {match[0]!r} became {match.expand(new)!r}"
        if isinstance(cold, str):
            path.write_text(text)
