"""Gives each op its `syntax`, and writes each dialect's `syntax.py`."""

import re

from ....ods.formats.op_reader import read_format
from ....ods.model.ops import Op
from ...python.code import Assign, Expr, Function, Line, Symbol, call, string
from ...python.layout import docstring
from ...python.modules import Module
from ...python.names import Namespace, snake_case
from ..context import Context
from ..files import Files
from ..op_class import OpClass
from .op_formats import OpFormats
from .styles import NeedsNative, syntax

# Custom syntax starts with the op's bare name, so any other name is printed generically.
_BARE_NAME = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_DEFAULT_DIALECT = re.compile(r'getDefaultDialect\(\)\s*\{\s*return\s*"([^"]*)"')


class _DialectSyntax:
    """The distinct forms of one dialect's ops, each named after its first op."""

    def __init__(self, module: str) -> None:
        self.module = module
        self.names = Namespace()
        self.forms: dict[Expr, str] = {}

    def reference(self, form: Expr, op: Op) -> Symbol:
        if form not in self.forms:
            self.forms[form] = self.names.claim(snake_case(op.class_name))
        return Symbol(self.module, self.forms[form], qualified=True)


class OpSyntax:
    def __init__(self, context: Context, formats: OpFormats) -> None:
        self._context = context
        self._formats = formats
        self._pending: dict[str, _DialectSyntax] = {}

    def contribute(self, cls: OpClass) -> None:
        op = cls.op
        if not _BARE_NAME.fullmatch(op.name) or (form := self._form(cls)) is None:
            return
        module = f".{self._context.names.package(op.dialect)}.syntax"
        forms = self._pending.setdefault(op.dialect, _DialectSyntax(module))
        cls.assignments.append(Assign("syntax", forms.reference(form, op)))

    def _form(self, cls: OpClass) -> Expr | None:
        op = cls.op
        if op.assembly_format is None and not op.has_custom_format:
            return None
        keywords: dict[str, Expr] = {}
        if match := _DEFAULT_DIALECT.search(op.declarations):
            keywords["default_dialect"] = string(match[1])
        format = read_format(op)
        native = self._context.natives.for_op("syntax", op)
        # A shipped native may be for a release in which the op had no declarative format.
        if (
            native
            and native.symbol
            and (format is None or native in self._context.natives.user)
        ):
            return call(syntax("forms", "Native"), native.symbol, **keywords)
        try:
            if format is None:
                raise NeedsNative("syntax")
            return self._formats.translate(format, cls, keywords)
        except NeedsNative as need:
            return call(syntax("forms", "Missing"), *map(string, need.args))

    def write(self, files: Files) -> None:
        for dialect, forms in self._pending.items():
            module = Module(forms.module, forms.forms.values())
            functions = [
                Function(
                    name,
                    parameters=(),
                    returns=syntax("forms", "Form"),
                    body=[Line(form, "return")],
                    decorators=[syntax("forms", "Syntax")],
                )
                for form, name in forms.forms.items()
            ]
            files.write(
                module,
                "syntax.py.jinja",
                docstring=docstring(
                    f"The custom syntax of the `{dialect}` dialect's ops.", 0
                ),
                forms=module.block(functions, 0),
            )
