module {
  llvm.func @resolve() -> !llvm.ptr {
    %0 = llvm.mlir.zero : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc @chosen : !llvm.func<f32 (i64)>, !llvm.ptr @resolve
  llvm.mlir.ifunc private hidden unnamed_addr @own : !llvm.func<void ()>, !llvm.ptr @resolve {dso_local}
  llvm.mlir.alias weak protected thread_local local_unnamed_addr @other {dso_local, a.b} : !llvm.ptr {
    %0 = llvm.mlir.addressof @resolve : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
}
llvm.func @jump(%to: !llvm.ptr, %x: i32) {
  llvm.indirectbr %to : !llvm.ptr, [^one(%x, %x : i32, i32), ^none] {a.b}
^one(%a: i32, %b: i32):
  llvm.indirectbr %to : !llvm.ptr, []
^none:
  llvm.return
}
spirv.module Logical GLSL450 {
  spirv.SpecConstant @one = 1 : i32
  spirv.EXT.SpecConstantCompositeReplicate @ones (@one) : !spirv.array<3 x i32>
  spirv.func @choose(%s: si32, %u: ui32, %b: i8) "None" {
    %c = spirv.Constant 2 : i32
    %d = spirv.SpecConstantOperation wraps "spirv.IAdd"(%c, %c) : (i32, i32) -> i32
    spirv.Switch %s : si32, [default: ^taking(%b : i8), -1: ^bare, 7: ^taking(%b : i8)]
  ^taking(%x: i8):
    spirv.Switch %u : ui32, [default: ^bare]
  ^bare:
    spirv.Switch %u : ui32, [default: ^bare, 4294967295: ^bare, -2: ^bare]
  }
}
func.func @xegpu(%m: memref<8x16xf32>, %address: ui64, %i: index) {
  %0 = xegpu.create_nd_tdesc %m : memref<8x16xf32> -> !xegpu.tensor_desc<8x16xf32>
  %1 = xegpu.create_nd_tdesc %address[%i, 0], shape : [%i, 16], strides : [16, 1] : ui64 -> !xegpu.tensor_desc<8x16xf32>
  xegpu.prefetch_nd %0[0, %i] <{l1_hint = #xegpu.cache_hint<cached>}> : !xegpu.tensor_desc<8x16xf32>
  %2 = xegpu.load_nd %1 {a.b} : !xegpu.tensor_desc<8x16xf32> -> vector<8x16xf32>
  xegpu.store_nd %2, %0[1, 2] : vector<8x16xf32>, !xegpu.tensor_desc<8x16xf32>
  return
}
func.func @amd(%a: vector<4xf16>, %c: vector<4xf32>, %w: vector<16xf16>, %x: vector<8xf32>, %r: vector<4xi32>, %i: i32) {
  %0 = amdgpu.mfma 16x16x16 %a * %a + %c blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  %1 = amdgpu.wmma 16 x 16 x 16 %w * %w + %x : vector<16xf16>, vector<16xf16>, vector<8xf32>
  %2 = rocdl.raw.buffer.load %r, %i, %i, %i : f32
  rocdl.raw.buffer.store %c, %r, %i, %i, %i : vector<4xf32>
  rocdl.raw.buffer.atomic.fadd %2, %r, %i, %i, %i : f32
  rocdl.raw.buffer.atomic.fmax %2, %r, %i, %i, %i : f32
  rocdl.raw.buffer.atomic.smax %i, %r, %i, %i, %i : i32
  rocdl.raw.buffer.atomic.umin %i, %r, %i, %i, %i : i32
  return
}
func.func @nvvm(%h: vector<2xf16>, %i: i32, %s: i16, %f: f32) {
  %0 = nvvm.mma.sync A[%h, %h] B[%h] C[%f, %f, %f, %f]
    {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>}
    : (vector<2xf16>, vector<2xf16>, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  %1 = nvvm.mma.sync A[%i] B[%i] C[%i, %i]
    {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 16>,
     multiplicandAPtxType = #nvvm.mma_type<s8>, multiplicandBPtxType = #nvvm.mma_type<u8>, intOverflowBehavior = #nvvm.mma_int_overflow<wrapped>}
    : (i32, i32, i32) -> !llvm.struct<(i32, i32)>
  %2 = nvvm.mma.sp.sync A[%h, %h] B[%h, %h] C[%h, %h] sparseMetadata[%i] selector[%i]
    {orderedMetadata, shape = #nvvm.shape<m = 16, n = 8, k = 16>}
    : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  %3 = nvvm.mma.block_scale A[%i, %i, %i, %i] B[%i, %i] C[%f, %f, %f, %f] scaleA[%i, %s, %s] scaleB[%i, %s, %s]
    {shape = #nvvm.shape<m = 16, n = 8, k = 64>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>,
     scaleVecSize = #nvvm.scale_vec_size<x2>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>}
    : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  %4 = nvvm.mma.sp.block_scale A[%i, %i, %i, %i] B[%i, %i, %i, %i] C[%f, %f, %f, %f] sparseMetadata[%i] selector[%i] scaleA[%i, %s, %s] scaleB[%i, %s, %s]
    {shape = #nvvm.shape<m = 16, n = 8, k = 128>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>,
     scaleVecSize = #nvvm.scale_vec_size<x2>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>}
    : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}
wasmssa.import_global "a" from "host" as @fixed : i32
wasmssa.import_global "b" from "host" as @loose mutable : f64
wasmssa.global exported @counter i32 mutable : {
  %0 = wasmssa.const 10 : i32
  wasmssa.return %0 : i32
}
wasmssa.func exported @step(%a: !wasmssa<local ref to i32> {a.b}) -> i32 attributes {a.c} {
  %local = wasmssa.local of type i32
  %0 = wasmssa.local_get %a : ref to i32
  %1 = wasmssa.local_tee %local : ref to i32 to %0 : i32
  wasmssa.if %0 : {
    wasmssa.block_return
  } > ^next
^next:
  wasmssa.return %1 : i32
}
func.func @attributes() {
  "some.op"() {
    layout = #xegpu.mem_layout<stride = [1, 16], block = [2, 2]>,
    narrow = #llvm.constant_range<i8, 200, 300>,
    usual = #llvm.constant_range<i64, -1, 0x10>,
    wide = #llvm.constant_range<i128, 0, 18446744073709551616>,
    odd = #llvm.constant_range<i65, 1, 9223372036854775808>,
    object = #gpu.object<#nvvm.target<O = 3>, fatbin = "\00\FF">,
    slice = #sparse_tensor<slice(1, ?, 2)>
  } : () -> ()
  %0 = nvvm.read.ptx.sreg.tid.x range <i32, 0, 32> : i32
  return
}
