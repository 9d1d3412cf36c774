"""How much of what real dialects state as C++ predicates is checked."""

from collections import Counter

import pytest

from tdgen.driver.pipeline import load_model
from tdgen.emit.output import Options
from tdgen.emit.xdsl.files import Files
from tdgen.emit.xdsl.package.parts import Parts
from tdgen.emit.xdsl.package.top import new_context
from tdgen.ods.model.traits import PredicateTrait
from tests.conformance.corpus import MLIR_ROOTS, PROJECT_ROOTS


def survey(models):
    """For fields and for predicate traits, the natives that each one lacks."""
    fields, traits = [], []
    for model, dialects in models:
        predicates = Parts(new_context(model, Options()), Files(None)).predicates
        for op in model.ops:
            if op.dialect in dialects:
                for field in (*op.arguments, *op.results):
                    fields.append(predicates.check(field.constraint).missing)
                for trait in op.traits:
                    if isinstance(trait, PredicateTrait):
                        traits.append(predicates.condition(trait.predicate, op).missing)
    return fields, traits


def checked_share(title, lacks):
    checked = sum(not missing for missing in lacks)
    commonest = Counter(name for missing in lacks for _, name in missing).most_common(8)
    print(f"\n{title}: {checked} of {len(lacks)} fully checked; lacking {commonest}")
    return checked / len(lacks)


def models(roots):
    for root in roots:
        yield load_model(root.files, root.include_dirs), root.dialect.split(",")


def test_mlir_22():
    fields, traits = survey(models(MLIR_ROOTS))
    assert checked_share("MLIR 22 operands, results and attributes", fields) >= 0.97
    assert checked_share("MLIR 22 predicate traits", traits) >= 0.9


@pytest.mark.parametrize("dialect", ["tf", "tfr", "stablehlo"])
def test_project(dialect):
    roots = [root for root in PROJECT_ROOTS if root.dialect == dialect]
    fields, _ = survey(models(roots))
    assert checked_share(f"{dialect} operands, results and attributes", fields) == 1
