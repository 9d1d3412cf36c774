func.func @async(%v: !async.value<f32>) {
  %t = async.execute {
    async.yield
  }
  %u, %w = async.execute [%t] (%v as %x: !async.value<f32>) -> !async.value<f32> attributes {note} {
    async.yield %x : f32
  }
  async.await %u : !async.token
  %y = async.await %w : !async.value<f32>
  return
}
func.func @affine(%n: index, %k: index, %m: memref<8xf32>) {
  affine.parallel (%i, %j) = (0, max(%k, 1)) to (min(symbol(%n), 8), (%k + 1) floordiv 2) step (1, 2) {
    affine.prefetch %m[%i + 1], write, locality<2>, data : memref<8xf32>
  }
  %0:2 = affine.parallel (%i) = (0) to (8) reduce ("addf", "maximumf") -> (f32, f32) {
    %x = affine.load %m[%i] : memref<8xf32>
    affine.yield %x, %x : f32, f32
  }
  return
}
func.func @vector(%a: vector<4xf32>, %s: vector<[2]xf32>, %x: f32, %m: vector<4xi1>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
    %a, %a, %x : vector<4xf32>, vector<4xf32> into f32
  %1 = vector.outerproduct %a, %s : vector<4xf32>, vector<[2]xf32>
  %2 = vector.outerproduct %a, %x, %a {kind = #vector.kind<mul>} : vector<4xf32>, f32
  %3 = vector.shuffle %a, %a [0, 7, 1] : vector<4xf32>, vector<4xf32>
  %4 = vector.mask %m { vector.reduction <add>, %a : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %5 = vector.mask %m, %a { vector.yield %a : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
func.func @inferred(%a: memref<f32>, %b: memref<i8>, %c: i1) {
  bufferization.dealloc (%a : memref<f32>) if (%c)
  %0:2 = bufferization.dealloc (%a : memref<f32>) if (%c) retain (%a, %b : memref<f32>, memref<i8>)
  %1:2 = memref.distinct_objects %a, %b : memref<f32>, memref<i8>
  return
}
module {
  tosa.variable @kept = dense<1> : tensor<2x3xi32>
  tosa.variable @open : tensor<?xf32>
  func.func @tosa(%c: tensor<i1>, %a: tensor<f32>) {
    %0 = tosa.cond_if %c : tensor<i1> -> tensor<f32> {
      tosa.yield %a : tensor<f32>
    } else {
      tosa.yield %a : tensor<f32>
    }
    %1 = tosa.cond_if %c (%x = %a) : tensor<i1> (tensor<f32>) -> tensor<f32> {
    ^bb0(%x: tensor<f32>):
      tosa.yield %x : tensor<f32>
    } else {
    ^bb0(%x: tensor<f32>):
      tosa.yield %x : tensor<f32>
    }
    return
  }
}
module {
  emitc.include <"stdio.h">
  emitc.include "own.h"
  func.func @emitc(%n: i32, %c: i1) {
    emitc.for %i = %n to %n step %n : i32 {
      emitc.if %c {
        verbatim "a"
      } else {
        emitc.verbatim "b"
      }
    }
    return
  }
}
pdl.pattern : benefit(1) {
  %type = type
  %attribute = attribute
  %root = operation "a.b" {"key" = %attribute} -> (%type : !pdl.type)
  %all = results of %root
  %first = results 0 of %root -> !pdl.value
  rewrite %root {
    %both = range %first, %all : !pdl.value, !pdl.range<value>
    %none = range : !pdl.range<type>
  }
}
func.func @pdl_interp(%v: !pdl.value, %r: !pdl.range<value>, %a: !pdl.attribute) {
  %t = pdl_interp.get_value_type of %v : !pdl.type
  %u = pdl_interp.get_value_type of %r : !pdl.range<type>
  %0 = pdl_interp.create_operation "a.b"(%v : !pdl.value) {"key" = %a} -> (%t : !pdl.type)
  %1 = pdl_interp.create_operation "arith.constant" -> <inferred>
  %2 = pdl_interp.create_range %t, %u : !pdl.type, !pdl.range<type>
  return
}
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  transform.sequence %root, %root : !transform.any_op, !transform.any_op failures(suppress) {
  ^bb0(%a: !transform.any_op, %b: !transform.any_op):
  }
}
func.func @conditions(%i: index, %n: index, %f: f32) -> f32 {
  %0 = affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%i)[%n] -> f32 {
    affine.yield %f : f32
  } else {
    affine.yield %f : f32
  }
  return %0 : f32
}
llvm.mlir.global constant @bytes("\FF\C3\A9")
llvm.func @switches(%flag: i32, %t: !llvm.target<"name", i8, 1, 2>) {
  llvm.switch %flag : i32, ^other [
    1: ^one(%flag : i32)
  ]
^one(%same: i32):
  llvm.return
^other:
  llvm.return
}
func.func private @matrices(!gpu.mma_matrix<16x16xf16, "AOp">, !xegpu.tensor_desc<8x16xf32>, !xegpu.tensor_desc<8x16xf32, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>>, !amx.tile<16x32xbf16>)
func.func private @composites(!spirv.array<4 x f32, stride=4>, !spirv.rtarray<f32>, !spirv.matrix<3 x vector<3xf32>>, !spirv.arm.tensor<2x3xi8>)
func.func private @images(!spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>)
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  %0 = transform.structured.promote %root : (!transform.any_op) -> !transform.any_op
}
