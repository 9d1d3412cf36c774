import sys
from inspect import signature
from pathlib import Path

import pytest

from tdgen import TdgenError, build
from tdgen.driver.config import resolve
from tdgen.driver.settings import FLAGS, KINDS, Step
from tests.project import write

pytestmark = pytest.mark.usefixtures("toy")


def configure(text):
    write({"pyproject.toml": f'[tool.tdgen]\nfiles = ["toy.td"]\n{text}\n'})


def test_the_library_call_takes_every_setting_of_a_build():
    others = {name for name, flag in FLAGS.items() if flag.step is Step.REPORT}
    wanted = KINDS.keys() - others - {"quiet"} | {"config", "progress"}
    assert signature(build).parameters.keys() == wanted


def test_paths_are_relative_to_the_nearest_pyproject(monkeypatch):
    configure('include-dirs = ["inc"]\ndefines = ["A"]')
    monkeypatch.chdir("inc")
    settings = resolve(None)
    assert settings.files == (Path("../toy.td"),)
    assert settings.include_dirs == (Path("../inc"),)
    assert settings.output == Path("../generated")
    assert settings.defines == ("A",)


def test_what_is_given_overrides_it():
    configure('strict = true\noutput = "a"\ndefines = ["A"]\ndialects = ["toy"]')
    settings = resolve(None, strict=False, output="b", defines=["B"], dialects=None)
    assert (settings.strict, settings.output) == (False, Path("b"))
    assert (settings.defines, settings.dialects) == (("B",), ("toy",))


def test_with_files_it_is_read_only_if_named():
    configure("strict = true")
    assert not resolve(None, files="other.td").strict
    assert resolve("pyproject.toml", files="other.td").strict


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        (
            'include_dirs = ["inc"]',
            "3:1",
            "unknown key 'include_dirs' in [tool.tdgen]; did you mean 'include-dirs'?",
        ),
        ('defines = "A"', "3:1", "'defines' must be a list of strings"),
        ("natives = [1]", "3:1", "'natives' must be a list of paths"),
        ('# output = 1\n  output = ["a"]', "4:3", "'output' must be a path"),
        ('strict = "yes"', "3:1", "'strict' must be true or false"),
        (
            'output = ""',
            "3:1",
            "the output folder's name is empty; for this folder, say '.'",
        ),
        ('target = "c"', "3:1", "unknown target 'c'; there are xdsl, mlir, markdown"),
        ("strict = ", "3:10", "Invalid value"),
    ],
)
def test_a_mistake_is_located(text, place, message):
    configure(text)
    with pytest.raises(TdgenError) as error:
        resolve(None)
    assert str(error.value).startswith(f"pyproject.toml:{place}: error: {message}\n")


def test_an_extension_needs_the_mlir_target():
    with pytest.raises(TdgenError, match="a dialect extension needs the target 'mlir'"):
        resolve(None, files="toy.td", dialect_extension="more")


def test_an_unset_variable_is_not_taken_for_the_working_folder():
    with pytest.raises(TdgenError, match="the output folder's name is empty"):
        resolve(files="toy.td", output="")


@pytest.mark.parametrize("character", "[1", ids=["nesting", "number"])
def test_what_overwhelms_the_toml_reader_is_an_error(character):
    # A test that reads deep IR leaves the limit raised.
    configure(f"x = {character * max(5000, sys.getrecursionlimit())}")
    with pytest.raises(TdgenError, match="cannot read 'pyproject.toml'"):
        resolve()
