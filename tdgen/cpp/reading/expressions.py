"""Expressions, with the grammar's wrong guesses about types put right."""

from __future__ import annotations

import re
import sys
from abc import abstractmethod
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from .. import nodes as cpp
from ..numbers import integer_literal_type
from .types import TypeReader, UnreadableError, as_name, as_type, child_of_type, field

if TYPE_CHECKING:
    from tree_sitter import Node as Syntax

_CONSTANTS = {
    "true": True,
    "false": False,
    "nullptr": None,
    "NULL": None,
    "std::nullopt": None,
    "llvm::None": None,
}
_CAST = re.compile(
    r"(?:llvm::|mlir::)?(?:(isa|cast|dyn_cast)|(?:static|const|reinterpret)_cast)"
    r"(_and_nonnull|_and_present|_or_null|_if_present)?"
)
_ESCAPE = re.compile(
    r"\\(?:x([\da-fA-F]+)|([0-7]{1,3})|(u[\da-fA-F]{4}|U[\da-fA-F]{8})|(.))", re.S
)
_ESCAPES = dict(zip("abfnrtv\n", [*"\a\b\f\n\r\t\v", ""], strict=True))
_WORDS = {"and": "&&", "or": "||", "not": "!", "xor": "^", "not_eq": "!="}


class ExpressionReader(TypeReader):
    @abstractmethod
    def body(self, node: Syntax) -> tuple[cpp.Statement, ...]: ...

    def expression(self, node: Syntax) -> cpp.Expression:
        while node.type == "parenthesized_expression":
            node = node.named_children[0]
        self.descend(node)
        found = self._expression(node)
        self._depth -= 1
        return found

    def expressions(self, node: Syntax) -> tuple[cpp.Expression, ...]:
        return tuple(map(self.expression, node.named_children))

    def _part(self, node: Syntax, name: str) -> cpp.Expression:
        return self.expression(field(node, name))

    def _operator(self, node: Syntax) -> str:
        operator = field(node, "operator")
        text = self.source.text(operator).strip()
        return "&&" if (operator.type, text) == ("|", "&") else _WORDS.get(text, text)

    def _expression(self, node: Syntax) -> cpp.Expression:
        match node.type:
            case "identifier" | "this" | "true" | "false" | "null":
                return self._word_value(node)
            case "qualified_identifier" | "template_function" | "primitive_type":
                name = self.name(node)
                if node.children[:1] and node.children[0].type == "::":
                    name = replace(name, is_global="::" not in name.name)
                return cpp.Literal(None) if name.name in _CONSTANTS else name
            case "call_expression":
                return self._call(node)
            case "field_expression":
                return self._member(node, None)
            case "binary_expression":
                return self._binary(node)
            case "number_literal":
                return _number(self.source.text(node))
            case "string_literal" | "raw_string_literal" | "concatenated_string":
                # Escaped bytes may spell a character together.
                data = self._string(node).encode(errors="surrogateescape")
                return cpp.Literal(data.decode(errors="surrogateescape"))
            case "char_literal":
                if len(char := self._string(node)) != 1 or not char.isascii():
                    raise UnreadableError("character whose value the compiler chooses")
                return cpp.Literal(char, "char")
            case "unary_expression" | "pointer_expression":
                return _unary(self._operator(node), self._part(node, "argument"))
            case "parameter_pack_expansion":
                return cpp.Unary("...", self._part(node, "pattern"))
            case "comma_expression":
                left, right = self._part(node, "left"), self._part(node, "right")
                return cpp.Binary(",", left, right)
            case "assignment_expression":
                left, right = self._part(node, "left"), self._part(node, "right")
                return cpp.Assign(self._operator(node), left, right)
            case "update_expression":
                target, is_prefix = (
                    self._part(node, "argument"),
                    not node.children[0].is_named,
                )
                return cpp.Increment(self._operator(node), target, is_prefix)
            case "subscript_expression":
                indices = self.expressions(field(node, "indices"))
                if len(indices) == 1:
                    indexed = self._part(node, "argument")
                    return cpp.Binary("[]", indexed, indices[0])
            case "conditional_expression":
                parts = ("condition", "consequence", "alternative")
                condition, then, otherwise = (self._part(node, name) for name in parts)
                return cpp.Conditional(condition, then, otherwise)
            case "initializer_list":
                return cpp.Braces(None, self.expressions(node))
            case "compound_literal_expression":
                items = self.expressions(field(node, "value"))
                return cpp.Braces(self.type(field(node, "type")), items)
            case "cast_expression":
                return self._c_cast(node)
            case "lambda_expression":
                return self._lambda(node)
        return self.unknown(node)

    def _word_value(self, node: Syntax) -> cpp.Expression:
        text = self.source.text(node)
        if text in _CONSTANTS:
            value = _CONSTANTS[text]
            return cpp.Literal(value, "", "nullptr_t" if value is None else "")
        if text[:1] == "{":  # The grammar saw `EMPTY_BRACES` here.
            return cpp.Braces(None, ())
        return (cpp.Placeholder if text[:1] == "$" else cpp.Name)(text)

    def _string(self, node: Syntax) -> str:
        text = self.source.text(node)
        match node.type:
            case "concatenated_string":
                return "".join(map(self._string, node.named_children))
            case "raw_string_literal":
                return text[text.index("(") + 1 : text.rindex(")")]
            case "string_literal" | "char_literal":
                return _ESCAPE.sub(_unescaped, text.lstrip("uUL8")[1:-1])
        raise UnreadableError("macro among string literals")

    def _call(self, node: Syntax) -> cpp.Expression:
        function = field(node, "function")
        arguments = self.expressions(field(node, "arguments"))
        if function.type == "field_expression":
            method = self._member(function, arguments)
            cast = _cast(method.name, method.template_arguments, method.receiver)
            return cast if cast and not arguments else method
        callee = self.expression(function)
        match callee, arguments:
            case cpp.Name(name, types), (x,) if cast := _cast(name, types, x):
                return cast
        return cpp.Call(callee, arguments)

    def _member(
        self, node: Syntax, arguments: tuple[cpp.Expression, ...] | None
    ) -> cpp.Method:
        name = self.name(field(node, "field"))
        return cpp.Method(
            self._part(node, "argument"),
            name.name,
            arguments,
            name.template_arguments,
            self._operator(node) == "->",
        )

    def _binary(self, node: Syntax) -> cpp.Expression:
        operator = self._operator(node)
        if operator not in ("&&", "||"):
            left, right = self._part(node, "left"), self._part(node, "right")
            if (
                operator == ">"
                and isinstance(left, cpp.Binary)
                and left.operator == "<"
            ):
                return self._template_call(node, left, right)
            return cpp.Binary(operator, left, right)
        # A long chain is one level, not a level for each operand.
        chain = []
        while node.type == "binary_expression" and self._operator(node) == operator:
            chain.append(field(node, "right"))
            node = field(node, "left")
        first, *rest = map(self.expression, reversed([*chain, node]))
        if isinstance(first, cpp.Logic) and first.operator == operator:
            return cpp.Logic(operator, (*first.operands, *rest))
        return cpp.Logic(operator, (first, *rest))

    def _template_call(
        self, node: Syntax, head: cpp.Binary, argument: cpp.Expression
    ) -> cpp.Expression:
        """The grammar may take `f<true>(x)` for two comparisons."""
        given = field(node, "right")
        arguments: tuple[cpp.Expression, ...] = ()
        while isinstance(argument, cpp.Binary) and argument.operator == ",":
            arguments, argument = (*arguments, argument.left), argument.right
        arguments += (argument,)
        types = (
            as_type(head.right) if isinstance(head.right, cpp.Name) else head.right,
        )
        match head.left if given.type == "parenthesized_expression" else None:
            case cpp.Name(name, ()):
                cast = _cast(name, types, argument)
                return cast or cpp.Call(cpp.Name(name, types), arguments)
            case cpp.Method(arguments=None) as member:
                return replace(member, arguments=arguments, template_arguments=types)
        return self.unknown(node, "ambiguous template arguments")

    def _c_cast(self, node: Syntax) -> cpp.Expression:
        type_, value = self.type(field(node, "type")), field(node, "value")
        is_variable = field(field(node, "type"), "type").type == "type_identifier" and (
            type_ == cpp.Type(type_.name) and not re.match(r"[A-Z]|\w+_t$", type_.name)
        )
        if not is_variable:
            return cpp.Cast("static_cast", (type_,), self.expression(value))
        if value.type == "parenthesized_expression" and type_.name[0] != "$":
            return cpp.Call(as_name(type_), (self.expression(value),))
        # `(a) - b` is no cast, and its operators' precedence is lost.
        return self.unknown(node, "parenthesized name before an operator")

    def _lambda(self, node: Syntax) -> cpp.Lambda:
        declarator = node.child_by_field_name("declarator")
        captures = tuple(
            cpp.Variable(
                self.source.text(field(capture, "left")),
                cpp.Type("auto", is_reference=capture.children[0].type == "&"),
                self._part(capture, "right"),
            )
            for capture in field(node, "captures").named_children
            if capture.type == "lambda_capture_initializer"
        )
        body = self.body(field(node, "body"))
        written = self.source.text(field(node, "captures"))[1:-1].split(",")
        listed = ["".join(capture.split()) for capture in written]
        if "=" in listed:
            named = (n.name for n in cpp.walk(body) if isinstance(n, cpp.Name))
            listed = [name for name in dict.fromkeys(named) if f"&{name}" not in listed]
        head = self.source.text(declarator) if declarator else ""
        return cpp.Lambda(
            self.parameters(declarator) if declarator else (),
            body,
            self.trailing_type(declarator) if declarator else None,
            captures,
            tuple(filter(str.isidentifier, listed)),
            bool(re.search(r"\bmutable\b", head)),
        )

    def trailing_type(self, declarator: Syntax) -> cpp.Type | None:
        trailing = child_of_type(declarator, "trailing_return_type")
        return self.type(trailing.named_children[0]) if trailing else None


def _cast(
    name: str,
    arguments: tuple[cpp.TemplateArgument, ...],
    operand: cpp.Expression,
) -> cpp.Cast | None:
    if not (arguments and (match := _CAST.fullmatch(name))):
        return None
    types = tuple(each for each in arguments if isinstance(each, cpp.Type))
    kind: Any = match[1] or "static_cast"
    return cpp.Cast(kind, types, operand, bool(match[2]))


def _unary(operator: str, operand: cpp.Expression) -> cpp.Expression:
    match operator, operand:
        case "-", cpp.Literal(int() | float() as value, "", cpp_type):
            if not cpp_type.startswith("unsigned"):
                return cpp.Literal(-value, "", cpp_type)
    return cpp.Unary(operator, operand)


def _number(text: str) -> cpp.Expression:
    if text[0] in "+-":
        number = _number(text[1:].lstrip())
        return _unary("-", number) if text[0] == "-" else number
    digits = text.lower().replace("'", "").rstrip("ulz")
    try:
        if digits.startswith(("0x", "0b")):
            value = int(digits, 0)
        elif digits.isdigit():
            value = int(digits, 8 if digits[0] == "0" else 10)
        else:
            cpp_type = "float" if digits.endswith("f") else "double"
            return cpp.Literal(float(digits.rstrip("f")), "", cpp_type)
    except ValueError:
        return cpp.Unknown(text, "number")
    cpp_type = integer_literal_type(text.lower(), value)
    return cpp.Literal(value, "unsigned" if "u" in text.lower() else "", cpp_type)


def _unescaped(escape: re.Match[str]) -> str:
    if escape[4]:
        return _ESCAPES.get(escape[4], escape[4])
    if escape[3]:
        code = int(escape[3][1:], 16)
        if code > sys.maxunicode or 0xD800 <= code < 0xE000:
            raise UnreadableError("escape that is no character")
        return chr(code)
    byte = int(escape[2], 8) if escape[2] else int(escape[1], 16)
    if byte > 0xFF:
        raise UnreadableError("escape that is no byte")
    return bytes([byte]).decode(errors="surrogateescape")
