"""Statements and definitions. One that cannot be read is `Unknown`, and spoils no other."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from .. import nodes as cpp
from ..source import read_source
from .expressions import ExpressionReader
from .types import (
    Declarator,
    UnreadableError,
    as_name,
    as_type,
    child_of_type,
    describe,
    field,
)

if TYPE_CHECKING:
    from tree_sitter import Node as Syntax

CLASSES = ("class_specifier", "struct_specifier")
_DECLARATIONS = ("declaration", "field_declaration")
# An error inside one of these is that of an inner statement.
_BODIES = ("compound_statement", "field_declaration_list", "else_clause")
_IDLE = ("static_assert_declaration", "access_specifier", "friend_declaration")
_NEEDS_PREPROCESSOR = "preprocessor directive or macro"

Statements = tuple[cpp.Statement, ...]


class Reader(ExpressionReader):
    def body(self, node: Syntax) -> Statements:
        if node.type != "compound_statement":
            return self._statements([node])
        return self._statements(node.named_children)

    def _statements(self, nodes: list[Syntax]) -> Statements:
        found: list[cpp.Statement] = []
        depth = self._depth
        for node in nodes:
            try:
                self.descend(node)
                _refuse_errors(node)
                found += self._statement(node, self.line(node))
            except UnreadableError as error:
                found.append(self.unknown(node, str(error)))
            self._depth = depth
        return tuple(found)

    def _statement(self, node: Syntax, line: int) -> Statements:
        match node.type:
            case "expression_statement":
                return tuple(cpp.Evaluate(e, line=line) for e in self.expressions(node))
            case "return_statement":
                return (
                    cpp.Return(next(iter(self.expressions(node)), None), line=line),
                )
            case "declaration":
                return self._variables(node)
            case "compound_statement":
                return (cpp.Block(self.body(node), line=line),)
            case "if_statement":
                return (self._if(node, line),)
            case "for_statement":
                return (self._for(node, line),)
            case "for_range_loop" if not node.child_by_field_name("initializer"):
                target = self._variable(node, field(node, "declarator"), None)
                items, body = self._part(node, "right"), self.body(field(node, "body"))
                return (cpp.ForEach(target, items, body, line=line),)
            case "while_statement":
                setup, condition = self._condition(node)
                body = self.body(field(node, "body"))
                return (cpp.While(condition, body, setup, line=line),)
            case "do_statement":
                body = self.body(field(node, "body"))
                return (cpp.DoWhile(body, self._part(node, "condition"), line=line),)
            case "switch_statement":
                return (self._switch(node, line),)
            case "break_statement":
                return (cpp.Break(line=line),)
            case "continue_statement":
                return (cpp.Continue(line=line),)
            case "attributed_statement" | "init_statement":
                return self._statement(node.named_children[-1], line)
            case "using_declaration" if child_of_type(node, "namespace"):
                name = self.name(node.named_children[0]).name
                return (cpp.UsingNamespace(name, line=line),)
            case kind if kind in _IDLE:
                return ()
        return tuple(self._types(node, line)) or (self.unknown(node),)

    def _condition(self, owner: Syntax) -> tuple[Statements, cpp.Expression]:
        clause = field(owner, "condition")
        first, value = clause.child_by_field_name("initializer"), field(clause, "value")
        setup = self.body(first) if first else ()
        if value.type != "declaration":
            return setup, self.expression(value)
        variable = self._variable(
            value, field(value, "declarator"), value.child_by_field_name("value")
        )
        if isinstance(variable, cpp.Unpack):
            raise UnreadableError("structured binding as a condition")
        return (*setup, variable), cpp.Name(variable.name)

    def _if(self, node: Syntax, line: int) -> cpp.If:
        setup, condition = self._condition(node)
        clause = node.child_by_field_name("alternative")
        if clause and clause.named_child_count != 1:
            raise UnreadableError(describe(clause))
        return cpp.If(
            condition,
            self.body(field(node, "consequence")),
            self.body(clause.named_children[0]) if clause else (),
            setup,
            child_of_type(node, "constexpr") is not None,
            line=line,
        )

    def _for(self, node: Syntax, line: int) -> cpp.For:
        parts = ("initializer", "condition", "update")
        first, condition, update = map(node.child_by_field_name, parts)
        if first and first.type == "declaration":
            setup = self._variables(first)
        else:
            setup = tuple(cpp.Evaluate(e, line=line) for e in self._sequence(first))
        return cpp.For(
            setup,
            self.expression(condition) if condition else None,
            self._sequence(update),
            self.body(field(node, "body")),
            line=line,
        )

    def _sequence(self, node: Syntax | None) -> tuple[cpp.Expression, ...]:
        found: list[cpp.Expression] = []
        while node and node.type == "comma_expression":
            found.append(self._part(node, "left"))
            node = field(node, "right")
        return (*found, self.expression(node)) if node else ()

    def _switch(self, node: Syntax, line: int) -> cpp.Switch:
        setup, subject = self._condition(node)
        cases: list[cpp.Case] = []
        for label in field(node, "body").named_children:
            if label.type != "case_statement":
                raise UnreadableError("statement before the first case")
            value = label.child_by_field_name("value")
            values = self._sequence(value)
            is_default = value is None
            if cases and not cases[-1].body:
                empty = cases.pop()
                values, is_default = (
                    empty.values + values,
                    is_default or empty.is_default,
                )
            body = self._statements(label.named_children[value is not None :])
            cases.append(cpp.Case(values, is_default, body, line=self.line(label)))
        return cpp.Switch(subject, tuple(cases), setup, line=line)

    def _variables(self, node: Syntax) -> Statements:
        return (
            *self._types(field(node, "type"), self.line(node)),
            *(
                self._initialized(node, d)
                for d in node.children_by_field_name("declarator")
            ),
        )

    def _initialized(
        self, node: Syntax, declarator: Syntax
    ) -> cpp.Variable | cpp.Unpack:
        value = declarator.child_by_field_name("value")
        if node.type == "field_declaration":
            following = declarator.next_named_sibling
            is_value = following in node.children_by_field_name("default_value")
            value = following if is_value else None
        return self._variable(node, declarator, value)

    def _variable(
        self, node: Syntax, declarator: Syntax, given: Syntax | None
    ) -> cpp.Variable | cpp.Unpack:
        declared, line = self.declared(node, declarator), self.line(declarator)
        if declared.name is None:
            raise UnreadableError(describe(node))
        type_, value = declared.type, self._value(declared, given)
        if declared.name.type == "structured_binding_declarator":
            names = tuple(map(self.source.text, declared.name.named_children))
            return cpp.Unpack(names, type_, value, line=line)
        name, is_static = self.name(declared.name), self.has_word(node, "static")
        clause, bits = declarator.next_named_sibling, None
        if clause and clause.type == "bitfield_clause":
            bits = self.expression(clause.named_children[0])
        return cpp.Variable(
            name.name, type_, value, is_static, bits, name.scope_arguments, line=line
        )

    def _value(
        self, declared: Declarator, given: Syntax | None
    ) -> cpp.Expression | None:
        type_ = declared.type.plain
        if declared.function:
            if given:
                raise UnreadableError("function pointer")
            arguments = self._as_arguments(field(declared.function, "parameters"))
        elif given is None:
            return None
        elif given.type == "argument_list":
            arguments = self.expressions(given)
        else:
            value = self.expression(given)
            if (
                isinstance(value, cpp.Braces)
                and not value.type
                and type_.name != "auto"
            ):
                return replace(value, type=type_)
            return value
        if len(arguments) == 1 and (type_.name == "auto" or type_.pointers):
            return arguments[0]
        return cpp.Call(as_name(type_), arguments)

    def _as_arguments(self, parameters: Syntax) -> tuple[cpp.Expression, ...]:
        """The grammar takes `T x(a, b)` for the declaration of a function."""
        source = read_source(f"int x = f{self.source.text(parameters)};".encode())
        _refuse_errors(source.root)
        reader = Reader(source, self.line(parameters), self._depth)
        call = field(field(source.root.children[0], "declarator"), "value")
        return reader.expressions(field(call, "arguments"))

    def definitions(self, node: Syntax) -> list[cpp.Definition]:
        """What `node` defines, in a namespace or a class. Nothing, if it is unreadable."""
        depth = self._depth
        try:
            self.descend(node)
            return self._definitions(node, self.line(node))
        except UnreadableError:
            return []
        finally:
            self._depth = depth

    def _definitions(self, node: Syntax, line: int) -> list[cpp.Definition]:
        if node.type == "template_declaration":
            parameters = self.parameters(node)
            return [
                _as_template(each, parameters)
                for each in self.definitions(node.named_children[-1])
            ]
        if node.type not in (*_DECLARATIONS, "function_definition"):
            _refuse_errors(node)
            return list(self._types(node, line))
        specifier = node.child_by_field_name("type")
        found = self.definitions(specifier) if specifier else []
        for declarator in node.children_by_field_name("declarator"):
            declared = self.declared(node, declarator)
            if declarator.type == "operator_cast":
                result = self.type(field(declarator, "type"))
                declared = Declarator(
                    result, declarator, field(declarator, "declarator")
                )
            if declared.function:
                found.append(self._function(node, declared))
            elif isinstance(each := self._initialized(node, declarator), cpp.Variable):
                if node.has_error or self.source.is_doubtful(node):
                    each = replace(each, value=self._unreadable(node))
                found.append(each)
        return found

    def _unreadable(self, node: Syntax) -> cpp.Unknown:
        return self.unknown(node, "" if node.has_error else _NEEDS_PREPROCESSOR)

    def _function(self, node: Syntax, declared: Declarator) -> cpp.Function:
        if declared.name is None or declared.function is None:
            raise UnreadableError(describe(node))
        name, block = self.name(declared.name), node.child_by_field_name("body")
        body: Statements | None = None
        if block and (self.source.is_doubtful(node) or _has_own_error(node)):
            body = (self._unreadable(node),)
        elif block:
            body = self.body(block)
        initializers = child_of_type(node, "field_initializer_list")
        result = self.trailing_type(declared.function) or declared.type
        return cpp.Function(
            name.name,
            self.parameters(declared.function),
            result if result.name else None,
            body,
            specialization=name.template_arguments,
            owner_arguments=name.scope_arguments,
            is_static=self.has_word(node, "static"),
            is_const=self.has_word(declared.function, "const"),
            is_conditional=self.source.is_conditional(node),
            is_virtual=child_of_type(node, "virtual") is not None,
            initializers=tuple(
                cpp.Call(
                    self.name(each.named_children[0]),
                    self.expressions(each.named_children[-1]),
                )
                for each in (initializers.named_children if initializers else ())
            ),
            line=self.line(declared.name),
        )

    def _types(self, node: Syntax, line: int) -> list[cpp.Class | cpp.Enum | cpp.Alias]:
        """The types that `node` defines."""
        named, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        spelled = self.name(named) if named else cpp.Name("")
        name = spelled.name
        match node.type:
            case kind if kind in CLASSES and body:
                members = tuple(self._members(body, kind == "struct_specifier"))
                name = self.own_name(node).name
                cls = cpp.Class(name, self.bases(node), members, line=line)
                return [replace(cls, specialization=spelled.template_arguments)]
            case "union_specifier" if body:
                members = tuple(self._members(body, is_public=True))
                # With a number among them, one may be read as the bits of another.
                if not any(map(_is_number, members)):
                    return [cpp.Class(name, (), members, line=line)]
            case "enum_specifier" if body:
                cases = tuple(map(self._enumerator, body.named_children))
                if self.source.is_doubtful(node) or body.has_error:
                    cases = tuple((case, self._unreadable(node)) for case, _ in cases)
                is_scoped = node.children[1].type in ("class", "struct")
                base = node.child_by_field_name("base")
                held = self.type(base) if base else None
                return [cpp.Enum(name, cases, is_scoped, held, line=line)]
            case "alias_declaration":
                return [cpp.Alias(name, self.type(field(node, "type")), line=line)]
            case "namespace_alias_definition":
                return [cpp.Alias(name, self.type(node.named_children[-1]), line=line)]
            case "using_declaration" if not child_of_type(node, "namespace"):
                target = as_type(self.name(node.named_children[0]))
                return [cpp.Alias(target.last_name, target, line=line)]
            case "type_definition":
                declared = self.declared(node, field(node, "declarator"))
                name = self.source.text(declared.name) if declared.name else ""
                return [cpp.Alias(name, self.whole_type(declared), line=line)]
        return []

    def _members(self, body: Syntax, is_public: bool) -> Iterator[cpp.Definition]:
        for node in body.named_children:
            if node.type == "access_specifier":
                is_public = self.source.text(node) == "public"
            if node.type == "friend_declaration":
                yield from self._friends(node)
            for each in self.definitions(node):
                if isinstance(each, cpp.Function) and not is_public:
                    each = replace(each, is_public=False)
                yield each

    def _friends(self, node: Syntax) -> Iterator[cpp.Function]:
        """A binary operator that is defined there passes for a static member."""
        for each in self.definitions(node.named_children[-1]):
            match each:
                case cpp.Function(name, (_, _)) if name.startswith("operator"):
                    if each.body is not None:
                        yield replace(each, is_static=True)

    def bases(self, node: Syntax) -> tuple[cpp.Type, ...]:
        clause = child_of_type(node, "base_class_clause")
        listed = clause.named_children if clause else []
        return tuple(self.type(base) for base in listed if base.type not in _IDLE)

    def _enumerator(self, node: Syntax) -> tuple[str, cpp.Expression | None]:
        value = node.child_by_field_name("value")
        name = self.source.text(field(node, "name"))
        return name, self.expression(value) if value else None


def _is_number(member: cpp.Definition) -> bool:
    return isinstance(member, cpp.Variable) and not member.type.last_name[:1].isupper()


def _has_own_error(node: Syntax) -> bool:
    if not node.has_error or node.type in _BODIES:
        return False
    return (
        node.is_error
        or node.is_missing
        or any(child.has_error and child.type not in _BODIES for child in node.children)
    )


def _refuse_errors(node: Syntax) -> None:
    if _has_own_error(node):
        raise UnreadableError(describe(node))


def _as_template(
    node: cpp.Definition, parameters: tuple[cpp.Parameter, ...]
) -> cpp.Definition:
    if isinstance(node, cpp.Function | cpp.Variable):
        named = [getattr(each, "name", None) for each in node.owner_arguments]
        if named and named == [each.name for each in parameters]:
            node = replace(node, owner_arguments=())
    if isinstance(node, cpp.Function) and not parameters:
        is_own = bool(node.specialization or not node.owner_arguments)
        return replace(node, is_specialization=is_own)
    if isinstance(node, cpp.Function | cpp.Class | cpp.Alias):
        return replace(node, template_parameters=parameters + node.template_parameters)
    return node
