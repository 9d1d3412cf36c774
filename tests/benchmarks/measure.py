"""Times whole processes, and prints rows of ratios."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

TDGEN = [sys.executable, "-m", "tdgen"]
RUNS = int(os.environ.get("RUNS", "5"))
HEADING = """\
| Work | tdgen | Peer | Peer's time | Ratio | Limit |
|---|--:|---|--:|---|--:|"""


def once(command, cwd=None, **environment):
    start = time.perf_counter()
    subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        stdout=subprocess.DEVNULL,
        env={**os.environ, **environment},
        check=True,
    )
    return time.perf_counter() - start


def best(command, before=lambda: None, runs=RUNS, **options):
    """The quickest of several runs. `before` sets each up, outside the timing."""
    costs = []
    for _ in range(runs):
        before()
        costs.append(once(command, **options))
    return min(costs)


class Workspace:
    """An output folder and a cache for tdgen's runs."""

    def __init__(self, folder: Path):
        self.folder, self.output, self.cache = folder, folder / "out", folder / "cache"

    def clear(self):
        for folder in (self.output, self.cache):
            shutil.rmtree(folder, ignore_errors=True)

    def time(self, command, before=lambda: None, runs=RUNS):
        return best(command, before, runs, TDGEN_CACHE_DIR=str(self.cache))

    def build_command(self, files, include_dirs, *flags):
        includes = [f"-I{folder}" for folder in dict.fromkeys(include_dirs)]
        return [
            *TDGEN,
            "build",
            *files,
            *includes,
            "-o",
            self.output,
            "--quiet",
            *flags,
        ]


def row(work, ours, peer, theirs, limit=None):
    """`limit` is the time of LLVM's own tool alone: mlir-opt, or mlir-tblgen."""
    ratio = (
        f"{theirs / ours:.1f}x as fast"
        if ours <= theirs
        else f"{ours / theirs:.1f}x the time"
    )
    least = "" if limit is None else f"{limit:.3f} s"
    cells = [work, f"{ours:.3f} s", peer, f"{theirs:.3f} s", ratio, least]
    print(f"| {' | '.join(cells)} |", flush=True)
