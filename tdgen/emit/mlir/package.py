"""Generates the two modules of each dialect."""

from collections.abc import Sequence

from ...ods.model.definitions import Definition
from ...ods.model.dialects import Dialect, Model
from ...support.diagnostics import TdgenError
from ..output import Options, Output
from ..python.names import identifier
from ..python.rendering import Templates
from .enums import enums_module
from .ops import ops_module, source_line
from .passes import pass_modules


def generate(model: Model, options: Options) -> Output:
    extension = options.dialect_extension
    dialects = model.select(options.dialects)
    if not options.dialects:
        dialects = [d for d in dialects if d.ops and d.name != "builtin"]
    if not (dialects or model.passes):
        raise TdgenError("the input defines no ops; name a dialect with --dialect")
    if extension and len(dialects) > 1:
        raise TdgenError("an extension is of one dialect; name it with --dialect")
    templates = Templates("mlir", options.templates)
    output = Output(dialects=[dialect.name for dialect in dialects])
    for dialect in dialects:
        stem = f"_{identifier(extension or dialect.name)}"
        output.files[f"{stem}_ops_gen.py"] = ops_module(
            dialect, model, bool(extension), templates, output
        )
        output.files[f"{stem}_enum_gen.py"] = _enums(
            [dialect], model, bool(extension), templates
        )
    if model.passes:
        output.files |= pass_modules(model.passes, templates)
    return output


def ops_text(model: Model, dialect: str, is_extension: bool) -> str:
    """What stands in for the output of `-gen-python-op-bindings`."""
    (selected,) = model.select([dialect])
    return ops_module(selected, model, is_extension, Templates("mlir"), Output())


def enums_text(model: Model, dialects: Sequence[str], is_extension: bool) -> str:
    """What stands in for that of `-gen-python-enum-bindings`."""
    selected = [dialect for dialect in model.dialects if dialect.name in dialects]
    return _enums(selected, model, is_extension, Templates("mlir"))


def _enums(
    dialects: Sequence[Dialect], model: Model, is_extension: bool, templates: Templates
) -> str:
    """An extension leaves the dialect's own alone: MLIR lets a builder register once."""
    enums, attrs = list(model.loose_enums), list[Definition]()
    for dialect in dialects:
        is_taken = dialect.is_home_of if is_extension else lambda origin: False
        enums += (enum for enum in dialect.enums if not is_taken(enum.origin))
        attrs += (attr for attr in dialect.attrs if not is_taken(attr.origin))
    source = source_line(dialects, is_extension)
    return enums_module(enums, attrs, model, source, templates)
