"""The quick reading of a command line agrees with typer's, or leaves the line to typer."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.main import get_command

from tdgen.cli.app import app
from tdgen.cli.flags import BUILDING, read_plain
from tdgen.driver.config import KEYS

SPELLINGS = [spelling for flag in BUILDING for spelling in flag.spellings]
ODDITIES = [
    "--no-check",
    "--no-output",
    "-Ia",
    "-I=a",
    "--dialect=a=b",
    "-qo",
    "--check=1",
]
VALUES = ["a.td", "b c", "mlir", "-", "--", "", "--out", "--stamp="]

BUILD = get_command(app).commands["build"]


def test_every_key_has_a_flag():
    flagged = {flag.setting.replace("_", "-") for flag in BUILDING}
    assert flagged - {"config"} == set(KEYS) - {"files"}


def test_a_usual_line_is_plain():
    line = "a.td -I x -Iy --dialect=d -o out --no-strict -q b.td"
    assert read_plain(line.split(), BUILDING) == {
        "files": ["a.td", "b.td"],
        "include_dirs": ["x", "y"],
        "dialects": ["d"],
        "output": "out",
        "strict": False,
        "quiet": True,
    }


@pytest.mark.parametrize("line", ["--help", "--nothing", "-o", "--target c", "--che"])
def test_help_and_mistakes_are_left_to_typer(line):
    assert read_plain(line.split(), BUILDING) is None


@settings(max_examples=300)
@given(st.lists(st.sampled_from(SPELLINGS + ODDITIES + VALUES * 2), max_size=5))
def test_typer_reads_a_plain_line_the_same(line):
    plain = read_plain(line, BUILDING)
    if plain is not None:
        read = BUILD.make_context("build", list(line)).params
        assert plain == {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in read.items()
            if value not in (None, (), [])
        }
