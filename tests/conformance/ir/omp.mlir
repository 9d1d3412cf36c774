module @clauses {
  omp.private {type = private} @own : i32
  omp.declare_reduction @sum : i32 init {
  ^bb0(%a: i32):
    omp.yield(%a : i32)
  } combiner {
  ^bb0(%a: i32, %b: i32):
    omp.yield(%b : i32)
  }
  omp.critical.declare @quiet
  omp.critical.declare @busy hint(speculative, contended)
  func.func private @copy(!llvm.ptr, !llvm.ptr)
  func.func @teams(%p: !llvm.ptr, %q: !llvm.ptr, %n: i32, %h: i64, %c: i1) {
    omp.parallel allocate(%h : i64 -> %p : !llvm.ptr, %n : i32 -> %q : !llvm.ptr) proc_bind(spread) if(%c)
        private(@own %p -> %a, @own %q -> %b : !llvm.ptr, !llvm.ptr) private_barrier
        reduction(mod: task, byref @sum %p -> %x, @sum %q -> %y : !llvm.ptr, !llvm.ptr) {
      omp.single copyprivate(%a -> @copy : !llvm.ptr, %b -> @copy : !llvm.ptr) private(@own %x -> %z : !llvm.ptr) {
        omp.terminator
      }
      omp.cancel cancellation_construct_type(parallel) if(%c)
      omp.cancellation_point cancellation_construct_type(parallel)
      llvm.br ^end
    ^end:
      omp.terminator
    } {note}
    omp.teams {
      omp.distribute order(unconstrained:concurrent) private(@own %p -> %a : !llvm.ptr) {
        omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
          omp.yield
        }
      }
      omp.terminator
    }
    return
  }
  func.func @tasks(%p: !llvm.ptr, %q: !llvm.ptr, %n: i32, %h: i64) {
    omp.taskgroup task_reduction(byref @sum %p -> %x : !llvm.ptr) {
      omp.task depend(taskdependin -> %p : !llvm.ptr, taskdependinoutset -> %q : !llvm.ptr) untied
          in_reduction(@sum %x -> %y : !llvm.ptr) private(@own %q -> %a : !llvm.ptr) {
        omp.terminator
      }
      omp.terminator
    }
    omp.taskloop grainsize(strict, %n: i32) in_reduction(@sum %p -> %x : !llvm.ptr) reduction(@sum %q -> %y : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%h) to (%h) step (%h) {
        omp.yield
      }
    }
    omp.taskloop num_tasks(%h: i64) {
      omp.loop_nest (%i) : i64 = (%h) to (%h) step (%h) {
        omp.yield
      }
    }
    omp.taskwait
    omp.atomic.read %p = %q hint(uncontended) memory_order(acquire) : !llvm.ptr, !llvm.ptr, i32
    omp.atomic.write %p = %n memory_order(seq_cst) : !llvm.ptr, i32
    return
  }
}
func.func @loops(%p: !llvm.ptr, %q: !llvm.ptr, %n: i32) {
  omp.wsloop schedule(dynamic = %n : i32, nonmonotonic, simd) linear(%p = %n : !llvm.ptr) order(concurrent) {
    omp.loop_nest (%i, %j) : i32 = (%n, %n) to (%n, %n) inclusive step (%n, %n) collapse(2) tiles(4, 8) {
      omp.yield
    }
  } {linear_var_types = [i32]}
  omp.wsloop schedule(runtime, simd) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) collapse(1) {
      omp.yield
    }
  }
  omp.wsloop schedule(guided, monotonic) nowait {
    omp.simd aligned(%p : !llvm.ptr -> 16, %q : !llvm.ptr -> 64 : i64) {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
        omp.yield
      }
    } {omp.composite}
  } {omp.composite}
  omp.wsloop schedule(static) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  omp.loop bind(thread) order(reproducible : concurrent) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  return
}
func.func @transformations(%n: i32) {
  %whole = omp.new_cli
  %grid = omp.new_cli
  %tile = omp.new_cli
  %other = omp.new_cli
  omp.canonical_loop(%whole) %i : i32 in range(%n) {
    omp.canonical_loop %j : i32 in range(%i) {
      omp.terminator
    } {note}
    omp.terminator
  }
  omp.canonical_loop(%other) %i : i32 in range(%n) {
    omp.terminator
  }
  omp.tile (%grid, %tile) <- (%other) sizes(%n : i32)
  omp.tile <- (%whole) sizes(%n : i32)
  omp.unroll_heuristic(%grid) -> ()
  omp.unroll_heuristic(%tile) {note}
  return
}
module @offloading {
  omp.private {type = private} @own : i32
  func.func @maps(%p: !llvm.ptr, %n: i32, %x: index) {
    %0 = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(to, from, always, close) capture(ByRef) -> !llvm.ptr
    %1 = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(exit_release_or_enter_alloc) capture(ByCopy) -> !llvm.ptr {name = "n"}
    %2 = omp.map.info var_ptr(%p : !llvm.ptr, !llvm.struct<(i32, struct<(i32)>)>) map_clauses(implicit, to) capture(This)
        members(%0, %1 : [0], [1, 0] : !llvm.ptr, !llvm.ptr) -> !llvm.ptr
    %3 = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(ompx_hold, present, from, delete, return_param, storage) capture(VLAType) -> !llvm.ptr
    %4 = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(private, attach, attach_none, ref_ptr, ref_ptr_ptee) capture(ByRef) -> !llvm.ptr
    %5 = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(literal, attach_always, attach_auto, ref_ptee, is_device_ptr) capture(ByRef) -> !llvm.ptr
    omp.target nowait has_device_addr(%1 -> %d : !llvm.ptr) host_eval(%n -> %m : i32) map_entries(%0 -> %a, %2 -> %b : !llvm.ptr, !llvm.ptr)
        private(@own %p -> %y [map_idx=1], @own %p -> %z : !llvm.ptr, !llvm.ptr) {
      omp.terminator
    }
    omp.target_data map_entries(%0 : !llvm.ptr) use_device_addr(%1 -> %a : !llvm.ptr) use_device_ptr(%2 -> %b : !llvm.ptr) {
      omp.terminator
    }
    %6 = omp.target_allocmem %n : i32, f64
    %7 = omp.target_allocmem %n : i32, vector<2xf32>(%n, %6 : i32, i64), %x, %x {uniq_name = "u"}
    omp.target_freemem %n, %7 : i32, i64
    return
  }
}
