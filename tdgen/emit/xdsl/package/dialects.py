"""Writes each dialect's `__init__.py`, and `natives.py` for its C++-only classes."""

from collections.abc import Iterator

from msgspec.structs import replace

from ....ods.model.dialects import Dialect
from ...docs import class_doc
from ...natives.lookup import Natives
from ...python.code import Assign, Symbol, call, list_of, string
from ...python.layout import docstring
from ...python.modules import Module, import_order, import_statement, natural
from ..context import Context
from ..files import Files
from ..names.package import MEMBER_MODULES, Names
from .runtime_files import runtime_files


def write(written: list[Dialect], context: Context, files: Files) -> dict[str, bool]:
    """Returns each dialect written, and whether this package holds the whole of it."""
    generated = {dialect.name: dialect for dialect in written}
    natives = _native_classes(written, context.natives, files.imported)
    natives = {k: v for k, v in natives.items() if k not in context.used.dialects}
    is_whole = {}
    for name in sorted(generated.keys() | natives.keys()):
        package, dialect = context.names.package(name), generated.get(name)
        if name in natives:
            _write_natives(name, natives[name], context.names, files)
        modules = [
            m for m in MEMBER_MODULES if f"{package}/{m}.py" in files.output.files
        ]
        is_whole[name] = bool(
            dialect
            and "ops" in modules
            and not dialect.is_extension
            and name not in context.used.dialects
        )
        doc = f"The `{name}` dialect."
        if dialect:
            doc = class_doc(dialect.summary or doc, dialect.description, dialect.origin)
        exports = call(
            "DialectExports", "__name__", string(name), list_of(map(string, modules))
        )
        module = Module(f".{package}.__init__")
        files.write(
            module,
            "dialect.py.jinja",
            docstring=docstring(doc, 0),
            reexports=list(_reexports(modules, dialect, context.names)),
            exports=module.statement(Assign("__getattr__", exports), 1),
        )
    return is_whole


def _reexports(
    modules: list[str], dialect: Dialect | None, names: Names
) -> Iterator[str]:
    """The imports that tell a type checker what the package exports."""
    symbols: list[Symbol] = []
    if dialect:
        for members in (dialect.ops, dialect.types, dialect.attrs, dialect.enums):
            symbols += map(names.symbol, members)
    # A star passes over names such as TensorFlow's `_FusedMatMulOp`.
    private = [symbol for symbol in symbols if symbol.name[0] == "_"]
    for module in sorted(modules):
        yield import_statement(f".{module}", ["*"], 1)
        hidden = (s.name for s in private if s.module.endswith(f".{module}"))
        for name in sorted(hidden, key=import_order):
            yield import_statement(f".{module}", [f"{name} as {name}"], 1)


def _native_classes(
    written: list[Dialect], natives: Natives, imported: set[str]
) -> dict[str, dict[Symbol, None]]:
    """By dialect: the classes of each dialect that is generated or whose natives are used."""
    defined = {d.name for dialect in written for d in (*dialect.types, *dialect.attrs)}
    # An op may share its name with a type, so it goes by that of its class.
    ops = {op.cpp_name for dialect in written for op in dialect.ops}
    copied = {"." + path[:-3].replace("/", ".") for path in runtime_files(imported)}
    used = copied | imported
    generated = {dialect.name for dialect in written}
    by_dialect: dict[str, dict[Symbol, None]] = {}
    for native in natives.classes(generated, used):
        name, symbol = native.mlir_name, native.symbol
        if symbol and name and name not in defined and native.name not in ops:
            by_dialect.setdefault(name.partition(".")[0], {})[symbol] = None
    return {
        name: symbols
        for name, symbols in by_dialect.items()
        if name in generated or any(symbol.module in used for symbol in symbols)
    }


def _write_natives(
    dialect: str, symbols: dict[Symbol, None], names: Names, files: Files
) -> None:
    module = Module(f".{names.package(dialect)}.natives")
    exported = sorted(
        (module.flat(replace(s, qualified=False)) for s in symbols), key=natural
    )
    doc = f"The classes of `{dialect}` that have no definition in ODS."
    files.write(
        module,
        "natives.py.jinja",
        docstring=docstring(doc, 0),
        exports=module.statement(Assign("__all__", list_of(map(string, exported))), 0),
    )
