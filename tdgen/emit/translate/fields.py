"""An op's fields as C++ sees them, through `$name` and the generated getters."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from ...cpp import expressions as cpp
from ...ods.model.constraints import Constraint, ConstraintKind
from ...ods.model.ops import Arity, Attribute, Field, Group, Op
from ..python.code import Expr, call, generator, member, tuple_of
from .classes import getter_name, without_optional
from .sorts import as_list, cpp_sort, optional, short_name
from .terms import (
    APINT,
    ATTR,
    BLOCK,
    INT,
    REGION,
    VALUE,
    Sort,
    Term,
    Untranslatable,
    as_literal,
    attr,
    attributes,
    chain,
    list_of,
    python,
)

_GROUP_SORTS = {ConstraintKind.REGION: REGION, ConstraintKind.SUCCESSOR: BLOCK}
_READERS = {"bool": "bool_value", "float": "float_value", "str": "text"}


# What `getProperties()` gives.
PROPERTIES = Sort("properties")


class Fields(NamedTuple):
    op: Op
    this: Term
    accessors: Mapping[Field, str]

    def method(self, name: str, arguments: Sequence[Term]) -> Term | None:
        if name == "getProperties":
            return Term(self.this.expr, PROPERTIES)
        for kind, groups in (
            ("Operand", self.op.operands),
            ("Result", self.op.results),
        ):
            fixed = list(takewhile(lambda group: group.arity is Arity.SINGLE, groups))
            if name == f"getNum{kind}s" and len(fixed) == len(groups):
                return Term(str(len(groups)), INT)
            if name == f"getODS{kind}s" and (group := _indexed(groups, arguments)):
                return self._values(group)
            if name == f"get{kind}" and (group := _indexed(fixed, arguments)):
                return field_term(self._read(group), group)
        return None if arguments else self._getter(name)

    def _getter(self, name: str) -> Term | None:
        """Releases up to 14 name a getter as its field."""
        for field in self.accessors:
            if isinstance(field, Group | Attribute) and field.name:
                getters = (getter_name(field.name), field.name)
                is_stored = name in (f"{getter}Attr" for getter in getters)
                if self.this.sort == PROPERTIES:
                    is_stored = name == field.name
                if is_stored and isinstance(field, Attribute):
                    return stored_term(self._read(field), field)
                if name in getters:
                    return field_term(self._read(field), field)
        return None

    def _values(self, group: Group) -> Term | None:
        term = field_term(self._read(group), group)
        if group.arity is Arity.SINGLE:
            return Term(tuple_of([term.expr]), list_of(term.sort))
        return term if group.arity is Arity.VARIADIC else None

    def _read(self, field: Field) -> Expr:
        return member(self.this.expr, self.accessors[field])


def _indexed(groups: Sequence[Group], arguments: Sequence[Term]) -> Group | None:
    index = as_literal(arguments[0].expr) if len(arguments) == 1 else None
    return groups[index] if index is not None and 0 <= index < len(groups) else None


def field_term(accessor: Expr, field: Group | Attribute) -> Term:
    """What the field's C++ getter gives."""
    if isinstance(field, Attribute):
        stored = stored_term(accessor, field)
        if field.is_unit:
            return Term(stored.presence or "True", Sort("bool"))
        value = unwrapped(stored.expr, field.constraint)
        return value if field.default else value._replace(presence=stored.presence)
    sort = _GROUP_SORTS.get(field.constraint.kind)
    sort = sort or VALUE._replace(cpp_class=field.constraint.cpp_type)
    if field.arity is Arity.OPTIONAL:
        return optional(accessor, sort)
    if field.arity is Arity.VARIADIC_OF_VARIADIC:
        return Term(accessor, list_of(list_of(VALUE)))
    return Term(accessor, sort if field.arity is Arity.SINGLE else list_of(sort))


def stored_term(accessor: Expr, attribute: Attribute) -> Term:
    sort = attr(attribute.constraint.cpp_type)
    return Term(accessor, sort) if attribute.is_required else optional(accessor, sort)


def unwrapped(stored: Expr, constraint: Constraint) -> Term:
    """The value of an attribute or property, in its `returnType`."""
    storage, returned = attr(constraint.cpp_type), constraint.return_type
    root = constraint
    while root.base and not root.enum:
        root = root.base
    if root.enum:
        return Term(call(attributes("enum_value"), stored), INT)
    if constraint.kind is ConstraintKind.PROPERTY:
        return _plain(stored, constraint.cpp_type, "item")
    if short_name(returned) == "APInt":
        return Term(stored, APINT)
    sort = cpp_sort(returned) or storage
    if sort.item:
        return as_list(Term(stored, storage))
    if sort.name == "attr":
        return Term(
            stored, sort if short_name(storage.cpp_class) == "TypeAttr" else storage
        )
    return _plain(stored, returned, "item")


def _plain(stored: Expr, cpp_type: str, variable: str) -> Term:
    """A property's optional value is stored as an array of at most one."""
    inner, is_optional = without_optional(cpp_type)
    vector = re.fullmatch(r"SmallVector<(.*)>", short_name(cpp_type))
    if is_optional or vector:
        item = _plain(variable, vector[1] if vector else inner, f"{variable}_")
        items = call(attributes("items"), stored)
        values = python("tuple", generator(item.expr, variable, items))
        presence = chain("!=", items, "()") if is_optional else None
        return Term(values, list_of(item.sort), presence)
    sort = cpp_sort(cpp_type)
    if sort == INT:
        reader = "unsigned_value" if short_name(cpp_type)[0] == "u" else "int_value"
        return Term(call(attributes(reader), stored), INT)
    if sort and sort.name in _READERS:
        return Term(call(attributes(_READERS[sort.name]), stored), sort)
    if sort == ATTR:
        return Term(stored, sort)
    raise Untranslatable


def declared_method(text: str, name: str) -> cpp.Node | None:
    """A method that an `extraClassDeclaration` defines, as a lambda."""
    if name not in text:
        return None
    head = re.search(rf"[\s&*]{re.escape(name)}(\([^()]*\))\s*(const\s*)?(?=\{{)", text)
    if head is None:
        return None
    depth = 0
    for end in range(head.end(), len(text)):
        depth += (text[end] == "{") - (text[end] == "}")
        if depth == 0:
            return cpp.parse_expression(f"[]{head[1]}{text[head.end() : end + 1]}")
    return None
