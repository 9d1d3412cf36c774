"""The C++ that the model keeps for the function compiler."""

import pytest

from tdgen.driver.pipeline import load_model
from tests.support import PRELUDE

pytestmark = pytest.mark.usefixtures("shared_includes")

TEXT = PRELUDE + """
let verify = "return success();" in
def Costed : OpInterface<"Costed"> {
  let methods = [InterfaceMethod<"", "int", "cost">,
                 InterfaceMethod<"", "int", "tax", (ins), "", "return 0;">,
                 InterfaceMethod<"", "int", "fee", (ins), "", "return 1;">,
                 InterfaceMethod<"", "int", "total", (ins), "return $_op.cost();">];
}
class Priced<list<string> methods> : DeclareOpInterfaceMethods<Costed, methods>;
def Demo_BuyOp : Demo_Op<"buy", [Priced<["tax"]>]> {
  let builders = [OpBuilder<(ins "int":$m, CArg<"int", "2">:$n), [{
    build(m + n);
  }]>];
  let summary = !substr("é x", 1);
  let extraClassDeclaration = [{
    int twice();
  }];
}
"""


@pytest.fixture(scope="module")
def op(tmp_path_factory):
    (file := tmp_path_factory.mktemp("model") / "demo.td").write_bytes(TEXT.encode())
    (op,) = load_model([file], []).ops
    return op


def test_code_knows_its_place(op):
    (builder,) = op.builders
    assert builder.parameters == (("m", "int", ""), ("n", "int", "2"))
    assert builder.body.locate(6).offset == TEXT.index("m + n")
    assert op.declarations.locate().offset == TEXT.index("int twice")
    assert not op.definitions and op.definitions.locate() is None


def test_half_a_character_is_still_text(op):
    assert op.summary == "\ufffd x"


def test_a_subclass_of_declare_methods_means_the_whole_interface(op):
    (interface,) = op.traits
    assert interface.verifier == "return success();"
    assert op.declared_methods == {"cost", "tax"}
