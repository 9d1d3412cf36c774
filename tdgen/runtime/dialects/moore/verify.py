"""What the predicates of the `moore` dialect ask of types."""

import re

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import ir_name


# A domain stands as the letter with which its integer types start.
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
