"""Generates the whole output package."""

from ....ods.model.dialects import Model
from ...output import Options, Output
from ...python.code import Assign, dict_of, list_of, string
from ...python.modules import Module
from ..constraints.module import Constraints
from ..context import Context
from ..definitions import discardable
from ..definitions import module as definitions
from ..ops import module as ops
from ..syntax import module as formats
from ..traits import uses as traits
from . import dialects, selection, user_natives
from .runtime_files import runtime_files

_ALWAYS_IMPORTED = {"._runtime.registry", "._runtime.driver", "._runtime.native"}


def generate(model: Model, options: Options) -> Output:
    context = Context(model, selection.named(model, options.dialects), options)
    for dialect in context.dialects:
        if dialect.ops:
            ops.write(dialect, context)
        if dialect.discardable:
            discardable.write(dialect, context)
    # Then come the types, attributes and enums of each dialect that the code refers to.
    pending = list(context.dialects)
    while True:
        for dialect in pending:
            definitions.write(dialect, context)
        formats.write(context)
        traits.write(context)
        context.table(Constraints).write()
        pending = selection.still_needed(context)
        if not pending:
            break
        context.dialects += pending
    context.imported |= _ALWAYS_IMPORTED
    _write_top(dialects.write(context), context)
    user_natives.write(context)
    output = context.output
    output.files |= runtime_files(context.imported)
    output.unchecked = list(dict.fromkeys(output.unchecked))
    return output


def _write_top(is_whole: dict[str, bool], context: Context) -> None:
    names = sorted(is_whole)
    table = dict_of(
        (string(name), string(context.names.package(name))) for name in names
    )
    extensions = list_of(string(name) for name in names if not is_whole[name])
    undeclared = dict_of(
        (string(d.name), string(d.undeclared)) for d in context.dialects if d.undeclared
    )
    module = Module(".__init__")
    context.write(
        module,
        "package.py.jinja",
        dialects=module.statement(Assign("DIALECTS", table), 0),
        extensions=module.statement(Assign("EXTENSIONS", extensions, "list[str]"), 0),
        undeclared=module.statement(
            Assign("UNDECLARED", undeclared, "dict[str, str]"), 0
        ),
    )
    context.write(Module(".__main__"), "main.py.jinja")
    context.output.files["py.typed"] = ""
