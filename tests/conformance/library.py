"""Puts the bundled library and MLIR's includes on a common footing."""

import re
import zlib
from functools import cache

from tdgen import tablegen
from tdgen.cpp import nodes as cpp
from tdgen.cpp.parser import parse_expression
from tdgen.driver.includes import BUNDLED_INCLUDES
from tdgen.ods.model import predicates
from tests.conformance.corpus import MLIR_INCLUDES

# These two describe bytecode, with classes that clash with those of OpBase.td. So no
# file that defines an op can include them.
_BYTECODE = ("BytecodeBase.td", "BuiltinDialectBytecode.td")

BUNDLED = sorted(
    str(path.relative_to(BUNDLED_INCLUDES))
    for path in BUNDLED_INCLUDES.glob("mlir/**/*.td")
    if path.parent.name != "Core"
)


def files_of(release, prefix="mlir/"):
    """All of mlir/IR and mlir/Interfaces, and the bundled files under `prefix`."""
    top = MLIR_INCLUDES / release
    core = [*top.glob("mlir/IR/*.td"), *top.glob("mlir/Interfaces/*.td")]
    names = {str(p.relative_to(top)) for p in core if p.name not in _BYTECODE}
    names |= {n for n in BUNDLED if n.startswith(prefix) and (top / n).exists()}
    # MLIR's cannot stand beside its FuncOps.td: both define `ConstantOp`.
    return sorted(names - {"mlir/Dialect/Complex/IR/ComplexOps.td"})


def including(names):
    return "".join(f'include "{name}"\n' for name in ["mlir/IR/OpBase.td", *names])


def load_both(folder, text, release):
    """The records of `text` on the bundled library, and on MLIR's."""
    root = folder / "root.td"
    root.write_text(text)
    tops = (BUNDLED_INCLUDES, MLIR_INCLUDES / release)
    return [tablegen.load(root, [top]) for top in tops]


def is_public(record):
    # NVVM's helper has the name of a retired class, and other parameters.
    is_helper = record.name == "StrJoin" and "NVVM" in record.location.source.path
    return not (record.is_anonymous or record.name.startswith("_") or is_helper)


def bare_cpp(text):
    """C++ without comments, spaces and the namespaces that may be left out."""
    return re.sub(r"/\*.*?\*/|\s|(::)?\b(mlir|llvm|std)::", "", text)


@cache
def meaning(predicate):
    """Its syntax tree, in which grouping and the spelling of casts play no part."""
    return _canonical(parse_expression(predicates.cpp_text(predicate)))


def _canonical(node):
    if isinstance(node, cpp.Logic):
        neutral = _canonical(cpp.Literal(node.operator == "&&"))
        terms = []
        for side in map(_canonical, node.operands):
            terms += side[1:] if side[0] == node.operator else [side]
        terms = [term for term in terms if term != neutral] or [neutral]
        return (node.operator, *terms) if terms[1:] else terms[0]
    if isinstance(node, cpp.Node):
        notes = getattr(node, "notes", ())
        compared = (getattr(node, n) for n in node.__struct_fields__ if n not in notes)
        return type(node).__name__, *map(_canonical, compared)
    if isinstance(node, tuple):
        return tuple(map(_canonical, node))
    return bare_cpp(node) if isinstance(node, str) else node


def differences(ours, theirs, path=""):
    """Where two trees of dicts and lists part ways. Ours may have more keys."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key, value in theirs.items():
            yield from differences(ours.get(key, "<missing>"), value, f"{path}.{key}")
    elif (
        isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs)
    ):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif ours != theirs:
        yield f"{path}: {str(ours)[:300]} is {str(theirs)[:300]} in MLIR"


# An argument for a template parameter, by its name or else its type.
_SAMPLES = {
    "allowedCombinations": "[[I32, F32], [F64, I1]]",
    "case": '"b"',
    "cppType": '"::mlir::Type"',
    "retType": '"::mlir::IntegerType"',
    "denseAttrName": '"DenseI8ArrayAttr"',
    "operator": '"$_self.getType()"',
    "transform": '"$_self"',
    "bit": "1",
    "bits<1>": "1",
    "dag": '(ins "int":$n)',
    "list<int>": "[1, 2]",
    "list<string>": '["first_one", "second"]',
    "list<dag>": "[(ins)]",
    "AnyI": "AnyI8",
    "Attr": "I32Attr",
    "AttrConstraint": "IntPositive",
    "AttrInterface": "TypedAttrInterface",
    "BitEnumAttrCaseBase": "SampleBit",
    "BitEnumCaseBase": "SampleBit",
    "Constraint": "I32",
    "DenseArrayAttrBase": "DenseI64ArrayAttr",
    "Dialect": "SampleDialect",
    "EffectOpInterfaceBase": "MemoryEffectsOpInterface",
    "EffectRange": "FullEffect",
    "EnumAttrInfo": "SampleEnum",
    "EnumCase": "SampleCase",
    "EnumInfo": "SampleEnum",
    "F": "F32",
    "GPU_I32Enum": "GPU_AddressSpaceEnum",
    "I": "I32",
    "Interface": "Symbol",
    "LLVM_EnumAttrCase": "AsmATT",
    "MemoryEffect": "MemRead",
    "OpVariableDecorator": "MemRead",
    "I32EnumAttrCase": "SampleCase",
    "I64EnumAttrCase": 'I64EnumAttrCase<"A", 3>',
    "IntEnumAttrCaseBase": "SampleCase",
    "OpInterface": "Symbol",
    "Pred": "IsTensorTypePred",
    "PredCombinerKind": "PredCombinerOr",
    "Property": 'ConfinedProp<I64Prop, CPred<"$_self > 0">>',
    "Region": "AnyRegion",
    "Resource": "DefaultResource",
    "SI": "SI8",
    "SideEffect": "MemRead",
    "SignlessIntegerAttrBase": "I32Attr",
    "Successor": "AnySuccessor",
    "Trait": "Commutative",
    "Type": "I32",
    "TypeConstraint": "I32",
    "TypeInterface": "ShapedTypeInterface",
    "UI": "UI8",
    "list<Type>": "[I32, F32]",
}
_SPECIAL_ARGUMENTS = {
    "ConstantEnumCase": 'SampleFlags, "a|b"',
    "DefaultValuedEnumAttr": "SampleEnum, SampleCase",
    "FloatOfWidths": "[16, 32]",
}
_SAMPLE_DEFS = """
def SampleDialect : Dialect { let name = "sample"; let cppNamespace = "::sample"; }
def SampleCase : I32EnumAttrCase<"B", 1, "b">;
def SampleEnum : I32EnumAttr<"Letter", "", [I32EnumAttrCase<"A", 0, "a">, SampleCase]>;
def SampleBit : I32BitEnumAttrCaseBit<"B", 1, "b">;
def SampleFlags : I32BitEnumAttr<"Letters", "", [I32BitEnumAttrCaseBit<"A", 0, "a">, SampleBit]>;
"""


def _argument(name, type_):
    if type_ == "int":
        # They differ, so that two which were mixed up would show.
        return "32" if name == "width" else str(zlib.crc32(name.encode()) % 7 + 1)
    if type_ == "string":
        return _SAMPLES.get(name, f'"{name}"')
    if type_.startswith("list<") and name in _SAMPLES:
        return _SAMPLES[name]
    return _SAMPLES.get(type_) or f"[{_argument('', type_[len('list<') : -1])}]"


def samples(classes):
    """Text that defines `Least_X` for each class `X`, and `Most_X` with every argument."""
    lines = [_SAMPLE_DEFS]
    for cls in classes:
        body = '{ let name = "d"; }' if cls.name == "Dialect" else ";"
        if cls.is_a("AttrOrTypeDef"):
            body = '{ let mnemonic = "m"; }'
        most = [_argument(n, str(p.variable.type)) for n, p in cls.parameters.items()]
        least = most[: sum(p.required for p in cls.parameters.values())]
        for prefix, given in {"Least": least, "Most": most}.items():
            arguments = _SPECIAL_ARGUMENTS.get(cls.name) or ", ".join(given)
            if cls.name != "Pred" and (given is least or least != most):
                lines.append(
                    f"def {prefix}_{cls.name} : {cls.name}<{arguments}>{body}\n"
                )
    return "".join(lines)
