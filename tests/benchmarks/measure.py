"""Times two sides in turns, and whole processes."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

TDGEN = [sys.executable, "-m", "tdgen"]
RUNS = int(os.environ.get("RUNS", "5"))
# For a peer that takes many seconds, and for what is too short to time well.
FEW_RUNS, MANY_RUNS = min(RUNS, 3), RUNS * 4


def in_turns(*trials, runs=RUNS):
    """What each gives in every round. A slow spell of the machine meets them alike."""
    rounds = [[trial() for trial in trials] for _ in range(runs)]
    return list(zip(*rounds, strict=True))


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


class Workspace:
    """An output folder and a cache for tdgen's runs."""

    def __init__(self, folder: Path):
        self.folder, self.output, self.cache = folder, folder / "out", folder / "cache"

    def time(self, command):
        return once(command, TDGEN_CACHE_DIR=str(self.cache))

    def time_cold(self, command):
        for folder in (self.output, self.cache):
            shutil.rmtree(folder, ignore_errors=True)
        return self.time(command)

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
