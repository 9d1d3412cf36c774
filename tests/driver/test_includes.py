from pathlib import Path

import pytest

from tdgen import TdgenError
from tdgen.driver.includes import BUNDLED_INCLUDES, load_root
from tdgen.tablegen import Loader
from tests.project import write

pytestmark = pytest.mark.usefixtures("toy")

OP_BASE = "mlir/IR/OpBase.td"
BUNDLED_TOO = "mlir/Interfaces/SideEffectInterfaces.td"


def found(name, *include_dirs):
    write({"src/root.td": f'include "{name}"\n'})
    unit = load_root(
        Loader(), Path("src/root.td"), list(map(Path, include_dirs)), (), {}
    )
    return Path(unit.files[1])


def refusal(name, *include_dirs):
    with pytest.raises(TdgenError) as error:
        found(name, *include_dirs)
    return str(error.value)


@pytest.mark.parametrize("name", [OP_BASE, "tf_op_interfaces.td"])
def test_each_place_shadows_the_next(name):
    assert found(name, "inc") == BUNDLED_INCLUDES / name
    for folder in ("src", "inc", "."):
        write({f"{folder}/{name}": ""})
        assert found(name, "inc") == Path(folder, name)


@pytest.mark.parametrize("folder", ["src", "inc", "."])
def test_the_bundled_library_never_joins_an_mlir(folder):
    write({f"{folder}/{OP_BASE}": ""})
    assert refusal(BUNDLED_TOO, "inc").endswith(
        f"tdgen bundles it, but uses no bundled file beside the MLIR in '{folder}'"
    )


def test_an_mlir_beside_the_root_never_joins_another():
    write({f"inc/{OP_BASE}": "", f"src/{OP_BASE}": "", f"src/{BUNDLED_TOO}": ""})
    assert refusal(BUNDLED_TOO, "inc") == (
        f"error: the MLIR in 'inc' has no '{BUNDLED_TOO}',"
        " and the one in 'src' must not be mixed with it"
    )


def test_a_missing_file_of_mlirs_says_how_to_get_it():
    said = refusal("mlir/Dialect/SPIRV/IR/SPIRVOps.td", "typo")
    assert said.startswith("src/root.td:1:")
    assert "note: there is no folder 'typo'\n" in said
    assert "pass MLIR's include folder with -I" in said


def test_a_file_above_the_root_is_pointed_out(toy, monkeypatch):
    monkeypatch.chdir("inc")
    assert refusal("inc/base.td").endswith(f"in a folder above the root: -I {toy}")
