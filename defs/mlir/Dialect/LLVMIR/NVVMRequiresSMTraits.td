// Traits that say which of NVIDIA's GPUs an op runs on.

#ifndef TDGEN_NVVM_REQUIRES_SM_TRAITS
#define TDGEN_NVVM_REQUIRES_SM_TRAITS

include "mlir/Dialect/LLVMIR/LLVMOpBase.td"

let cppNamespace = "::mlir::NVVM" in
def RequiresSMInterface : OpInterface<"RequiresSMInterface">, _Mlir<"An op that only some GPUs have.", [
  _Must<"getRequiredMinSMVersion", "const mlir::NVVM::NVVMCheckSMVersion", "Which those are.">,
]>;

// That version or a later one.
class NVVMRequiresSM<int minVersion> : ParamNativeOpTrait<"NVVMRequiresSM", "" # minVersion>;
// Just one of these.
class NVVMRequiresSMa<list<int> smVersions> : ParamNativeOpTrait<"NVVMRequiresSMa", !interleave(smVersions, ",")>;

#endif
