"""Compiles MLIR's TableGen op definitions into typed Python."""

from .driver.api import build as build
from .version import __version__ as __version__

__all__ = ["BuildResult", "TdgenError", "Unchecked", "build"]

_HOMES = {
    "BuildResult": ".driver.result",
    "TdgenError": ".support.diagnostics",
    "Unchecked": ".emit.output",
}

TYPE_CHECKING = False  # Importing `typing` would slow a build with nothing to do.
if TYPE_CHECKING:
    from .driver.result import BuildResult
    from .emit.output import Unchecked
    from .support.diagnostics import TdgenError
else:

    def __getattr__(name):
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module 'tdgen' has no attribute '{name}'")
        return getattr(import_module(_HOMES[name], __name__), name)
