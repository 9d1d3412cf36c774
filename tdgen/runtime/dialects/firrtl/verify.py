"""What the predicates of the `firrtl` dialect ask of types."""

import re

from xdsl.ir import Attribute

from ... import native
from ...mlir_api.opaque import Undecided, ir_name

_FIRRTL_BASE = re.compile(
    r"!firrtl\.(const\.)?(alias|analog|asyncreset|bundle|clock|enum|reset|sint|uint|vector)"
)
_FIRRTL_PROPERTY = re.compile(
    r"!firrtl\.(anyref|bool|class|double|integer|list|path|string)"
)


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


@native.helper("circt::firrtl::type_cast")
def without_alias(t: Attribute) -> Attribute:
    if ir_name(t) in ("!firrtl.alias", "!firrtl.const.alias"):
        raise Undecided(f"what {t} stands for is kept as text")
    return t
