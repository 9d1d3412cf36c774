// A selection of TensorFlow's ops that puts tf_op_base.td to use. Each has the operands,
// attributes and results that TensorFlow gives it.

#ifndef TF_OPS
#define TF_OPS

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "tf_op_base.td"

def TF_AddableTensor : TF_TensorOf<[
  "Bfloat16", "Complex128", "Complex64", "Float16", "Float32", "Float64",
  "Int16", "Int32", "Int64", "Int8", "Uint16", "Uint32", "Uint64", "Uint8"]>;
def TF_ConvolutionTensor : TF_TensorOf<["Bfloat16", "Float16", "Float32", "Float64", "Int32"]>;
def TF_ActivationTensor : TF_TensorOf<["Bfloat16", "Float16", "Float32"]>;
def TF_StatisticTensor : TF_TensorOf<["Bfloat16", "Float32"]>;

def TF_PaddingAttr : TF_AnyStrAttrOf<["SAME", "VALID", "EXPLICIT"]>;
def TF_BatchNormFormatAttr : TF_AnyStrAttrOf<["NHWC", "NCHW", "NDHWC", "NCDHW"]>;

// An attribute that reads as `value` where the IR leaves it out.
class TF_Default<Attr attr, string value> : DefaultValuedOptionalAttr<attr, value>;

// `T` is the element type of the operand at `index`.
class TF_HasT<int index = 0> {
  DerivedAttr T = TF_DerivedOperandTypeAttr<index>;
}

//===-- Sources and identities --------------------------------------------===//

def TF_ConstOp : TF_Op<"Const", [ConstantLike, Pure]> {
  let summary = "A tensor that is known when the graph is built.";
  let arguments = (ins ElementsAttr:$value);
  let results = (outs TF_Tensor:$output);
  DerivedAttr dtype = TF_DerivedResultTypeAttr<0>;
  let hasVerifier = 1;
}

def TF_InfeedDequeueTupleOp : TF_Op<"InfeedDequeueTuple"> {
  let summary = "Takes the next tuple of tensors that the host has queued.";
  let arguments = (ins OptionalAttr<StrAttr>:$_XlaSharding, OptionalAttr<ArrayAttr>:$layouts);
  let results = (outs Variadic<TF_Tensor>:$outputs);
  DerivedAttr dtypes = TF_DerivedResultTypeListAttr<0>;
  DerivedAttr shapes = TF_DerivedResultShapeListAttr<0>;
}

class TF_PassThroughOp<string mnemonic, list<Trait> traits>
    : TF_Op<mnemonic, [Pure] # traits>, TF_HasT {
  let arguments = (ins TF_Tensor:$input);
  let results = (outs TF_Tensor:$output);
}

def TF_IdentityOp
    : TF_PassThroughOp<"Identity", [TF_NoConstantFold, TF_OperandsSameAsResultsTypeOrRef]> {
  let summary = "Its input, or the value behind it if that is a reference.";
}

def TF_StopGradientOp : TF_PassThroughOp<"StopGradient", [TF_AllTypesMatch<["input", "output"]>]> {
  let summary = "Its input, which differentiation then treats as a constant.";
}

def TF_CheckNumericsOp : TF_Op<"CheckNumerics", [
    TF_MustExecute, TF_NoConstantFold, TF_SameOperandsAndResultTypeResolveRef]>, TF_HasT {
  let summary = "Fails the run with `message` if an element is NaN or infinite.";
  let arguments = (ins TF_FloatTensor:$tensor, StrAttr:$message);
  let results = (outs TF_FloatTensor:$output);
}

//===-- Element-wise arithmetic -------------------------------------------===//

def TF_AddV2Op : TF_Op<"AddV2", [
    Commutative, Pure, ResultsBroadcastableShape, TF_CwiseBinary, TF_LayoutAgnostic,
    TF_SameOperandsAndResultElementTypeResolveRef]>, TF_HasT, WithBroadcastableBinOpBuilder {
  let summary = "`x + y`, with broadcasting.";
  let arguments = (ins TF_AddableTensor:$x, TF_AddableTensor:$y);
  let results = (outs TF_AddableTensor:$z);
}

def TF_LessOp : TF_Op<"Less", [Pure, ResultsBroadcastableShape]>,
                TF_HasT, WithBroadcastableCmpOpBuilder {
  let summary = "`x < y`, with broadcasting.";
  let arguments = (ins TF_IntOrFpTensor:$x, TF_IntOrFpTensor:$y);
  let results = (outs TF_BoolTensor:$z);
}

def TF_Log1pOp
    : TF_Op<"Log1p", [Pure, TF_CwiseUnary, TF_SameOperandsAndResultTypeResolveRef]>, TF_HasT {
  let summary = "`log(1 + x)` for each element.";
  let arguments = (ins TF_FpOrComplexTensor:$x);
  let results = (outs TF_FpOrComplexTensor:$y);
}

//===-- Shapes ------------------------------------------------------------===//

def TF_ConcatV2Op : TF_Op<"ConcatV2", [Pure]>, TF_HasT {
  let summary = "Joins `N` tensors end to end along `axis`.";
  let arguments = (ins Variadic<TF_Tensor>:$values, TF_I32OrI64Tensor:$axis);
  let results = (outs TF_Tensor:$output);
  DerivedAttr N = TF_DerivedOperandSizeAttr<0>;
  DerivedAttr Tidx = TF_DerivedOperandTypeAttr<1>;
  let hasVerifier = 1;
}

def TF_SplitOp : TF_Op<"Split", [Pure]>, TF_HasT<1> {
  let summary = "Cuts `value` into `num_split` equal parts along `split_dim`.";
  let arguments = (ins TF_Int32Tensor:$split_dim, TF_Tensor:$value);
  let results = (outs Variadic<TF_Tensor>:$output);
  DerivedAttr num_split = TF_DerivedResultSizeAttr<0>;
  let hasVerifier = 1;
}

def TF_PadOp : TF_Op<"Pad", [
    Pure, TF_FoldOperandsTransposeInterface, TF_OperandHasRank<1, 2>]>, TF_HasT {
  let summary = "Surrounds a tensor with zeros.";
  let arguments = (ins
    TF_Tensor:$input,
    Arg<TF_I32OrI64Tensor, "For each dimension, how many go before and after.">:$paddings
  );
  let results = (outs TF_Tensor:$output);
  DerivedAttr Tpaddings = TF_DerivedOperandTypeAttr<1>;
}

//===-- Neural networks ---------------------------------------------------===//

def TF_Conv2DOp : TF_Op<"Conv2D", [Pure, TF_LayoutSensitiveInterface]>, TF_HasT {
  let summary = "Slides a bank of filters over a batch of images.";
  let description = "`strides` and `dilations` have an entry for each letter of `data_format`.";
  let arguments = (ins
    TF_ConvolutionTensor:$input,
    Arg<TF_ConvolutionTensor, "Height, width, channels in, channels out.">:$filter,
    I64ArrayAttr:$strides,
    TF_Default<BoolAttr, "true">:$use_cudnn_on_gpu,
    TF_PaddingAttr:$padding,
    TF_Default<I64ArrayAttr, "{}">:$explicit_paddings,
    TF_Default<TF_ConvnetDataFormatAttr, [{"NHWC"}]>:$data_format,
    TF_Default<I64ArrayAttr, "{1, 1, 1, 1}">:$dilations
  );
  let results = (outs TF_ConvolutionTensor:$output);
  let hasVerifier = 1;
}

def TF_FusedBatchNormV3Op : TF_Op<"FusedBatchNormV3", [
    Pure, TF_FoldOperandsTransposeInterface, TF_LayoutSensitiveInterface]>, TF_HasT {
  let summary = "Normalises each channel of `x`, then scales and shifts it.";
  let description = [{
    In training the statistics are the batch's own; otherwise they are `mean` and
    `variance`. The reserve spaces carry what the gradient needs.
  }];
  let arguments = (ins
    TF_ActivationTensor:$x,
    TF_StatisticTensor:$scale,
    TF_StatisticTensor:$offset,
    TF_StatisticTensor:$mean,
    TF_StatisticTensor:$variance,
    TF_Default<F32Attr, "0.0001f">:$epsilon,
    TF_Default<F32Attr, "1.0f">:$exponential_avg_factor,
    TF_Default<TF_BatchNormFormatAttr, [{"NHWC"}]>:$data_format,
    TF_Default<BoolAttr, "true">:$is_training
  );
  let results = (outs
    TF_ActivationTensor:$y,
    TF_StatisticTensor:$batch_mean,
    TF_StatisticTensor:$batch_variance,
    TF_StatisticTensor:$reserve_space_1,
    TF_StatisticTensor:$reserve_space_2,
    TF_StatisticTensor:$reserve_space_3
  );
  DerivedAttr U = TF_DerivedOperandTypeAttr<1>;
}

//===-- Variables ---------------------------------------------------------===//

def TF_VarHandleOp : TF_Op<"VarHandleOp", [TF_ResourceHandleAllocatorInterface]> {
  let summary = "The handle of the variable `shared_name` in `container`.";
  let description = "The result's one subtype is the variable's type.";
  let arguments = (ins
    DefaultValuedStrAttr<StrAttr, "">:$container,
    DefaultValuedStrAttr<StrAttr, "">:$shared_name
  );
  let results = (outs Res<TF_ResourceTensor, "", [TF_VariableAlloc]>:$resource);
  DerivedAttr dtype = DerivedTypeAttr<"return resource_subtype().getElementType();">;
  DerivedAttr shape = DerivedAttr<"ShapedType", "return resource_subtype();">;
  let hasVerifier = 1;
}

def TF_ReadVariableOp : TF_Op<"ReadVariableOp"> {
  let summary = "What a variable holds now.";
  let arguments = (ins Arg<TF_ResourceTensor, "", [TF_VariableRead]>:$resource);
  let results = (outs TF_Tensor:$value);
  DerivedAttr dtype = TF_DerivedResultTypeAttr<0>;
}

def TF_AssignVariableOp : TF_Op<"AssignVariableOp"> {
  let summary = "Replaces what a variable holds.";
  let arguments = (ins
    Arg<TF_ResourceTensor, "", [TF_VariableWrite]>:$resource,
    TF_Tensor:$value,
    TF_Default<BoolAttr, "false">:$validate_shape
  );
  DerivedAttr dtype = TF_DerivedOperandTypeAttr<1>;
}

//===-- Control flow ------------------------------------------------------===//

def TF_WhileRegionOp : TF_Op<"WhileRegion", [SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "Runs `body` for as long as `cond` yields true.";
  let description = [{
    Both regions take the loop's values, which start as `input`. What `body` yields
    replaces them, and the last of them are the results. With `shape_invariant` their
    shapes may change on the way.
  }];
  let arguments = (ins
    Variadic<AnyTensor>:$input,
    ConfinedAttr<TF_Default<I64Attr, "10">, [IntMinValue<1>]>:$parallel_iterations,
    BoolAttr:$is_stateless,
    UnitAttr:$shape_invariant
  );
  let regions = (region SizedRegion<1>:$cond, SizedRegion<1>:$body);
  let results = (outs Variadic<AnyTensor>:$output);
  let hasVerifier = 1;
}

def TF_YieldOp : TF_Op<"Yield", [
    ParentOneOf<["CaseRegionOp", "IfRegionOp", "WhileRegionOp", "GeneratorDatasetRegionOp"]>,
    Pure, ReturnLike, Terminator]> {
  let summary = "Ends a region, and hands its operands to the op around it.";
  let arguments = (ins Variadic<AnyType>:$values);
}

#endif // TF_OPS
