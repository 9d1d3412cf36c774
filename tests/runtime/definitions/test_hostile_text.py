"""No name or text in a type, an attribute or an enum breaks its module."""

import keyword

import black
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from tdgen.emit.xdsl.names.members import DEFINITION_MEMBERS, ENUM_MEMBERS
from tests.runtime.definitions.reading import read

TAKEN = sorted({*keyword.kwlist, *DEFINITION_MEMBERS, *ENUM_MEMBERS} | set("""
    AttrDef Attribute Case Format INT32 IntEnum Parameter STRING Sequence Struct TypeDef
    _ _a_ __a __init__ _missing_ _value_ attrs cls enums int self str super types
    """.split()))
identifiers = st.sampled_from(TAKEN)
texts = st.text("ab\"'\\\n\t {}#µ\u2028", max_size=8)
names = identifiers | texts


def quoted(text):
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"}
    return '"' + "".join(escapes.get(c, c) for c in text) + '"'


# Each example is a build, which is too slow to shrink.
@settings(max_examples=15, phases=[Phase.generate])
@example(
    classes=["int", "and", "int"],
    parameters=["_a_", "bit_length", "import", "_key"],
    cases=[("while", "a")],
    text="",
)
@given(
    classes=st.lists(names, min_size=3, max_size=3),
    parameters=st.lists(identifiers, min_size=4, max_size=4, unique=True),
    cases=st.lists(st.tuples(names, texts), min_size=1, unique_by=lambda c: c[1]),
    text=texts,
)
def test_the_module_loads_and_keeps_the_text(build, classes, parameters, cases, text):
    number, string, items, own = parameters
    enumerants = ", ".join(
        f"I32EnumAttrCase<{quoted(symbol)}, {value}, {quoted(word)}>"
        for value, (symbol, word) in enumerate(cases)
    )
    default = quoted(quoted(text))
    package = build(f"""
def E : I32EnumAttr<{quoted(classes[0])}, {quoted(text)}, [{enumerants}]> {{
  let cppNamespace = "::demo::inner";
}}
def A : EnumAttr<Demo_Dialect, E, "a"> {{ let cppClassName = {quoted(classes[1])}; }}
def T : TypeDef<Demo_Dialect, "T"> {{
  let cppClassName = {quoted(classes[2])};
  let mnemonic = "t";
  let summary = {quoted(text)};
  let description = {quoted(text)};
  let parameters = (ins "int":${number}, StringRefParameter<{quoted(text)}, {default}>:${string},
    OptionalArrayRefParameter<"Type">:${items}, OptionalParameter<"Attribute">:${own});
  let assemblyFormat = "`<` struct(params) `>`";
}}""")
    for path in ("demo/enums.py", "demo/attrs.py", "demo/types.py"):
        source = package.output.files[path]
        assert black.format_str(source, mode=black.Mode()) == source
    value = read(package, f"!demo.t<{number} = 1>")
    assert value == type(value)(1, text)
    first = read(package, f"#demo<a {quoted(cases[0][1])}>")
    assert [str(member) for member in type(first.value)] == [w for _, w in cases]
    assert read(package, str(first)) == first
