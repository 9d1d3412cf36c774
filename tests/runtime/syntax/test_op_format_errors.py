"""A malformed format is an error at its place in the .td file."""

import pytest

from tdgen.support.diagnostics import TdgenError

OP = """
def Demo_AnOp : Demo_Op<"an"> {
  let arguments = (ins I32:$one, Optional<AnyType>:$maybe, AnyAttr:$any, UnitAttr:$flag);
  let results = (outs I32:$out);
  let assemblyFormat = "%s";
}"""


# `@` marks where the error must point.
# fmt: off
@pytest.mark.parametrize(("format", "message"), [
    ("$one @)", "unexpected ')' in the assembly format"),
    ("($one@", "unexpected end of the assembly format"),
    ("@`a b`", "`a b` is neither a keyword nor punctuation"),
    ("@$mabye", "'demo.an' has no argument, result, region or successor named 'mabye'; did you mean 'maybe'?"),
    ("@attrdict", "an op's format has no directive 'attrdict'; did you mean 'attr-dict'?"),
    ("$one @$one", "'one' appears twice"),
    ("$one @operands", "'one' appears twice"),
    ("attr-dict @attr-dict-with-keyword", "'attr-dict' appears twice"),
    ("type($out) @type(results)", "'type(out)' appears twice"),
    ("@$out", "result 'out' can appear only within 'type'"),
    ("type(@$any)", "only operands and results have types"),
    ("@functional-type($one)", "'functional-type' takes two arguments"),
    ("@qualified($one)", "'qualified' takes an attribute or a 'type' directive"),
    ("@ref($one)", "'ref' can only be an argument of a custom directive"),
    ("custom<X>(@ref($one))", "'one' must come before a 'ref' to it"),
    ("custom<X>(@`a`)", "expected a variable or a directive"),
    ("@$maybe^", "'^' can mark only an element of an optional group"),
    ("@($maybe)?", "an optional group needs exactly one anchor, marked with '^'"),
    ("($maybe^ @$flag^)?", "an optional group needs exactly one anchor, marked with '^'"),
    ("($maybe^):(@)?", "unexpected ')?' in the assembly format"),
    ("(@`a`^)?", "an anchor must be a variable, a type or a custom directive"),
    ("(@$any^)?", "'any' is never absent, so it is no anchor"),
    ("($maybe^ @$one)?", "'one' is never absent, so it cannot be in an optional group"),
    ("($maybe^ @attr-dict)?", "'attr-dict' cannot be in an optional group"),
    ("@(type($maybe)^)?", "an optional group must start with a literal, a variable or a custom directive"),
    ("oilist(@$flag)", "each clause of an 'oilist' must start with a literal"),
    ("oilist(`a` @$any)", "'any' is never absent, so it cannot be in an 'oilist'"),
    ("$any attr-dict @`:`", "':' is ambiguous after an attribute that may have a type"),
    ("@$one", "the format lacks 'attr-dict'"),
    ("@$one attr-dict", "the format lacks operand 'maybe'"),
    ("@$one $maybe attr-dict", "the format lacks the type of operand 'maybe', and nothing implies it"),
])
# fmt: on
def test_error(build, format, message):
    with pytest.raises(TdgenError) as caught:
        build(OP % format.replace("@", ""))
    error = caught.value
    assert error.message == message
    assert (
        error.location.column == len('  let assemblyFormat = "') + format.index("@") + 1
    )
    assert error.notes[0].message == "in the format of 'demo.an'"
