// Inputs for the canonicalization patterns that MLIR's own tests do not reach.

func.func @not_IEqual(%a: i32, %b: i32) -> i1 {
  %0 = spirv.IEqual %a, %b : i32
  %1 = spirv.LogicalNot %0 : i1
  return %1 : i1
}

func.func @not_INotEqual(%a: i32, %b: i32) -> i1 {
  %0 = spirv.INotEqual %a, %b : i32
  %1 = spirv.LogicalNot %0 : i1
  return %1 : i1
}

func.func @not_LogicalEqual(%a: i1, %b: i1) -> i1 {
  %0 = spirv.LogicalEqual %a, %b : i1
  %1 = spirv.LogicalNot %0 : i1
  return %1 : i1
}

func.func @not_LogicalNotEqual(%a: i1, %b: i1) -> i1 {
  %0 = spirv.LogicalNotEqual %a, %b : i1
  %1 = spirv.LogicalNot %0 : i1
  return %1 : i1
}

func.func @clamp_low_first_FOrdLessThan(%x: f32, %low: f32, %high: f32) -> f32 {
  %0 = spirv.FOrdLessThan %low, %x : f32
  %1 = spirv.Select %0, %x, %low : i1, f32
  %2 = spirv.FOrdLessThan %1, %high : f32
  %3 = spirv.Select %2, %1, %high : i1, f32
  return %3 : f32
}

func.func @clamp_high_last_FOrdLessThan(%x: f32, %low: f32, %high: f32) -> f32 {
  %0 = spirv.FOrdLessThan %x, %low : f32
  %1 = spirv.Select %0, %low, %x : i1, f32
  %2 = spirv.FOrdLessThan %high, %x : f32
  %3 = spirv.Select %2, %high, %1 : i1, f32
  return %3 : f32
}

func.func @clamp_low_first_FOrdLessThanEqual(%x: f32, %low: f32, %high: f32) -> f32 {
  %0 = spirv.FOrdLessThanEqual %low, %x : f32
  %1 = spirv.Select %0, %x, %low : i1, f32
  %2 = spirv.FOrdLessThanEqual %1, %high : f32
  %3 = spirv.Select %2, %1, %high : i1, f32
  return %3 : f32
}

func.func @clamp_high_last_FOrdLessThanEqual(%x: f32, %low: f32, %high: f32) -> f32 {
  %0 = spirv.FOrdLessThanEqual %x, %low : f32
  %1 = spirv.Select %0, %low, %x : i1, f32
  %2 = spirv.FOrdLessThanEqual %high, %x : f32
  %3 = spirv.Select %2, %high, %1 : i1, f32
  return %3 : f32
}

func.func @clamp_low_first_SLessThan(%x: si32, %low: si32, %high: si32) -> si32 {
  %0 = spirv.SLessThan %low, %x : si32
  %1 = spirv.Select %0, %x, %low : i1, si32
  %2 = spirv.SLessThan %1, %high : si32
  %3 = spirv.Select %2, %1, %high : i1, si32
  return %3 : si32
}

func.func @clamp_high_last_SLessThan(%x: si32, %low: si32, %high: si32) -> si32 {
  %0 = spirv.SLessThan %x, %low : si32
  %1 = spirv.Select %0, %low, %x : i1, si32
  %2 = spirv.SLessThan %high, %x : si32
  %3 = spirv.Select %2, %high, %1 : i1, si32
  return %3 : si32
}

func.func @clamp_low_first_SLessThanEqual(%x: si32, %low: si32, %high: si32) -> si32 {
  %0 = spirv.SLessThanEqual %low, %x : si32
  %1 = spirv.Select %0, %x, %low : i1, si32
  %2 = spirv.SLessThanEqual %1, %high : si32
  %3 = spirv.Select %2, %1, %high : i1, si32
  return %3 : si32
}

func.func @clamp_high_last_SLessThanEqual(%x: si32, %low: si32, %high: si32) -> si32 {
  %0 = spirv.SLessThanEqual %x, %low : si32
  %1 = spirv.Select %0, %low, %x : i1, si32
  %2 = spirv.SLessThanEqual %high, %x : si32
  %3 = spirv.Select %2, %high, %1 : i1, si32
  return %3 : si32
}

func.func @clamp_low_first_ULessThan(%x: i32, %low: i32, %high: i32) -> i32 {
  %0 = spirv.ULessThan %low, %x : i32
  %1 = spirv.Select %0, %x, %low : i1, i32
  %2 = spirv.ULessThan %1, %high : i32
  %3 = spirv.Select %2, %1, %high : i1, i32
  return %3 : i32
}

func.func @clamp_high_last_ULessThan(%x: i32, %low: i32, %high: i32) -> i32 {
  %0 = spirv.ULessThan %x, %low : i32
  %1 = spirv.Select %0, %low, %x : i1, i32
  %2 = spirv.ULessThan %high, %x : i32
  %3 = spirv.Select %2, %high, %1 : i1, i32
  return %3 : i32
}

func.func @clamp_low_first_ULessThanEqual(%x: i32, %low: i32, %high: i32) -> i32 {
  %0 = spirv.ULessThanEqual %low, %x : i32
  %1 = spirv.Select %0, %x, %low : i1, i32
  %2 = spirv.ULessThanEqual %1, %high : i32
  %3 = spirv.Select %2, %1, %high : i1, i32
  return %3 : i32
}

func.func @clamp_high_last_ULessThanEqual(%x: i32, %low: i32, %high: i32) -> i32 {
  %0 = spirv.ULessThanEqual %x, %low : i32
  %1 = spirv.Select %0, %low, %x : i1, i32
  %2 = spirv.ULessThanEqual %high, %x : i32
  %3 = spirv.Select %2, %high, %1 : i1, i32
  return %3 : i32
}

func.func @index_cast_there_and_back(%x: i32) -> i32 {
  %0 = arith.index_cast %x : i32 to index
  %1 = arith.index_cast %0 : index to i32
  return %1 : i32
}

func.func @index_castui_there_and_back(%x: i32) -> i32 {
  %0 = arith.index_castui %x : i32 to index
  %1 = arith.index_castui %0 : index to i32
  return %1 : i32
}

func.func @narrowed_conversion(%x: i8) -> f32 {
  %0 = arith.uitofp %x : i8 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

func.func @equal_to_itself(%x: !shape.shape) -> !shape.witness {
  %0 = shape.cstr_eq %x, %x : !shape.shape, !shape.shape
  return %0 : !shape.witness
}
