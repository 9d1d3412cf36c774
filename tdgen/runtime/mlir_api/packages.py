"""The generated package that some translated C++ is in, whichever runtime it uses."""

from functools import cache
from importlib import import_module

from xdsl.context import Context

from ..compat.contexts import one_per_thread


@cache
def package_of(module: str) -> str:
    is_top = "new_context" in vars(import_module(module))
    return module if is_top else package_of(module.rpartition(".")[0])


@one_per_thread
def context_of(package: str) -> Context:
    context: Context = import_module(package).new_context(allow_unregistered=True)
    return context
