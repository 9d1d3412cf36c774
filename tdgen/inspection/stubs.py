"""The module of natives that `tdgen report --stubs` prints."""

from collections.abc import Sequence

from ..driver.depth import refusing_depth
from ..driver.pipeline import Pipeline
from ..driver.settings import Settings
from ..emit.python.names import import_name
from ..emit.xdsl.stubs.module import stub_module
from ..support.diagnostics import TdgenError
from .report import Need


@refusing_depth()
def stubs(needs: Sequence[Need], settings: Settings) -> str:
    package = import_name(settings.output)
    if not all(map(str.isidentifier, package.split("."))):
        raise TdgenError(f"natives cannot import '{settings.output}' as '{package}'")
    pipeline = Pipeline(settings.inputs)
    model, options = pipeline.model(), pipeline.completed(settings.options)
    return stub_module(model, options, [need.gaps for need in needs], package)
