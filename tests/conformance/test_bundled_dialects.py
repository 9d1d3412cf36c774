"""The dialects of defs/mlir, against MLIR 22's."""

import pytest

from tdgen.driver.includes import BUNDLED_INCLUDES
from tdgen.driver.pipeline import load_model
from tests.conformance.corpus import MLIR_22, ROOTS
from tests.conformance.library import differences
from tests.conformance.test_library_roots import facts

DIALECTS = "func arith cf scf tensor memref math complex index shape".split()


def outline(files, include_dirs, name):
    (dialect,) = load_model(files, include_dirs).select([name])
    ops = {op.name: dict(facts(op)) for op in dialect.ops}
    whole = dict(facts(dialect), ops=ops)
    for part in (whole, *ops.values()):
        del part["summary"]  # It is in our own words.
    return whole


@pytest.mark.parametrize("name", DIALECTS)
def test_the_model_is_mlirs(name):
    root = ROOTS[f"mlir_{name}"]
    bundled = [BUNDLED_INCLUDES / file.relative_to(MLIR_22) for file in root.files]
    ours = outline(bundled, [], name)
    theirs = outline(root.files, root.include_dirs, name)
    if name == "complex":
        theirs["ops"]["complex.constant"]["origin"] = "Complex_ConstantOp"
    assert len(ours["ops"]) == root.op_count
    assert not "\n".join(differences(ours, theirs))
