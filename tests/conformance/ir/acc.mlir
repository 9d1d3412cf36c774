module @data {
  acc.private.recipe @own : memref<f32> init {
  ^bb0(%a: memref<f32>):
    acc.yield %a : memref<f32>
  }
  func.func @variables(%m: memref<f32>, %p: !llvm.ptr, %n: i32, %k: i64, %x: index) {
    %b = acc.bounds extent(%x : index)
    %0 = acc.copyin var(%m : memref<f32>) async -> memref<f32> {name = "m"}
    %1 = acc.create varPtr(%p : !llvm.ptr) varType(f64) bounds(%b) async(%n : i32, %k : i64 [#acc.device_type<nvidia>]) -> !llvm.ptr
    %2 = acc.private varPtr(%m : memref<f32>) recipe(@own) -> memref<f32>
    %3 = acc.present varPtr(%m : memref<f32>) varType(i32) -> memref<f32>
    acc.enter_data async wait dataOperands(%0 : memref<f32>)
    acc.enter_data async(%n : i32) wait(%n, %k : i32, i64) dataOperands(%1 : !llvm.ptr)
    acc.serial private(%2 : memref<f32>) {
      acc.yield
    }
    acc.copyout accVar(%0 : memref<f32>) async to varPtr(%m : memref<f32>)
    acc.delete accPtr(%1 : !llvm.ptr) bounds(%b) async(%n : i32)
    acc.wait(%n : i32) async
    return
  }
}
func.func @constructs(%n: i32, %k: i64) {
  acc.parallel async wait num_gangs({%n : i32, %k : i64}, {%n : i32} [#acc.device_type<radeon>]) {
    acc.yield
  }
  acc.kernels num_workers(%n : i32 [#acc.device_type<star>], %k : i64) vector_length(%n : i32)
      wait([#acc.device_type<host>], {devnum: %n : i32, %k : i64} [#acc.device_type<nvidia>], {%n : i32}) {
    acc.terminator
  }
  acc.kernel_environment wait({%n : i32}) {
    "some.launch"() : () -> ()
  }
  return
}
func.func @loops(%n: i32, %x: index) {
  acc.parallel combined(loop) {
    acc.loop combined(parallel) gang({num=%n : i32 dim=%n : i32, static=%x : index}) worker vector(%n : i32) tile({%n : i32, %n : i32})
        control(%i : i32, %j : index) = (%n, %x : i32, index) to (%n, %x : i32, index) step (%n, %x : i32, index) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>], inclusiveUpperbound = array<i1: true, false>}
    acc.yield
  }
  acc.loop gang([#acc.device_type<host>, #acc.device_type<nvidia>]) control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  acc.loop gang([#acc.device_type<host>], {dim=%n : i32} [#acc.device_type<nvidia>]) control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32) {
    acc.yield
  } attributes {auto_ = [#acc.device_type<none>]}
  acc.loop gang {
    scf.for %i = %x to %x step %x {
    }
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  return
}
module @routines {
  func.func private @f()
  acc.routine @a func(@f) bind("f_any", @f [#acc.device_type<host>], "f_gpu" [#acc.device_type<nvidia>]) gang
  acc.routine @b func(@f) gang([#acc.device_type<host>], dim: 2 [#acc.device_type<nvidia>]) nohost
  acc.routine @c func(@f) gang(dim: 1 : i64)
  acc.routine @d func(@f) worker([#acc.device_type<host>]) vector([#acc.device_type<nvidia>, #acc.device_type<radeon>])
  acc.routine @e func(@f) seq implicit
}
