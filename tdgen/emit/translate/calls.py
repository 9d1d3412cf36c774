"""Calls: of natives, of MLIR's API, and of what ODS generates."""

import re
from collections.abc import Sequence

from ...cpp import expressions as cpp
from ..natives.lookup import USER_MODULE
from ..python.code import call, member, tuple_of
from . import api
from .classes import Classes
from .fields import PROPERTIES, Fields
from .operators import common_sort
from .scope import Scope
from .sorts import (
    as_list,
    converted,
    cpp_sort,
    optional,
    python_sort,
    short_name,
    truth,
)
from .terms import (
    APINT,
    ATTR,
    BOOL,
    CONTEXT,
    FLOAT,
    INT,
    NOTHING,
    OP,
    Missing,
    Sort,
    Term,
    Untranslatable,
    algorithms,
    attr,
    attributes,
    list_of,
    opaque,
    python,
)

_LISTS = ("ArrayRef", "SmallVector", "vector", "array", "initializer_list")


class Calls:
    def __init__(self, classes: Classes) -> None:
        self._classes = classes

    def native(self, name: str, arguments: Sequence[Term], scope: Scope) -> Term | None:
        native = self._classes.helper(name, scope.namespace)
        if native is None or native.symbol is None:
            return None
        if native.symbol.module == USER_MODULE:
            native.require_arity(len(arguments))
        elif len(arguments) not in native.arity:
            # Another overload, or another release's signature.
            return None
        values = (converted(a, INT) if a.sort == APINT else a.expr for a in arguments)
        expr = call(native.symbol, *values)
        returns = native.returns or "bool"
        sort = python_sort(returns.removesuffix(" | None"))
        if sort == ATTR:
            # A method of what it gives is bound as `helper::method`.
            sort = attr(native.name)
        if sort.item and not returns.startswith("tuple"):
            return Term(python("tuple", expr), sort)
        return optional(expr, sort) if returns.endswith(" | None") else Term(expr, sort)

    def function(self, name: cpp.Name, given: Sequence[Term], scope: Scope) -> Term:
        arguments = [argument for argument in given if argument.sort != CONTEXT]
        short, (owner, _, last) = short_name(name.name), name.name.rpartition("::")
        if name.name.startswith("std::") and name.name in api.TABLE:
            short = name.name
        # Each dialect has its own copy of these.
        short = last if last.startswith("bitEnumContains") else short
        found = self.native(name.name, arguments, scope)
        if not found and last == "get":
            found = self._classes.construct(owner, arguments, scope.namespace)
        found = found or api.apply(short, [], arguments)
        found = found or self._construction(name, arguments, scope)
        if found is None:
            raise Untranslatable(Missing("helper", name.name))
        return found

    def _construction(
        self, name: cpp.Name, arguments: Sequence[Term], scope: Scope
    ) -> Term | None:
        """`T(x)` and `T()`."""
        if short_name(name.name) in _LISTS:
            match arguments:
                case ():
                    return as_list(Term("None", NOTHING))
                case (only,):
                    return as_list(only)
                case count, item if count.sort == INT:
                    repeated = call(algorithms("repeated"), count.expr, item.expr)
                    return Term(repeated, list_of(item.sort))
        # A function may end in `Type` too, but it starts in lower case.
        if re.search(r"(^|::)[a-z]\w*(Type|Attr)(Interface)?$", name.name):
            return None
        sort = self._classes.sort(name.name, scope.namespace)
        if sort and len(arguments) == 1:
            return cast(arguments[0], sort)
        return Term(opaque("NULL"), sort) if sort == ATTR and not arguments else None

    def method(
        self, owner: Term, node: cpp.Method, given: Sequence[Term], scope: Scope
    ) -> Term:
        name, arguments = node.name, [a for a in given if a.sort != CONTEXT]
        if owner.presence and name in ("has_value", "hasValue"):
            return Term(owner.presence, BOOL)
        if owner.presence and name == "value":
            return Term(owner.expr, owner.sort)
        if owner.sort == CONTEXT and name == "getType" and node.template_arguments:
            constructor = cpp.Name(f"{node.template_arguments[0]}::get")
            return self.function(constructor, arguments, scope)
        if owner.sort == OP and name == "getParentOp":
            return Term(call(member(owner.expr, "parent_op")), Sort("parent"))
        if scope.op and owner.sort in (OP, PROPERTIES):
            fields = Fields(scope.op, owner, self._classes.accessors(scope.op))
            is_own = scope.find("$_op") == Term(owner.expr, OP)
            if is_own and (found := fields.method(name, arguments)):
                return found
        cls = owner.sort.cpp_class if owner.sort.name == "attr" else ""
        if cls and (found := self._class_method(owner, name, arguments, scope)):
            return found
        if found := self._table_method(owner, node, arguments, scope):
            return found
        if owner.sort == OP and scope.op:
            cls = scope.op.cpp_name
            if found := self.native(f"{cls}::{name}", [owner, *arguments], scope):
                return found
        if cls:
            raise Untranslatable(
                Missing("helper", f"{self._full_name(cls, scope)}::{name}")
            )
        raise Untranslatable

    def _full_name(self, cls: str, scope: Scope) -> str:
        definition = self._classes.definition(cls, scope.namespace)
        return definition.cpp_name if definition else cls

    def _class_method(
        self, owner: Term, name: str, arguments: Sequence[Term], scope: Scope
    ) -> Term | None:
        cls = self._full_name(owner.sort.cpp_class, scope)
        if found := self.native(f"{cls}::{name}", [owner, *arguments], scope):
            return found
        if name == "getValue" and self._classes.stored_enum(cls, scope.namespace):
            return Term(call(attributes("enum_value"), owner.expr), INT)
        return None if arguments else self._classes.getter(owner, name, scope.namespace)

    def _table_method(
        self, owner: Term, node: cpp.Method, arguments: Sequence[Term], scope: Scope
    ) -> Term | None:
        name, cls = node.name, owner.sort.cpp_class
        owners = [] if owner.sort.item else [owner.sort.name]
        if owner.sort.name == "attr":
            builtin = self._classes.builtin_name(cls, scope.namespace)
            if builtin or self._classes.is_shaped(cls, scope.namespace):
                owners += [builtin or "", "builtin"]
            if builtin and "Elements" in builtin and name == "getValues":
                return _elements(owner, *node.template_arguments)
        for prefix in owners:
            if found := api.apply(f"{prefix}::{name}", [owner.expr], arguments):
                return _refined(found, owner, node)
        if f"list::{name}" not in api.TABLE:
            return None
        try:
            items = as_list(owner)
        except Untranslatable:
            return None
        item = items.sort.item or NOTHING
        if name.startswith("getType") and item.name != "value":
            return None
        found = api.apply(f"list::{name}", [items.expr], arguments)
        sorts = {api.SAME_LIST: items.sort, api.ITEM: item}
        return found and found._replace(sort=sorts.get(found.sort, found.sort))


def _refined(found: Term, owner: Term, node: cpp.Method) -> Term:
    """The class of what a method gives may follow from its owner or its template."""
    if owner.sort.name == "value" and node.name == "getType":
        return found._replace(sort=attr(owner.sort.cpp_class))
    if node.name == "getAttrOfType":
        return found._replace(sort=attr(node.template_arguments[0]))
    return found


def _elements(owner: Term, cpp_type: str = "") -> Term | None:
    sort = APINT if short_name(cpp_type) == "APInt" else cpp_sort(cpp_type)
    if sort is None or sort.item:
        return None
    reader = "numbers" if sort in (BOOL, INT, FLOAT) else "items"
    return Term(call(attributes(reader), owner.expr), list_of(sort))


def cast(term: Term, sort: Sort) -> Term:
    return Term(truth(term) if sort == BOOL else converted(term, sort), sort)


def list_term(items: Sequence[Term]) -> Term:
    if not items:
        return Term("None", NOTHING)
    sort = items[0].sort
    for item in items:
        sort = common_sort(sort, item.sort)
    return Term(tuple_of(converted(item, sort) for item in items), list_of(sort))
