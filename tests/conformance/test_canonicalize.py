"""`canonicalize`, with folders and patterns translated from C++, keeps what IR means."""

import random
import re
from collections import Counter

from tests.conformance.circuits import PORTS, circuit, computed
from tests.conformance.corpus import MLIR_22
from tests.conformance.known import assert_known
from tests.conformance.mlir_opt import mlir_opt
from tests.conformance.pieces import pieces_of
from tests.conformance.projects import PROJECTS
from tests.conformance.rewriting import GENERIC, fired
from tests.support import PRELUDE, import_package, write_package

DIALECTS = "affine arith cf complex func index math memref scf tensor ub vector".split()


def built(folder, project, dialects, *more):
    roots = [root for name in dialects for root in project.roots[name]]
    roots += (project.folder / root for root in more)
    includes = dict.fromkeys([*project.include_dirs, *(r.parent for r in roots)])
    write_package(folder, roots, includes, cpp=(project.folder,))
    return import_package(folder)


def outputs(texts, *passes):
    return [(each.output or "").strip() for each in mlir_opt(texts, *passes, *GENERIC)]


def finished(texts):
    """What mlir-opt makes of each, whatever the order of its ops."""
    ends = outputs(texts, "--canonicalize", "--cse")
    return [Counter(re.sub(r"%[\w#]+", "%", text).split("\n")) for text in ends]


def test_mlirs_own_tests_come_out_as_in_mlir_opt(tmp_path):
    """Where we lack a pattern, mlir-opt must get from our outcome to its own."""
    project = PROJECTS["mlir"]
    rules = "lib/Dialect/Arith/IR/ArithCanonicalization.td"
    package = built(tmp_path, project, DIALECTS, rules)
    context = package.new_context(allow_unregistered=True)
    pieces = [
        piece
        for piece in pieces_of(project)
        if re.search("canonicalize|constant-fold", piece.name)
        and piece.is_within(DIALECTS)
    ]
    generic = outputs([piece.text for piece in pieces])
    given = {p.name: text for p, text in zip(pieces, generic, strict=True) if text}
    ours = []
    for text in given.values():
        package.run_passes(module := package.parse(text, context), "canonicalize")
        ours.append(package.to_text(module, generic=True))
    theirs = outputs(list(given.values()), "--canonicalize")
    columns = outputs(ours), theirs, finished(ours), finished(theirs)
    verdicts = {
        name: "same" if found == wanted else "stops short" if a == b else "differs"
        for name, found, wanted, a, b in zip(given, *columns, strict=True)
    }
    print(len(verdicts), "pieces:", dict(Counter(verdicts.values())))
    failures = [f"{name} {how}" for name, how in verdicts.items() if how != "same"]
    assert_known("mlir-canonicalize", failures)


BUILDING = """
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/Tensor/IR/TensorOps.td"
def Demo_UseOp : Demo_Op<"use">, Arguments<(ins Variadic<AnyType>:$values)>;
def Demo_MakeOp : Demo_Op<"make"> { let hasCanonicalizeMethod = 1; }
"""
BUILDING_CPP = """
mlir::LogicalResult demo::MakeOp::canonicalize(MakeOp op, PatternRewriter &b) {
  Location at = op.getLoc();
  Value index = b.create<arith::ConstantIndexOp>(at, 3);
  Value byte = arith::ConstantIntOp::create(b, at, -1, 8);
  Value real = b.create<arith::ConstantFloatOp>(at, b.getF64Type(), APFloat(0.5));
  Value pair = b.create<tensor::FromElementsOp>(at, ValueRange{byte, byte});
  Value splat = b.create<tensor::SplatOp>(at, byte, pair.getType());
  SmallVector<int64_t> shape = {ShapedType::kDynamic};
  Value empty = b.create<tensor::EmptyOp>(at, shape, real.getType(), index);
  auto cast = b.create<UnrealizedConversionCastOp>(at, b.getI32Type(), real);
  b.replaceOpWithNewOp<UseOp>(op, ValueRange{pair, splat, empty, cast.getResult(0)});
  return success();
}
"""
BUILT = """
%index = arith.constant 3 : index
%byte = arith.constant -1 : i8
%real = arith.constant 0.5 : f64
%pair = tensor.from_elements %byte, %byte : tensor<2xi8>
%splat = tensor.splat %byte : tensor<2xi8>
%empty = tensor.empty(%index) : tensor<?xf64>
%cast = builtin.unrealized_conversion_cast %real : f64 to i32
"demo.use"(%pair, %splat, %empty, %cast) : (tensor<2xi8>, tensor<2xi8>, tensor<?xf64>, i32) -> ()
"""


def test_mlirs_commonest_builders_need_none_of_its_cpp(tmp_path):
    (root := tmp_path / "demo.td").write_text(PRELUDE + BUILDING)
    (source := tmp_path / "Demo.cpp").write_text(BUILDING_CPP)
    write_package(tmp_path / "out", [root], [MLIR_22], cpp=(source,))
    package = import_package(tmp_path / "out")
    package.run_passes(
        module := package.parse('"demo.make"() : () -> ()'), "canonicalize"
    )
    found, wanted = outputs([package.to_text(module, generic=True), BUILT])
    assert found == wanted != ""


def test_circuits_compute_the_same(tmp_path):
    enums = "include/circt/Dialect/HW/HWEnums.td"
    package = built(tmp_path, PROJECTS["circt"], ["comb", "hw"], enums)
    context, rewritten = package.new_context(), 0
    for seed in range(2000):
        choose = random.Random(seed)
        before = package.parse(text := circuit(choose), context)
        with fired(package) as seen:
            package.run_passes(after := before.clone(), "canonicalize")
        after.verify()
        rewritten += bool(seen)
        for _ in range(12):
            inputs = [choose.getrandbits(width) for width in PORTS.values()]
            try:
                wanted = computed(before, inputs)
            except ZeroDivisionError:
                continue
            # A rewrite may divide by zero in the arm of a `mux` that is not chosen.
            assert computed(after, inputs, undefined=0) == wanted, (text, inputs)
    print(f"{rewritten} of 2000 circuits are rewritten")
    assert rewritten > 1000
