"""defs/ against TensorFlow's own files: the same records, signatures and verdicts."""

import inspect
import itertools
import random
import re
from functools import cache

import pytest
from xdsl.parser import Parser
from xdsl.traits import get_effects
from xdsl.utils.exceptions import VerifyException

from tdgen import tablegen
from tdgen.driver.pipeline import load_model
from tests.conformance.corpus import INPUTS, ROOTS, built
from tests.support import (
    CASES,
    REPOSITORY,
    context_for,
    import_package,
    parse,
    printed,
    values,
    write_package,
)

DEFS = REPOSITORY / "defs"
THEIRS = INPUTS / "tf-tfr"
TF_2025 = ROOTS["tensorflow_2025_tf_ops"]
SIDES = {"ours": DEFS / "tfr_ops.td", "theirs": THEIRS / "all.td"}

_ELEMENTS = """
    i1 i4 i8 i16 i32 i64 si32 ui8 ui16 ui32 ui64 index f16 bf16 f32 f64 complex<f32>
    complex<f64> complex<i32> !quant.uniform<i8:f32,1.0> !tf_type.resource<tensor<2xf32>>
    !tf_type.resource<tensor<3xf32>> !tfr.attr"""
_OTHER_TYPES = """
    !tfr.tensor !tfr.tensor<T> !tfr.tensor_list !shape.shape vector<2xf32> vector<f32>
    vector<2xi1> vector<2xindex> tensor<f32> tensor<?x2xf32> tensor<3xf32> memref<2xf32> none"""
_ATTRIBUTES = """
    "NHWC"; "NCHW"; "a"; "b"; ""; i32; f32; @f; @f::@g; []; [1]; 1; unit; #tf_type.shape<2>;
    [#tf_type.shape<*>]; {cc_major = 1 : i32, cc_minor = 2 : i32}; {cc_major = 1 : i32}"""

# The classes of tf_op_base.td, which no op of tfr uses.
_PROBES = """
class Probe<string name, list<OpTrait> traits> : TF_Op<name, traits> {
  let arguments = (ins AnyTensor:$x, AnyTensor:$y);
  let results = (outs AnyTensor:$z);
}
def TF_RankOp : Probe<"rank", [TF_OperandHasRank<1, 1>, TF_ResultHasRank<0, 2>]>;
def TF_MatchOp : Probe<"match", [TF_AllTypesMatch<["x", "z"]>]>;
def TF_FitOp : Probe<"fit", [PredOpTrait<"it fits", TF_OpIsBroadcastableToRes<1, 0>>]>;
def TF_BinOp : Probe<"bin", []>, WithBroadcastableBinOpBuilder;
def TF_CmpOp : Probe<"cmp", []>, WithBroadcastableCmpOpBuilder;
def TF_ChoiceOp : TF_Op<"choice"> { let arguments = (ins TF_AnyStrAttrOf<["a", "b"]>:$x); }
def TF_DerivingOp : TF_Op<"deriving"> {
  let arguments = (ins AnyTensor:$x, Variadic<AnyTensor>:$y);
  let results = (outs Variadic<AnyTensor>:$z);
  DerivedAttr a = TF_DerivedOperandSizeAttr<1>;
  DerivedAttr b = TF_DerivedOperandTypeAttr<1>;
  DerivedAttr c = TF_DerivedOperandTypeListAttr<1>;
  DerivedAttr d = TF_DerivedOperandShapeListAttr<1>;
  DerivedAttr e = TF_DerivedResultSizeAttr<0>;
  DerivedAttr f = TF_DerivedResultTypeAttr<0>;
  DerivedAttr g = TF_DerivedResultTypeListAttr<0>;
  DerivedAttr h = TF_DerivedResultShapeListAttr<0>;
  DerivedAttr i = TF_DerivedResultShapeAttr;
}
"""


def own_records(side):
    records = tablegen.load(SIDES[side], [DEFS, THEIRS]).defs
    return {name: r for name, r in records.items() if name.startswith(("TF_", "TFR_"))}


def probe_of(name, record):
    """An op that uses one constraint or trait and nothing else."""
    head = f'def TF_Uses{name}Op : TF_Op<"uses_{name}"'
    if record.is_a("TypeConstraint") or record.is_a("Attr"):
        return f"{head}> {{ let arguments = (ins {name}:$x); }}\n"
    if record.is_a("SideEffect"):
        return f'{head}> {{ let arguments = (ins Arg<AnyType, "", [{name}]>:$x); }}\n'
    if record.is_a("Trait"):
        return f'def TF_Uses{name}Op : Probe<"uses_{name}", [{name}]>;\n'
    return ""


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """Each side, with an op for everything that the originals define."""
    records = own_records("theirs").items()
    probes = "".join(probe_of(*item) for item in records if "Derived" not in item[0])
    both = []
    for side, root in SIDES.items():
        folder = tmp_path_factory.mktemp(side)
        (folder / "probes.td").write_text(f'include "{root.name}"\n{_PROBES}{probes}')
        write_package(folder / "out", [folder / "probes.td"], [root.parent])
        both.append(import_package(folder / "out"))
    return both


def test_the_originals_build_unmodified(tmp_path):
    output = write_package(tmp_path, [SIDES["theirs"]], [THEIRS])
    package = import_package(tmp_path)
    assert len(list(package.tfr.DIALECT.operations)) == 17
    assert {gap.topic for gap in output.unchecked} <= {"folder", "method"}
    for name, record in own_records("theirs").items():
        if record.is_a("Interface"):
            assert hasattr(package.interfaces, name.removeprefix("TF_"))
        elif record.is_a("Trait"):
            assert hasattr(package.traits, name)


def test_every_record_is_defined_with_the_same_summary():
    ours, theirs = own_records("ours"), own_records("theirs")
    assert ours.keys() == theirs.keys()
    for name, record in theirs.items():
        if record.is_a("Constraint"):
            assert ours[name].fields["summary"] == record.fields["summary"]
    classes = [tablegen.load(root, [DEFS, THEIRS]).classes for root in SIDES.values()]
    assert classes[0].keys() >= {n for n in classes[1] if n.startswith(("TF", "With"))}
    print(f"\n{len(theirs)} records of the originals are in defs/")


# What the originals' inline C++ adds, which defs/ does not restate.
ONLY_IN_THEIR_CPP = {
    "tfr.call": "get_callee",
    "tfr.cast": "get_input_element_type",
    "tfr.constant": "from_value",
}


def outline(cls):
    """All that a caller sees of an op's class, apart from its documentation."""
    signature = re.sub(r"package_\d+", "", str(inspect.signature(cls.__init__)))
    bases = {base.__name__ for base in cls.__mro__}
    return signature, bases, {type(trait).__name__ for trait in cls.traits}, dir(cls)


def test_ops_and_interfaces_have_the_same_signatures(packages):
    ours, theirs = packages
    for op in theirs.tfr.DIALECT.operations:
        *mine, my_members = outline(getattr(ours.tfr, op.__name__))
        *original, members = outline(op)
        assert mine == original
        assert {*my_members} == {*members} - {ONLY_IN_THEIR_CPP.get(op.name)}
    for name in ("LayoutSensitiveInterface", "FoldOperandsTransposeInterface"):
        # The copy in the inputs has the methods that change an op commented out.
        mine, original = (dir(getattr(side.interfaces, name)) for side in packages)
        assert {*original} < {*mine}


context_of = cache(context_for)


@cache
def read(package, text):
    return Parser(context_of(package), text).parse_attribute()


def typical(field, pool, package, pick):
    """Mostly a type that `field` takes."""
    accepts = field.constraint.accepts
    fitting = [text for text in pool if not accepts or accepts(read(package, text))]
    return pick.choice(fitting if pick.random() < 0.8 else pool)


def outcome(package, name, operands, results, attribute):
    """The op as printed, with its effects; or why it is refused."""
    cls = context_of(package).get_op(name)
    op = cls.create(
        operands=values(*(read(package, text) for text in operands)),
        result_types=[read(package, text) for text in results],
        properties={f.name: read(package, attribute) for f in cls._layout.attributes},
    )
    try:
        op.verify()
    except VerifyException as error:
        return "refused", error.args[0]
    effects = get_effects(op)
    found = effects and sorted((e.kind.name, str(e.resource)) for e in effects)
    return "accepted", printed(op), found


def test_verdicts_are_the_same(packages):
    classes = packages[0].tf_type.DIALECT.attributes
    elements = _ELEMENTS.split() + [f"!{c.name}" for c in classes if c._sigil == "!"]
    scalars = [*elements, *_OTHER_TYPES.split()]
    types = scalars + [f"tensor<{s}x{e}>" for s in ("2", "*") for e in elements]
    near = [t for t in types if re.search("tfr|shape|f32|^i(1|64|ndex)$|resource<", t)]
    attributes = _ATTRIBUTES.split(";")
    pick, counts = random.Random(0), {"accepted": 0, "refused": 0}
    ours = packages[0]
    for cls in itertools.chain(ours.tf.DIALECT.operations, ours.tfr.DIALECT.operations):
        operands, results = cls._layout.operands.fields, cls._layout.results.fields
        if len(operands) + len(results) == 1 and not cls._layout.attributes:
            cases = [([t], [], "") for t in types]
        else:
            cases = [
                (
                    [typical(field, near, ours, pick) for field in operands],
                    [typical(field, near, ours, pick) for field in results],
                    attribute,
                )
                for attribute in attributes * 10
            ]
        for case in cases:
            first, second = (outcome(package, cls.name, *case) for package in packages)
            assert first == second, case
            counts[first[0]] += 1
    print(f"\ndefs/ and the originals agree on each of {counts}")
    assert min(counts.values()) > 1000


def test_builders_and_derived_attributes_agree(packages):
    seen = []
    for package in packages:
        texts = ("tensor<2x1xf32>", "tensor<?xf32>", "tensor<*x!tf_type.string>")
        types = [read(package, text) for text in texts]
        x, y, z = values(*types)
        op = package.tf.DerivingOp(x, [y, z], z_types=types)
        made = [cls(x, y).z.type for cls in (package.tf.BinOp, package.tf.CmpOp)]
        seen.append(repr([getattr(op, name) for name in "abcdefghi"] + made))
    assert seen[0] == seen[1]


def test_our_graph_is_the_shared_one_and_tensorflows_own_ops_take_it():
    text = (THEIRS / "graph.mlir").read_text()
    assert text == (CASES / "graph.mlir").read_text()
    module = parse(built(TF_2025), text)
    module.verify()
    assert "dtensor.do_not_log" in printed(module)


def fields_of(op):
    arguments = [
        (a.name, getattr(a, "arity", None), getattr(a, "default", None))
        for a in op.arguments
    ]
    groups = [(g.name, g.arity) for g in op.results + op.regions]
    return arguments, groups, sorted(d.name for d in op.derived)


def test_our_tf_ops_have_the_fields_of_tensorflows():
    (ours,) = load_model([DEFS / "tf_ops.td"], []).select(["tf"])
    (theirs,) = load_model(TF_2025.files, TF_2025.include_dirs).select(["tf"])
    real = {op.name: op for op in theirs.ops}
    # TensorFlow leaves the operands of `tf.Yield` unnamed.
    for op in (op for op in ours.ops if op.name != "tf.Yield"):
        assert op.class_name == real[op.name].class_name
        assert fields_of(op) == fields_of(real[op.name])
