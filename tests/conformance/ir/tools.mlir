func.func @dma(%a: memref<40x8xf32>, %b: memref<2xf32, 1>, %tag: memref<1xi32>, %n: index, %m: index) {
  affine.for %i = 0 to 8 {
    affine.dma_start %a[%i + 3, symbol(%n)], %b[%i mod 2], %tag[0], %n : memref<40x8xf32>, memref<2xf32, 1>, memref<1xi32>
    affine.dma_start %b[%i], %a[%i, %i], %tag[%m], %n, %m, %n : memref<2xf32, 1>, memref<40x8xf32>, memref<1xi32>
    affine.dma_wait %tag[%i - symbol(%m)], %n : memref<1xi32>
  }
  return
}
pdl_interp.func @each(%ops: !pdl.range<operation>) {
  pdl_interp.foreach %op : !pdl.operation in %ops {
    %0 = pdl_interp.get_result 0 of %op
    pdl_interp.continue
  } {a.b} -> ^done
^done:
  pdl_interp.finalize
}
shape.function_library @library attributes {a.b} {
  func @same(%x: !shape.value_shape) -> !shape.shape {
    %0 = shape_of %x : !shape.value_shape -> !shape.shape
    return %0 : !shape.shape
  }
} mapping {some.op = @same}
module {
  ml_program.global private mutable @state(dense<4> : tensor<4xi32>) : tensor<?xi32> {a.b}
  ml_program.global public mutable @unset : i32
  ml_program.global nested @outside(#ml_program.extern : tensor<4xi32>) : tensor<4xi32>
  ml_program.subgraph @graph() -> i32 {
    %0, %first = ml_program.global_load_graph @unset ordering(() -> !ml_program.token) : i32
    %second = ml_program.global_store_graph @unset = %0 ordering(%first, %first -> !ml_program.token) : i32
    ml_program.output %0 : i32
  }
}
func.func @smt(%a: !smt.bv<4>, %b: !smt.bv<3>) {
  %0 = smt.int.constant 0
  %1 = smt.int.constant 9 {a.b}
  %2 = smt.int.constant -128
  %3 = smt.int.constant 255
  %4 = smt.int.constant 123456789012345678901234567890
  %5 = smt.eq %0, %1, %2 {a.b} : !smt.int
  %6 = smt.distinct %a, %a : !smt.bv<4>
  %7 = smt.bv.concat %a, %b : !smt.bv<4>, !smt.bv<3>
  %8 = smt.bv.repeat 3 times %7 {a.b} : !smt.bv<7>
  return
}
!p = !ptr.ptr<#ptr.generic_space>
func.func @ptr(%p: !p, %ps: vector<4x!p>, %i: i64, %is: vector<4xi64>, %t: tensor<2xindex>) {
  %0 = ptr.ptr_add %p, %i : !p, i64
  %1 = ptr.ptr_add nusw %p, %is : !p, vector<4xi64>
  %2 = ptr.ptr_add inbounds %ps, %i : vector<4x!p>, i64
  %3 = ptr.ptr_add %ps, %is : vector<4x!p>, vector<4xi64>
  %4 = ptr.ptr_add %p, %t : !p, tensor<2xindex>
  return
}
irdl.dialect @bare
irdl.dialect @farm attributes {a.b} {
  irdl.type @seed
  irdl.attribute @weight {
    %0 = irdl.any
    irdl.parameters(amount: %0, unit_of: %0)
  }
  irdl.operation @grow {
    %0 = irdl.any
    %1 = irdl.region
    irdl.operands(a: %0, b: optional %0, c: variadic %0, d: single %0) {a.b}
    irdl.results()
    irdl.attributes {"days" = %0, "in all" = %0}
    irdl.regions(body: %1)
  }
  irdl.operation @rest {
    irdl.attributes
  }
}
