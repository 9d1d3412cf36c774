"""The IR names of types and attributes of MLIR's dialects that C++ code names.

They serve where the input has no `TypeDef` or `AttrDef` of that name. For an interface
they add to the definitions that declare it.
"""

from ... import native

native.named("mlir::gpu::AsyncTokenType", "!gpu.async.token")
native.named("mlir::gpu::SparseDnTensorHandleType", "!gpu.sparse.dntensor_handle")
native.named("mlir::gpu::SparseSpGEMMOpHandleType", "!gpu.sparse.spgemmop_handle")
native.named("mlir::gpu::SparseSpMatHandleType", "!gpu.sparse.spmat_handle")
native.named(
    "mlir::gpu::TargetAttrInterface",
    "#nvvm.target",
    "#rocdl.target",
    "#spirv.target_env",
    "#xevm.target",
)
native.named(
    "mlir::DeviceMappingAttrInterface",
    "#gpu.block",
    "#gpu.lane",
    "#gpu.memory_space",
    "#gpu.thread",
    "#gpu.warp",
    "#gpu.warpgroup",
)
native.named("mlir::DeviceMaskingAttrInterface", "#gpu.mask")

native.named("mlir::LLVM::LLVMArrayType", "!llvm.array")
native.named("mlir::LLVM::LLVMFunctionType", "!llvm.func")
native.named("mlir::LLVM::LLVMLabelType", "!llvm.label")
native.named("mlir::LLVM::LLVMMetadataType", "!llvm.metadata")
native.named("mlir::LLVM::LLVMPointerType", "!llvm.ptr")
native.named("mlir::LLVM::LLVMPPCFP128Type", "!llvm.ppc_fp128")
native.named("mlir::LLVM::LLVMTargetExtType", "!llvm.target")
native.named("mlir::LLVM::LLVMTokenType", "!llvm.token")
native.named("mlir::LLVM::LLVMVoidType", "!llvm.void")

native.named("mlir::async::GroupType", "!async.group")
native.named("mlir::async::TokenType", "!async.token")
native.named("mlir::async::ValueType", "!async.value")
native.named("mlir::nvgpu::DeviceAsyncTokenType", "!nvgpu.device.async.token")
native.named(
    "mlir::pdl::PDLType",
    "!pdl.attribute",
    "!pdl.operation",
    "!pdl.range",
    "!pdl.type",
    "!pdl.value",
)

native.named("mlir::shape::ShapeType", "!shape.shape")
native.named("mlir::shape::SizeType", "!shape.size")
native.named("mlir::shape::ValueShapeType", "!shape.value_shape")
native.named("mlir::shape::WitnessType", "!shape.witness")

native.named("mlir::spirv::InterfaceVarABIAttr", "#spirv.interface_var_abi")
native.named("mlir::spirv::StructType", "!spirv.struct")
native.named("mlir::spirv::TargetEnvAttr", "#spirv.target_env")
native.named("mlir::spirv::VerCapExtAttr", "#spirv.vce")

native.named(
    "mlir::transform::TransformHandleTypeInterface",
    "!pdl.operation",
    "!transform.any_op",
    "!transform.op",
)
native.named(
    "mlir::transform::TransformParamTypeInterface",
    "!transform.affine_map",
    "!transform.any_param",
    "!transform.param",
    "!transform.type",
)
native.named(
    "mlir::transform::TransformValueHandleTypeInterface", "!transform.any_value"
)
