"""The types of CIRCT's dialects that only C++ defines or spells, and tests of them."""

import re

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import Undecided, ir_name, is_builtin, parameter
from ...mlir_api.types import bit_width, is_integer, is_signed, is_signless, is_unsigned

native.named("circt::esi::ChannelType", "!esi.channel")
native.named("circt::sv::ModportType", "!sv.modport")

native.named("circt::hw::ArrayType", "!hw.array")
native.named("circt::hw::EnumType", "!hw.enum")
native.named("circt::hw::InOutType", "!hw.inout")
native.named("circt::hw::InnerRefAttr", "#hw.innerNameRef")
native.named("circt::hw::IntType", "!hw.int")
native.named("circt::hw::ModuleType", "!hw.modty")
native.named("circt::hw::ParamDeclAttr", "#hw.param.decl")
native.named("circt::hw::StringType", "!hw.string")
native.named("circt::hw::StructType", "!hw.struct")
native.named("circt::hw::UnionType", "!hw.union")
native.named("circt::hw::UnpackedArrayType", "!hw.uarray")

native.named("circt::firrtl::AnalogType", "!firrtl.analog", "!firrtl.const.analog")
native.named("circt::firrtl::AnyRefType", "!firrtl.anyref")
native.named(
    "circt::firrtl::AsyncResetType", "!firrtl.asyncreset", "!firrtl.const.asyncreset"
)
native.named("circt::firrtl::BoolType", "!firrtl.bool")
native.named("circt::firrtl::BundleType", "!firrtl.bundle", "!firrtl.const.bundle")
native.named("circt::firrtl::ClassType", "!firrtl.class")
native.named("circt::firrtl::ClockType", "!firrtl.clock", "!firrtl.const.clock")
native.named("circt::firrtl::DomainType", "!firrtl.domain")
native.named("circt::firrtl::DoubleType", "!firrtl.double")
native.named("circt::firrtl::FEnumType", "!firrtl.enum", "!firrtl.const.enum")
native.named("circt::firrtl::FIntegerType", "!firrtl.integer")
native.named("circt::firrtl::FStringType", "!firrtl.fstring")
native.named("circt::firrtl::FVectorType", "!firrtl.vector", "!firrtl.const.vector")
native.named(
    "circt::firrtl::IntType",
    "!firrtl.sint",
    "!firrtl.uint",
    "!firrtl.const.sint",
    "!firrtl.const.uint",
)
native.named("circt::firrtl::ListType", "!firrtl.list")
native.named(
    "circt::firrtl::OpenBundleType", "!firrtl.openbundle", "!firrtl.const.openbundle"
)
native.named(
    "circt::firrtl::OpenVectorType", "!firrtl.openvector", "!firrtl.const.openvector"
)
native.named("circt::firrtl::PathType", "!firrtl.path")
native.named(
    "circt::firrtl::RefType", "!firrtl.probe", "!firrtl.rwprobe", "!firrtl.ref"
)
native.named("circt::firrtl::ResetType", "!firrtl.reset", "!firrtl.const.reset")
native.named("circt::firrtl::SIntType", "!firrtl.sint", "!firrtl.const.sint")
native.named("circt::firrtl::StringType", "!firrtl.string")
native.named("circt::firrtl::UIntType", "!firrtl.uint", "!firrtl.const.uint")

_ALIASES = ("!hw.typealias", "!firrtl.alias", "!firrtl.const.alias")
_HW_AGGREGATES = ("!hw.array", "!hw.struct", "!hw.uarray", "!hw.union")
_FIRRTL_BASE = re.compile(
    r"!firrtl\.(const\.)?(alias|analog|asyncreset|bundle|clock|enum|reset|sint|uint|vector)"
)
_FIRRTL_PROPERTY = re.compile(
    r"!firrtl\.(anyref|bool|class|double|integer|list|path|string)"
)


@native.helper("circt::firrtl::type_cast")
@native.helper("circt::hw::type_cast")
@native.helper("circt::type_cast")
def without_alias(t: Attribute) -> Attribute:
    if ir_name(t) in _ALIASES:
        raise Undecided(f"what {t} stands for is kept as text")
    return t


@native.helper("circt::hw::isHWIntegerType")
def is_hw_integer(t: Attribute) -> bool:
    return is_signless(without_alias(t)) or ir_name(t) == "!hw.int"


@native.helper("circt::hw::isHWValueType")
def is_hw_value(t: Attribute) -> bool:
    if ir_name(without_alias(t)) in _HW_AGGREGATES:
        raise Undecided(f"the members of {t} are kept as text")
    return is_integer(t) or ir_name(t) in ("!hw.enum", "!hw.int")


@native.helper("circt::hw::hasHWInOutType")
def holds_inout(t: Attribute) -> bool:
    if ir_name(without_alias(t)) in _HW_AGGREGATES:
        return re.search(r"\binout<", str(t)) is not None
    return ir_name(t) == "!hw.inout"


@native.helper("circt::hw::getBitWidth")
def hw_width(t: Attribute) -> int:
    """-1 if it has none."""
    if not is_builtin(t):
        raise Undecided(f"the width of {t} is known to C++ alone")
    return bit_width(t) if is_integer(t) else -1


@native.helper("circt::hwarith::isHWArithIntegerType")
def has_sign_and_width(t: Attribute) -> bool:
    return (is_signed(without_alias(t)) or is_unsigned(t)) and bit_width(t) > 0


@native.helper("circt::dc::isI1ValueType")
def is_one_bit_value(t: Attribute) -> bool:
    return ir_name(t) == "!dc.value" and is_signless(parameter(t, "innerType"), 1)


@native.isa("circt::firrtl::FIRRTLType")
def is_firrtl(t: Attribute) -> bool:
    return ir_name(t).startswith("!firrtl.")


@native.isa("circt::firrtl::FIRRTLBaseType")
def is_firrtl_hardware(t: Attribute) -> bool:
    return _FIRRTL_BASE.fullmatch(ir_name(t)) is not None


@native.isa("circt::firrtl::PropertyType")
def is_firrtl_property(t: Attribute) -> bool:
    return _FIRRTL_PROPERTY.fullmatch(ir_name(t)) is not None


@native.helper("circt::firrtl::AnalogType::getWidth")
@native.helper("circt::firrtl::IntType::getWidth")
@native.helper("circt::firrtl::SIntType::getWidth")
@native.helper("circt::firrtl::UIntType::getWidth")
def firrtl_width(t: Attribute) -> int | None:
    """None while it is still to be inferred."""
    written = re.search(r"<\s*(\d+)\s*>", str(t))
    return int(written[1]) if written else None


# A Moore domain stands as the letter with which its integer types start.


@native.helper("circt::moore::Domain::TwoValued")
def two_valued() -> str:
    return "i"


@native.helper("circt::moore::Domain::FourValued")
def four_valued() -> str:
    return "l"


@native.helper("circt::moore::isIntType")
@native.isa("circt::moore::IntType")
def is_moore_integer(t: Attribute, *width_or_domain: int | str) -> bool:
    if spelled := re.fullmatch(r"!moore\.([il])(\d+)", ir_name(t)):
        return {spelled[1], int(spelled[2])}.issuperset(width_or_domain)
    return ir_name(t) == "!moore.int"


@native.isa("circt::moore::RealType")
def is_moore_real(t: Attribute) -> bool:
    return ir_name(t) in ("!moore.f32", "!moore.f64", "!moore.real")


@native.helper("circt::moore::isRealType")
def is_moore_real_of(t: Attribute, width: int) -> bool:
    return ir_name(t) in (f"!moore.f{width}", "!moore.real")


@native.isa("circt::moore::UnpackedType")
def is_moore_data(t: Attribute) -> bool:
    name = ir_name(t)
    return name.startswith("!moore.") and not name.endswith(
        ("format_string", "scan_string")
    )
