"""The names of the `mlir` target."""

import keyword
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...ods.model.enums import EnumDef
from ...ods.model.ops import Arity, Field, Op
from ..python.names import Namespace, identifier, snake_case

# What `OpView` and a module of the `mlir` target have before anything is added.
_BINDING_MEMBERS = frozenset("""
    attributes context create get_asm ip loc operands operation print regions results self
    verify DIALECT_NAMESPACE OPERATION_NAME _ODS_OPERAND_SEGMENTS _ODS_REGIONS
    _ODS_RESULT_SEGMENTS _Any _Dialect _Enum _Mapping _Sequence _OdsProperty _OdsSymbol
    _OdsValue _OdsValues _get_op_results_or_values
    """.split())


class _BindingNamespace(Namespace):
    """For the `mlir` target, where a name must be the one that mlir-tblgen gives."""

    _always_reserved = frozenset(
        (*keyword.kwlist, "builtins", "callable", "issubclass", "type")
    )

    def claim(self, wanted: str) -> str:
        name = identifier(wanted)
        is_private = name.startswith("_ods_") or name.endswith("_ods")
        return super().claim(f"{name}_" if is_private else name)


@dataclass(frozen=True)
class BindingNames:
    """The names of one op in the `mlir` target."""

    class_name: str
    builder: str
    fields: dict[Field, str]
    # The parameter that counts a variadic region, if the op has one.
    region_count: str

    def builder_parameters(self, parameters: Sequence[str]) -> dict[str, str]:
        """The builder function's name for each parameter of the constructor."""
        shared = {"ip", "loc", "results"}
        own = [name for name in parameters if name not in shared]
        names = _BindingNamespace([*_BINDING_MEMBERS, self.class_name]).claim_all(
            map(snake_case, own)
        )
        renamed = dict(zip(own, names, strict=True))
        return {name: renamed.get(name, name) for name in parameters}


def binding_names(ops: Sequence[Op]) -> list[BindingNames]:
    module = _BindingNamespace(_BINDING_MEMBERS)
    classes = module.claim_all(map(_class_name, ops))
    builders = module.claim_all(op.mnemonic for op in ops)
    return list(map(_binding_names, ops, classes, builders))


def _class_name(op: Op) -> str:
    """Of a def that is all prefix, such as `T_`, mlir-tblgen takes the prefix."""
    prefix, _, rest = (op.origin.record or "").partition("_")
    return prefix if prefix and not rest else op.class_name


def _binding_names(op: Op, class_name: str, builder: str) -> BindingNames:
    wanted: dict[Field, str] = {}
    for kind, fields in (
        ("res", op.results),
        ("arg", op.arguments),
        ("successor", op.successors),
        ("region", op.regions),
    ):
        wanted |= {
            f: f.name or f"_gen_{kind}_{index}" for index, f in enumerate(fields)
        }
    if len(op.results) == 1 and not op.results[0].name:
        wanted[op.results[0]] = "result"
    namespace = _BindingNamespace(_BINDING_MEMBERS)
    names = dict(zip(wanted, namespace.claim_all(wanted.values()), strict=True))
    count = ""
    if op.regions and op.regions[-1].arity is not Arity.SINGLE:
        region = op.regions[-1].name
        count = namespace.claim(f"num_{region[:1].lower()}{region[1:]}")
    return BindingNames(class_name, builder, names, count)


def binding_enum_names(enums: Iterable[EnumDef]) -> list[str]:
    reserved = ("IntEnum", "IntFlag", "register_attribute_builder")
    return _BindingNamespace(reserved).claim_all(enum.name for enum in enums)


def binding_enum_members(enum: EnumDef) -> list[str]:
    namespace = _BindingNamespace(["mro"])
    return namespace.claim_all(_enum_member(case.symbol) for case in enum.cases)


def integer_builder_name(enum: EnumDef) -> str:
    """Two enums share this only if one builder serves both."""
    return f"{enum.cpp_name}:i{enum.width}"


def _enum_member(symbol: str) -> str:
    """`enum` keeps `_names_` for itself, and takes `_Class__name` for private."""
    name = identifier(symbol)
    return (
        f"case{name}" if name[0] == "_" and (name[-1] == "_" or "__" in name) else name
    )
