"""Names, types and declarators."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from .. import nodes as cpp
from ..source import Source

if TYPE_CHECKING:
    from tree_sitter import Node as Syntax

# Those who walk a tree recurse, so what lies deeper is `Unknown`.
MAX_DEPTH = 100
# A tree is kept for all who ask, so it must not depend on how deep the first one was.
MAX_FRAMES = 12 * MAX_DEPTH

_WORDS = ("identifier", "type_identifier", "field_identifier", "primitive_type")
_TEMPLATES = ("template_type", "template_function", "template_method")
_SPECIFIERS = (
    "struct_specifier",
    "class_specifier",
    "enum_specifier",
    "union_specifier",
)
_MODIFIERS = ("type_qualifier", "storage_class_specifier")
_CHAINING = ("binary_expression", "call_expression", "subscript_expression")
_VOID = cpp.Type("void")


class UnreadableError(Exception):
    """Makes the enclosing statement, or the whole text, `Unknown`."""


class Declarator(Struct, frozen=True):
    type: cpp.Type
    # None where it is abstract.
    name: Syntax | None
    # The part with the parameters, if it declares a function that returns `type`.
    function: Syntax | None = None


def field(node: Syntax, name: str) -> Syntax:
    if (child := node.child_by_field_name(name)) is None:
        raise UnreadableError(describe(node))
    return child


def child_of_type(node: Syntax, kind: str) -> Syntax | None:
    for child in node.children:
        if child.type == kind:
            return child
    return None


def describe(node: Syntax) -> str:
    return "syntax error" if node.has_error else node.type.replace("_", " ")


def _too_deep(node: Syntax) -> str:
    """The grammar nests what is written as a chain, such as `a + b + c` or `else if`."""
    links = 0
    while (parent := node.parent) is not None:
        is_last = node == parent.child_by_field_name("alternative")
        is_first = node.start_byte == parent.start_byte and parent.type in _CHAINING
        links += is_last or is_first or parent.type == "comma_expression"
        node = parent
    if links > MAX_DEPTH // 2:
        return f"chain of more than {MAX_DEPTH} operators, calls or `else` branches"
    return f"nesting deeper than {MAX_DEPTH}"


class TypeReader(ABC):
    def __init__(self, source: Source, first_line: int = 1, depth: int = 0) -> None:
        self.source = source
        self._first_line = first_line
        self._depth = depth

    @abstractmethod
    def expression(self, node: Syntax) -> cpp.Expression: ...

    def line(self, node: Syntax) -> int:
        return node.start_point[0] + self._first_line

    def unknown(self, node: Syntax, construct: str = "") -> cpp.Unknown:
        text = " ".join(self.source.text(node).split())
        return cpp.Unknown(text, construct or describe(node), line=self.line(node))

    def descend(self, node: Syntax) -> None:
        """Whoever catches `UnreadableError` puts the depth back."""
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise UnreadableError(_too_deep(node))

    def has_word(self, node: Syntax, *words: str) -> bool:
        """Whether `const`, `static` or the like stands directly in `node`."""
        for child in node.children:
            if child.type in _MODIFIERS and self.source.text(child) in words:
                return True
        return False

    def name(self, node: Syntax) -> cpp.Name:
        if node.type in _WORDS:
            return cpp.Name(self.source.text(node))
        parts: list[str] = []
        arguments: tuple[cpp.TemplateArgument, ...] = ()
        scope_arguments = arguments
        pending = [node]
        while pending:
            part = pending.pop()
            if part.type in ("qualified_identifier", "nested_namespace_specifier"):
                pending.extend(reversed(part.named_children))
            elif part.type in ("dependent_name", "dependent_type"):
                pending.append(part.named_children[0])
            else:
                scope_arguments, arguments = arguments or scope_arguments, ()
                if part.type in _TEMPLATES:
                    arguments = self._template_arguments(field(part, "arguments"))
                    part = field(part, "name")
                parts.append(self._word(part))
        text = "::".join(parts)
        return cpp.Name(text, arguments, scope_arguments)

    def _word(self, node: Syntax) -> str:
        words = self.source.text(node).split()
        if node.type == "operator_cast":
            return "operator " + self.source.text(field(node, "type"))
        if node.type != "sized_type_specifier":
            return "".join(words)
        size = next((w for w in ("char", "short", "double", "long") if w in words), "")
        if size == "char" and "signed" in words:
            return "signed char"
        return f"unsigned {size}".strip() if "unsigned" in words else size or "int"

    def _template_arguments(self, node: Syntax) -> tuple[cpp.TemplateArgument, ...]:
        self.descend(node)
        arguments = tuple(map(self.type_or_value, node.named_children))
        self._depth -= 1
        return arguments

    def type_or_value(self, node: Syntax) -> cpp.TemplateArgument:
        if node.type == "parameter_pack_expansion":
            pattern = self.type_or_value(field(node, "pattern"))
            if isinstance(pattern, cpp.Type):
                return replace(pattern, is_pack=True)
        if node.type == "type_descriptor":
            return self.type(node)
        value = self.expression(node)
        return as_type(value) if isinstance(value, cpp.Name) else value

    def type(self, node: Syntax) -> cpp.Type:
        """Of a type descriptor, or of a specifier alone."""
        if node.type == "type_descriptor":
            declared = self.declared(node, node.child_by_field_name("declarator"))
            return self.whole_type(declared)
        if node.type == "decltype" and node.named_children:
            written = cpp.Unknown(self.source.text(node.named_children[0]), "decltype")
            return cpp.Type("auto", (written,))
        if node.type in ("placeholder_type_specifier", "decltype"):
            return cpp.Type("auto")
        return as_type(
            self.own_name(node) if node.type in _SPECIFIERS else self.name(node)
        )

    def own_name(self, node: Syntax) -> cpp.Name:
        """Of a class or an enum. One that has none is called after its line."""
        named = node.child_by_field_name("name")
        return self.name(named) if named else cpp.Name(f"Unnamed{self.line(node)}")

    def whole_type(self, declared: Declarator) -> cpp.Type:
        if declared.function is None:
            return declared.type
        parameters = (each.type for each in self.parameters(declared.function))
        return cpp.Type(cpp.FUNCTION_TYPE, (declared.type, *parameters))

    def declared(self, declaration: Syntax, node: Syntax | None) -> Declarator:
        """What the declarator `node` makes of the type that `declaration` starts with."""
        specifier = declaration.child_by_field_name("type")
        type_ = self.type(specifier) if specifier else cpp.Type("")
        if self.has_word(declaration, "const", "constexpr"):
            type_ = replace(type_, is_const=True)
        function = None
        while node is not None and node.type.endswith("declarator"):
            inner = node.child_by_field_name("declarator")
            match node.type.removeprefix("abstract_").removesuffix("_declarator"):
                case "structured_binding":
                    break
                case "function":
                    function = node
                case "pointer" | "pointer_type":
                    type_ = replace(type_, pointers=type_.pointers + (not function))
                case "array":
                    size = node.child_by_field_name("size")
                    sizes = (self.expression(size),) if size else ()
                    type_ = cpp.Type(cpp.ARRAY_TYPE, (type_, *sizes))
                case "reference":
                    is_double = node.children[0].type == "&&"
                    type_ = replace(type_, is_reference=True, is_temporary=is_double)
                    inner = node.named_child(0) if node.named_child_count else None
                case "variadic" | "parenthesized" | "attributed" as kind:
                    type_ = replace(type_, is_pack=kind == "variadic")
                    inner = node.named_child(0) if node.named_child_count else None
            node = inner
        return Declarator(type_, node, function)

    def parameters(self, owner: Syntax) -> tuple[cpp.Parameter, ...]:
        """Those of a function's declarator, or of a template."""
        self.descend(owner)
        listed = map(self._parameter, field(owner, "parameters").named_children)
        found = tuple(p for p in listed if p.name or p.type != _VOID)
        self._depth -= 1
        return found

    def _parameter(self, node: Syntax) -> cpp.Parameter:
        if node.type == "template_template_parameter_declaration":
            node = node.named_children[-1]
        if "type_parameter" in node.type:
            default_type = node.child_by_field_name("default_type")
            named = child_of_type(node, "type_identifier")
            return cpp.Parameter(
                self.source.text(named) if named and named != default_type else "",
                cpp.Type("typename", is_pack=node.type.startswith("variadic")),
                self.type(default_type) if default_type else None,
            )
        declared = self.declared(node, node.child_by_field_name("declarator"))
        default = node.child_by_field_name("default_value")
        return cpp.Parameter(
            self.source.text(declared.name) if declared.name else "",
            self.whole_type(declared),
            self.expression(default) if default else None,
        )


def as_type(name: cpp.Name) -> cpp.Type:
    return cpp.Type(name.name, name.template_arguments, name.scope_arguments)


def as_name(type_: cpp.Type) -> cpp.Name:
    return cpp.Name(type_.name, type_.arguments, type_.scope_arguments)
