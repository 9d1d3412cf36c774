"""The names by which a record is known in every package that was generated from it."""

from pathlib import PurePath
from zlib import crc32

from ...ods.model.definitions import Definition
from ...ods.model.enums import EnumDef
from ...ods.model.interfaces import Interface
from ...ods.model.ops import Attribute, Group, Op
from ...ods.model.origins import Origin
from ...ods.model.patterns import Pattern
from ...ods.model.traits import (
    EffectsTrait,
    NativeTrait,
    PlainTrait,
    Trait,
    TraitClass,
    TraitList,
    is_from_mlir,
)
from ..python.code import Assign, string

Member = Op | Definition | EnumDef
Declared = PlainTrait | TraitClass | Interface | EnumDef


def record_of(declared: Declared) -> str:
    """Empty for a trait that has no name, and no names as arguments."""
    if isinstance(declared, Interface | EnumDef):
        if declared.cpp_namespace:
            return declared.cpp_name
        return _qualified(declared.name, declared.origin)
    if isinstance(declared, TraitClass):
        return _qualified(f"{declared.origin.record}<>", declared.origin)
    if declared.origin.record:
        return _qualified(declared.origin.record, declared.origin)
    if (made := declared.instantiation) and made.words:
        origin = made.trait_class.origin
        return _qualified(f"{origin.record}<{', '.join(made.words)}>", origin)
    return ""


def export_key(trait: PlainTrait) -> str:
    """As `record_of`, but two projects' files and defs may have the same names."""
    record = record_of(trait)
    return record and f"{record} {_checksum(_meaning(trait))}"


def _meaning(trait: Trait) -> object:
    match trait:
        case NativeTrait():
            return trait.cpp_name, trait.arguments
        case EffectsTrait():
            return [(effect.kind, effect.resource) for effect in trait.effects]
        case TraitList():
            return [*map(_meaning, trait.members)]
    return record_of(trait)


def _checksum(shape: object) -> str:
    return f"{crc32(repr(shape).encode(errors='replace')):08x}"


def record_assignment(declared: Declared) -> Assign:
    return Assign("__record__", string(record_of(declared)))


def _qualified(name: str, origin: Origin) -> str:
    """Two projects may use one name. MLIR moves its records between files."""
    if is_from_mlir(origin):
        return name
    return f"{PurePath(origin.location.source.path).name}: {name}"


def spelling_of(member: Member) -> str:
    """What tells a member from the others of its dialect."""
    if isinstance(member, Op):
        return member.name
    if isinstance(member, EnumDef):
        return f"enum {member.cpp_name}"
    is_named = member.has_mnemonic and not member.is_struct
    return member.spelling if is_named else f"class {member.cpp_name}"


def digest_of(member: Member | Pattern) -> str:
    """It changes with what the IR may hold, and not with the member's documentation."""
    return _checksum(_shape(member))


def _shape(member: Member | Pattern | None) -> object:
    if member is None:
        return None
    if isinstance(member, Pattern):
        text = _qualified(member.text, member.origin)
        return text, member.source.op.name, member.benefit
    if isinstance(member, EnumDef):
        return [(case.keyword, case.value) for case in member.cases]
    traits = sorted({trait.origin.record or "" for trait in member.traits})
    if isinstance(member, Definition):
        parameters = [(p.name, "".join(p.cpp_type.split())) for p in member.parameters]
        return parameters, traits, _shape(member.enum)
    fields = [
        (
            f.name,
            f.constraint.summary,
            f.arity.name if isinstance(f, Group) else f.is_required,
        )
        for f in member.fields
        if isinstance(f, Group | Attribute)
    ]
    return fields, traits, "".join((member.assembly_format or "").split())
