"""The passes that a pipeline can name."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass, PassPipeline

from .registry import packages

Passes = dict[str, Callable[[], type[ModulePass]]]


def own_passes(package: str) -> Passes:
    """Those of the `.td` files and the natives of `package`, over those that it uses."""
    found: Passes = {}
    for name in packages(package):
        if find_spec(".passes", name):
            table = import_module(".passes", name).PASSES
            found |= {key: partial(table.__getitem__, key) for key in table}
        for key, cls in getattr(import_module(name), "USER_PASSES", {}).items():
            found[key] = partial(getattr, import_module("._natives", name), cls)
    return found


def run(package: str, context: Context, module: ModuleOp, pipeline: str) -> None:
    from xdsl.transforms import get_all_passes

    known = get_all_passes() | own_passes(package)
    PassPipeline.parse_spec(known, pipeline).apply(context, module)
