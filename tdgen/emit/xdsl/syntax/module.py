"""Gives each op its `syntax` method."""

import re
from inspect import cleandoc

from msgspec.structs import replace

from ....cpp import nodes as cpp
from ....cpp.parser import parse_expression
from ....ods.formats.op_reader import read_format
from ....ods.formats.ops import Format
from ....ods.model.interfaces import Interface
from ....ods.model.ops import Attribute, Op
from ....ods.model.predicates import cpp_text
from ....ods.model.traits import has_native_trait
from ...cpp_types import short_name
from ...natives.lookup import Native, owners
from ...output import SYNTAX_IN_PART, Topic
from ...python.code import Expr, Function, Line, Symbol, call, string
from ..context import Context
from ..cpp.attempts import NOT_FOUND
from ..mapping.cpp_syntax import CppSyntax
from ..op_class import OpClass
from .directives import directives
from .op_formats import OpFormats
from .styles import NeedsNative, syntax

# Custom syntax starts with the op's bare name, so any other name is printed generically.
_BARE_NAME = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_FUNCTION = "mlir::FunctionOpInterface"


def _requires_more_than_a_function(op: Op) -> bool:
    """Its own parser may want those attributes anywhere, and so refuse the usual text."""
    required = {each.name for each in op.attributes if each.is_required}
    return bool(required - {"sym_name", "function_type", "type"})


def _is_plain_function(op: Op) -> bool:
    """Whether the usual syntax of functions can spell all of it."""
    is_function = has_native_trait(op.traits, "FunctionLike") or any(
        isinstance(trait, Interface) and trait.cpp_name == _FUNCTION
        for trait in op.traits
    )
    if not is_function or op.operands or op.results or op.successors:
        return False
    # Its signature may be a type of its own dialect, which has a syntax of its own.
    signature = op.field("function_type") or op.field("type")
    if signature is None and _requires_more_than_a_function(op):
        return False
    tested = (
        cpp_text(signature.constraint.predicate)
        if isinstance(signature, Attribute)
        else ""
    )
    return len(op.regions) == 1 and all(
        short_name(type_.name) in ("TypeAttr", "Type", "FunctionType")
        for node in cpp.walk(parse_expression(tested))
        if isinstance(node, cpp.Cast)
        for type_ in node.types
    )


class OpSyntax:
    def __init__(
        self, context: Context, formats: OpFormats, cpp_syntax: CppSyntax
    ) -> None:
        self._cpp = cpp_syntax
        self._context = context
        self._formats = formats

    def contribute(self, cls: OpClass) -> None:
        op = cls.op
        format = read_format(op)
        if not _BARE_NAME.fullmatch(op.name):
            return
        native = self._native(op)
        if native and native.arguments:
            place = native.location or op.origin.location
            text = native.arguments[0]
            format = read_format(
                replace(op, assembly_format=text, format_location=place)
            )
        if not (format or op.has_custom_format):
            return
        form = self._form(cls, format, native)
        cls.methods.append(
            Function(
                "syntax",
                parameters=(),
                returns=syntax("forms", "Form"),
                body=[Line(form, "return")],
                decorators=[Symbol("builtins", "staticmethod")],
                doc=cleandoc(format.text if format else ""),
            )
        )

    def _form(self, cls: OpClass, format: Format | None, native: Native | None) -> Expr:
        op = cls.op
        keywords: dict[str, Expr] = {}
        # MLIR asks an op for its default dialect only through this interface.
        is_asked = any(
            isinstance(trait, Interface) and trait.name == "OpAsmOpInterface"
            for trait in op.traits
        )
        if is_asked and (dialect := self._cpp.default_dialect(op)):
            keywords["default_dialect"] = dialect
        is_open = (
            op.assembly_format is None and native not in self._context.natives.user
        )
        if is_open and (halves := self._cpp.whole(op)):
            return call(syntax("compiled", "Translated"), *halves, **keywords)
        # The usual syntax of functions is no stand-in for C++ that is known to be there.
        is_guess = native and native.name == _FUNCTION
        if native and native.symbol and not (is_guess and self._cpp.stopped(op)):
            symbol = native.symbol
            if is_guess and _requires_more_than_a_function(op):
                self._note_missing([("syntax", op.name)], None, cls, SYNTAX_IN_PART)
                symbol = Symbol(symbol.module, "ReadAsFunction")
            if self._cpp.stopped(op):
                return call(syntax("compiled", "StandIn"), symbol, **keywords)
            return call(syntax("forms", "Native"), symbol, **keywords)
        try:
            if format is None:
                raise NeedsNative("syntax")
            form = self._formats.translate(format, cls, keywords)
            self._note_missing([], format, cls, SYNTAX_IN_PART)
            return form
        except NeedsNative as need:
            needs = [(*need.args, op.name)[:2]]
            if format is None and (parse := self._cpp.parser_alone(op)):
                self._note_missing(needs, None, cls, SYNTAX_IN_PART)
                return call(syntax("compiled", "Translated"), parse, "None", **keywords)
            self._note_missing(needs, format, cls, "custom syntax")
            return call(syntax("forms", "Missing"), *map(string, need.args))

    def _native(self, op: Op) -> Native | None:
        natives = self._context.natives
        if op.assembly_format is not None:
            # One for a class is for those of its ops that have no format. A shipped one
            # may be for a release in which the op had none.
            native = natives.syntax((op.name, op.cpp_name), op=op)
            return native if native in natives.user else None
        native = natives.syntax(owners(op), not op.has_custom_format, op)
        if native is None and op.has_custom_format and _is_plain_function(op):
            # A native for another release of it shows that its syntax is not the usual.
            is_unusual = natives.syntax(owners(op))
            return None if is_unusual else natives.find("syntax", _FUNCTION)
        return native

    def _note_missing(
        self,
        known: list[tuple[str, ...]],
        format: Format | None,
        cls: OpClass,
        subject: str,
    ) -> None:
        """Translation stops at the first, but the report has each directive at once."""
        op = cls.op
        needs = list(known)
        for custom in directives(format.elements if format else ()):
            native = self._context.natives.directive(custom.name, op)
            if not (native or self._cpp.directive(op, custom)):
                needs.append(("directive", custom.name))
        for kind, name in dict.fromkeys(needs):
            stopped = self._cpp.stopped(op, name if kind == "directive" else "")
            cls.leave_unchecked(
                subject,
                kind,
                name,
                topic=Topic.SYNTAX,
                attempt=NOT_FOUND,
                **stopped,
            )
