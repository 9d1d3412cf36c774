"""Real dialects on defs/mlir, against the same dialects on MLIR's own includes."""

import inspect
import random
import re
from contextlib import suppress
from enum import Enum
from functools import cache

import pytest
from msgspec import Struct
from msgspec.structs import asdict
from xdsl.ir import Region
from xdsl.parser import Parser
from xdsl.utils.exceptions import ParseError, VerifyException

from tdgen.driver.pipeline import load_model
from tdgen.ods.model.interfaces import Interface
from tdgen.ods.model.origins import Origin
from tdgen.ods.model.parameters import Parameter
from tdgen.ods.model.predicates import Predicate
from tdgen.support.diagnostics import Location
from tests.conformance import pools
from tests.conformance.corpus import INPUTS, PROJECT_ROOTS, ROOTS, built
from tests.conformance.library import bare_cpp, differences, meaning
from tests.support import context_for, import_package, values, write_package

ON_MLIR_22 = [root for root in PROJECT_ROOTS if root.release == "22"]
# Other releases word their predicates differently, so only verdicts can be compared.
JUDGED = [
    *(root for root in PROJECT_ROOTS if root not in ON_MLIR_22),
    ROOTS["tensorflow_2025_tf_ops"],
    ROOTS["tensorflow_2025_tfr_ops"],
    ROOTS["stablehlo_StablehloOps"],
]

_TF_ELEMENTS = "string qint8 resource variant f32ref int32ref boolref"
POOL = [
    *pools.TYPES,
    *pools.ATTRIBUTES,
    *(f"tensor<2x!tf_type.{name}>" for name in _TF_ELEMENTS.split()),
    *["!tfr.tensor", "!tfr.tensor_list", "!tfr.attr", "!shape.shape"],
    *["!stablehlo.token", '"NHWC"', '"SAME"', "#tf_type.shape<2>"],
]


def by_id(root):
    return root.id


def facts(value):
    """What a part of the model says, apart from documentation and places."""
    match value:
        case Origin():
            return value.record
        case Location():
            return None
        case Interface():
            return value.cpp_name
        case Enum():
            return value.name
        case str():
            return bare_cpp(value)
        case tuple() | list():
            return [facts(item) for item in value]
    if isinstance(value, Predicate):
        return meaning(value)
    return members(value) if isinstance(value, Struct) else value


@cache
def members(part):
    prose = "summary" if isinstance(part, Parameter) else "description"
    # The library has more classes than MLIR, and less C++.
    free = (prose, "classes", "declarations", "definitions", "conversion")
    free += ("parser_code", "printer_code", "storage_type", "accessor_type")
    free += ("builders", "skips_default_builders")
    return {k: facts(v) for k, v in asdict(part).items() if k not in free}


def outline(model):
    parts = [*model.ops, *(d for d in model.definitions if d.dialect != "builtin")]
    parts += [enum for dialect in model.dialects for enum in dialect.enums]
    return {f"{type(part).__name__} {part.name}": facts(part) for part in parts}


def test_how_many_roots_are_compared():
    print(f"\n{len({*ON_MLIR_22, *JUDGED})} of {len(PROJECT_ROOTS)} roots need no MLIR")
    assert len(ON_MLIR_22) >= 50


@pytest.mark.parametrize("root", ON_MLIR_22, ids=by_id)
def test_the_model_is_the_same(root):
    ours = outline(load_model(root.files, root.own_include_dirs))
    theirs = outline(load_model(root.files, root.include_dirs))
    assert ours.keys() == theirs.keys()
    assert list(differences(ours, theirs)) == []


class Side:
    """One package's ops, and what it can parse of the pool."""

    def __init__(self, package, root):
        context = context_for(package)
        self.ops = list(getattr(package, root.dialect).DIALECT.operations)
        self.pool = {}
        for text in POOL:
            with suppress(ParseError, VerifyException):
                self.pool[text] = Parser(context, text).parse_attribute()
        self.taken = cache(self._taken)

    def _taken(self, constraint):
        accepts = constraint.accepts
        return [t for t, item in self.pool.items() if not accepts or accepts(item)]

    def fields(self, cls):
        layout = cls._layout
        return layout.operands.fields, layout.results.fields, layout.attributes

    def verifies(self, cls, operands, results, attributes):
        op = cls.create(
            operands=values(*(self.pool[text] for text in operands)),
            result_types=[self.pool[text] for text in results],
            properties={
                field.name: self.pool[text]
                for field, text in zip(cls._layout.attributes, attributes, strict=True)
            },
            regions=[Region() for _ in cls._layout.regions.fields],
        )
        try:
            op.verify()
        except VerifyException:
            return False
        return True


def constructor(cls):
    return re.sub(r"package_\d+", "", str(inspect.signature(cls.__init__)))


@pytest.mark.parametrize("root", JUDGED, ids=by_id)
def test_signatures_and_verdicts_are_the_same(root, tmp_path):
    write_package(tmp_path, root.files, root.own_include_dirs)
    ours, theirs = Side(import_package(tmp_path), root), Side(built(root), root)
    pick, verdicts = random.Random(0), []
    for our, their in zip(ours.ops, theirs.ops, strict=True):
        assert (our.name, constructor(our)) == (their.name, constructor(their))
        choices, expected = (
            [[side.taken(f.constraint) for f in group] for group in side.fields(cls)]
            for side, cls in ((ours, our), (theirs, their))
        )
        assert choices == expected, our.name
        # Values that pass one by one, and are often equal, put the traits to the test.
        for _ in range(8):
            liked = pick.choice([text for text in ours.pool if "tensor<" in text])
            case = [
                [
                    liked if liked in texts else pick.choice(texts or ["unit"])
                    for texts in group
                ]
                for group in choices
            ]
            verdicts.append(ours.verifies(our, *case))
            assert verdicts[-1] == theirs.verifies(their, *case), (our.name, case)
    print(
        f"\n{root.id}: {len(ours.ops)} ops agree on a pool of {len(ours.pool)}, and on"
        f" {sum(verdicts)} accepted and {verdicts.count(False)} refused instances"
    )
    assert set(verdicts) == {True, False}


@pytest.mark.parametrize(("name", "dialect"), [("tf_ops", "tf"), ("ncnn_ops", "ncnn")])
def test_ncnn_builds(name, dialect, tmp_path):
    root = INPUTS / "ncnn" / "tools" / "mlir" / f"{name}.td"
    write_package(tmp_path, [root])
    ops = list(getattr(import_package(tmp_path), dialect).DIALECT.operations)
    print(f"\nncnn's {name}.td: {len(ops)} ops")
    assert ops
