"""mypy checks a user's natives together with the package that calls them."""

import subprocess
import sys

from tests.runtime.ops.test_user_natives import NATIVES, write_project


def mypy(folder):
    command = [sys.executable, "-m", "mypy", "--strict", "garden"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_mypy_accepts_the_pair_and_refuses_a_native_for_the_wrong_op(tmp_path):
    write_project(tmp_path)
    assert mypy(tmp_path).startswith("Success")
    mistaken = NATIVES.replace("verify_grow(op: GrowOp)", "verify_grow(op: PayOp)")
    (tmp_path / "garden" / "natives.py").write_text(mistaken)
    assert 'has incompatible type "GrowOp"; expected "PayOp"' in mypy(tmp_path)
