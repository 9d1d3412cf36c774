"""The methods by which a pass changes symbols and loops."""

import sys

import pytest
from xdsl.dialects import func
from xdsl.dialects.builtin import StringAttr
from xdsl.traits import SymbolTable

from tests.support import parse

PROGRAM = """
func.func private @f()
module @inner attributes {demo.entry = @f} {
  func.func private @f()
  func.func @near() {
    func.call @f() : () -> ()
    return
  }
}
func.func @far() attributes {demo.held = [{to = @inner::@f}, @f, @inner]} {
  func.call @f() : () -> ()
  return
}
"""


def symbols_of(module):
    outer, inner, far = module.ops
    return outer, *inner.ops, far


def spelt(uses):
    return [(user.name, str(reference)) for user, reference in uses]


def test_uses_go_by_the_table_that_resolves_them(core):
    module = parse(core, PROGRAM)
    outer, inner, near, far = symbols_of(module)
    assert spelt(inner.get_symbol_uses(module)) == [
        ("func.call", "@f"),
        ("func.func", "@inner::@f"),
    ]
    assert spelt(outer.get_symbol_uses(module)) == [
        ("builtin.module", "@f"),
        ("func.func", "@f"),
        ("func.call", "@f"),
    ]
    assert outer.symbol_known_use_empty(near) and not outer.symbol_known_use_empty(far)


def test_a_symbol_is_renamed_with_its_uses(core):
    module = parse(core, PROGRAM)
    _, inner, near, far = symbols_of(module)
    assert inner.replace_all_symbol_uses(StringAttr("g"), module)
    inner.set_name(StringAttr("g"))
    module.verify()
    assert str(far.attributes["demo.held"]) == "[{to = @inner::@g}, @f, @inner]"
    calls = [op.body.block.first_op for op in (near, far)]
    assert [str(call.callee) for call in calls] == ["@g", "@f"]
    assert calls[0].resolve_callable_in_table(None) is inner


def test_an_unregistered_op_with_regions_hides_the_uses(core):
    text = PROGRAM + '"some.op"() ({}) : () -> ()'
    module = parse(core, text, allow_unregistered=True)
    before, symbol = str(module), module.body.block.first_op
    assert symbol.get_symbol_uses(module) is None
    assert not symbol.symbol_known_use_empty(module)
    assert not symbol.replace_all_symbol_uses(StringAttr("g"), module)
    assert str(module) == before


def test_a_type_that_is_kept_as_text_is_in_the_way_only_if_it_spells_a_reference(core):
    text = "func.func private @f(!func.unknown<{}>)"
    module = parse(core, text.format(1))
    assert module.body.block.first_op.symbol_known_use_empty(module)
    module = parse(core, text.format("@f"))
    with pytest.raises(core._runtime.mlir_api.opaque.Undecided, match="cannot be read"):
        module.body.block.first_op.symbol_known_use_empty(module)


def test_visibility_changes(core):
    *_, far = symbols_of(parse(core, PROGRAM))
    assert (far.get_visibility(), far.can_discard_on_use_empty()) == ("public", False)
    far.set_private()
    assert str(far).startswith("func.func private @far")
    assert far.can_discard_on_use_empty()
    far.set_nested()
    assert far.get_visibility() == "nested"
    far.set_public()
    assert "sym_visibility" not in far.properties
    with pytest.raises(ValueError, match="not 'hidden'"):
        far.set_visibility("hidden")


def test_an_op_leaves_its_loop(core):
    text = """func.func @f(%n: index) {
      scf.for %i = %n to %n step %n { %a = arith.addi %n, %n : index }
      return
    }"""
    [function] = parse(core, text).ops
    loop, _ = function.body.block.ops
    add, _ = loop.regions[0].block.ops
    values = (add.lhs, add.result, loop.regions[0].block.args[0])
    assert [*map(loop.is_defined_outside_of_loop, values)] == [True, False, False]
    loop.move_out_of_loop(add)
    assert add.next_op is loop and loop.is_defined_outside_of_loop(add.result)


@pytest.fixture(scope="module")
def package(build):
    return build("""include "mlir/IR/SymbolInterfaces.td"
    def KeptOp : Demo_Op<"kept", [DeclareOpInterfaceMethods<Symbol, ["canDiscardOnUseEmpty"]>]> {
      let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<TypeAttr>:$type);
    }
    def Link : TypeDef<Demo_Dialect, "Link"> {
      let mnemonic = "link";
      let parameters = (ins "int":$size, "::mlir::FlatSymbolRefAttr":$first,
                            ArrayRefParameter<"::mlir::SymbolRefAttr">:$rest);
      let assemblyFormat = "`<` $size `,` $first `:` $rest `>`";
    }""")


def test_a_use_within_a_dialects_type_is_redirected(package):
    type = "(!demo.link<2, @a : @b, @a>) -> ()"
    module = parse(
        package, f'"demo.kept"() <{{sym_name = "a", type = {type}}}> : () -> ()'
    )
    [op] = module.ops
    assert op.replace_all_symbol_uses(StringAttr("c"), module)
    assert str(op.properties["type"]) == type.replace("@a", "@c")


def test_an_op_with_a_method_of_its_own_does_not_get_the_default(package):
    with pytest.raises(NotImplementedError, match="canDiscardOnUseEmpty"):
        package.demo.KeptOp("a").can_discard_on_use_empty()


def test_a_name_may_be_a_plain_string(core):
    module = parse(core, PROGRAM)
    outer, _, _, far = symbols_of(module)
    assert outer.replace_all_symbol_uses("g", module)
    outer.set_name("g")
    module.verify()
    assert outer.sym_name == StringAttr("g") and "call @g()" in str(far)


def test_xdsls_verifiers_search_no_table_while_ops_are_lent(core, monkeypatch):
    module, searches = parse(core, PROGRAM), []
    symbols = sys.modules[SymbolTable.lookup_symbol.__module__]
    monkeypatch.setattr(symbols, "_search", lambda *given: searches.append(given))
    with core.as_xdsl(module):
        assert any(type(op) is func.CallOp for op in module.walk())
    assert searches == []
