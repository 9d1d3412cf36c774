"""Offers a package to `xdsl-opt`, which refuses any name that it is offered twice."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import entry_points
from importlib.util import find_spec

from xdsl.context import Context
from xdsl.universe import XDSL_UNIVERSE, Universe

from .compat.contexts import factory_of
from .pipelines import own_passes
from .registry import register

_SETS_PASS = "apply-patterns"


def universe_of(package: str) -> Universe:
    """Its dialects and passes, but for those of xDSL or of an installed package before it."""
    context, dialects, passes = Context(), {}, {}
    taken_dialects, taken_passes = {*XDSL_UNIVERSE.all_dialects}, {
        *XDSL_UNIVERSE.all_passes
    }
    for name in (installed := sorted({package, *_installed()})):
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
    if factory := passes.get(_SETS_PASS):
        passes[_SETS_PASS] = partial(_with_sets_of, installed, factory)
    factories = {name: f for name in dialects if (f := factory_of(context, name))}
    return Universe(all_dialects=factories, all_passes=passes)


def _with_sets_of(packages: list[str], factory: Callable[[], type]) -> type:
    """Only one package can offer the pass, so it stands for all."""
    cls = factory()
    return type(cls.__name__, (cls,), {"others": packages, "__doc__": cls.__doc__})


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
