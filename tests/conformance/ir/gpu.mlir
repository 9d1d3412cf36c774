module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @sum(%x: f32 {a.b}) workgroup(%w : memref<4xf32, 3>) private(%p : memref<1xf32, 5>) kernel attributes {known_block_size = array<i32: 1, 2, 3>} {
      %0 = gpu.all_reduce add %x uniform {} : (f32) -> f32
      %1 = gpu.subgroup_reduce mul %x : (f32) -> f32
      gpu.return
    }
    gpu.func @one() -> i32 {
      %0 = arith.constant 1 : i32
      gpu.return %0 : i32
    }
  }
  func.func @host(%n: index, %w: i32, %x: f32) {
    %t = gpu.wait async
    %m, %u = gpu.alloc async [%t] (%n) : memref<?xf32>
    gpu.launch_func @kernels::@sum blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    %v = gpu.launch_func async [%u] @kernels::@sum clusters in (%w, %w, %w) blocks in (%w, %w, %w) threads in (%w, %w, %w) : i32 dynamic_shared_memory_size %w args(%x : f32)
    gpu.dealloc %m : memref<?xf32>
    gpu.wait [%v]
    return
  }
}
func.func @launch(%n: index, %m: index, %k: index, %s: i32) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %m, %f = %n) threads(%g, %h, %i) in (%j = %m, %l = %m, %o = %k) {
    "some.use"(%a, %e, %i, %j) : (index, index, index, index) -> ()
    gpu.terminator
  }
  %t = gpu.launch async clusters(%p, %q, %r) in (%u = %k, %v = %k, %w = %n) blocks(%a, %b, %c) in (%d = %n, %e = %m, %f = %n) threads(%g, %h, %i) in (%j = %m, %l = %m, %o = %k)
      dynamic_shared_memory_size %s module(@m) function(@f) workgroup(%x : memref<4xf32, 3>) private(%y : memref<f32, 5>) {
    "some.use"(%a, %e, %i, %j, %q, %w, %y) : (index, index, index, index, index, index, memref<f32, 5>) -> ()
    gpu.terminator
  } {note}
  return
}
gpu.module @buffers {
  gpu.func @marked() workgroup(%a : memref<4xf32, 3>, %b : memref<2xi8, 3> {llvm.align = 16 : i64}) private(%c : memref<f32, 5> {a.b}) {
    gpu.return
  }
}
gpu.binary @first [#gpu.object<#nvvm.target, "blob">]
gpu.binary @second <#gpu.select_object<1>> {a.b} [#gpu.object<#nvvm.target, bin = "x">, #gpu.object<#rocdl.target, properties = {O = 2 : i32}, assembly = "y">]
func.func @warp(%lane: index, %v: vector<2xf32>) {
  gpu.warp_execute_on_lane_0(%lane)[32] {}
  gpu.warp_execute_on_lane_0(%lane)[4] args(%v : vector<2xf32>) {
  ^bb0(%whole: vector<8xf32>):
  }
  %r = gpu.warp_execute_on_lane_0(%lane)[4] args(%v : vector<2xf32>) -> (vector<2xf32>) {
  ^bb0(%whole: vector<8xf32>):
    gpu.yield %whole : vector<8xf32>
  } {a.b}
  return
}
