"""Generates the whole output package."""

from ....ods.model.dialects import Dialect, Model
from ...natives.lookup import Natives
from ...output import Options, Output
from ...python.code import Assign, dict_of, list_of, string
from ...python.modules import Module
from ..context import Context
from ..definitions import discardable
from ..files import Files
from ..names.package import Names
from ..ops import traits as traits
from . import dialects, selection, user_natives
from .parts import Parts
from .runtime_files import runtime_files

_ALWAYS_IMPORTED = {
    "._runtime.registry",
    "._runtime.driver",
    "._runtime.native",
    "._runtime.text",
}


def generate(model: Model, options: Options) -> Output:
    context = new_context(model, options)
    files = Files(options.templates)
    written = _write_dialects(context, Parts(context, files), files)
    files.imported |= _ALWAYS_IMPORTED
    _write_top(written, dialects.write(written, context, files), context.names, files)
    user_natives.write(context, files)
    output = files.output
    output.dialects = list(context.dialects)
    output.files |= runtime_files(files.imported)
    output.unchecked = list(dict.fromkeys(output.unchecked))
    return output


def new_context(model: Model, options: Options) -> Context:
    whole = {d.name: d for d in selection.named(model, options.dialects)}
    return Context(model, whole, options, Names(model), Natives(options.natives))


def _write_dialects(context: Context, parts: Parts, files: Files) -> list[Dialect]:
    """Returns each dialect of which anything was written."""
    for dialect in context.dialects.values():
        if dialect.ops:
            parts.ops.write(dialect)
        if dialect.discardable:
            discardable.write(dialect, context.names, parts.constraints, files)
    # Then come the types, attributes and enums of each dialect that the code refers to.
    written: list[Dialect] = []
    pending = list(context.dialects.values())
    while True:
        for dialect in pending:
            parts.definitions.write(dialect)
        written += pending
        for shared in parts.shared_modules:
            shared.write(files)
        pending = selection.still_needed(written, files.imported, context)
        if not pending:
            return written


def _write_top(
    written: list[Dialect], is_whole: dict[str, bool], names: Names, files: Files
) -> None:
    table = dict_of(
        (string(name), string(names.package(name))) for name in sorted(is_whole)
    )
    extensions = list_of(
        string(name) for name in sorted(is_whole) if not is_whole[name]
    )
    undeclared = dict_of(
        (string(d.name), string(d.undeclared)) for d in written if d.undeclared
    )
    module = Module(".__init__")
    files.write(
        module,
        "package.py.jinja",
        dialects=module.statement(Assign("DIALECTS", table), 0),
        extensions=module.statement(Assign("EXTENSIONS", extensions, "list[str]"), 0),
        undeclared=module.statement(
            Assign("UNDECLARED", undeclared, "dict[str, str]"), 0
        ),
    )
    files.write(Module(".__main__"), "main.py.jinja")
    files.output.files["py.typed"] = ""
