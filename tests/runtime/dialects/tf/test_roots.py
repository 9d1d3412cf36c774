"""Each file of defs/ builds alone."""

import pytest

from tests.support import REPOSITORY, import_package, write_package


@pytest.mark.parametrize(
    ("root", "dialects"),
    [
        ("tf_op_interfaces", ""),
        ("tf_op_base", "tf tf_type"),
        ("tf_ops", "tf tf_type"),
        ("tfr_ops", "quant shape tf tf_type tfr"),
    ],
)
def test_builds_alone(tmp_path, root, dialects):
    write_package(tmp_path, [REPOSITORY / "defs" / f"{root}.td"])
    assert list(import_package(tmp_path).DIALECTS) == dialects.split()
    assert "class LayoutSensitiveInterface(" in (tmp_path / "interfaces.py").read_text()
