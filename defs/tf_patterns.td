// Simplifications of `tf` and `tfr` graphs, and a pass that applies them.

#ifndef TF_PATTERNS
#define TF_PATTERNS

include "mlir/IR/PatternBase.td"
include "mlir/Pass/PassBase.td"
include "tf_ops.td"
include "tfr_ops.td"

def SameType : Constraint<CPred<"$0.getType() == $1.getType()">, "have one type">;
def IsSingle : Constraint<CPred<"$0.size() == 1">, "is one value">;
def AllZeroAttr
    : AttrConstraint<CPred<"matchPattern($_self, m_Zero())">, "integers that are all zero">;

//===-- Ops that do nothing -----------------------------------------------===//

// Not for floats, where `-0.0 + 0.0` is `0.0`.
def AddOfZero : Pat<
  (TF_AddV2Op:$sum (either $x, (TF_ConstOp AllZeroAttr))),
  (replaceWithValue $x),
  [(SameType $sum, $x)]>;

def PadByZero : Pat<
  (TF_PadOp:$padded $x, (TF_ConstOp AllZeroAttr)),
  (replaceWithValue $x),
  [(SameType $padded, $x)]>;

def SplitIntoOne : Pat<
  (TF_SplitOp:$parts $_, $x),
  (replaceWithValue $x),
  [(IsSingle $parts), (Constraint<CPred<"$0[0].getType() == $1.getType()">> $parts, $x)]>;

// No gradient flows into a constant.
def StopGradientOfConst : Pat<
  (TF_StopGradientOp:$stopped (TF_ConstOp:$constant $_)),
  (replaceWithValue $constant),
  [(SameType $stopped, $constant)]>;

//===-- Ops that need be done only once -----------------------------------===//

def IdentityOfIdentity : Pat<(TF_IdentityOp (TF_IdentityOp $x)), (TF_IdentityOp $x)>;

def StopGradientTwice : Pat<(TF_StopGradientOp (TF_StopGradientOp $x)), (TF_StopGradientOp $x)>;

// What has passed the first check passes the second.
def CheckNumericsTwice : Pat<
  (TF_CheckNumericsOp:$again (TF_CheckNumericsOp:$checked $_, $_), $_),
  (replaceWithValue $checked),
  [(SameType $again, $checked)]>;

//===-- Ops whose result is known -----------------------------------------===//

def AllFalse : NativeCodeCall<"DenseElementsAttr::get(cast<ShapedType>($0.getType()), false)">;

// This holds for NaN too.
def LessThanItself : Pat<
  (TF_LessOp:$less $x, $x),
  (TF_ConstOp (AllFalse $less)),
  [(AnyStaticShapeTensor $less)]>;

//===-- tfr ---------------------------------------------------------------===//

def CastThereAndBack : Pat<
  (TFR_CastOp:$back (TFR_CastOp $x)),
  (replaceWithValue $x),
  [(SameType $back, $x)]>;

def IsIndexOf
    : Constraint<CPred<"cast<IntegerAttr>($0).getValue().ult($1.size())">, "is in range">;
def ItemAt : NativeCodeCall<"$0[cast<IntegerAttr>($1).getInt()]">;

def ElementOfBuiltList : Pat<
  (TFR_GetElementOp (TFR_BuildListOp $items), (ConstantLikeMatcher IndexAttr:$index)),
  (ItemAt $items, $index),
  [(IsIndexOf $index, $items)]>;

//===-- The pass ----------------------------------------------------------===//

// A pass that is named after a file of patterns applies those.
def SimplifyGraph : Pass<"tf-patterns"> {
  let summary = "Removes the `tf` and `tfr` ops that change nothing.";
}

#endif
