"""The types and attributes of the `hw` dialect that C++ code names."""

from ... import native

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
