"""`make bench`: prints the table of docs/performance.md. Arguments name parts of it."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks import building, rewriting, running
from tests.benchmarks.measure import Workspace
from tests.benchmarks.table import table

PARTS = [
    running.generated_code,
    running.jax,
    running.tensorflow,
    rewriting.patterns,
    building.cold,
    building.rebuilds,
    building.with_cpp,
    building.bindings,
]

results = []
for part in PARTS:
    if not sys.argv[1:] or part.__name__ in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            print(f"timing {part.__name__}", file=sys.stderr)
            results += part(Workspace(Path(folder)))
print(table(results))
