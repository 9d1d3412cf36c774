"""The files under `--cpp` are inputs of a build."""

from pathlib import Path

import pytest

from tests.project import OPS, invoke, snapshot, spawn, write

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


@pytest.mark.usefixtures("toy")
@pytest.mark.parametrize("command", [BUILD, ("report", *BUILD[1:-2])])
def test_one_that_is_too_large_is_named(command):
    write({"lib/huge.cpp": " " * (9 << 20), "lib/a.cpp": ""})
    result = invoke(*command)
    assert result.exit_code == 0
    assert "lib/huge.cpp: warning: not read, since it is over 8 MiB" in result.stderr
    assert "a.cpp" not in result.stderr


EVEN_OP = """
def Even : Type<"even"> { let predicate = CPred<"::toy::isEven($_self)">; }
def Toy_EvenOp : Op<Toy_Dialect, "even"> { let arguments = (ins Even:$x); }
"""


def test_an_edit_to_one_gives_what_a_cold_build_does(toy):
    def helper(width):
        body = f"return type.isInteger({width});"
        return {
            "lib/a.h": f"namespace toy {{ bool isEven(mlir::Type type) {{ {body} }} }}"
        }

    write({"toy.td": OPS + EVEN_OP} | helper(1234))
    spawn(*BUILD)
    write(helper(4321))
    spawn(*BUILD)
    spawn(*BUILD, "-o", "cold", TDGEN_CACHE_DIR=str(toy / "empty"))
    assert snapshot("generated") == snapshot("cold")
    assert any(b"4321" in text for text in snapshot("cold").values())
