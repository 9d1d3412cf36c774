// The op interfaces of TensorFlow's dialect.

#ifndef TF_OP_INTERFACES
#define TF_OP_INTERFACES

include "mlir/IR/OpBase.td"

defvar TF_LayoutDependentValueMethods = [
  InterfaceMethod<"The positions of the operands that are laid out in the op's format.",
                  "SmallVector<unsigned, 4>", "GetLayoutDependentArgs">,
  InterfaceMethod<"The positions of the results that are laid out in the op's format.",
                  "SmallVector<unsigned, 4>", "GetLayoutDependentResults">,
];

def TF_LayoutSensitiveInterface : OpInterface<"LayoutSensitiveInterface"> {
  let description = [{
    An op whose `data_format` says which dimension is which: `NHWC` puts the channels
    last, and `NCHW` puts them straight after the batch.
  }];
  let methods = [InterfaceMethod<"The format in use.", "StringRef", "data_format">]
              # TF_LayoutDependentValueMethods # [
    InterfaceMethod<"The format in which the op runs fastest on these devices.",
                    "StringRef", "GetOptimalLayout", (ins "const RuntimeDevices &":$devices)>,
    InterfaceMethod<"Moves the op's attributes and result types to another format, if it can.",
                    "LogicalResult", "UpdateDataFormat", (ins "StringRef":$data_format)>,
  ];
}

def TF_FoldOperandsTransposeInterface : OpInterface<"FoldOperandsTransposeInterface"> {
  let description = [{
    An op that can absorb a transpose of its layout-dependent operands. The transpose
    moves to its layout-dependent results, or vanishes if it has none.
  }];
  let methods = TF_LayoutDependentValueMethods # [
    InterfaceMethod<"Makes the op fit operands that lack this transpose, if it can.",
                    "LogicalResult", "FoldOperandsPermutation",
                    (ins "ArrayRef<int64_t>":$permutation)>,
  ];
}

def TF_ResourceHandleAllocatorInterface : OpInterface<"ResourceHandleAllocatorInterface"> {
  let description = "An op that yields a handle to a resource, new or looked up.";
  let methods = [
    InterfaceMethod<"Each handle that the op yields, with a number for its resource.",
                    "SmallVector<ResourceHandleValueAndId, 4>", "GetResourceHandleValueAndIdList",
                    (ins "SmallDenseMap<ResourceHandle, int64_t> &":$resource_handle_id_map,
                         "int64_t &":$next_id)>,
  ];
}

#endif // TF_OP_INTERFACES
