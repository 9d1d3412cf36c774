"""How much of what real dialects state as C++ predicates is checked."""

from tdgen.driver.pipeline import load_model
from tdgen.emit.output import Options
from tdgen.emit.xdsl.package.parts import Parts
from tdgen.emit.xdsl.package.top import new_context
from tdgen.ods.model.traits import PredicateTrait
from tests.conformance.corpus import MLIR_ROOTS, PROJECT_ROOTS
from tests.conformance.known import assert_known


def survey(models):
    """For each field and each predicate trait: its name, and the natives that it lacks."""
    fields, traits = [], []
    for model, dialects in models:
        predicates = Parts.alone(new_context(model, Options())).predicates
        for op in model.ops:
            if op.dialect in dialects:
                for field in (*op.arguments, *op.results):
                    lacking = predicates.check(field.constraint).missing
                    fields.append((f"{op.name} {field.name}", lacking))
                for trait in op.traits:
                    if isinstance(trait, PredicateTrait):
                        lacking = predicates.condition(trait.predicate, op).missing
                        traits.append((f"{op.name} {trait.summary}", lacking))
    return fields, traits


def unchecked(title, surveyed):
    checked = sum(not lacking for _, lacking in surveyed)
    print(f"\n{title}: {checked} of {len(surveyed)} fully checked")
    return {
        " ".join(name.split()): ", ".join(missing.name for missing in lacking)
        for name, lacking in surveyed
        if lacking
    }


def models(roots):
    for root in roots:
        yield load_model(root.files, root.include_dirs), root.dialect.split(",")


def test_mlir_22():
    fields, traits = survey(models(MLIR_ROOTS))
    assert (len(fields), len(traits)) == (9566, 641)
    assert unchecked("MLIR 22's fields", fields) == {}
    assert unchecked("MLIR 22's predicate traits", traits) == {}


def test_projects():
    failures = {}
    for project in dict.fromkeys(map(project_of, PROJECT_ROOTS)):
        roots = [root for root in PROJECT_ROOTS if project_of(root) == project]
        fields, traits = survey(models(roots))
        failures |= unchecked(f"{project}'s fields", fields)
        failures |= unchecked(f"{project}'s predicate traits", traits)
    assert_known("unchecked-constraints", failures)


def project_of(root):
    return root.id.partition("_")[0]
