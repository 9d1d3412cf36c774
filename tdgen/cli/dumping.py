"""`tdgen dump`."""

import sys

from ..driver.settings import Settings
from .terminal import running


def dump(settings: Settings) -> None:
    """Print the records as `llvm-tblgen --dump-json` does."""
    from ..driver.pipeline import Pipeline
    from ..tablegen.dump import dump_json

    with running(settings.quiet) as progress:
        (unit,) = Pipeline(settings.inputs, progress=progress).units()
        text = dump_json(unit)
    sys.stdout.buffer.write(text.encode())
