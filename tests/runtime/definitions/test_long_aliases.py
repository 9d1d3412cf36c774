"""Text whose aliases refer to one another, as those of debug information do."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xdsl.dialects.builtin import StringAttr

from generated._runtime.compat.builtin.ops import Unprintable
from generated._runtime.compat.builtin.texts import abridged, without_spaces
from tests.runtime.definitions.reading import definition

CUSTOM = "let hasCustomAssemblyFormat = 1;"
DEFINITIONS = definition("Attr", "Node", '"int":$size', extra=CUSTOM) + definition(
    "Attr", "Box", '"::mlir::Attribute":$held', "`<` $held `>`"
)
STEPS = [
    "#demo.node<@, @>",
    "#demo.node<[#demo.box<@>], @>",
    "#demo.box<#demo.node<@, @>>",
    "#other.node<@, @>",
    "#other<node @, @>",
]


@pytest.fixture(scope="module")
def package(build):
    package = build(DEFINITIONS)
    package.context = package.new_context(allow_unregistered=True)
    return package


def chain(step, depth, leaf="1 : i8"):
    steps = (f"#t{n + 1} = " + step.replace("@", f"#t{n}") for n in range(depth))
    use = f'"x.y"() {{a = #t{depth}}} : () -> ()'
    return "\n".join([f"#t0 = {leaf}", *steps, use])


def read(package, text):
    return package.parse(text, package.context)


def value_in(module):
    return module.body.block.first_op.attributes["a"]


@pytest.mark.parametrize("step", STEPS)
def test_the_text_stays_as_small_as_it_was(package, step):
    module = read(package, source := chain(step, 300))
    for text in (package.to_text(module), str(module.clone())):
        assert len(text) < 2 * len(source)
        again = value_in(read(package, text))
        assert again == value_in(module) and hash(again) == hash(value_in(module))
    assert value_in(read(package, chain(step, 300, "2 : i8"))) != value_in(module)


@pytest.mark.parametrize("step", STEPS[:3])
def test_it_equals_the_same_spelled_out(package, step):
    value = value_in(read(package, chain(step, 7)))
    assert "#t" not in str(value) and str(value).count("1 : i8") == 2**7
    spaced = str(value).replace(",", " ,\n")
    assert value_in(read(package, chain("", 0, spaced))) == value


def test_the_body_can_be_had_whole(package):
    ours, other = (value_in(read(package, chain(STEPS[n], 7))) for n in (0, 3))
    assert package.demo.NodeAttr.from_text(ours.verbatim) == ours
    assert isinstance(other.value, StringAttr)
    assert f"<{other.value.data}>" == ours.verbatim.replace("demo", "other")
    assert other.new(other.parameters) == other


def test_two_modules_may_have_aliases_of_one_name(package):
    for step in STEPS:
        first, second = (read(package, chain(step, 9, leaf)) for leaf in "12")
        values = value_in(first), value_in(second)
        second.body.block.detach_op(moved := second.body.block.first_op)
        first.body.block.add_op(moved)
        joined = read(package, package.to_text(first))
        assert tuple(op.attributes["a"] for op in joined.ops) == values


def test_what_cannot_be_spelled_out_is_refused(package):
    with pytest.raises(Unprintable, match="over 64 MB"):
        str(value_in(read(package, chain("[@, @]", 60))))


WORDS = st.sampled_from(
    [
        "a",
        " ",
        "x" * 150,
        f'"{"<" * 260}"',
        "->",
        "affine_set<(d0) : (d0 <= 1, 0 >= d0)>",
    ]
)
TREES = st.recursive(
    WORDS,
    lambda inner: st.tuples(st.sampled_from(["<>", "[]"]), st.lists(inner, max_size=4)),
)


@given(TREES)
def test_the_order_of_abridging_does_not_matter(tree):
    def spelled(node, finish):
        if isinstance(node, str):
            return node
        (opener, closer), parts = node
        return finish(opener + ",".join(spelled(p, finish) for p in parts) + closer)

    stepwise, at_once = spelled(tree, abridged), spelled(tree, str)
    assert without_spaces(abridged(stepwise)) == without_spaces(abridged(at_once))


@pytest.mark.parametrize("holder", ["#demo.node<@>", "#other.node<@>"])
@pytest.mark.parametrize("is_aliased", [False, True])
def test_joined_modules_keep_their_own_ids_and_resources(package, holder, is_aliased):
    held = "[distinct[0]<>, dense_resource<w> : tensor<1xi8>]"
    text = (
        chain(holder, 1, held)
        if is_aliased
        else chain("", 0, holder.replace("@", held))
    )
    blobs = '{-# dialect_resources: {builtin: {w: "0x01000000%s"}} #-}'
    first, second = (read(package, text + blobs % byte) for byte in ("0A", "0B"))
    assert value_in(first) != value_in(second)
    second.body.block.detach_op(moved := second.body.block.first_op)
    first.body.block.add_op(moved)
    joined = package.to_text(first)
    for part in ("distinct[0]", "distinct[1]", "<w>", "<w_1>", '0A"', '0B"'):
        assert joined.count(part) == 1


@pytest.mark.parametrize("name", ["#l", "#loc0", "#long0"])
@pytest.mark.parametrize("holder", ["#demo.node<@, #s>", "#other.node<@, #s>"])
def test_an_alias_goes_only_where_one_can_stand(package, name, holder):
    word = f'"{"x" * 300}"'
    use = f'"x.y"() {{a = {holder.replace("@", name)}, b = #s}} : () -> () loc({name})'
    module = read(package, f"{name} = loc({word}:1:1)\n#s = {word}\n{use}")
    text = package.to_text(module, locations=True)
    again = read(package, text)
    assert f"b = {word}" in text and value_in(again) == value_in(module)
    assert again.ops.first.location == module.ops.first.location
