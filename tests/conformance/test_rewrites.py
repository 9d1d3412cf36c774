"""MLIR's own patterns and folders, translated, give what mlir-opt gives."""

import itertools
import random
from pathlib import Path

import pytest

from tests.conformance.corpus import MLIR_22, SOURCES
from tests.conformance.known import assert_known
from tests.conformance.mlir_opt import mlir_opt
from tests.conformance.rewriting import (
    GENERIC,
    compared,
    functions_of,
    idle,
    patterns_of,
)
from tests.support import import_package, write_package

MLIR = SOURCES / "llvm/mlir"
TEST_DIALECT = MLIR / "test/lib/Dialect/Test"
INCLUDES = [MLIR / "include", MLIR_22]
SETS = ("Arith", "Shape", "SPIRV")
# MLIR keeps some of spirv's patterns for a pass of their own.
PASSES = ["--canonicalize", "--spirv-canonicalize-gl"]


def test_the_test_dialect(tmp_path):
    roots = [TEST_DIALECT / "TestOps.td"]
    output = write_package(
        tmp_path, roots, [*INCLUDES, TEST_DIALECT], cpp=(TEST_DIALECT,)
    )
    package = import_package(tmp_path)
    patterns = patterns_of(package)
    outcomes = compared(
        package,
        functions_of(MLIR / "test/mlir-tblgen/pattern.mlir"),
        lambda module: patterns.apply(module, patterns.SETS["TestOps"]),
        ["--test-greedy-patterns"],
        "--mlir-print-debuginfo",
    )
    failures = {name: wrong for name, (wrong, _) in outcomes.items() if wrong}
    print(f"{len(outcomes) - len(failures)} of {len(outcomes)} functions agree")
    print(
        f"{len(patterns.SETS['TestOps'])} patterns run, and {len(idle(output))} do not"
    )
    assert len(outcomes) > 50
    assert_known("test-dialect-patterns", failures | idle(output))


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    folder = tmp_path_factory.mktemp("core")
    roots = [MLIR / f"lib/Dialect/{n}/IR/{n}Canonicalization.td" for n in SETS]
    roots.append(MLIR / "include/mlir/Dialect/UB/IR/UBOps.td")
    sets = tuple(root.stem for root in roots[:-1])
    output = write_package(folder, roots, INCLUDES, cpp=(MLIR,), canonicalize=sets)
    package = import_package(folder)
    package.output = output
    return package


def canonicalized(package, texts):
    def rewrite(module):
        package.run_passes(module, "canonicalize")

    return compared(package, texts, rewrite, PASSES)


def returning(*lines):
    type = lines[-1].split()[-1]
    body = "\n".join(lines)
    return f"func.func @f(%x: f32) -> {type} {{\n{body}\nreturn %r : {type}\n}}"


_SHAPE = "shape.const_shape [2] : tensor<1xindex>"
# What fires each, and what should come of it.
IDLE_IN_MLIR = {
    # mlir-opt 22 has no such pattern.
    "ConvertGLLengthToGLFAbs": (
        returning("%r = spirv.GL.Length %x : f32 -> f32"),
        returning("%r = spirv.GL.FAbs %x : f32"),
    ),
    # The constant can have only the type that it is cast to, and a folder comes first.
    "TensorCastConstShape": (
        returning(
            f"%c = {_SHAPE}", "%r = tensor.cast %c : tensor<1xindex> to tensor<1xindex>"
        ),
        returning(f"%r = {_SHAPE}"),
    ),
}


@pytest.mark.parametrize("name", IDLE_IN_MLIR)
def test_a_pattern_that_mlir_opt_never_applies_fires_alone(core, name):
    patterns = patterns_of(core)
    given, wanted = mlir_opt(IDLE_IN_MLIR[name], *GENERIC)
    module = core.parse(given.output)
    assert patterns.apply(module, [getattr(patterns, name)()], fold=False)
    (found,) = mlir_opt([core.to_text(module, generic=True)], *GENERIC)
    assert found.output.strip() == wanted.output.strip()


def test_why_mlir_opt_never_applies_them():
    length, _ = IDLE_IN_MLIR["ConvertGLLengthToGLFAbs"]
    assert "GL.Length" in mlir_opt([length], *PASSES)[0].output
    for type in ("tensor<?xindex>", 'tensor<1xindex, "encoded">'):
        other = f"%c = shape.const_shape [2] : {type}"
        assert "incompatible with return type" in mlir_opt([other])[0].error


def test_each_pattern_fires_as_in_mlir(core):
    texts = functions_of(Path(__file__).with_name("ir") / "canonicalize.mlir")
    for name in ("Arith", "Shape"):
        found = functions_of(MLIR / f"test/Dialect/{name}/canonicalize.mlir")
        texts |= {f"{name}/{key}": text for key, text in found.items()}
    outcomes = canonicalized(core, texts)
    seen = {name for wrong, names in outcomes.values() if not wrong for name in names}
    names = {p.name for each in patterns_of(core).SETS.values() for p in each}
    names -= IDLE_IN_MLIR.keys()
    unseen = dict.fromkeys(names - seen, "never fired") | idle(core.output)
    differing = {name: wrong for name, (wrong, _) in outcomes.items() if wrong}
    print(f"{len(names & seen)} of {len(names | unseen.keys())} patterns seen to fire")
    print(f"{len(IDLE_IN_MLIR)} more never fire in mlir-opt")
    print(f"{len(outcomes) - len(differing)} of {len(outcomes)} functions agree")
    assert_known("core-patterns", unseen)
    assert_known("core-canonicalize", differing)


INTEGER_OPS = (
    """addi subi muli divui divsi ceildivui ceildivsi floordivsi remui remsi andi ori
    xori shli shrui shrsi maxsi maxui minsi minui""".split()
)
FLOAT_OPS = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf".split()
INTEGERS = {"i1": 1, "i8": 8, "i32": 32, "i64": 64, "i128": 128, "index": 64}
# The bits of the exponent and of the fraction.
FLOATS = {
    "f8E5M2": (5, 2),
    "f16": (5, 10),
    "bf16": (8, 7),
    "f32": (8, 23),
    "f64": (11, 52),
}
CMPI = "eq ne slt sle sgt sge ult ule ugt uge".split()
CMPF = "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno".split()
ROUNDINGS = "to_nearest_even downward upward toward_zero to_nearest_away".split()


def literal(type, choose):
    """Often an edge: a limit, a zero, an infinity, a NaN or a subnormal."""
    if type in INTEGERS:
        half = 1 << INTEGERS[type] - 1
        edges = [0, 1, -1, 2, 7, -half, half - 1, choose.randrange(-half, half)]
        value = choose.choice(edges + edges[-1:] * 3)
        return str(value & 1 if type == "i1" else value)
    exponent, fraction = FLOATS[type]
    top, middle = (1 << exponent) - 1, (1 << exponent - 1) - 1
    power = choose.choice([0, 1, top, top - 1, *[middle + choose.randrange(-3, 9)] * 5])
    digits = choose.choice([0, 0, 1, 1 << fraction - 1, choose.getrandbits(fraction)])
    return hex((choose.getrandbits(1) << exponent | power) << fraction | digits)


def calculation(op, type, choose):
    """A function that returns the outcome of `op` on constants, which may be vectors."""
    lanes = choose.choice([0, 0, 0, 1, 3])

    def shaped(scalar):
        return f"vector<3x{scalar}>" if lanes else scalar

    def constant():
        items = ", ".join(literal(type, choose) for _ in range(lanes or 1))
        return {0: items, 1: f"dense<{items}>", 3: f"dense<[{items}]>"}[lanes]

    name, _, result = op.partition(" -> ")
    given, results = shaped(type), [shaped(each) for each in (result or type).split()]
    if name.endswith("%a") or "%a " in name:
        types = given if "negf" in name else f"{given} to {results[0]}"
    else:
        types = ", ".join([given, results[-1]]) if "addui" in name else given
    values = ", ".join(f"%r{n}" for n in range(len(results)))
    return (
        f"func.func @f() -> ({', '.join(results)}) {{\n"
        f"%a = arith.constant {constant()} : {given}\n"
        f"%b = arith.constant {constant()} : {given}\n"
        f"{values} = arith.{name} : {types}\n"
        f"return {values} : {', '.join(results)}\n}}"
    )


def forms():
    """Each op as it is written, with the type of its operands."""
    sized = [type for type in INTEGERS if type != "index"]
    for type in INTEGERS:
        yield from ((f"{op} %a, %b", type) for op in INTEGER_OPS)
        yield from ((f"cmpi {how}, %a, %b -> i1", type) for how in CMPI)
    for type in sized:
        yield f"addui_extended %a, %b -> {type} i1", type
        for sign in "su":
            yield f"mul{sign}i_extended %a, %b -> {type} {type}", type
        for cast in ("index_cast", "index_castui"):
            yield from (
                (f"{cast} %a -> index", type),
                (f"{cast} %a -> {type}", "index"),
            )
    for narrow, wide in itertools.combinations(sized, 2):
        yield from ((f"ext{sign}i %a -> {wide}", narrow) for sign in "su")
        yield f"trunci %a -> {narrow}", wide
    for type in FLOATS:
        yield from ((f"{op} %a, %b", type) for op in FLOAT_OPS * 3)
        yield from ((f"cmpf {how}, %a, %b -> i1", type) for how in CMPF)
        yield "negf %a", type
        bits = f"i{sum(FLOATS[type]) + 1}"
        yield f"bitcast %a -> {bits}", type
        if bits in INTEGERS:
            yield f"bitcast %a -> {type}", bits
        for integer, sign in itertools.product(("i8", "i64"), "su"):
            yield f"{sign}itofp %a -> {type}", integer
            yield f"fpto{sign}i %a -> {integer}", type
    for narrow, wide in itertools.combinations(FLOATS, 2):
        if sum(FLOATS[narrow]) < sum(FLOATS[wide]):
            yield f"extf %a -> {wide}", narrow
            yield from ((f"truncf %a {how} -> {narrow}", wide) for how in ROUNDINGS)


def test_ariths_folders_agree_on_constants(core):
    choose = random.Random(0)
    texts = {
        f"{op} : {type} #{number}": calculation(op, type, choose)
        for number, (op, type) in enumerate(list(forms()) * 4)
    }
    outcomes = canonicalized(core, texts)
    failures = {name: wrong for name, (wrong, _) in outcomes.items() if wrong}
    print(f"{len(outcomes) - len(failures)} of {len(outcomes)} calculations agree")
    failures |= dict.fromkeys(texts.keys() - outcomes.keys(), "mlir-opt has no answer")
    assert_known("arith-folders", failures)
