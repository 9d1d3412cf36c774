"""Gives each op its `syntax` method."""

import re
from inspect import cleandoc

from ....ods.formats.op_reader import read_format
from ....ods.formats.ops import Format
from ...output import Topic
from ...python.code import Expr, Function, Line, Symbol, call, string
from ..context import Context
from ..op_class import OpClass
from .directives import directives
from .op_formats import OpFormats
from .styles import NeedsNative, syntax

# Custom syntax starts with the op's bare name, so any other name is printed generically.
_BARE_NAME = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_DEFAULT_DIALECT = re.compile(r'getDefaultDialect\(\)\s*\{\s*return\s*"([^"]*)"')


class OpSyntax:
    def __init__(self, context: Context, formats: OpFormats) -> None:
        self._context = context
        self._formats = formats

    def contribute(self, cls: OpClass) -> None:
        op = cls.op
        if not _BARE_NAME.fullmatch(op.name) or (form := self._form(cls)) is None:
            return
        cls.methods.append(
            Function(
                "syntax",
                parameters=(),
                returns=syntax("forms", "Form"),
                body=[Line(form, "return")],
                decorators=[Symbol("builtins", "staticmethod")],
                doc=cleandoc(op.assembly_format or ""),
            )
        )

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
            self._note_missing(need, format, cls)
            return call(syntax("forms", "Missing"), *map(string, need.args))

    def _note_missing(
        self, first: NeedsNative, format: Format | None, cls: OpClass
    ) -> None:
        """Translation stops at the first, but the report has each directive at once."""
        op = cls.op
        needs = [(*first.args, op.name)[:2]]
        for custom in directives(format.elements if format else ()):
            if not self._context.natives.find(
                "directive", custom.name, op.cpp_namespace
            ):
                needs.append(("directive", custom.name))
        for kind, name in dict.fromkeys(needs):
            cls.leave_unchecked("custom syntax", kind, name, topic=Topic.SYNTAX)
