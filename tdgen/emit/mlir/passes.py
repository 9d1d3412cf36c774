"""Writes `passes.py`, whose classes give the text of a pipeline, and their base's module."""

from collections.abc import Sequence
from pathlib import Path

from ...ods.model.passes import Pass
from ..passes import FROZEN, class_names, pass_doc, pass_members
from ..python.code import Assign, Symbol
from ..python.layout import docstring
from ..python.modules import Module
from ..python.rendering import Templates

_BASE_SOURCE = Path(__file__).parents[2] / "runtime/rewrite/options.py"
_BASE_MODULE = "._pass_options"
_PIPELINE = Symbol(_BASE_MODULE, "pipeline", qualified=True)


def pass_modules(passes: Sequence[Pass], templates: Templates) -> dict[str, str]:
    names = class_names(passes, ["pipeline"])
    module = Module(".passes", ["pipeline", *names.values()])
    classes = [
        {
            "decorator": module.line("@", FROZEN, "", 0),
            "header": module.class_header(name, [Symbol(_BASE_MODULE, "PassOptions")]),
            "docstring": docstring(pass_doc(each), 1),
            "groups": [
                module.block(group, 1)
                for group in pass_members(each, Symbol(_BASE_MODULE, "option"))
                if group
            ],
        }
        for each, name in names.items()
    ]
    joiner = module.statement(Assign("pipeline", _PIPELINE), 0)
    return {
        module.path: templates.render(
            "passes.py.jinja", classes=classes, joiner=joiner, imports=module.imports()
        ),
        Module(_BASE_MODULE).path: _BASE_SOURCE.read_text(encoding="utf-8"),
    }
