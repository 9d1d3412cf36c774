from importlib import import_module

import pytest
from xdsl.parser import Parser

from tests.support import REPOSITORY, context_for, import_package, write_package


@pytest.fixture(scope="session")
def generated(tmp_path_factory):
    """What `tdgen build` makes of `defs/`, with its `folder` and `output`."""
    folder = tmp_path_factory.mktemp("tensorflow") / "generated"
    roots = [REPOSITORY / "defs" / name for name in ("tf_ops.td", "tfr_ops.td")]
    output = write_package(folder, roots)
    package = import_package(folder)
    for name in ("traits", "interfaces"):
        import_module(f".{name}", package.__name__)
    package.folder, package.output = folder, output
    return package


@pytest.fixture(scope="session")
def read(generated):
    """Parses a type or an attribute."""
    context = context_for(generated)
    return lambda text: Parser(context, text).parse_attribute()
