emitc.global extern @declared : !emitc.array<2xf32>
emitc.global static const @table : !emitc.array<2x2xi8> = dense<[[1, 2], [3, -4]]> {a.b}
emitc.global @count : index = 3
emitc.global @flag : i1 = true
emitc.global @ratio : f32 = 0.25
emitc.global @least : !emitc.opaque<"char"> = #emitc.opaque<"CHAR_MIN">
emitc.class @holder {
  emitc.field @plain : i32
  emitc.field @filled : !emitc.array<3xf32> = dense<0.5> {a.b}
}
emitc.func @control(%a: i32, %b: i32) -> i32 {
  switch %a : i32 {a.b}
  case 2 {
    verbatim "two();"
    yield
  }
  case -5 {
    yield
  }
  default {}
  do {
    verbatim "turn();"
  } while {
    %go = expression %b, %a : (i32, i32) -> i1 {
      %less = cmp lt, %a, %b : (i32, i32) -> i1
      yield %less : i1
    }
    yield %go : i1
  } attributes {a.b}
  %pair:2 = call_opaque "pair"() : () -> (i32, i32)
  %sum = expression %pair#1, %a : (i32, i32) -> i32 {
    %0 = add %pair#1, %a : (i32, i32) -> i32
    %b = mul %0, %a : (i32, i32) -> i32
    yield %b : i32
  }
  %one = expression : () -> i32 {
    %0 = call_opaque "one"() : () -> i32
    yield %0 : i32
  }
  return %sum : i32
}
