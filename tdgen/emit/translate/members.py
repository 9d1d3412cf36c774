"""Methods and data members: ODS's own, the API table's, the project's, and natives."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...ods.model.definitions import Definition
from ...ods.model.dialects import Dialect
from ...ods.model.enums import EnumDef
from ...ods.model.interfaces import Interface
from ...ods.model.ops import Op
from ..natives.lookup import Native
from ..python.code import Expr, call, string, subscript, tuple_of
from ..symbols import runtime
from . import definitions, fields, integers, interfaces, natives, project, rows
from .catalog import Context
from .conversions import convert, listed
from .emptiness import contents, engaged, presence
from .overloads import Match
from .pointers import followed, pointee
from .scope import Scope
from .sorts import BOOL, OP, STATUS, STR, Sort
from .specializations import own_members
from .storage import implementation
from .table import table
from .terms import (
    ADDRESS,
    Missing,
    Term,
    Untranslatable,
    attributes,
    choice,
    field,
    operand,
)

_PAIR = {"first": 0, "second": 1}


def member(
    scope: Scope, owner: Term, node: cpp.Method, arguments: Sequence[Term]
) -> Term:
    """`owner.name(arguments)`, or with no parentheses a data member."""
    if owner.sort.name == "Pointer":
        return member(
            scope, pointee(scope, owner), replace(node, is_arrow=False), arguments
        )
    if owner.presence == ADDRESS and owner.store and node.is_arrow:
        node, owner = replace(node, is_arrow=False), replace(owner, presence=None)
    if owner.sort.is_address:
        if not node.is_arrow and node.name == "get" and not arguments:
            return replace(owner, store=None)
        owner, node = followed(owner), replace(node, is_arrow=False)
    sort, name = owner.sort, node.name
    if (
        sort.is_optional
        and not node.is_arrow
        and (found := _of_optional(scope, owner, name, arguments))
    ):
        return found
    if sort.is_optional and (node.is_arrow or not table().find("optional", name)):
        inner_node = replace(node, is_arrow=False) if sort.item.is_optional else node
        return member(scope, contents(owner), inner_node, arguments)
    if node.is_arrow and (
        inner := rows.apply(scope, table().find(sort.key, "operator->"), (), (), owner)
    ):
        owner = followed(inner)
    elif (
        node.is_arrow
        and sort.kind == "op"
        and node.receiver != cpp.Name("this")
        and (found := Lookup(scope, OP, owner, node, arguments).find())
    ):
        return found
    return Lookup(scope, owner.sort, owner, node, arguments).require()


def _of_optional(
    scope: Scope, owner: Term, name: str, arguments: Sequence[Term]
) -> Term | None:
    match name, arguments:
        case "has_value" | "hasValue" | "ok", ():
            return Term(presence(owner), BOOL)
        case "value" | "getValue", ():
            return contents(owner)
        case "emplace", _ if owner.store:
            made = scope.engine.construct(owner.sort.item, arguments, scope)
            owner.store(engaged(made.expr, owner.sort.item))
            return contents(owner)
        case "value_or" | "getValueOr", (default,):
            held = owner if owner.parts else scope.stable(owner)
            value = contents(held)
            otherwise = convert(scope, default, value.sort)
            return Term(choice(presence(held), value.expr, otherwise), value.sort)
    return None


def element(scope: Scope, whole: Term, index: int) -> Term:
    """Of a pair or a tuple, which Python must make anew to change."""
    base = scope.catalog.base(whole.sort, "tuple")
    if base is None or index >= len(base.items):
        raise Untranslatable(f"item {index} of {whole.sort}")
    parts = [subscript(operand(whole.expr), str(n)) for n in range(len(base.items))]

    def store(value: Expr) -> None:
        if whole.store is None:
            raise Untranslatable("a change to a part of what is not a variable")
        whole.store(tuple_of([*parts[:index], value, *parts[index + 1 :]]))

    return Term(parts[index], base.items[index], store=store)


class Lookup:
    """Seeks a member in a class and its bases. `this` is None for a static one."""

    def __init__(
        self,
        scope: Scope,
        sort: Sort,
        this: Term | None,
        node: cpp.Method,
        arguments: Sequence[Term],
    ) -> None:
        self._scope, self._sort, self._this = scope, sort, this
        self._name, self._node, self._arguments = node.name, node, arguments
        self._is_data = node.arguments is None

    def require(self) -> Term:
        if found := self.find():
            return found
        full = f"{self._sort.name}::{self._name}"
        can_bind = self._sort.kind in ("attr", "op", "struct") and self._sort != OP
        given = ", ".join(argument.sort.name for argument in self._arguments)
        obstacle = full if self._is_data else f"{full}({given})"
        raise Untranslatable(
            obstacle, Missing("helper", full) if can_bind else Missing("", "")
        )

    def find(self) -> Term | None:
        scope, this = self._scope, self._this
        operands = [this, *self._arguments] if this else self._arguments
        can_bind = self._sort.kind in ("attr", "op", "struct") and self._sort != OP
        native = (
            natives.helper(scope, f"{self._sort.name}::{self._name}")
            if can_bind
            else None
        )
        if native and self._is_free_function(native, operands):
            native = None
        if native and natives.is_users(native):
            return natives.call_native(scope, native, operands)
        try:
            for base in self._classes():
                if found := self._within(base):
                    if not (native and scope.engine.library.gaps(found.expr)):
                        return found
                    return natives.call_native(scope, native, operands) or found
        except Untranslatable:
            if found := natives.call_native(scope, native, operands):
                return found
            raise
        if found := natives.call_native(scope, native, operands):
            return found
        items = listed(scope, this) if this and not this.sort.is_list else None
        if items and not self._is_data:
            return Lookup(scope, items.sort, items, self._node, self._arguments).find()
        return None

    def _classes(self) -> Sequence[Sort]:
        """A trait's C++ finds the trait's members before those of the class that has it."""
        lineage = self._scope.catalog.lineage(self._sort)
        trait = Sort(self._scope.namespace)
        is_own = self._node.receiver in (cpp.Name(self._name), cpp.Name("this"))
        return (trait, *lineage) if is_own and trait in lineage else lineage

    def _is_free_function(self, native: Native, operands: Sequence[Term]) -> bool:
        """Whether a call with no object means one, which is bound under its bare name."""
        is_bare = (
            self._node.receiver == cpp.Name(self._name) and "::" not in native.name
        )
        count = sum(not term.sort.is_erased for term in operands)
        return is_bare and count not in native.arity

    def _within(self, base: Sort) -> Term | None:
        scope, this, name = self._scope, self._this, self._name
        if found := self._data(base) if self._is_data else self._generated(base):
            return found
        arguments = None if self._is_data else self._arguments
        templates, key = self._node.template_arguments, base.key
        if base.kind == "struct" and key == base.name:
            # Outside MLIR's namespaces, it is at most named like a class of the table.
            return None if self._is_data else self._written(base)
        if (
            this
            and (own := table().find(key, name))
            and (
                found := rows.apply(
                    scope, own, arguments, templates, replace(this, sort=base)
                )
            )
        ):
            return found
        if (
            (static := table().find("", f"{key}::{name}"))
            and (base.origin is None or name not in ("get", "getChecked"))
            and (found := rows.apply(scope, static, arguments, templates or base.items))
        ):
            return found
        if self._is_data or (base.origin is None and key in table().classes):
            return None
        return self._written(base)

    def _data(self, base: Sort) -> Term | None:
        scope, this, name = self._scope, self._this, self._name
        if this is None:
            return None
        if base.name == "tuple" and name in _PAIR:
            return element(scope, this, _PAIR[name])
        if base.kind == "struct" and (
            entry := scope.engine.library.struct(base).fields.get(name)
        ):
            found = scope.assignable(field(this.expr, entry[0]), entry[1])
            if entry[2].bits and entry[1].kind == "int":
                found = integers.in_bit_field(found, scope.term(entry[2].bits))
            is_reference = entry[1].name == "Pointer" and not entry[2].type.pointers
            return pointee(scope, found) if is_reference else found
        if base.kind == "struct" and (erased := _erased(scope, base, name)):
            return erased
        if base.name == "Properties":
            return fields.property_member(scope, this, self._node, ())
        if name == "impl" and base.kind == "attr":
            return implementation(scope, this, base)
        if isinstance(base.origin, Dialect):
            return _cache(scope, base, name) or _helper(scope, base.origin, name)
        if isinstance(base.origin, Definition) and isinstance(
            self._node.receiver, cpp.Call | cpp.Cast | cpp.Method
        ):
            return definitions.member(scope, this, base.origin, name, None)
        return None

    def _generated(self, base: Sort) -> Term | None:
        scope, this, name, arguments = (
            self._scope,
            self._this,
            self._name,
            self._arguments,
        )
        origin = base.origin
        if this and base.name == "Properties":
            return fields.property_member(scope, this, self._node, arguments)
        if this and base.name == "FoldAdaptor":
            return fields.adaptor_member(scope, this, name, arguments)
        if type(origin) is Op and base.kind == "op":
            if name in fields.OF_TRAITS and self._is_overridden(base):
                return None
            if name == "verify" and [a.sort.key for a in arguments] == ["Location"]:
                # An adaptor's checks the attributes, as the op's own verifier will.
                return Term("True", STATUS)
            found = this and fields.Fields(scope, origin, this.expr).member(
                name, arguments
            )
            return found or fields.static_member(scope, origin, name, arguments)
        if type(origin) is Definition:
            found = this and definitions.member(scope, this, origin, name, arguments)
            return found or definitions.static_member(scope, base, name, arguments)
        if this and name == "getImpl" and base.kind == "attr":
            return definitions.shared_storage(scope, this, base)
        if name == "getDialectNamespace" and type(origin) is Dialect:
            return Term(string(origin.name), STR)
        if name == "get" and _is_resource(base):
            made = call(runtime("ops.effects", "Resource"), string(base.name))
            return Term(made, scope.catalog.in_table("SideEffects::Resource"))
        if type(origin) is Dialect:
            return _helper(scope, origin, name)
        if this and name == "getValue" and type(origin) is EnumDef:
            return Term(
                call(attributes("enum_value"), this.expr), scope.catalog.of(origin)
            )
        return None

    def _is_overridden(self, base: Sort) -> bool:
        own = own_members(self._scope, base, self._name)
        return project.choose(self._scope, own, self._arguments) is not None

    def _written(self, base: Sort) -> Term | None:
        """What C++ in a `.td` file or in the project's sources defines."""
        scope, arguments = self._scope, self._arguments
        is_get = self._name in ("get", "getChecked") and base.kind == "attr"
        if self._name == "getChecked":
            arguments = without_reporter(scope, arguments)
        name = "get" if is_get else self._name
        if isinstance(base.origin, Interface):
            if self._this and not isinstance(self._sort.origin, Op | Definition):
                asking = base.origin, self._this, name, arguments
                if answer := interfaces.asked(scope, *asking):
                    return answer
                if (
                    name == "getResult"
                    and not arguments
                    and (
                        result := interfaces.only_result(scope, base.origin, self._this)
                    )
                ):
                    return result
            overloads = interfaces.overloads(scope, base.origin, self._sort, name)
        else:
            base = interfaces.implementing(scope, base, name)
            overloads = own_members(scope, base, name)
        if not (overloads or is_get):
            return None
        definition = (
            base.origin if is_get and isinstance(base.origin, Definition) else None
        )
        if definition:
            overloads += definitions.builders(definition)
        chosen = project.choose(
            scope, overloads, arguments, self._node.template_arguments, base
        )
        direct = definition and definitions.match_parameters(
            scope, definition, arguments
        )
        if definition and direct and _is_better(direct, chosen):
            return definitions.built(scope, definition, direct)
        if chosen is None:
            return definitions.undefined(scope, base, arguments) if is_get else None
        # The code of a trait or an interface asks the class that has it.
        is_shared = base.origin is None or isinstance(base.origin, Interface)
        is_known = isinstance(self._sort.origin, Op | Definition)
        owner = self._sort if is_shared and is_known else base
        if base.kind == "struct" and self._this and self._this.sort.kind == "attr":
            # It is a mixin, and has no data of its own.
            owner = self._this.sort
        return project.call_found(scope, *chosen, owner, self._this)


def _erased(scope: Scope, struct: Sort, name: str) -> Term | None:
    """A context or a builder that it holds in C++."""
    for found in own_members(scope, struct, name):
        if isinstance(node := found.node, cpp.Variable):
            with suppress(Untranslatable):
                sort = scope.catalog.sort(node.type, Context(found.scope))
                return Term("None", sort) if sort.is_erased else None
    return None


def _cache(scope: Scope, dialect: Sort, name: str) -> Term | None:
    """A `ThreadLocalCache` that a dialect holds, as a new thread finds it: empty."""
    for found in own_members(scope, dialect, name):
        node = found.node
        if isinstance(node, cpp.Variable) and node.type.last_name == "ThreadLocalCache":
            return Term("None", scope.catalog.sort(node.type, Context(found.scope)))
    return None


def _helper(scope: Scope, dialect: Dialect, name: str) -> Term | None:
    """What mlir-tblgen gives a dialect for each of its `discardableAttrs`."""
    for attribute in dialect.discardable:
        own = attribute.name.removeprefix(f"{dialect.name}.")
        getter = fields.getter_name(own)
        if name in (f"{getter}AttrHelper", f"{getter[3].lower()}{getter[4:]}AttrName"):
            held = scope.catalog.spelled(
                attribute.constraint.cpp_type, dialect.cpp_name
            )
            return Term(string(f"{dialect.name}.{own}"), Sort("AttrHelper", (held,)))
    return None


def _is_resource(sort: Sort) -> bool:
    """Whether it is the project's own kind of what an effect acts on."""
    bases = getattr(getattr(sort.origin, "node", None), "bases", ())
    return any(base.name.endswith("Resource::Base") for base in bases)


def _is_better(direct: Match, chosen: tuple[Found, Match] | None) -> bool:
    return chosen is None or direct.cost <= chosen[1].cost


def without_reporter(scope: Scope, arguments: Sequence[Term]) -> Sequence[Term]:
    """`getChecked` starts with where to report, and Python raises instead."""
    first = arguments[0].sort if arguments else STR
    is_reporter = first.name in ("lambda", "function_ref", "Location", "SMLoc")
    return arguments[1:] if is_reporter else arguments
