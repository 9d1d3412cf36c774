"""The types and attributes of the `firrtl` dialect that C++ code names."""

from ... import native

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
