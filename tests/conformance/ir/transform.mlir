transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  %all = get_operand %op[all] : (!transform.any_op) -> !transform.any_value
  %some = get_result %op[0, -1] : (!transform.any_op) -> !transform.any_value
  %rest = get_operand %op[except(2, 3)] {a.b} : (!transform.any_op) -> !transform.any_value
  %n = transform.param.constant 2 : i64 -> !transform.param<i64>
  %m = transform.param.constant 3 : i64 -> !transform.param<i64>
  %0 = apply_registered_pass "cse" to %op : (!transform.any_op) -> !transform.any_op
  %1 = apply_registered_pass "a" with options = {deep = [1, [%n, "x"]], "e-f" = %m, g = true, h = unit} to %0
    : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
  %2 = apply_registered_pass "b" with options = {"k" = "v"} to %1 : (!transform.any_op) -> !transform.any_op
  transform.tune.alternatives<"fixed"> selected_region = 1 {}, {}
  transform.tune.alternatives<"open"> selected_region = %n : !transform.param<i64> {}
}
transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  %n = transform.param.constant 2 : i64 -> !transform.param<i64>
  %sizes:3 = transform.structured.multitile_sizes %op {dimension = 0, target_size = 3} : (!transform.any_op) -> !transform.param<i64>
  %more:2 = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 9} : (!transform.any_op) -> !transform.any_op
  %0 = transform.structured.split %op after 8 {dimension = 1} : !transform.any_op
  %1 = transform.structured.split %0 after %n {dimension = 0, multiway} : !transform.any_op, !transform.param<i64>
  %2:2 = transform.structured.tile_using_forall %1 num_threads [2, %n] (mapping = [#gpu.block<x>, #gpu.block<y>])
    : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
  %3:2 = transform.structured.tile_using_forall %2#0 tile_sizes *(%n)
    : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.structured %op : !transform.any_op {
    ^bb0(%s: !transform.any_op):
      transform.match.structured.dim %s[except(-1)] {parallel} : !transform.any_op
      %in = transform.match.structured.input %s[0] : (!transform.any_op) -> !transform.any_value
      transform.match.structured.init %s[all] {permutation} : !transform.any_op
    }
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @any(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @action(%op: !transform.any_op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @main(%op: !transform.any_op {transform.consumed}) {
    %0 = transform.foreach_match restrict_root in %op @matcher -> @action, @any -> @action {a.b}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
