"""defs/mlir against MLIR's own includes, name by name."""

import re
import subprocess
from functools import cache

import pytest

from tdgen.driver.includes import BUNDLED_INCLUDES
from tdgen.ods.readers.ledger import Ledger
from tdgen.ods.readers.predicates import PredicateReader
from tdgen.tablegen import Bits, Dag, List, Record
from tests.conformance.library import (
    BUNDLED,
    bare_cpp,
    differences,
    files_of,
    including,
    is_public,
    load_both,
    meaning,
    samples,
)

# Prose, and what only steers the generation of C++. These need only exist.
FREE_FIELDS = frozenset("""
    allocator alwaysOverriddenMethods assignToStorage body builders comparator
    convertFromAttribute convertFromStorage convertToAttribute cppBaseClassName
    cppFunctionName defaultBody description extraClassDeclaration extraClassDefinition
    extraClassOf extraConcreteClassDeclaration extraConcreteClassDefinition
    commonExtraClassDeclaration extraBaseClassDeclaration extraDeclaration
    extraSharedClassDeclaration extraTraitClassDeclaration genAccessors genStorageClass
    hasConstantMaterializer hasFolder hashProperty readFromMlirBytecode
    skipDefaultBuilders storageClass writeToMlirBytecode ElementsAttrInterfaceAccessors
    """.split())
TO_LLVM_IR = re.compile(
    r"llvmEnumerant|unsupported|(base)?(llvm|mlir)Builder\w*|(set|import)\w+Code",
    re.IGNORECASE,
)
# C++ of which it matters only whether there is any.
HOOKS = frozenset({"optionalParser", "parameterParser", "parser", "printer", "verify"})

read_predicate = PredicateReader(Ledger()).read


def facts(value):
    """What a value tells a reader of ODS, as plain data."""
    match value:
        case Record():
            return record_facts(value) if value.is_anonymous else reference(value)
        case List() | Bits():
            return [facts(item) for item in value.items]
        case Dag():
            return [[name, facts(argument)] for argument, name in value]
        case str():
            return bare_cpp(value)
    return value


def reference(record):
    return record_facts(record) if record.is_a("Pred") else record.name


@cache
def record_facts(record):
    if record.is_a("Pred"):
        return meaning(read_predicate(record))
    # Old names are not second-class here.
    classes = [c for c in record.superclasses if c[0] != "_" and c != "Deprecated"]
    names = [name for name in record.fields if name != "odsDeprecated"]
    return {f"is {name}": True for name in classes} | {
        name: field_facts(record, name) for name in names
    }


def field_facts(record, name):
    value = record[name]
    # xDSL verifies the builtin types and attributes.
    is_xdsls = (
        name == "genVerifyDecl"
        and str(record.fields.get("dialect")) == "Builtin_Dialect"
    )
    if name in FREE_FIELDS or is_xdsls or TO_LLVM_IR.fullmatch(name):
        return "free"
    if name in HOOKS:
        return bool(value)
    if name == "summary":
        is_message = record.is_a("Constraint") or record.is_a("PredTrait")
        return value if is_message else "free"
    return facts(value)


def signature(cls):
    return [(name, str(p.variable.type)) for name, p in cls.parameters.items()]


@pytest.fixture(scope="module")
def libraries(tmp_path_factory):
    """Both libraries, whole, with an instance of each class."""
    folder, text = tmp_path_factory.mktemp("library"), including(files_of("22"))
    _, theirs = load_both(folder, text, "22")
    classes = filter(is_public, theirs.classes.values())
    return load_both(folder, text + samples(classes), "22")


def test_every_class_has_the_same_parameters(libraries):
    ours, theirs = (
        {name: signature(cls) for name, cls in side.classes.items() if is_public(cls)}
        for side in libraries
    )
    # Ours takes more here, for the string enums of older releases.
    theirs["EnumAttrInfo"][2] = ("baseClass", "Attr")
    print(f"\n{len(theirs)} classes of MLIR 22")
    assert list(differences(ours, theirs)) == []


def test_every_def_and_an_instance_of_every_class_is_the_same(libraries):
    ours, theirs = (
        {name: record_facts(r) for name, r in side.defs.items() if is_public(r)}
        for side in libraries
    )
    print(f"\n{len(theirs)} defs and instances of MLIR 22")
    assert list(differences(ours, theirs)) == []


@pytest.mark.parametrize("release", ["14", "15", "16", "19"])
def test_the_names_of_older_releases_are_there(tmp_path, release):
    files = files_of(release, ("mlir/Dialect/Shape/IR/ShapeBase", "mlir/Dialect/Quant"))
    ours, theirs = load_both(tmp_path, including(files), release)
    lacking = [
        r.name for r in theirs.defs.values() if is_public(r) and r.name not in ours.defs
    ]
    for cls in filter(is_public, theirs.classes.values()):
        our = ours.classes.get(cls.name)
        if our is None:
            lacking.append(cls.name)
        # A trait that has since become a list of traits has a list's fields.
        elif not our.is_a("TraitList"):
            lacking += [f"{cls.name}.{f}" for f in cls.fields.keys() - our.fields]
    # The dialect is a `defvar`, so that it is defined once. `FuncOp` is now func's.
    assert sorted(lacking) == [*["FuncOp"] * (release == "14"), "Quantization_Dialect"]


@pytest.mark.parametrize(
    "case", [*BUNDLED, "mlir/IR/OpBase.td -DMLIR_14_BIT_ENUMS -DMLIR_11_BUILDERS"]
)
def test_llvm_tblgen_accepts_it_without_a_warning(case):
    name, *flags = case.split()
    command = ["llvm-tblgen-22", "--null-backend", "-I", BUNDLED_INCLUDES, *flags]
    run = subprocess.run(
        [*command, BUNDLED_INCLUDES / name], capture_output=True, text=True, check=False
    )
    assert (run.returncode, run.stderr) == (0, "")
