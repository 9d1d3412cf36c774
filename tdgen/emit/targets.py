"""The back ends. Each is imported only by a build that needs it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from .output import Options, Output

if TYPE_CHECKING:
    from ..ods.model.dialects import Model

Generate = Callable[["Model", Options], Output]


class Target(Struct, frozen=True):
    # Imports the back end, and gives its function.
    load: Callable[[], Generate]
    # Whether its files are one Python package, or can share a folder with other builds'.
    is_package: bool = False
    has_natives: bool = False
    has_extensions: bool = False


def _xdsl() -> Generate:
    from .xdsl.package.top import generate

    return generate


def _mlir() -> Generate:
    from .mlir.package import generate

    return generate


def _markdown() -> Generate:
    """Its pages show the constructors that the `xdsl` target writes."""
    from .markdown.pages import generate
    from .xdsl.package.constructors import constructors

    return lambda model, options: generate(model, options, constructors(model, options))


# A target's templates are in the folder of its name.
TARGETS = {
    "xdsl": Target(_xdsl, is_package=True, has_natives=True),
    "mlir": Target(_mlir, has_extensions=True),
    "markdown": Target(_markdown),
}
DEFAULT_TARGET = "xdsl"
