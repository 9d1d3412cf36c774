"""The names of an xDSL package's dialects, classes and op fields."""

from collections.abc import Mapping
from typing import Any

from ....ods.model.definitions import Definition
from ....ods.model.dialects import Dialect, Model
from ....ods.model.enums import EnumDef
from ....ods.model.interfaces import Interface
from ....ods.model.ops import Arity, Attribute, Field, Group, Op
from ...python.code import Symbol
from ...python.names import Namespace

PACKAGE_MEMBERS = frozenset("""
    Context DIALECTS EXTENSIONS ModuleOp TYPE_CHECKING UNDECLARED _cpp _natives _runtime _text
    AbstractContextManager Collection Operation SUBCLASSES USER_PASSES USES _exports _lending
    _pipelines _registry _uses as_xdsl constraints include interfaces native new_context parse
    canonical passes patterns register run_passes to_text traits universe
    """.split())
# The cheapest to import come first.
MEMBER_MODULES = ("enums", "natives", "types", "attrs", "discardable", "ops")
DIALECT_MEMBERS = frozenset(
    "DIALECT Dialect DialectExports DiscardableAttrs TYPE_CHECKING attrs discardable enums"
    " natives ops types _cpp".split()
)
# What an op has before its fields are added. A test holds this to the runtime's `Op`.
OP_MEMBERS = frozenset("""
    _abc_impl _build _complete_result_types _insert_next_op _insert_prev_op _layout _next_op
    _print_whole
    _operand_uses _operands _OperationType _prev_op _successor_uses _successors
    add_region assembly_format attributes build clone clone_without_regions create
    custom_directives detach detach_region dialect_name drop_all_references emit_error erase
    get_attr_or_prop get_irdl_definition get_region_index get_toplevel_object get_trait
    get_traits_of_type has_trait is_ancestor is_before_in_block is_structurally_equivalent
    location name next_op operand_types operands operandSegmentSizes parent parent_block
    parent_node parent_op parent_region parse prev_op print properties regions result_types
    results resultSegmentSizes successor_uses successors syntax traits verify verify_ walk
    verify_invariants verify_regions walk_blocks
    _as_written _release
    _infer_result_types _ordered_traits _settle_properties _trait _type_rules uses_properties
    """.split())

# What an op's class body may bind beside its fields, and which would hide an import.
OP_ASSIGNMENTS = frozenset(
    "_type_rules name operandSegmentSizes resultSegmentSizes syntax traits verify_ verify_regions".split()
)


class Names:
    """The names of one output package."""

    def __init__(self, model: Model, imported: Mapping[Any, Symbol] = {}) -> None:
        self._packages: dict[str, str] = {}
        self._package_names = Namespace(PACKAGE_MEMBERS)
        self._classes: dict[object, Symbol] = {}
        self._fields: dict[Op, dict[Field, str]] = {}
        for dialect in model.dialects:
            members: list[tuple[object, str, str]] = [
                *((op, "ops", op.class_name) for op in dialect.ops),
                *((d, "types", d.class_name) for d in dialect.types),
                *((d, "attrs", d.class_name) for d in dialect.attrs),
                *((enum, "enums", enum.name) for enum in dialect.enums),
            ]
            names = Namespace(DIALECT_MEMBERS).claim_all(name for _, _, name in members)
            package = self.package(dialect.name)
            for (member, module, _), name in zip(members, names, strict=True):
                self._classes[member] = Symbol(
                    f".{package}.{module}", name, qualified=True
                )
        self._classes |= imported
        names = Namespace().claim_all(i.name for i in model.interfaces)
        for interface, name in zip(model.interfaces, names, strict=True):
            self._classes[interface] = Symbol(".interfaces", name, qualified=True)

    def package(self, dialect: str) -> str:
        """A dialect's subpackage."""
        if dialect not in self._packages:
            # Two folders must differ on a file system that ignores case, too.
            taken = {name.lower() for name in self._packages.values()}
            name = self._package_names.claim(dialect)
            while name.lower() in taken:
                name = self._package_names.claim(name)
            self._packages[dialect] = name
        return self._packages[dialect]

    def symbol(self, member: Op | Definition | EnumDef | Interface) -> Symbol:
        return self._classes[member]

    def exported(self, member: Op | Definition | EnumDef | Interface) -> Symbol:
        """Through its dialect's package, which loads a module only when it is used."""
        own = self.symbol(member)
        return Symbol(own.module.rpartition(".")[0], own.name, qualified=True)

    def fields(self, op: Op) -> dict[Field, str]:
        """The accessor of each of an op's fields."""
        if op not in self._fields:
            wanted: dict[Field, str] = {f: f.name for f in op.fields if f.name}
            wanted |= _unnamed("operand", op.operands) | _unnamed("result", op.results)
            wanted |= _unnamed("region", op.regions) | _unnamed(
                "successor", op.successors
            )
            names = Namespace(OP_MEMBERS).claim_all(wanted.values())
            self._fields[op] = dict(zip(wanted, names, strict=True))
        return self._fields[op]

    def parameters(self, op: Op) -> dict[Group | Attribute, str]:
        """The constructor's parameter for each field that its caller may give."""
        accessors = self.fields(op)
        computed = {operand.segment_attribute for operand in op.operands}
        names = {
            field: accessors[field]
            for field in (*op.arguments, *op.regions, *op.successors)
            if not (isinstance(field, Attribute) and field.name in computed)
        }
        namespace = Namespace([*names.values(), "attributes", "location"])
        for result in op.results:
            suffix = "types" if result.arity is Arity.VARIADIC else "type"
            stem = result.name or accessors[result].rstrip("_")
            names[result] = namespace.claim(f"{stem}_{suffix}")
        return names


def discardable_accessors(dialect: Dialect) -> list[str]:
    """A leading underscore would mark an accessor private, so `_layout` is `layout`."""
    wanted = (attribute.name.lstrip("_") for attribute in dialect.discardable)
    return Namespace().claim_all(wanted)


def _unnamed(kind: str, groups: tuple[Group, ...]) -> dict[Field, str]:
    return {
        group: kind if len(groups) == 1 else f"{kind}_{index}"
        for index, group in enumerate(groups)
        if not group.name
    }
