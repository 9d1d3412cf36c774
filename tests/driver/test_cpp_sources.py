"""The files under `--cpp` are inputs of a build."""

from pathlib import Path

import pytest

from tests.project import invoke, write

BUILD = ("build", "toy.td", "-I", "inc", "--cpp", "lib", "-d", "out.d")


@pytest.mark.usefixtures("toy")
def test_they_are_in_the_depfile_and_so_is_one_that_is_added():
    write({"lib/ir/a.cpp": ""})
    assert invoke(*BUILD).exit_code == 0
    assert {"lib", "lib/ir", "lib/ir/a.cpp"} <= set(Path("out.d").read_text().split())
    write({"lib/ir/b.h": ""})
    assert invoke(*BUILD).exit_code == 0
    assert "lib/ir/b.h" in Path("out.d").read_text().split()


@pytest.mark.usefixtures("toy")
def test_a_path_that_is_not_there_is_an_error():
    result = invoke(*BUILD)
    assert result.exit_code == 1
    assert "cannot read the C++ in 'lib': no such file or folder" in result.output
