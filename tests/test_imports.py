"""The architecture, as the imports show it."""

from graphlib import TopologicalSorter

import grimp
from importlinter.cli import EXIT_STATUS_SUCCESS, lint_imports

from tests.support import REPOSITORY


def test_the_contracts_hold():
    config = str(REPOSITORY / "pyproject.toml")
    assert lint_imports(config, no_cache=True) == EXIT_STATUS_SUCCESS


def test_no_import_runs_in_a_circle_even_from_within_a_function():
    graph = grimp.build_graph(
        "tdgen", exclude_type_checking_imports=True, cache_dir=None
    )
    imports = {
        name: graph.find_modules_directly_imported_by(name) for name in graph.modules
    }
    # This raises a `CycleError` that names the circle.
    assert set(TopologicalSorter(imports).static_order()) == graph.modules
