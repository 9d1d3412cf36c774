"""Gives each op its `syntax`, and writes each dialect's `syntax.py`."""

import re

from ....ods.formats.op_reader import read_format
from ....ods.model.ops import Op
from ...python.code import Assign, Expr, Function, Line, Symbol, call, string
from ...python.layout import docstring
from ...python.modules import Module
from ...python.names import Namespace, snake_case
from ..context import Context, OpClass
from .op_formats import translate
from .styles import NeedsNative, syntax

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


class _Forms:
    def __init__(self, context: Context) -> None:
        self.pending: dict[str, _DialectSyntax] = {}


def contribute(cls: OpClass, context: Context) -> None:
    op = cls.op
    if (form := _form(cls, context)) is None:
        return
    module = f".{context.names.package(op.dialect)}.syntax"
    pending = context.table(_Forms).pending
    forms = pending.setdefault(op.dialect, _DialectSyntax(module))
    cls.assignments.append(Assign("syntax", forms.reference(form, op)))


def _form(cls: OpClass, context: Context) -> Expr | None:
    op = cls.op
    if op.assembly_format is None and not op.has_custom_format:
        return None
    keywords: dict[str, Expr] = {}
    if match := _DEFAULT_DIALECT.search(op.declarations):
        keywords["default_dialect"] = string(match[1])
    format = read_format(op)
    native = context.natives.for_op("syntax", op)
    # A shipped native may be for a release in which the op had no declarative format.
    if native and native.symbol and (format is None or native in context.natives.user):
        return call(syntax("forms", "Native"), native.symbol, **keywords)
    try:
        if format is None:
            raise NeedsNative("syntax")
        return translate(format, cls, context, keywords)
    except NeedsNative as need:
        return call(syntax("forms", "Missing"), *map(string, need.args))


def write(context: Context) -> None:
    pending = context.table(_Forms).pending
    for dialect, forms in pending.items():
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
        context.write(
            module,
            "syntax.py.jinja",
            docstring=docstring(
                f"The custom syntax of the `{dialect}` dialect's ops.", 0
            ),
            forms=module.block(functions, 0),
        )
    pending.clear()
