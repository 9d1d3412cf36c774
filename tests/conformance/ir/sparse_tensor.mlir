#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton(soa))}>
!both = !sparse_tensor.iter_space<#coo, lvls = 0 to 2>
!rows = !sparse_tensor.iter_space<#coo, lvls = 0>
func.func @iterate(%t: tensor<4x8xf32, #coo>, %x: index) {
  %both = sparse_tensor.extract_iteration_space %t lvls = 0 to 2 : tensor<4x8xf32, #coo> -> !both
  %rows = sparse_tensor.extract_iteration_space %t lvls = 0 to 1 : tensor<4x8xf32, #coo> -> !sparse_tensor.iter_space<#coo, lvls = 0 to 1>
  %last = sparse_tensor.iterate %it in %both at(_, %j) iter_args(%a = %x) : !both -> index {
    "some.use"(%a, %it) : (index, !sparse_tensor.iterator<#coo, lvls = 0 to 2>) -> ()
    sparse_tensor.yield %j : index
  }
  sparse_tensor.iterate %it in %rows : !rows {
    %inner = sparse_tensor.extract_iteration_space %t at %it lvls = 1
      : tensor<4x8xf32, #coo>, !sparse_tensor.iterator<#coo, lvls = 0> -> !sparse_tensor.iter_space<#coo, lvls = 1>
  }
  return
}
func.func @coiterate(%s: !rows, %t: !rows, %x: index) {
  %r = sparse_tensor.coiterate (%s, %t) at(%i) iter_args(%a = %x) : (!rows, !rows) -> index
  case %first, %second {
    "some.use"(%second, %i) : (!sparse_tensor.iterator<#coo, lvls = 0>, index) -> ()
    sparse_tensor.yield %a : index
  }
  return
}
