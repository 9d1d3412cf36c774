"""Generates the whole output package."""

from collections.abc import Iterable

from ....ods.model.dialects import Dialect, Model
from ...natives.lookup import Natives
from ...output import Options, Output
from ...python.code import Assign, dict_of, list_of, string
from ...python.modules import Module
from ...python.rendering import Templates
from ..context import Context
from ..files import Files
from ..names.package import Names
from ..uses import module as uses
from ..uses.used import Used
from . import dialects, selection, user_natives
from .runtime_files import runtime_files
from .units import Linker

_ALWAYS_IMPORTED = {
    "._runtime.registry",
    "._runtime.driver",
    "._runtime.native",
    "._runtime.text",
    "._runtime.exports",
    "._runtime.pipelines",
    "._runtime.universe",
}


def generate(model: Model, options: Options) -> Output:
    context = new_context(model, options)
    files = Files(Templates("xdsl", options.templates))
    written = Linker(context, files).write()
    files.imported |= _ALWAYS_IMPORTED
    is_whole = dialects.write(written, context, files)
    _write_top(written, is_whole, context, files)
    user_natives.write(context, files)
    output = files.output
    output.dialects = list(context.dialects)
    output.files |= runtime_files(files.imported)
    uses.write(written, is_whole, context, files)
    output.unchecked = list(dict.fromkeys(output.unchecked))
    return output


def new_context(model: Model, options: Options) -> Context:
    used = Used(options.used, model)
    selected = selection.named(used.own, options.dialects, bool(used.packages))
    whole = {dialect.name: dialect for dialect in selected}
    natives = Natives(options.natives, options.used)
    return Context(model, whole, options, Names(model, used.symbols), natives, used)


def _write_top(
    written: list[Dialect], is_whole: dict[str, bool], context: Context, files: Files
) -> None:
    module = Module(".__init__")
    names, natives = sorted(is_whole), context.natives
    if any(native.kind == "subclass" for native in natives.user):
        for op in context.model.ops:
            natives.find("subclass", op.name)

    def table(name: str, entries: Iterable[tuple[str, str]]) -> str:
        pairs = dict_of((string(key), string(value)) for key, value in entries)
        return module.statement(Assign(name, pairs, "dict[str, str]"), 0)

    def listing(name: str, items: Iterable[str]) -> str:
        listed = list_of(map(string, items))
        return module.statement(Assign(name, listed, "list[str]"), 0)

    def bound(name: str, kind: str) -> str:
        own = [
            (n.name, n.symbol.name) for n in natives.user if n.symbol and n.kind == kind
        ]
        return table(name, own) if own else ""

    undeclared = {
        d.name: d.undeclared + "o" * bool(natives.find("allow_unknown_ops", d.name))
        for d in written
    }
    used = [each.package for each in context.used.packages]
    files.write(
        module,
        "package.py.jinja",
        dialects=table("DIALECTS", ((n, context.names.package(n)) for n in names)),
        extensions=listing("EXTENSIONS", (n for n in names if not is_whole[n])),
        undeclared=table("UNDECLARED", ((n, s) for n, s in undeclared.items() if s)),
        uses=listing("USES", used) if used else "",
        subclasses=bound("SUBCLASSES", "subclass"),
        user_passes=bound("USER_PASSES", "module_pass"),
    )
    files.write(Module(".__main__"), "main.py.jinja")
    files.write(Module(".universe"), "universe.py.jinja")
    files.output.files["py.typed"] = ""
