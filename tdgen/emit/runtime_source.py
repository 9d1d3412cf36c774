"""The text of the runtime, of which each package gets a part."""

import os
from functools import cache
from pathlib import Path

RUNTIME = Path(__file__).parents[1] / "runtime"


@cache
def runtime_source() -> dict[str, bytes]:
    """Each module, in order, by its path within the runtime."""
    top, found = str(RUNTIME), {}
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if name != "__pycache__"]
        prefix = f"{folder}/"[len(top) + 1 :].replace(os.sep, "/")
        for name in names:
            if name.endswith(".py"):
                with open(f"{folder}/{name}", "rb", buffering=0) as file:
                    found[prefix + name] = file.read().replace(b"\r\n", b"\n")
    return dict(sorted(found.items()))
