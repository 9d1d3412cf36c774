"""Types and attributes against mlir-opt: those found in the inputs, and generated ones."""

import random
import re
from functools import cache
from importlib import import_module

from xdsl.dialects import builtin
from xdsl.ir.affine import AffineMap
from xdsl.parser import Parser
from xdsl.utils.exceptions import ParseError, VerifyException

from generated.native import Unprintable
from tests.conformance import pools
from tests.conformance.corpus import INPUTS, MLIR_22, MLIR_ROOTS, ROOTS, built
from tests.conformance.known import assert_known
from tests.conformance.mlir_opt import mlir_opt
from tests.support import context_for

START = re.compile(r"[#!](\w+)(\.[\w.]*\w|(?=<))")
BRACKET = re.compile(r'"(?:[^"\\\n]|\\.)*"|->|[<>]')
ALIAS = re.compile(r"^([#!][\w$.]+) = (.*)$", re.M)
PRINTED = re.compile(r"\{value = (.*)\} : \(\) -> \(\)")
ROUNDS = 5


def spellings(source, dialects):
    """Each type or attribute of `dialects` in `source`, with its aliases spelled out."""
    source = re.sub(r"^\s*// *(CHECK|expected-).*", "", source, flags=re.M)
    for part in source.split("// -----"):
        aliases = {}

        def expand(text, aliases=aliases):
            return re.sub(r"[#!][\w$.]+", lambda m: aliases.get(m[0], m[0]), text)

        for name, value in ALIAS.findall(part):
            aliases[name] = expand(value)
        for start in START.finditer(part):
            if start[1] in dialects:
                text = part[start.start() : body_end(part, start.end())]
                yield " ".join(expand(text).split())


def body_end(text, start):
    depth = 0
    for bracket in BRACKET.finditer(text, start) if text[start:][:1] == "<" else ():
        depth += {"<": 1, ">": -1}.get(bracket[0], 0)
        if depth == 0:
            return bracket.end()
    return start


def harvest(files, dialects):
    found = (s for file in files for s in spellings(file.read_text(), dialects))
    return sorted({s for s in found if len(s) < 2000 and "//" not in s})


def as_mlir_prints(texts):
    """Each text as mlir-opt prints it, or else the `Verdict` that refuses it."""
    verdicts = mlir_opt([f'"x.y"() {{value = {text}}} : () -> ()' for text in texts])
    return [PRINTED.search(v.output)[1] if v.output else v for v in verdicts]


@cache
def mlir_context():
    return context_for(built(*MLIR_ROOTS))


def read(context, text):
    parser = Parser(context, text)
    value = parser.parse_attribute()
    if parser.pos != len(text):
        parser.raise_error("expected the end")
    return value


def test_what_the_inputs_hold_reads_and_prints_as_in_mlir():
    files = [*INPUTS.glob("llvm/**/*.mlir"), *MLIR_22.glob("mlir/Dialect/**/*.td")]
    texts = harvest(files, {root.dialect for root in MLIR_ROOTS})
    texts += [t.strip() for t in pools.TYPES + pools.ATTRIBUTES if START.search(t)]
    valid = {
        text: printed
        for text, printed in zip(texts, as_mlir_prints(texts), strict=True)
        if isinstance(printed, str)
    }
    ours, failures = {}, []
    for text, printed in valid.items():
        try:
            ours[text] = [read(mlir_context(), each) for each in (text, printed)]
        except ParseError as error:
            failures.append((text, error.msg))
    again = iter(as_mlir_prints([str(v) for pair in ours.values() for v in pair]))
    changed = [t for t in ours for _ in range(2) if next(again) != valid[t]]
    exact = sum(str(value) == valid[t] for t, (_, value) in ours.items())
    as_text = sum(getattr(v, "verbatim", None) is not None for v, _ in ours.values())
    print(
        f"\n{len(valid)} valid spellings: {len(ours)} read ({as_text} kept as text),"
        f" {len(set(changed))} changed, {exact} printed to the letter",
        *failures,
        sep="\n",
    )
    assert not changed
    assert len(valid) > 500
    assert_known("spellings-unread", dict(failures))


class Generator:
    """Draws values for parameters by trying a pool on each one's kind."""

    def __init__(self, package, classes):
        kinds = import_module("._runtime.definitions.kinds", package.__name__)
        self.case_kind = kinds.Case
        self.random = random.Random(0)
        self.pool = [
            *(0, 1, 2, 7, 64, -3, True, False, 1.5, "text", 'a"b\\', None),
            *(builtin.i32, builtin.f32, builtin.MemRefType(builtin.f32, [4])),
            *(builtin.VectorType(builtin.f32, [4]), builtin.UnitAttr()),
            *(AffineMap.identity(2), {"key": builtin.UnitAttr()}),
        ]
        self.pool += [[x] * n for x in self.pool for n in (1, 2)]
        self.classes = classes
        self.fitting = {}

    def values(self):
        """Two passes, so that the second can nest what the first made."""
        made = {}
        for _ in range(2):
            self.fitting = {}
            fresh = [v for c in self.classes for _ in range(ROUNDS) for v in self.of(c)]
            made |= dict.fromkeys(fresh)
            samples = list({type(v): v for v in fresh}.values())
            self.pool += samples + [[sample] for sample in samples]
        return list(made)

    def of(self, cls):
        try:
            yield cls.new([self.draw(field) for field in cls._fields])
        except (IndexError, VerifyException):
            return

    def draw(self, field):
        if field not in self.fitting:
            self.fitting[field] = list(self.candidates(field))
        return field.kind.wrap(self.random.choice(self.fitting[field]))

    def candidates(self, field):
        enum = field.kind.enum if isinstance(field.kind, self.case_kind) else None
        for value in (*enum.__members__.values(), 3, 5) if enum else self.pool:
            try:
                yield field.convert(value, "")
            except (TypeError, ValueError):
                continue


def reads_as(text, value):
    try:
        return read(mlir_context(), text) == value
    except ParseError:
        return False


def is_printable(value):
    try:
        return bool(str(value))
    except Unprintable:
        return False


def is_declarative(cls):
    is_generated = cls.__module__.endswith((".types", ".attrs"))
    return is_generated and type(cls.syntax).__name__ != "Verbatim"


def test_generated_values_round_trip_through_mlir():
    package = built(*MLIR_ROOTS)
    dialects = [getattr(package, name).DIALECT for name in package.DIALECTS.values()]
    classes = [c for d in dialects for c in d.attributes if is_declarative(c)]
    values = list(filter(is_printable, Generator(package, classes).values()))
    printed = as_mlir_prints(list(map(str, values)))
    valid = {v: p for v, p in zip(values, printed, strict=True) if isinstance(p, str)}
    changed = [(str(v), p) for v, p in valid.items() if not reads_as(p, v)]
    never = set(classes) - {type(value) for value in valid}
    # Random parameters seldom satisfy some of the C++ verifiers.
    print(
        f"\n{len(values)} values of {len(classes)} classes: mlir-opt takes {len(valid)},"
        f" of {len(classes) - len(never)} classes; {len(changed)} come back changed,"
        f" {sum(str(v) == p for v, p in valid.items())} are printed to the letter",
        *changed,
        sep="\n",
    )
    assert [v for v in valid if not reads_as(str(v), v)] == []
    assert not changed
    assert_known("definitions-never-drawn", {c._sigil + c.name for c in never})


def test_stablehlos_own_tests_keep_their_attributes():
    roots = [root for root in ROOTS.values() if root.dialect == "stablehlo"]
    context = context_for(built(*roots))
    source = "".join(f.read_text() for f in INPUTS.glob("stablehlo/**/*.mlir"))
    parts = [part for part in source.split("// -----") if "expected-" not in part]
    texts = {text for part in parts for text in spellings(part, {"stablehlo"})}
    values = [read(context, text) for text in sorted(texts)]
    print(f"\n{len(values)} spellings of StableHLO attributes")
    assert len(values) > 30
    assert [v for v in values if read(context, str(v)) != v] == []
