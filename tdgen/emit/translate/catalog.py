"""What the name of a C++ type means: its sort, its bases and its Python annotation."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...cpp.index import Found, Index
from ...cpp.index import Scope as Where
from ...cpp.numbers import evaluate
from ...cpp.parser import parse_type
from ...ods.model.definitions import Definition
from ...ods.model.dialects import Dialect
from ...ods.model.enums import EnumDef
from ...ods.model.interfaces import Interface, InterfaceKind
from ...ods.model.ops import Op
from ...ods.model.traits import NativeTrait, flatten
from ..cpp_index import base_class
from . import keys, sorts
from .builtin_classes import BUILTIN_CLASSES
from .directory import Directory, Entity
from .sorts import ATTR, AUTO, CHAR, INT64, OP, STR, TYPE, Sort, key_of
from .table import table
from .terms import Missing, Untranslatable

# The template parameters, and the types that a function declares for itself.
Locals: TypeAlias = Mapping[str, Sort]

_ROOTS = {root.name: root for root in (TYPE, ATTR, OP)}
_INTERFACE_ROOTS = {
    InterfaceKind.OP: OP,
    InterfaceKind.TYPE: TYPE,
    InterfaceKind.ATTRIBUTE: ATTR,
}
# The classes that ODS nests in an op's.
_OP_VIEWS = ("FoldAdaptor", "Adaptor", "Properties")
_CLASS_LIKE = re.compile(r"[A-Z]\w*?(Type|Attr|Attribute|Op)(Interface)?")
_VARIABLE = re.compile(r"[A-Z]s?")
_OBJECTS = frozenset(
    """AsmParser Block Builder Dialect InFlightDiagnostic OpOperand Operation Region
    SymbolTable SymbolTableCollection raw_ostream""".split()
)
_SMART_POINTERS = ("reference_wrapper", "shared_ptr", "unique_ptr")
_MAX_ALIASES = 32
# In the API table, the namespace of what MLIR's ops have though no input defines them.
UNBUILT = "unbuilt"


class Context(Struct, frozen=True):
    """Where a type is named. A row of the API table is nowhere."""

    where: Where | None
    locals: Locals = {}
    depth: int = 0


class Catalog:
    def __init__(self, directory: Directory, index: Index) -> None:
        self.directory = directory
        self.model = directory.model
        self.index = index
        self._sorts: dict[tuple[cpp.Type, Where | None], Sort | Untranslatable] = {}
        self._in_table: dict[cpp.Type | str, Sort] = {}
        self._lineages: dict[Sort, tuple[Sort, ...]] = {}
        self._converting: dict[tuple[Sort, ...], list[Sort]] = {}
        self._by_key: dict[Sort, dict[str, Sort]] = {}

    def of(self, entity: Entity) -> Sort:
        self.directory.entity(
            entity.cpp_name
        )  # However it was found, its C++ may be used.
        kind: sorts.Kind = "attr"
        if isinstance(entity, Dialect):
            kind = ""
        elif isinstance(entity, EnumDef):
            kind = "enum"
        elif isinstance(entity, Op) or _root_of(entity) == OP:
            kind = "op"
        return Sort(entity.cpp_name, (), kind, entity)

    def spelled(self, text: str, namespace: str = "") -> Sort:
        """The sort of a type that ODS gives as text."""
        return self.sort(parse_type(text), Context(Where(namespace)))

    def in_table(self, type: cpp.Type | str) -> Sort:
        if (found := self._in_table.get(type)) is None:
            parsed = parse_type(type) if isinstance(type, str) else type
            found = self._in_table[type] = self.sort(parsed, _TABLE)
        return found

    def sort(self, type: cpp.TemplateArgument, context: Context) -> Sort:
        if not isinstance(type, cpp.Type):
            return self._constant(type)
        if context.locals and not type.heads.isdisjoint(context.locals):
            return self._resolve(type, context)
        if (known := self._sorts.get((type, context.where))) is None:
            try:
                known = self._resolve(type, context)
            except Untranslatable as error:
                known = error.again()
            self._sorts[type, context.where] = known
        if isinstance(known, Sort):
            return known
        raise known.again()

    def _constant(self, value: cpp.Expression) -> Sort:
        if isinstance(value, cpp.Literal) and isinstance(value.value, int):
            return Sort(str(value.value), kind="constant", origin=value)
        if isinstance(number := evaluate(value), int):
            return self._constant(cpp.Literal(number))
        raise Untranslatable("an expression as a template argument")

    def held(
        self, type: cpp.TemplateArgument, context: Context, is_kept: bool = False
    ) -> Sort:
        """As `sort`, but a pointer to a scalar is one. With `is_kept`, a reference is too."""
        sort = self.sort(type, context)
        if not isinstance(type, cpp.Type) or type.is_const or context.where is None:
            return sort
        depth = type.pointers + (is_kept and type.is_reference)
        if not depth or depth <= self.own_stars(type, sort):
            return sort
        if type.name == "char" or sort.is_open:
            return sort
        is_shared = self.is_mutable(sort) and not sort.is_optional
        return sort if is_shared or sort.is_erased else Sort("Pointer", (sort,))

    def pointed(self, type: cpp.Type, sort: Sort) -> Sort:
        """What the `*` of `type`, if it has one, makes of the sort that stands before it."""
        return self.address(sort) if type.pointers else sort

    def address(self, sort: Sort) -> Sort:
        is_shared = self.is_mutable(sort) and not sort.is_optional
        return sorts.address_to(sort) if is_shared else sort

    def own_stars(self, type: cpp.Type, sort: Sort) -> int:
        """How many of the type's `*` and `&` the sort itself stands for."""
        return bool(type.pointers) if sort.is_address else self.is_object(sort)

    def is_object(self, sort: Sort) -> bool:
        """Whether C++ can only refer to it, and so never assigns it."""
        is_view = sort.name in ("Properties", "function_ref")
        return is_view or not _OBJECTS.isdisjoint(self.by_key(sort))

    def _resolve(self, type: cpp.Type, context: Context) -> Sort:
        name = type.name
        if name == "char" and type.pointers:
            return STR
        if type.pointers == 1 and type.is_const and self._is_in_storage(context):
            item = self.sort(replace(type, pointers=0), context)
            if item == sorts.VOID:
                return sorts.RAW_POINTER
            return item if self.is_object(item) else Sort("Items", (item,))
        if type.pointers and context.where:
            return self.address(self.sort(replace(type, pointers=0), context))
        if name == cpp.FUNCTION_TYPE:
            return sorts.function_of(*[self.sort(a, context) for a in type.arguments])
        if name == cpp.ARRAY_TYPE:
            item = self.sort(type.arguments[0], context)
            return STR if item == CHAR else sorts.vector_of(item)
        if found := context.locals.get(name) or sorts.PRIMITIVES.get(key_of(name)):
            return found
        if context.where is None:
            if _VARIABLE.fullmatch(name):
                return Sort(name, kind="variable")
            return self._api(type, context) or _by_name(name) or Sort(key_of(name))
        first, _, rest = name.partition("::")
        if rest and first in context.locals:
            type = cpp.Type(f"{context.locals[first].name}::{rest}", type.arguments)
        found = self._defined(type, context) or self._api(type, context)
        found = found or self._nested(type, context)
        if not found and (
            near := self.directory.entity_near(name, context.where.namespace)
        ):
            found = self.of(near)
        if found := found or _by_name(type.name):
            return found
        raise Untranslatable(f"the type {name}", Missing("helper", name))

    def _is_in_storage(self, context: Context) -> bool:
        """A storage holds its lists as pointers to what it has copied."""
        if context.where is None or "Storage" not in context.where.namespace:
            return False
        around = self.index.find(context.where.namespace, Where("", context.where.file))
        bases = (base for found in around for base in getattr(found.node, "bases", ()))
        return any(base.last_name.endswith("Storage") for base in bases)

    def _defined(self, type: cpp.Type, context: Context) -> Sort | None:
        """What ODS or the project defines, unless that is MLIR's own API."""
        assert context.where
        may_be_ods = self.directory.has_entity_called(type.last_name)
        candidates = (
            self.index.candidates(type.name, context.where) if may_be_ods else ()
        )
        for position, candidate in enumerate(candidates):
            if entity := self.directory.entity(candidate):
                if self._is_hidden(candidates[:position], context.where):
                    break
                return self.of(entity)
        for found in self._specialized(type, context):
            key = key_of(found.name)
            if key != found.name and (key in table().classes or key in BUILTIN_CLASSES):
                return None
            if entity := self.directory.entity(found.name):
                return self.of(entity)
            if sort := self.declared(found, type, context):
                return sort
        return None

    def _is_hidden(self, nearer: Iterable[str], where: Where) -> bool:
        """Whether a class of ODS's has an alias by one of these qualified names."""
        members = (name.rpartition("::") for name in nearer)
        return any(
            isinstance(found.node, cpp.Alias) and found.scope.namespace == owner
            for owner, _, name in members
            if self.directory.entity(owner)
            for found in self.index.members(owner, name, where.file)
        )

    def _specialized(self, type: cpp.Type, context: Context) -> list[Found]:
        """What the name means. Of a class template's forms, the one that fits is first."""
        assert context.where
        outer, _, last = context.where.namespace.rpartition("::")
        # Within a class, its name would find its constructors.
        where = (
            replace(context.where, namespace=outer)
            if last == type.name
            else context.where
        )
        forms = self.index.find(type.name, where)
        special = [f for f in forms if getattr(f.node, "specialization", ())]
        fitting = []
        if type.arguments and any(isinstance(f.node, cpp.Class) for f in special):
            given = sorts.unpacked(self.sort(a, context) for a in type.arguments)
            able = (found for found in special if _has_qualifiers(found, type))
            fitting = [found for found, _ in self.fitting(able, given)]
        return [*fitting, *(found for found in forms if found not in special)]

    def fitting(
        self, forms: Iterable[Found], given: Sequence[Sort], count: int | None = None
    ) -> list[tuple[Found, dict[str, Sort]]]:
        """The specializations of a class that take `given`, the most special first.

        Each comes with what its parameters stand for. `count` limits what is compared.
        """
        ranked = []
        for found in forms:
            if not isinstance(node := found.node, cpp.Class):
                continue
            own = {
                p.name: Sort(
                    p.name, (), "variable", sorts.PACK if p.type.is_pack else None
                )
                for p in node.template_parameters
            }
            context, spelled = Context(found.scope, own), node.specialization[:count]
            bound: dict[str, Sort] = {}
            with suppress(Untranslatable):
                wanted = [self.sort(each, context) for each in spelled]
                if sorts.fits(wanted, given, bound):
                    detail = len(cpp.walk(spelled))
                    ranked.append(((bool(own), -detail, len(own)), found, bound))
        return [each[1:] for each in sorted(ranked, key=lambda each: each[0])]

    def declared(self, found: Found, type: cpp.Type, context: Context) -> Sort | None:
        node = found.node
        if context.depth > _MAX_ALIASES:
            raise Untranslatable(f"the alias {found.name}, which names itself")
        if isinstance(node, cpp.Alias) and node.type.name.endswith(
            f"{node.name}::{node.name}"
        ):
            # It inherits constructors, and the name still means the base.
            return self.sort(
                cpp.Type(node.type.name.rpartition("::")[0]),
                Context(
                    replace(
                        found.scope, namespace=found.scope.namespace.rpartition("::")[0]
                    ),
                    depth=context.depth + 1,
                ),
            )
        if isinstance(node, cpp.Alias):
            given = [self.held(argument, context) for argument in type.arguments]
            bound = template_bindings(node.template_parameters, sorts.unpacked(given))
            target = node.type
            if not (node.template_parameters or target.arguments):
                # `using llvm::SmallVector` names the template.
                bound = {f"${index}": sort for index, sort in enumerate(given)}
                target = replace(target, arguments=tuple(map(cpp.Type, bound)))
            # `using a::T` must not find itself.
            where = found.scope
            if target.name == type.name:
                where = Where(where.namespace.rpartition("::")[0], where.file)
            return self.sort(target, Context(where, bound, context.depth + 1))
        if isinstance(node, cpp.Enum) and node.name.endswith(type.last_name):
            return Sort(found.name, (), "enum", found)
        if isinstance(node, cpp.Class):
            inner = Context(found.scope, depth=context.depth + 1)
            bases = list(self._bases_written(node, inner))
            if any(self.base(base, "Dialect") for base in bases):
                # A dialect, and each interface of one, is held as the dialect's name.
                return Sort(found.name, origin=found)
            kinds = {base.kind for base in bases}
            kind: sorts.Kind = "attr" if "attr" in kinds else "struct"
            items: list[Sort] = []
            if not kinds & {"attr", "op"} or _is_own_template(node):
                items = sorts.unpacked(self.sort(a, context) for a in type.arguments)
            return Sort(
                found.name, tuple(items), "op" if "op" in kinds else kind, found
            )
        return None

    def _bases_written(self, node: cpp.Class, context: Context) -> Iterator[Sort]:
        # Its own members, such as `using Type::Type`, have no say in them.
        assert context.where
        outer = replace(
            context.where, namespace=context.where.namespace.rpartition("::")[0]
        )
        context = replace(context, where=outer)
        for base in node.bases:
            if base.last_name in ("TypeBase", "AttrBase") and base.arguments[1:]:
                with suppress(Untranslatable):
                    yield self.sort(base.arguments[1], context)
            elif base.last_name != node.name.rpartition("::")[2]:
                with suppress(Untranslatable):
                    yield self.sort(base, context)

    def _api(self, type: cpp.Type, context: Context) -> Sort | None:
        key = key_of(type.name)
        if (key, len(type.arguments)) in (("set", 2), ("map", 3)):
            # It has no rows, since a dictionary cannot go by the project's comparison.
            return Sort(f"std::{key} with its own order")
        entry = table().classes.get(key)
        if entry is None:
            return sorts.attr(key) if key in BUILTIN_CLASSES else None
        is_variadic = key in ("tuple", "pair", "variant", "function_ref")
        count = len(type.arguments if is_variadic else entry.variables)
        items = [self.held(argument, context) for argument in type.arguments[:count]]
        items += [AUTO] * (count - len(items))
        items = sorts.unpacked(items) if is_variadic else items
        if (
            items
            and (items[0].items or items[0].kind == "struct")
            and keys.is_keyed(key)
        ):
            if items[0].holds_struct:
                return Sort(f"{key} with keys of {items[0]}")
            items[0] = keys.as_key(items[0])
        if key in _SMART_POINTERS:
            return self.address(items[0])
        if key in ("SmallVector", "SmallVectorImpl") and items == [CHAR]:
            return STR  # A `SmallString` is passed as one.
        if entry.keyword == "using":
            meaning = self.in_table(entry.meaning)
            return meaning.given(dict(zip(entry.variables, items, strict=True)))
        if key == "function_ref" and items:
            return items[0]
        if key in _ROOTS:
            return _ROOTS[key]
        kind = self.in_table(entry.bases[0]).kind if entry.bases else ""
        return Sort("tuple" if key == "pair" else key, tuple(items), kind)

    def _nested(self, type: cpp.Type, context: Context) -> Sort | None:
        """A class that mlir-tblgen writes beside an op's or an enum's."""
        assert context.where
        for view in _OP_VIEWS:
            if type.name.endswith(view):
                owner = type.name.removesuffix(view).removesuffix("::")
                with suppress(Untranslatable):
                    op = self.sort(cpp.Type(owner or context.where.namespace), context)
                    if isinstance(op.origin, Op):
                        return op if view == "Adaptor" else Sort(view, origin=op.origin)
        if type.name.endswith("Attr"):
            with suppress(Untranslatable):
                enum = self.sort(cpp.Type(type.name[:-4]), context).origin
                if isinstance(enum, EnumDef):
                    name = f"{enum.cpp_name}Attr"
                    if own := self.directory.entity(name):
                        return self.of(own)
                    if enum.has_attribute_class:
                        return Sort(name, (), "attr", enum)
        return None

    def lineage(self, sort: Sort) -> tuple[Sort, ...]:
        """The sort and all that it derives from, the nearest first."""
        if (found := self._lineages.get(sort)) is None:
            self._lineages[sort] = (sort,)
            above = [a for base in self._bases(sort) for a in self.lineage(base)]
            # Each comes after all that derive from it.
            found = (sort, *reversed(dict.fromkeys(reversed(above))))
            self._lineages[sort] = found
            self._by_key.pop(sort, None)
        return found

    def by_key(self, sort: Sort) -> Mapping[str, Sort]:
        """Its lineage. Of two with one key, the nearer counts."""
        if (found := self._by_key.get(sort)) is None:
            found = {base.key: base for base in reversed(self.lineage(sort))}
            self._by_key[sort] = found
        return found

    def converting(self, sort: Sort) -> list[Sort]:
        """Those of its lineage that may have a conversion operator."""
        if (found := self._converting.get(lineage := self.lineage(sort))) is None:
            found = self._converting[lineage] = [
                base
                for base in lineage
                if isinstance(base.origin, Found) or table().find(base.key, "operator")
            ]
        return found

    def root(self, sort: Sort) -> Sort:
        """The last of its bases, mixins aside."""
        return [base for base in self.lineage(sort) if base.kind == sort.kind][-1]

    def base(self, sort: Sort, key: str) -> Sort | None:
        return self.by_key(sort).get(key)

    def _bases(self, sort: Sort) -> Iterator[Sort]:
        origin = sort.origin
        if entry := table().classes.get(sort.key):
            bound = dict(zip(entry.variables, sort.items, strict=False))
            yield from (self.in_table(base).given(bound) for base in entry.bases)
        if sort.kind == "int" and sort != INT64:
            yield INT64
        elif isinstance(origin, Op | Definition) and sort.kind:
            for trait in flatten(origin.traits):
                if isinstance(trait, Interface):
                    yield self._interface(trait)
                elif isinstance(trait, NativeTrait) and not trait.is_internal:
                    yield from map(Sort, (trait.cpp_name, base_class(trait)))
            if isinstance(origin, Definition) and origin.base_class:
                with suppress(Untranslatable):
                    yield self.spelled(origin.base_class, origin.cpp_namespace)
            yield _root_of(origin)
        elif isinstance(origin, Interface):
            yield from map(self._interface, origin.bases)
            yield _root_of(origin)
        elif isinstance(origin, Dialect):
            yield Sort("Dialect")
        elif isinstance(origin, EnumDef) and sort.kind == "attr":
            yield sorts.attr("IntegerAttr")
        elif isinstance(origin, Found) and isinstance(origin.node, cpp.Class):
            yield from self._bases_written(
                origin.node,
                Context(
                    replace(origin.scope, namespace=origin.name),
                    class_bindings(sort),
                ),
            )
        elif not entry and sort.kind == "op":
            if (unbuilt := f"{UNBUILT}::{sort.key}") in table().classes:
                yield self.in_table(unbuilt)
            yield OP
        elif not entry and sort.kind == "attr":
            yield TYPE if re.search(r"Type(Interface)?$", sort.name) else ATTR

    def _interface(self, interface: Interface) -> Sort:
        key = key_of(interface.cpp_name)
        return self.in_table(key) if key in BUILTIN_CLASSES else self.of(interface)

    def is_mutable(self, sort: Sort) -> bool:
        """Whether its values change in place, so that C++ copies what Python shares."""
        if sort.is_optional:
            return self.is_mutable(sort.item)
        return sort.kind == "struct" or _is_struct_of_table(sort.name)


_TABLE = Context(None)


@cache
def _is_struct_of_table(name: str) -> bool:
    entry = table().classes.get(key_of(name))
    return entry is not None and entry.keyword == "struct"


def _has_qualifiers(form: Found, type: cpp.Type) -> bool:
    """A sort has no `const`, `*` or `&`, for which a specialization may ask."""
    pairs = zip(getattr(form.node, "specialization", ()), type.arguments, strict=False)
    own = {p.name for p in getattr(form.node, "template_parameters", ())}
    return all(
        given.pointers >= wanted.pointers
        and given.is_const >= wanted.is_const
        and given.is_reference >= wanted.is_reference
        for wanted, given in pairs
        if isinstance(wanted, cpp.Type) and isinstance(given, cpp.Type)
        if wanted.name in own
    )


def _is_own_template(node: cpp.Class) -> bool:
    """A type of its own for each argument, and no base that takes its subclass."""
    name = node.name.rpartition("::")[2]
    concrete = (b.arguments[0] for b in node.bases if b.last_name == "TypeBase")
    return any(getattr(each, "last_name", "") == name for each in concrete)


def template_bindings(
    parameters: Sequence[cpp.Parameter], given: Sequence[Sort]
) -> dict[str, Sort]:
    """A pack takes all that are left, which may be none."""
    return {
        p.name: Sort("pack", tuple(given[n:])) if p.type.is_pack else given[n]
        for n, p in enumerate(parameters)
        if p.type.is_pack or n < len(given)
    }


def class_bindings(sort: Sort) -> dict[str, Sort]:
    """What the parameters of a class template stand for in one of its classes."""
    node = sort.origin.node if sort.items and isinstance(sort.origin, Found) else None
    if node is None or not isinstance(node, cpp.Class):
        return {}
    own = {p.name: p.type.is_pack for p in node.template_parameters}
    names = [getattr(a, "name", "") for a in node.specialization] or list(own)
    return {
        name: Sort("pack", sort.items[index:]) if own[name] else sort.items[index]
        for index, name in enumerate(names)
        if name in own and (own[name] or index < len(sort.items))
    }


def _root_of(entity: Op | Definition | Interface) -> Sort:
    if isinstance(entity, Interface):
        return _INTERFACE_ROOTS[entity.kind]
    return OP if isinstance(entity, Op) else TYPE if entity.is_type else ATTR


@cache
def _by_name(name: str) -> Sort | None:
    """A class that nothing defines, but whose name says what it is a handle of."""
    match = _CLASS_LIKE.fullmatch(name.rpartition("::")[2])
    return match and Sort(name, kind="op" if match[1] == "Op" else "attr")
