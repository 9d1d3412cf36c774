import gc
import os
from unittest import mock

import pytest
from hypothesis import settings

from tdgen import tablegen
from tests.support import PRELUDE, import_package, write_package

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["TDGEN_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module", autouse=True)
def frozen_heap():
    """Built packages stay loaded, and each collection would search them all again."""
    yield
    gc.freeze()
    # Each package asks whether anything is frozen, and to count it all takes long.
    gc.get_freeze_count = lambda: 1


class LastingLoader(tablegen.Loader):
    """Reads its files anew, but takes over what earlier builds made of the same text."""

    first = tablegen.Loader()

    def __init__(self):
        super().__init__()
        self._database, self._outcomes = self.first._database, self.first._outcomes


@pytest.fixture
def shared_includes(monkeypatch):
    """To evaluate MLIR's includes is most of a small build."""
    monkeypatch.setattr(tablegen, "Loader", LastingLoader)


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Build and import `.td` text, which follows the `demo` dialect's prelude.

    The package's `output` is what the generator returned.
    """

    def build(text, prelude=PRELUDE, **options):
        folder = tmp_path_factory.mktemp("build")
        (folder / "demo.td").write_text(prelude + text, encoding="utf-8")
        with mock.patch.object(tablegen, "Loader", LastingLoader):
            output = write_package(folder / "out", [folder / "demo.td"], **options)
        package = import_package(folder / "out")
        package.output = output
        return package

    return build


@pytest.fixture(scope="session")
def build_with_cpp(build, tmp_path_factory):
    """As `build`, with `--cpp` on a folder whose Demo.cpp has the text `cpp`."""

    def build_with_cpp(text, cpp):
        folder = tmp_path_factory.mktemp("sources")
        (folder / "Demo.cpp").write_text(cpp)
        return build(text, cpp=(folder,))

    return build_with_cpp
