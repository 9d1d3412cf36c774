"""Small programs of the bundled dialects, each with MLIR's error if it has one.

`make conformance` holds each to mlir-opt.
"""

_ARGUMENTS = (
    "%c: i1, %i: i32, %l: i64, %n: index, %f: f32, %d: f64, %t: tensor<4xf32>,"
    " %m: tensor<4x6xf32>, %u: tensor<?xf32>, %v: vector<4xi32>"
)
_OTHERS = "func.func private @g(i32) -> f32\n"
_EDGE = "along control flow edge from "
_BODY = "{ ^bb0(%a: index): tensor.yield %f : f32 }"

_BODIES = {
    # Dominance.
    "%0 = arith.addi %0, %i : i32": "operand #0 does not dominate this use",
    "%0 = arith.addi %i, %1 : i32 %1 = arith.addi %i, %i : i32": "operand #1 does not dominate",
    "%0 = scf.execute_region -> i32 { scf.yield %0 : i32 }": "operand #0 does not dominate",
    '"x.graph"() ({ %0 = arith.addi %0, %i : i32 }) : () -> ()': None,
    "cf.br ^b ^a: %1 = arith.addi %0, %0 : i32 return ^b: %0 = arith.addi %i, %i : i32 cf.br ^a ^c:": None,
    "cf.cond_br %c, ^a, ^b ^a: %0 = arith.addi %i, %i : i32 cf.br ^b ^b: %1 = arith.addi %0, %0 : i32": "operand #0 does not dominate",
    "return ^unreachable: %0 = arith.addi %0, %0 : i32": None,
    "cf.br ^b ^unreachable: %0 = arith.addi %i, %i : i32 cf.br ^b ^b: %1 = arith.addi %0, %i : i32": "operand #0 does not dominate",
    '"builtin.module"() ({ "x.use"(%i) : (i32) -> () }) : () -> ()': "'x.use' op using value defined outside the region",
    # builtin
    "builtin.module attributes {plain} {}": "can only contain attributes with dialect-prefixed names",
    "builtin.module { func.func private @a() func.func private @a() }": "redefinition of symbol named 'a'",
    '"builtin.unrealized_conversion_cast"(%i) : (i32) -> ()': "expected at least one result for cast",
    # func
    "%0 = call @g(%i) : (i32) -> f32": None,
    "%0 = call @g(%l) : (i64) -> f32": "expected operand type 'i32', but provided 'i64' for operand number 0",
    "%0 = call @g() : () -> f32": "incorrect number of operands for callee",
    "call @g(%i) : (i32) -> ()": "incorrect number of results for callee",
    "%0 = call @g(%i) : (i32) -> f64": "result type mismatch at index 0",
    "call @nowhere() : () -> ()": "'nowhere' does not reference a valid function",
    "builtin.module { func.func @h(%a: i32) { %0 = call @g(%a) : (i32) -> f32 return } }": "'g' does not reference a valid function",
    "%0 = constant @g : (i32) -> f32": None,
    "%0 = constant @g : () -> f32": "reference to function with mismatched type",
    "%0 = constant @h : () -> f32": "reference to undefined function 'h'",
    "return %i : i32 ^b:": "has 1 operands, but enclosing function (@f) returns 0",
    "builtin.module { func.func @h(%a: i32) -> f32 { return %a : i32 } }": "type of return operand 0 ('i32') doesn't match function result type ('f32')",
    "builtin.module { func.func @h() }": "symbol declaration cannot have public visibility",
    # arith
    "%0 = arith.extsi %i : i32 to i64 %1 = arith.trunci %l : i64 to i32": None,
    "%0 = arith.extsi %l : i64 to i32": "operand type 'i64' and result type 'i32' are cast incompatible",
    "%0 = arith.truncf %f : f32 to f32": "are cast incompatible",
    "%0 = arith.bitcast %i : i32 to f32 %1 = arith.sitofp %v : vector<4xi32> to vector<4xf64>": None,
    "%0 = arith.bitcast %i : i32 to f64": "are cast incompatible",
    "%0 = arith.index_cast %i : i32 to i64": "are cast incompatible",
    '%0 = arith.extf %t : tensor<4xf32> to tensor<4xf64, "other">': "are cast incompatible",
    "%0 = arith.constant dense<1> : tensor<ui32>": None,
    "%0 = arith.constant 1 : si32": "integer return type must be signless",
    "%0 = arith.constant dense<1> : vector<[2]xi32>": None,
    "%0 = arith.select %c, %t, %t : tensor<4xf32>": None,
    '%0 = "x.mask"() : () -> tensor<4xi1, "other"> %1 = arith.select %0, %t, %t : tensor<4xi1, "other">, tensor<4xf32>': "expected condition type to have the same shape",
    # cf
    "cf.br ^a(%i : i32) ^a(%x: i32):": None,
    "cf.br ^a ^a(%x: i32):": "branch has 0 operands for successor #0, but target block has 1",
    "cf.cond_br %c, ^a, ^b(%i : i32) ^a: return ^b(%x: f32):": "type mismatch for bb argument #0 of successor #1",
    "cf.cond_br %c weights([0, 0]), ^a, ^a ^a:": "branch weights cannot all be zero",
    "cf.switch %i : i32, [default: ^a, 1: ^b(%f : f32)] ^a: return ^b(%x: f32):": None,
    "cf.switch %i : i32, [default: ^a, 1: ^a(%f : f32)] ^a:": "branch has 1 operands for successor #1",
    # scf
    "%0 = scf.for %x = %n to %n step %n iter_args(%a = %f) -> f32 { scf.yield %a : f32 }": None,
    "%0 = scf.for %x = %n to %n step %n iter_args(%a = %f) -> f32 { scf.yield %d : f64 }": "0-th region iter_arg and 0-th yielded value have different type: 'f32' != 'f64'",
    '"scf.for"(%n, %n, %n) ({ ^bb0(%x: i32): scf.yield }) : (index, index, index) -> ()': "expected induction variable to be same type",
    "%0 = scf.if %c -> i32 { scf.yield %i : i32 }": "must have an else block if defining values",
    "%0 = scf.if %c -> i32 { scf.yield %i : i32 } else { scf.yield %l : i64 }": _EDGE + "Operation scf.yield to parent: successor operand type #0 'i64'",
    "%0 = scf.while (%a = %i) : (i32) -> f32 { scf.condition(%c) %f : f32 } do { ^bb0(%b: f32): scf.yield %i : i32 }": None,
    "scf.while (%a = %i) : (i32) -> () { scf.condition(%c) } do { scf.yield }": _EDGE + "Operation scf.yield to Region #0: region branch point has 0 operands",
    "scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default { scf.yield }": "has duplicate case value: 1",
    "%0 = scf.index_switch %n -> i32 default { scf.yield %f : f32 }": "expected result #0 of each region to be 'i32'",
    "%0 = scf.parallel (%x) = (%n) to (%n) step (%n) init (%f) -> f32 { scf.reduce(%f : f32) { ^bb0(%a: f32, %b: f32): scf.reduce.return %a : f32 } }": None,
    "%z = arith.constant 0 : index scf.parallel (%x) = (%n) to (%n) step (%z) { }": "constant step operand must be positive",
    "%0 = scf.forall (%x) in (4) shared_outs(%o = %t) -> tensor<4xf32> { scf.forall.in_parallel { tensor.parallel_insert_slice %t into %o[0] [4] [1] : tensor<4xf32> into tensor<4xf32> } }": None,
    "scf.forall (%x) in (4) { scf.forall.in_parallel { tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32> } }": "may only insert into an output block argument",
    # tensor
    "%0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32> %1 = tensor.dim %0, %n : tensor<?xf32>": None,
    "%0 = tensor.cast %t : tensor<4xf32> to tensor<5xf32>": "are cast incompatible",
    "%0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi64>": "are cast incompatible",
    "%0 = tensor.empty() : tensor<?xf32>": "incorrect number of dynamic sizes, has 0, expected 1",
    "%0 = tensor.splat %f[%n] : tensor<4xf32>": "incorrect number of dynamic sizes, has 1, expected 0",
    "%0 = tensor.extract %m[%n] : tensor<4x6xf32>": "incorrect number of indices for extract_element",
    "%0 = tensor.insert %f into %t[%n] : tensor<4xf32>": None,
    "%0 = tensor.concat dim(0) %t, %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<9xf32>": "does not match inferred shape 'tensor<8xf32>'",
    "%0 = tensor.extract_slice %m[3, 0] [1, 6] [1, 1] : tensor<4x6xf32> to tensor<6xf32>": None,
    "%0 = tensor.extract_slice %t[1] [3] [2] : tensor<4xf32> to tensor<3xf32>": "slice along dimension 0 runs out-of-bounds: 5 >= 4",
    "%0 = tensor.insert_slice %t into %m[0, 0] [2, 2] [1, 1] : tensor<4xf32> into tensor<4x6xf32>": "or a rank-reduced version. (size mismatch)",
    "%0 = tensor.collapse_shape %m [[0, 1]] : tensor<4x6xf32> into tensor<25xf32>": "to be static value of 24",
    "%0 = tensor.expand_shape %u [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>": None,
    '%s = "x.shape"() : () -> tensor<1xi32> %0 = tensor.reshape %m(%s) : (tensor<4x6xf32>, tensor<1xi32>) -> tensor<20xf32>': "should have the same number of elements",
    f"%0 = tensor.generate {_BODY} : tensor<4xf64>": "a `yield` operation of the tensor element type",
    f"%0 = tensor.pad %t low[1] high[2] {_BODY} : tensor<4xf32> to tensor<7xf32>": None,
    f"%0 = tensor.pad %t low[1] high[2] {_BODY} : tensor<4xf32> to tensor<6xf32>": "does not match the inferred type 'tensor<7xf32>'",
    '%s = "x.at"() : () -> tensor<3x1xindex> %0 = tensor.gather %m[%s] gather_dims([0]) : (tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<3x6xf32>': None,
    '%s = "x.at"() : () -> tensor<4x1xindex> %0 = tensor.scatter %t into %t[%s] scatter_dims([0]) : (tensor<4xf32>, tensor<4xf32>, tensor<4x1xindex>) -> tensor<4xf32>': "requires 'unique' attribute to be set",
}  # fmt: skip


def in_function(body):
    return f"{_OTHERS}func.func @f({_ARGUMENTS}) {{\n{body}\nreturn\n}}"


CASES = {in_function(body): message for body, message in _BODIES.items()}
