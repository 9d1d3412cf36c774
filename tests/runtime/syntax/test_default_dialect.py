"""Inside an op that has a default dialect, that dialect's ops need no prefix."""

import pytest

from tests.runtime.syntax.samples import read, shown

OPS = """
include "mlir/IR/OpAsmInterface.td"
def LeafOp : Demo_Op<"leaf"> { let assemblyFormat = "attr-dict"; }
def BoxOp : Demo_Op<"box", [NoTerminator, OpAsmOpInterface]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
  let extraClassDeclaration = [{ %s }];
  let extraClassDefinition = [{ %s }];
}
"""
HEAD = "static ::llvm::StringRef getDefaultDialect()"
SHORT = "demo.box {\n  leaf\n}"


@pytest.mark.parametrize(
    ("declaration", "definition"),
    [
        (HEAD + ' { /* Ours. */ return "demo"; }', ""),
        (HEAD + " { return DemoDialect::getDialectNamespace(); }", ""),
        (HEAD + ";", 'StringRef $cppClass::getDefaultDialect() { return "demo"; }'),
    ],
)
def test_it_is_what_the_cpp_returns(build, declaration, definition):
    package = build(OPS % (declaration, definition))
    assert shown(read(package, SHORT)) == SHORT


def test_a_comment_gives_none(build):
    package = build(OPS % ("// " + HEAD + ' { return "demo"; }\n', ""))
    full = SHORT.replace("leaf", "demo.leaf")
    assert shown(read(package, full)) == full
