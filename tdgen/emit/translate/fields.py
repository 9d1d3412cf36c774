"""The members that mlir-tblgen gives an op's class, on the fields of the Python one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import takewhile

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.parser import parse_expression
from ...ods.model.constraints import Constraint, ConstraintKind
from ...ods.model.enums import EnumDef
from ...ods.model.ops import Arity, Attribute, DerivedAttribute, Field, Group, Op
from ...ods.model.traits import NativeTrait, flatten
from ..python import code
from ..python.code import (
    Expr,
    Line,
    Store,
    call,
    generator,
    string,
    tuple_of,
)
from ..symbols import runtime
from .conversions import as_list, convert
from .downcasts import downcast
from .scope import Scope
from .sorts import (
    ATTR,
    BLOCK,
    BOOL,
    FLOAT,
    IDENTIFIER,
    INT64,
    REGION,
    SINGLE,
    STATUS,
    STR,
    TYPE,
    UNSIGNED,
    VALUE,
    VOID,
    Sort,
    attr,
    is_unsigned,
    list_of,
    optional_of,
)
from .terms import (
    Term,
    Untranslatable,
    api,
    as_literal,
    attributes,
    chain,
    choice,
    field,
    opaque,
    operations,
    python,
)

_GROUP_SORTS = {ConstraintKind.REGION: REGION, ConstraintKind.SUCCESSOR: BLOCK}
_READERS = {
    BOOL: "bool_value",
    FLOAT: "float_value",
    SINGLE: "float_value",
    STR: "text",
}
_SIZES = {
    "getOperandSegmentSizeAttr": "operandSegmentSizes",
    "getOperandSegmentSizesAttrName": "operandSegmentSizes",
    "getResultSegmentSizeAttr": "resultSegmentSizes",
    "getResultSegmentSizesAttrName": "resultSegmentSizes",
}

# Where these classes of LLVM have the plain number that a field takes.
_PLAIN = {"APInt": "signed", "APFloat": "value"}


@cache
def getter_name(name: str) -> str:
    """Only an `_` before a small letter joins words, so `x_0` gives `getX_0`."""
    return "get" + re.sub(r"(?:^|(?<=.)_)([a-z])", lambda m: m[1].upper(), name)


# What an op inherits from a trait, and so may define itself.
OF_TRAITS = ("ensureTerminator", "getOperand", "getRegion", "getResult", "getType")


@cache
def field_by_getter(op: Op) -> dict[str, Group | Attribute]:
    """Releases up to 14 name a getter as its field."""
    named = [f for f in op.fields if isinstance(f, Group | Attribute) and f.name]
    found = {each.name: each for each in named}
    for each in named:
        found[getter_name(each.name)] = each
    return found


def static_member(
    scope: Scope, op: Op, name: str, arguments: Sequence[Term]
) -> Term | None:
    if name == "getOperationName":
        return Term(string(op.name), STR)
    if name in _SIZES:
        return Term(string(_SIZES[name]), IDENTIFIER)
    if name == "verifyInherentAttrs":
        # The op's verifier sees to them.
        return Term("True", STATUS)
    if name == "getAttributeNames":
        names = [each.name for each in op.attributes]
        names += ["operandSegmentSizes"] * op.has_sized_operands
        names += ["resultSegmentSizes"] * op.has_sized_results
        return Term(tuple_of(map(string, names)), list_of(STR))
    if name.endswith("AttrName") and (found := field_by_getter(op).get(name[:-8])):
        return Term(string(found.name), IDENTIFIER)
    if name == "ensureTerminator" and arguments:
        terminator = _terminator(scope, op)
        return (
            ensure_terminator(scope, terminator, arguments[0]) if terminator else None
        )
    return None


def ensure_terminator(scope: Scope, terminator: Sort, region: Term) -> Term | None:
    if not (cls := scope.engine.library.op_class(terminator)):
        return None
    ensure = api("regions", "ensure_terminator")
    scope.emit(Line(call(ensure, convert(scope, region, REGION), cls)))
    return Term("None", VOID)


def _terminator(scope: Scope, op: Op) -> Sort | None:
    for trait in flatten(op.traits):
        if isinstance(trait, NativeTrait) and "ImplicitTerminator" in trait.cpp_name:
            return scope.catalog.spelled(trait.arguments[0], op.cpp_namespace)
    return None


class Fields:
    def __init__(self, scope: Scope, op: Op, this: Expr) -> None:
        self._scope, self._op, self._this = scope, op, this

    def member(self, name: str, arguments: Sequence[Term]) -> Term | None:
        op = self._op
        if name == "getProperties":
            return Term(self._this, Sort("Properties", origin=op))
        if not arguments and (found := self._getter(name) or self._only(name)):
            return found
        if name == "getParentOp" and (parent := self._parent()):
            return parent
        if name.startswith(("set", "remove")):
            return self._setter(name, arguments)
        for kind, groups in (("Operand", op.operands), ("Result", op.results)):
            fixed = list(takewhile(lambda group: group.arity is Arity.SINGLE, groups))
            if name == f"getODS{kind}IndexAndLength" and len(arguments) == 1:
                span = call(
                    operations("group_span"),
                    self._this,
                    string(f"{kind.lower()}s"),
                    arguments[0].expr,
                )
                return Term(span, Sort("tuple", (UNSIGNED, UNSIGNED)))
            if name == f"getODS{kind}s" and (group := _indexed(groups, arguments)):
                return self._values(group)
            if name == f"getODS{kind}s" and len(arguments) == 1:
                items = call(
                    operations("group_items"),
                    self._this,
                    string(f"{kind.lower()}s"),
                    arguments[0].expr,
                )
                return Term(items, list_of(VALUE))
            if name == f"get{kind}" and (group := _indexed(fixed, arguments)):
                return self.value(group)
        return None

    def _parent(self) -> Term | None:
        """`HasParent` gives it in its class."""
        for trait in flatten(self._op.traits):
            if isinstance(trait, NativeTrait) and (
                trait.cpp_name,
                len(trait.arguments),
            ) == ("mlir::OpTrait::HasParent", 1):
                scope, parent = self._scope, call(field(self._this, "parent_op"))
                sort = scope.catalog.spelled(trait.arguments[0], self._op.cpp_namespace)
                return Term(downcast(scope, parent, sort), sort)
        return None

    def _only(self, name: str) -> Term | None:
        """What an op has through `OneResult` and its kin."""
        op = self._op
        groups = {
            "getOperand": op.operands,
            "getRegion": op.regions,
            "getResult": op.results,
            "getSuccessor": op.successors,
            "getType": op.results,
        }.get(name, ())
        if len(groups) != 1 or groups[0].arity is not Arity.SINGLE:
            return None
        found = self.value(groups[0])
        if name == "getType":
            return Term(
                field(found.expr, "type"),
                found.sort.items[0] if found.sort.items else TYPE,
            )
        return found

    def _getter(self, name: str) -> Term | None:
        fields = field_by_getter(self._op)
        if name in fields:
            return self.value(fields[name])
        if (group := fields.get(name.removesuffix("Mutable"))) in self._op.operands:
            assert isinstance(group, Group)
            return self._mutable(group)
        for derived in self._op.derived:
            if name in (derived.name, getter_name(derived.name)):
                return self._derived(derived)
        stored = fields.get(name.removesuffix("Attr"))
        return self.stored(stored) if isinstance(stored, Attribute) else None

    def _derived(self, member: DerivedAttribute) -> Term:
        if member.return_type.endswith("ElementTypeRange"):
            return Term(self._read(member), list_of(TYPE))
        sort = self._scope.catalog.spelled(member.return_type, self._op.cpp_namespace)
        return Term(self._read(member), sort, is_small=sort.name == "uint64_t")

    def _mutable(self, group: Group) -> Term | None:
        accessor = string(self._scope.engine.names.accessors(self._op)[group])
        if group.arity is Arity.VARIADIC_OF_VARIADIC:
            rows = list_of(self._scope.catalog.in_table("MutableOperandRange"))
            return Term(call(api("control_flow", "Rows"), self._this, accessor), rows)
        found = call(api("control_flow", "operands_of"), self._this, accessor)
        if group.arity is not Arity.SINGLE:
            return Term(found, self._scope.catalog.in_table("MutableOperandRange"))
        use = call(opaque("at"), call(api("control_flow", "uses"), found), "0")
        return Term(use, self._scope.catalog.in_table("OpOperand"))

    def _setter(self, name: str, arguments: Sequence[Term]) -> Term | None:
        stem = "get" + name.removeprefix("set").removeprefix("remove")
        fields = field_by_getter(self._op)
        target = fields.get(stem) or fields.get(stem.removesuffix("Attr"))
        if not isinstance(target, Attribute) or len(arguments) != name.startswith(
            "set"
        ):
            return None
        if not arguments:
            remove = api("edits", "remove_attribute")
            return Term(call(remove, self._this, string(target.name)), ATTR)
        if stem in fields and self._scope.annotation(
            arguments[0].sort
        ) != self._scope.annotation(ATTR):
            given, plain = arguments[0].expr, _PLAIN.get(arguments[0].sort.key)
            stored = code.member(given, plain) if plain else given
            if arguments[0].sort.kind == "struct":
                stored = convert(self._scope, arguments[0], INT64)
            held = self.value(target).sort
            if isinstance(
                enum := (held.item if held.is_optional else held).origin, EnumDef
            ):
                stored = call(self._scope.engine.names.class_of(enum), given)
                if arguments[0].sort.is_optional:
                    stored = choice(chain("is", given, "None"), "None", stored)
            self._scope.emit(Store(self._read(target), "=", stored))
        else:
            value = convert(self._scope, arguments[0], ATTR)
            put = call(
                operations("set_attribute"), self._this, string(target.name), value
            )
            self._scope.emit(Line(put))
        return Term("None", VOID)

    def _values(self, group: Group) -> Term | None:
        term = self.value(group)
        if group.arity is Arity.SINGLE:
            return Term(tuple_of([term.expr]), list_of(term.sort))
        if group.arity is Arity.OPTIONAL and term.presence:
            one = tuple_of([term.expr])
            return Term(choice(term.presence, one, "()"), list_of(term.sort))
        return term if group.arity is Arity.VARIADIC else None

    def _read(self, member: Field) -> Expr:
        names = self._scope.engine.names
        if not names.is_generated(self._op.dialect):
            raise Untranslatable(
                f"a field of '{self._op.name}', which is not generated"
            )
        return field(self._this, names.accessors(self._op)[member])

    def value(self, member: Group | Attribute) -> Term:
        """What the field's C++ getter gives."""
        scope, namespace = self._scope, self._op.cpp_namespace
        if isinstance(member, Attribute):
            return self._attribute(member)
        accessor, sort = self._read(member), _GROUP_SORTS.get(member.constraint.kind)
        if sort is None:
            type = _class_of(scope, member.constraint.cpp_type, namespace, TYPE)
            sort = VALUE if type == TYPE else Sort("TypedValue", (type,))
        if member.arity is Arity.OPTIONAL:
            total = call(operations("or_absent"), accessor)
            return Term(total, sort, chain("is not", accessor, "None"))
        if member.arity is Arity.VARIADIC_OF_VARIADIC:
            return Term(accessor, list_of(list_of(VALUE)))
        return Term(accessor, sort if member.arity is Arity.SINGLE else list_of(sort))

    def _attribute(self, member: Attribute) -> Term:
        stored = self.stored(member, with_default=True)
        if member.is_unit:
            return Term(stored.presence or "True", BOOL)
        value = unwrapped(
            self._scope, stored.expr, member.constraint, self._op.cpp_namespace
        )
        if member.default or not stored.presence or value.sort.is_optional:
            return value
        whole = choice(stored.presence, value.expr, "None")
        if value.expr == stored.expr:
            whole = self._read(member)
        return Term(whole, optional_of(value.sort), stored.presence, parts=(value,))

    def stored(self, member: Attribute, with_default: bool = False) -> Term:
        scope = self._scope
        sort = _class_of(
            scope, member.constraint.cpp_type, self._op.cpp_namespace, ATTR
        )
        is_hidden = member.is_optional and member.default and not with_default
        if is_hidden or not scope.engine.names.is_generated(self._op.dialect):
            expr = call(operations("attribute_of"), self._this, string(member.name))
            if is_hidden or member.is_required or not with_default:
                return Term(expr, sort)
        accessor = self._read(member)
        if member.is_required:
            return Term(accessor, sort)
        return Term(
            call(opaque("or_null"), accessor), sort, chain("is not", accessor, "None")
        )


def adaptor_member(
    scope: Scope, adaptor: Term, name: str, arguments: Sequence[Term]
) -> Term | None:
    """A `FoldAdaptor` is the op itself, but gives each operand's constant value."""
    op = adaptor.sort.origin
    assert isinstance(op, Op)
    member = field_by_getter(op).get(name)
    if member is None and name == "getOperands":
        return Term(call(api("matchers", "constants"), adaptor.expr), list_of(ATTR))
    if not isinstance(member, Group) or member not in op.operands:
        return Fields(scope, op, adaptor.expr).member(name, arguments)
    read = field(adaptor.expr, scope.engine.names.accessors(op)[member])
    if member.arity is Arity.VARIADIC_OF_VARIADIC:
        return Term(call(api("matchers", "rows_known"), read), list_of(list_of(ATTR)))
    if member.arity is Arity.VARIADIC:
        return Term(call(api("matchers", "all_known"), read), list_of(ATTR))
    return Term(call(api("matchers", "known"), read), ATTR)


def property_member(
    scope: Scope, owner: Term, node: cpp.Method, arguments: Sequence[Term]
) -> Term | None:
    """A member of `Properties`: of an op's, or of those in an `OperationState`."""
    op, name = owner.sort.origin, node.name
    assert isinstance(op, Op)
    is_setter = name.startswith("set") and len(arguments) == 1
    target = field_by_getter(op).get(f"get{name[3:]}" if is_setter else name)
    is_state = bool(owner.sort.items)
    if name in _SIZES.values():
        read_sizes = (
            api("states", "segment_sizes")
            if is_state
            else runtime("ops.fields", "read_sizes")
        )
        sizes = call(read_sizes, owner.expr, string(name))
        if not is_state:
            return Term(sizes, scope.catalog.in_table("ArrayRef<int32_t>"))
        return Term(sizes, scope.catalog.in_table("SmallVector<int32_t>"))
    if not isinstance(target, Attribute):
        return None
    key, module = string(target.name), "states" if is_state else "operations"
    stored = call(api(module, "attribute_of"), owner.expr, key)
    if target.is_property:
        read = unwrapped(scope, stored, target.constraint, op.cpp_namespace)
    else:
        read = Term(
            stored, _class_of(scope, target.constraint.cpp_type, op.cpp_namespace, ATTR)
        )

    def store(value: Expr) -> None:
        if target.is_property:
            cls = scope.engine.names.class_of(op)
            descriptor = field(cls, scope.engine.names.accessors(op)[target])
            value = call(api("states", "converted"), descriptor, value)
        scope.emit(Line(call(api(module, "set_attribute"), owner.expr, key, value)))

    if not is_setter:
        return replace(read, store=store)
    store(convert(scope, arguments[0], read.sort))
    return Term("None", VOID)


def _indexed(groups: Sequence[Group], arguments: Sequence[Term]) -> Group | None:
    index = as_literal(arguments[0].expr) if len(arguments) == 1 else None
    return groups[index] if index is not None and 0 <= index < len(groups) else None


def _class_of(scope: Scope, cpp_type: str, namespace: str, otherwise: Sort) -> Sort:
    if not cpp_type:
        return otherwise
    with suppress(Untranslatable):
        sort = scope.catalog.spelled(cpp_type, namespace)
        return sort if sort.kind == "attr" else otherwise
    return attr(cpp_type.lstrip(":"))


def unwrapped(
    scope: Scope, stored: Expr, constraint: Constraint, namespace: str
) -> Term:
    """The value of an attribute or property, in its `returnType`."""
    root = constraint
    while root.base and not root.enum:
        root = root.base
    if root.enum:
        return Term(call(attributes("enum_value"), stored), scope.catalog.of(root.enum))
    if constraint.kind is ConstraintKind.PROPERTY:
        return _plain(
            scope, stored, scope.catalog.spelled(constraint.cpp_type, namespace)
        )
    storage = Term(stored, _class_of(scope, constraint.cpp_type, namespace, ATTR))
    try:
        sort = scope.catalog.spelled(constraint.return_type, namespace)
    except Untranslatable:
        sort = storage.sort
    if sort == storage.sort or not constraint.return_type:
        return storage
    if sort.kind == "attr" and storage.sort.key == "TypeAttr":
        return Term(stored, sort)
    if storage.sort.origin is None:
        if sort.is_list and (storage.sort.key != "ArrayAttr" or not sort.item.is_whole):
            return as_list(scope, storage)
        if sort.is_whole or sort in _READERS:
            return _plain(scope, stored, sort)
    inner = scope.bind("$_self", storage)
    return inner.term(parse_expression(constraint.conversion or "$_self.getValue()"))


def _plain(scope: Scope, stored: Expr, sort: Sort) -> Term:
    """A property's optional value is stored as an array of at most one."""
    if sort.is_optional or sort.is_list:
        items = call(attributes("items"), stored)
        if sort.is_optional:
            value = _plain(scope, call(opaque("at"), items, "0"), sort.item)
            holds = chain("!=", items, "()")
            return Term(
                choice(holds, value.expr, "None"),
                optional_of(value.sort),
                holds,
                parts=(value,),
            )
        inner = scope.child()
        item = _plain(inner, name := inner.bound("item"), sort.item)
        return Term(
            python("tuple", generator(item.expr, name, items)), list_of(item.sort)
        )
    if sort.kind in ("int", "enum"):
        reader = "unsigned_value" if is_unsigned(sort) else "int_value"
        return Term(call(attributes(reader), stored), sort)
    if sort in _READERS:
        return Term(call(attributes(_READERS[sort]), stored), sort)
    if sort.kind == "attr":
        return Term(stored, sort)
    raise Untranslatable(f"a property of the type {sort}")
