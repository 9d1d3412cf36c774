#id = affine_map<(i, j) -> (i, j)>
#traits = {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"], doc = "copy"}
func.func @generic(%a: tensor<4x4xf32>, %m: memref<4x4xf32>) {
  %0 = linalg.generic #traits ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) attrs = {note} {
  ^bb0(%x: f32, %y: f32):
    %i = linalg.index 0 : index
    linalg.yield %x : f32
  } -> tensor<4x4xf32>
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]} outs(%m : memref<4x4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x {note} : f32
  }
  return
}
func.func @products(%h: tensor<4x4xf16>, %f: tensor<4x4xf32>, %b: tensor<4x4xi8>, %i: tensor<4x4xi32>, %z: i32) {
  %0 = linalg.matmul ins(%h, %h : tensor<4x4xf16>, tensor<4x4xf16>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32>
  %1 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%b, %b : tensor<4x4xi8>, tensor<4x4xi8>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  %2 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
    ins(%b, %f : tensor<4x4xi8>, tensor<4x4xf32>) outs(%h : tensor<4x4xf16>) -> tensor<4x4xf16>
  %3 = linalg.quantized_matmul ins(%b, %b, %z, %z : tensor<4x4xi8>, tensor<4x4xi8>, i32, i32) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  %4 = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
    ins(%f, %i : tensor<4x4xf32>, tensor<4x4xi32>) outs(%b : tensor<4x4xi8>) -> tensor<4x4xi8>
  return
}
func.func @batches(%a: memref<2x4x4xi8>, %c: memref<2x4x4xi32>, %r: memref<4x4xi32>, %v: memref<4xi1>, %s: memref<i1>, %z: memref<4xcomplex<f32>>, %w: memref<4x4xcomplex<f32>>) {
  linalg.batch_matmul ins(%a, %a : memref<2x4x4xi8>, memref<2x4x4xi8>) outs(%c : memref<2x4x4xi32>)
  linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %a : memref<2x4x4xi8>, memref<2x4x4xi8>) outs(%c : memref<2x4x4xi32>)
  linalg.batch_reduce_matmul ins(%a, %a : memref<2x4x4xi8>, memref<2x4x4xi8>) outs(%r : memref<4x4xi32>)
  linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %a : memref<2x4x4xi8>, memref<2x4x4xi8>) outs(%r : memref<4x4xi32>)
  linalg.dot ins(%v, %v : memref<4xi1>, memref<4xi1>) outs(%s : memref<i1>)
  linalg.matvec ins(%w, %z : memref<4x4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%z : memref<4xcomplex<f32>>)
  return
}
func.func @windows(%a: memref<?x?x?x?xi8>, %o: memref<?x?x?x?xi32>, %k: memref<?x?xi8>, %z: i32) {
  linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>} ins(%a, %a : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>) outs(%o : memref<?x?x?x?xi32>)
  linalg.conv_2d_nhwc_hwcf_q ins(%a, %a, %z, %z : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%o : memref<?x?x?x?xi32>)
  linalg.pooling_nhwc_sum ins(%a, %k : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%o : memref<?x?x?x?xi32>)
  linalg.pooling_nchw_max ins(%a, %k : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%o : memref<?x?x?x?xi32>)
  linalg.pooling_nhwc_min_unsigned ins(%a, %k : memref<?x?x?x?xi8>, memref<?x?xi8>) outs(%o : memref<?x?x?x?xi32>)
  return
}
func.func @elementwise(%a: memref<4xf32>, %i: memref<4xi32>, %c: memref<4xi1>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%a : memref<4xf32>)
  linalg.copy ins(%i : memref<4xi32>) outs(%a : memref<4xf32>)
  linalg.abs ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.square ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.reciprocal ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.max ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.div_unsigned ins(%i, %i : memref<4xi32>, memref<4xi32>) outs(%i : memref<4xi32>)
  linalg.select ins(%c, %a, %a : memref<4xi1>, memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%i, %i : memref<4xi32>, memref<4xi32>) outs(%i : memref<4xi32>)
  return
}
func.func @by_destination(%a: tensor<4x4xf32>, %v: tensor<4xf32>, %m: memref<4xf32>) {
  %0 = linalg.transpose ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) permutation = [1, 0]
  %1 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%a : tensor<4x4xf32>) dimensions = [1] {note}
  %2 = linalg.reduce { arith.subf {fastmath = #arith.fastmath<fast>} } ins(%a : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [0]
  linalg.map { arith.addf } ins(%m, %m : memref<4xf32>, memref<4xf32>) outs(%m : memref<4xf32>)
  %3 = linalg.map ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) (%x: f32, %y: f32) {
    linalg.yield %x : f32
  }
  return
}
func.func @random(%low: f64, %high: f64, %seed: i32, %f: tensor<2x3xf32>, %i: memref<2x3xi8>) {
  %0 = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%f : tensor<2x3xf32>) -> tensor<2x3xf32>
  linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%i : memref<2x3xi8>)
  return
}
func.func @complex_casts(%c: memref<4xcomplex<f32>>, %d: memref<4xcomplex<f64>>, %f: memref<4xf32>, %i: memref<4xi8>) {
  linalg.copy ins(%c : memref<4xcomplex<f32>>) outs(%d : memref<4xcomplex<f64>>)
  linalg.copy ins(%d : memref<4xcomplex<f64>>) outs(%c : memref<4xcomplex<f32>>)
  linalg.copy ins(%f : memref<4xf32>) outs(%c : memref<4xcomplex<f32>>)
  linalg.copy ins(%f : memref<4xf32>) outs(%d : memref<4xcomplex<f64>>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%i : memref<4xi8>) outs(%c : memref<4xcomplex<f32>>)
  return
}
