"""Offers a package to `xdsl-opt`, which refuses any name that it is offered twice."""

from importlib.metadata import entry_points
from importlib.util import find_spec

from xdsl.context import Context
from xdsl.universe import XDSL_UNIVERSE, Universe

from .compat.contexts import factory_of
from .pipelines import own_passes
from .registry import register


def universe_of(package: str) -> Universe:
    """Its dialects and passes, but for those of xDSL or of an installed package before it."""
    context, dialects, passes = Context(), {}, {}
    taken_dialects, taken_passes = {*XDSL_UNIVERSE.all_dialects}, {
        *XDSL_UNIVERSE.all_passes
    }
    for name in sorted({package, *_installed()}):
        register(context, name)
        if name == package:
            dialects = dict.fromkeys(
                {*context.registered_dialect_names} - taken_dialects
            )
            passes = {
                k: v for k, v in own_passes(name).items() if k not in taken_passes
            }
        taken_dialects.update(context.registered_dialect_names)
        taken_passes.update(own_passes(name))
    factories = {name: f for name in dialects if (f := factory_of(context, name))}
    return Universe(all_dialects=factories, all_passes=passes)


def _installed() -> list[str]:
    """The generated packages that have an entry point."""
    modules = (
        point.module.rpartition(".") for point in entry_points(group="xdsl.universe")
    )
    return [
        package
        for package, _, module in modules
        if package and module == "universe" and find_spec("._exports", package)
    ]
