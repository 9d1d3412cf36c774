"""The same input gives the same bytes, whatever else differs."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import pytest

from tests.conformance.corpus import ROOTS
from tests.conformance.recipes import run
from tests.project import environment, snapshot
from tests.support import REPOSITORY

INPUTS = [ROOTS[f"mlir_{name}"] for name in ("arith", "gpu", "emitc")]


def arguments(output, start=None):
    """With `start`, paths are relative to it."""

    def spell(path):
        return os.path.relpath(path, start) if start else str(path)

    files = [spell(file) for root in INPUTS for file in root.files]
    folders = [f"-I{spell(folder)}" for root in INPUTS for folder in root.include_dirs]
    return ["-m", "tdgen", "build", *files, *folders, "-o", spell(output)]


def find_python(version):
    """One of OTHER_PYTHONS, or else one on PATH or under pyenv."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    candidates = [
        *os.environ.get("OTHER_PYTHONS", "").split(os.pathsep),
        f"python{version}",
        *pyenv.glob(f"versions/{version}.*/bin/python"),
    ]
    for python in filter(shutil.which, candidates):
        said = subprocess.run([python, "--version"], capture_output=True, text=True)
        if said.stdout.startswith(f"Python {version}."):
            return python
    pytest.fail(f"no Python {version}: put it on PATH, or name it in OTHER_PYTHONS")


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    output = tmp_path_factory.mktemp("expected")
    run(sys.executable, *arguments(output), env=environment(PYTHONHASHSEED="0"))
    return snapshot(output)


@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13"])
def test_python_seed_locale_and_folder_do_not_matter(version, expected, tmp_path):
    # The other libraries that a build loads are pure Python, or fall back to it.
    python, compiled = find_python(version), tmp_path / "compiled"
    pins = [
        f"{name}=={metadata.version(name)}"
        for name in ("msgspec", "tree-sitter", "tree-sitter-cpp")
    ]
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        shutil.which(python),
        "install",
        "--no-deps",
        "--target",
        compiled,
        *pins,
    )
    folders = [REPOSITORY, compiled, sysconfig.get_path("purelib")]
    libraries = os.pathsep.join(map(str, folders))
    variables = environment(
        PYTHONPATH=libraries,
        PYTHONPYCACHEPREFIX=str(tmp_path / "bytecode"),
        PYTHONHASHSEED=version[2:],
        LC_ALL="C",
        PYTHONUTF8="0",
        PYTHONCOERCECLOCALE="0",
        TDGEN_CACHE_DIR=str(tmp_path / "cache"),
    )
    command = arguments(tmp_path / "out", start=tmp_path)
    run(python, *command, cwd=tmp_path, env=variables)
    assert snapshot(tmp_path / "out") == expected


def test_parallel_builds_share_a_cache_and_a_folder(expected, tmp_path):
    variables = environment(TDGEN_CACHE_DIR=str(tmp_path / "cache"))
    builds = [
        subprocess.Popen([sys.executable, *arguments(tmp_path / name)], env=variables)
        for name in "aab"
    ]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert snapshot(tmp_path / "a") == snapshot(tmp_path / "b") == expected
