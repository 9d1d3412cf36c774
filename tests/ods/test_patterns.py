"""A malformed rewrite rule is refused where mlir-tblgen would refuse it."""

import pytest

from tdgen.driver.pipeline import load_model
from tdgen.support.diagnostics import TdgenError
from tests.support import PRELUDE

pytestmark = pytest.mark.usefixtures("shared_includes")

OPS = """
include "mlir/IR/PatternBase.td"
def Un : Demo_Op<"un">, Arguments<(ins AnyType:$x)>, Results<(outs AnyType:$y)>;
def Two : Demo_Op<"two">, Arguments<(ins AnyType:$x)>, Results<(outs I32, I32)>;
def Tag : Demo_Op<"tag">, Arguments<(ins AnyType:$x, I32Attr:$n)>, Results<(outs I32)>;
def Many : Demo_Op<"many">, Arguments<(ins Variadic<AnyType>:$x)>, Results<(outs I32)>;
def Native : NativeCodeCall<"f($0)">;
"""

MISTAKES = {
    "Pat<(Un $a, $b), (Un $a)>": "op 'demo.un' argument number mismatch: 2 in pattern vs. 1 in definition",
    "Pat<(Un $a), (Tag $a)>": "resultant op 'demo.tag' argument number mismatch: 1 in pattern vs. 2 in definition",
    "Pat<(Un $value), (Un $valeu)>": "referencing unbound symbol 'valeu'; did you mean 'value'?",
    "Pat<(Tag $a, $a), (Un $a)>": "symbol 'a' bound more than once",
    "Pat<(Un:$r $a), (Un $r__1)>": "'r__1' is out of range: 'r' has 1 results",
    "Pat<(Native $a), (Un $a)>": "the root of a source pattern must be an op",
    "Pat<(Tag I32Attr:$a, $n), (Un $a)>": "the 1-th argument of op 'demo.tag' should be an operand",
    "Pat<(Tag $a, I32:$n), (Un $a)>": "the 2-th argument of op 'demo.tag' should be an attribute",
    "Pat<(Many I32:$a), (Many $a)>": "further constrain op demo.many's variadic operand #0 unsupported now",
    "Pat<(Many (Un $a)), (Un $a)>": "use nested DAG construct to match op demo.many's variadic operand #0 unsupported now",
    "Pat<(Tag (either $a, $b)), (Un $a)>": "either can only be applied on operand",
    "Pat<(Un (Native $a)), (Un $a)>": "NativeCodeCall must have $_self as argument for passing the defining Operation",
    "Pat<(Two $a), (Un $a)>": "not enough values generated to replace the matched op",
    "Pat<(Un $a), (Two $a)>": "cannot use the same multi-result op 'demo.two' to generate both auxiliary values and values to be used for replacing the matched op",
    "Pat<(Un $a), (replaceWithValue $a, $a)>": "replaceWithValue directive must take exactly one argument",
    "Pat<(Un $a), (Tag $a, (Un $a))>": "only NativeCodeCall allowed in nested dag node for creating attribute",
    "Pat<(Un $a), (Tag $a, $a)>": "'a' is an operand, so it cannot be the attribute 'n' of 'demo.tag'",
    "Pat<(Un:$r $a), (Tag $a, $r)>": "'r' is a result, so it cannot be the attribute 'n' of 'demo.tag'",
    "Pat<(Tag $a, $n), (Un $n)>": "'n' is an attribute, so it cannot be the operand 'x' of 'demo.un'",
    'Pat<(Un $a), (Un ConstantAttr<I32Attr, "1">)>': "a constant attribute cannot be the operand 'x' of 'demo.un'",
    "Pat<(Tag $a, $n), (replaceWithValue $n)>": "'n' is an attribute, so it cannot be a replacement",
    "Pat<(Tag $a, $n), (Many (variadic $a, $n))>": "'n' is an attribute, so it cannot be an item of `variadic`",
    "Pat<(Tag $a, $n), (Un $a, (location $n))>": "'n' is an attribute, so it cannot be the source of a location",
    "Pat<(Un $a), (Many (Un $a))>": "op expects variadic operand `x`, while provided is non-variadic",
    'Pat<(Un $a), (Tag $a, "1")>': "raw string not supported as argument",
    "Pat<(Un $a), (Un $a, (returnType $a))>": "Cannot specify explicit return types in an op whose return values replace the source pattern's root op",
    "Pat<(Un $a), (Un $a, (location))>": "At least one argument to location required",
    "Pat<(Un $a), (Un $a), [(I32:$a)]>": "type constraint requires exactly one argument",
    "Pat<(Tag $a, $n), (Un $a), [(I32Attr $n)]>": "cannot use AttrConstraint in Pattern multi-entity constraints",
    "Pat<(Un $a), (Un $a), [(HasNoUseOf 1)]>": "operands to additional constraints can only be symbol references",
    "Pat<(Un $a), (Un $a), [], [], (addBenefit)>": "The 'addBenefit' takes and only takes one integer value",
}


def model_of(folder, **texts):
    (folder / "ops.td").write_text(PRELUDE + OPS)
    for name, text in texts.items():
        (folder / f"{name}.td").write_text(f'include "ops.td"\n{text}')
    return load_model([folder / f"{name}.td" for name in texts], [])


@pytest.mark.parametrize("rule", MISTAKES)
def test_a_mistake_has_its_place(rule, tmp_path):
    with pytest.raises(TdgenError) as caught:
        model_of(tmp_path, rules=f"def : {rule};")
    assert (caught.value.message, caught.value.location.line) == (MISTAKES[rule], 2)


def test_a_set_is_in_the_order_of_names(tmp_path):
    rules = (f"def {n} : Pat<(Un $a), (Un $a)>;" for n in ("R10", "R9", "A"))
    (found,) = model_of(tmp_path, rules="\n".join(rules)).pattern_sets
    assert found.name == "rules"
    assert [p.origin.record for p in found.patterns] == ["A", "R9", "R10"]


def test_a_pattern_that_two_roots_include_is_one(tmp_path):
    (tmp_path / "shared.td").write_text("def : Pat<(Un (Un $a)), (Un $a)>;")
    own = "def : Pat<(Un $a), (replaceWithValue $a), [], [], (addBenefit 5)>;"
    model = model_of(tmp_path, a='include "shared.td"', b=f'{own}\ninclude "shared.td"')
    assert [len(each.patterns) for each in model.pattern_sets] == [1, 2]
    assert sorted(pattern.benefit for pattern in model.patterns) == [2, 6]
