import pytest

from tests.support import REPOSITORY, import_package, write_package

_BUNDLED = "Arith/IR/ArithOps ControlFlow/IR/ControlFlowOps Func/IR/FuncOps SCF/IR/SCFOps Tensor/IR/TensorOps"


@pytest.fixture(scope="session")
def core(tmp_path_factory):
    """The bundled dialects that have verifiers."""
    folder = tmp_path_factory.mktemp("core") / "core"
    roots = [REPOSITORY / f"defs/mlir/Dialect/{name}.td" for name in _BUNDLED.split()]
    write_package(folder, roots)
    return import_package(folder)
