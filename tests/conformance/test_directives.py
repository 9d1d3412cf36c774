"""The syntax of `omp` and `acc` where it fails, and before MLIR 22. `ir/` has the rest."""

import re
from functools import cache

import pytest
from xdsl.utils.exceptions import ParseError

from tests.conformance.corpus import MLIR_INCLUDES, ROOTS, SOURCES, Root, built
from tests.conformance.syntax import as_generic

ARGUMENTS = "%n: i32, %k: i64, %p: !llvm.ptr, %m: memref<f32>, %r: !other.ref<f32>"
HOST, NONE = "#acc.device_type<host>", "#acc.device_type<none>"
NEST = "omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n)"
BODY, LOOP = "{ omp.terminator }", f"{{ {NEST} {{ omp.yield }} }}"
MAP = "%0 = omp.map.info var_ptr(%p : !llvm.ptr, i32)"


@cache
def package(release="22"):
    if release == "22":
        return built(*(ROOTS[f"mlir_{name}"] for name in ("acc", "llvm", "omp")))
    # The sources lack the generated files, for which those of MLIR 22 will do.
    top = SOURCES / "llvm/mlir/include" if release == "21" else MLIR_INCLUDES / release
    names = "OpenACC/OpenACCOps.td", "OpenMP/OpenMPOps.td"
    files = tuple(top / "mlir/Dialect" / name for name in names)
    return built(Root(release, files, (top,), "22", "", 0))


def parse(text, release="22"):
    context = package(release).new_context(allow_unregistered=True)
    text = f'"a.function"() ({{ ^entry({ARGUMENTS}):\n{text}\n}}) : () -> ()'
    return package(release).parse(text, context, verify=False)


def first(module):
    return next(op for op in module.walk() if op.name.startswith(("acc.", "omp.")))


def shown(module, release="22", generic=False):
    """Of a clone, which does not remember the text."""
    return package(release).to_text(module.clone(), generic)


def assert_generic(module):
    assert f'"{first(module).name}"(' in shown(module)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("omp.parallel proc_bind(|far) {}", "one of: primary, master, close, spread"),
        ("omp.parallel private(|%p -> %a : !llvm.ptr) {}", "expected a symbol"),
        ("omp.parallel private(@a %p -> %a : |i32, i32) {}", "a type for each value"),
        ("omp.wsloop schedule(auto |= %n : i32) {}", "expected ')'"),
        ("omp.wsloop schedule(static, monotonic, |none) {}", "simd"),
        ("omp.critical.declare @a hint(|quick)", "expected a hint"),
        (f"{NEST} tiles(|9223372036854775808) {{}}", "does not fit 64 bits"),
        ("%0 = acc.copyin |ptr(%m : memref<f32>)", "expected 'varPtr' or 'var'"),
        ("%0 = acc.copyin var(%p : |!llvm.ptr) -> i1", "expected 'varType'"),
        ("%0 = acc.copyin varPtr(%r : |!other.ref<f32>) -> i1", "expected 'varType'"),
        ("acc.serial async(%n : i32 [|1]) {}", "expected a #acc.device_type"),
        ("acc.loop gang({|size=%n : i32}) {}", "expected 'num', 'dim' or 'static'"),
        ("acc.loop combined(|data) {}", "expected 'kernels', 'parallel' or 'serial'"),
        ("acc.loop control() = |(%n : i32)", "a value for each counter"),
        ("acc.routine @a func(@f) bind(|1)", "expected symbols or strings"),
    ],
)
def test_bad_text_is_an_error_at_the_bar(text, message):
    with pytest.raises(ParseError, match=re.escape(message)) as caught:
        parse(text.replace("|", ""))
    span = caught.value.span
    assert span.input.content[span.start :].startswith(text.partition("|")[2])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("omp.parallel reduction(@a %p -> %a : !llvm.ptr) " + BODY, "reduction_byref"),
        ("omp.target private(@a %p -> %a : !llvm.ptr) " + BODY, "private_maps"),
        ("omp.task depend(taskdependin -> %p : !llvm.ptr) " + BODY, "depend_kinds"),
        ("omp.wsloop schedule(static, simd) " + LOOP, "schedule_mod"),
        ("omp.wsloop order(reproducible:concurrent) " + LOOP, "order"),
        ("acc.serial wait({%n : i32}) { acc.yield }", "waitOnly"),
        ("acc.serial wait({%n : i32}) { acc.yield }", "hasWaitDevnum"),
        ("acc.routine @a func(@f) bind(@g)", "bindStrName"),
    ],
)
def test_an_op_that_would_read_back_with_more_is_generic(text, name):
    module = parse(text)
    assert f'"{first(module).name}"(' not in shown(module)
    del first(module).properties[name]
    assert_generic(module)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"acc.serial async([{HOST}]) {{ acc.yield }}", f"asyncOnly = [{HOST}]"),
        (f"acc.serial wait([{HOST}]) {{ acc.yield }}", f"waitOnly = [{HOST}]"),
        (
            f"acc.loop gang({{num=%n : i32}}, {{dim=%k : i64}} [{HOST}])"
            " control(%i : i32) = (%n : i32) to (%n : i32) step (%n : i32)"
            f" {{ acc.yield }} attributes {{independent = [{NONE}]}}",
            "gangOperandsSegments = array<i32: 1, 1>",
        ),
    ],
)
def test_what_mlir_prints_but_cannot_read_is_read_and_printed_generically(text, kept):
    module = parse(text)
    assert_generic(module)
    assert kept in as_generic([shown(module)])[0]


@pytest.mark.parametrize(
    "text",
    [
        "omp.atomic.write %p = %n hint(none) : !llvm.ptr, i32",
        f"omp.simd {{ {NEST} {{ omp.yield }} {{collapse_num_loops = 1 : i64, note}} }}",
    ],
)
def test_what_mlirs_printer_drops_is_printed(text):
    module = parse(text)
    assert text in " ".join(shown(module).split())
    custom, generic = as_generic([shown(module), shown(module, generic=True)])
    assert custom == generic is not None


def test_a_variable_of_another_projects_type_has_the_type_that_is_written():
    plain = first(parse("%0 = acc.copyin var(%r : !other.ref<f32>) -> i1"))
    assert plain.varType == plain.var.type
    text = "%0 = acc.copyin varPtr(%r : !other.ref<f32>) varType(f32) -> i1"
    assert str(first(parse(text)).varType) == "f32"


@pytest.mark.parametrize(
    ("release", "text", "stored"),
    [
        (
            "21",
            f"{MAP} map_clauses(always, tofrom, ompx_hold) capture(ByRef) -> !llvm.ptr",
            "map_type = 8199 : ui64",
        ),
        (
            "21",
            f"{MAP} map_clauses(exit_release_or_enter_alloc) capture(This) -> !llvm.ptr",
            "map_type = 0 : ui64",
        ),
        (
            "19",
            "acc.serial private(@own -> %m : memref<f32>) { acc.yield }",
            "privatizations = [@own]",
        ),
        (
            "19",
            f'acc.routine @a func(@f) bind("g" [{HOST}])',
            f'bindName = ["g"], bindNameDeviceType = [{HOST}]',
        ),
        ("19", "acc.loop combined(serial) { acc.yield }", "<serial_loop>"),
        ("19", NEST.replace("step", "inclusive step") + " { omp.yield }", "inclusive"),
    ],
)
def test_older_releases_keep_their_own_syntax(release, text, stored):
    module = parse(text, release)
    assert text in " ".join(shown(module, release).split())
    assert stored in shown(module, release, generic=True)


def test_syntax_that_differs_in_an_older_release_is_not_misread():
    with pytest.raises(ParseError, match='needs @native.directive."MapClause"'):
        parse(f"{MAP} map_clauses(to) -> !llvm.ptr", "19")


def test_mlir_20_has_no_barrier_among_the_arguments(build):
    old = build("""
        def Omp : Dialect { let name = "omp"; let cppNamespace = "::mlir::omp"; }
        def Omp_SingleOp : Op<Omp, "single", [NoTerminator]> {
          let arguments = (ins Variadic<AnyType>:$vars, OptionalAttr<ArrayAttr>:$syms);
          let regions = (region AnyRegion:$region);
          let assemblyFormat = [{
            custom<PrivateRegion>($region, $vars, type($vars), $syms) attr-dict
          }];
        }
        """)
    text = "omp.single private(@own %n -> %a : i32) {"
    context = old.new_context(allow_unregistered=True)
    module = old.parse(f'%n = "a.value"() : () -> i32 {text} }}', context)
    assert text in old.to_text(module.clone())
