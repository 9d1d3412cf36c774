"""What a trait means, for its docstring. ODS gives a trait no description."""

from typing import assert_never

from ....ods.model.interfaces import Interface
from ....ods.model.origins import Origin
from ....ods.model.traits import (
    EffectsTrait,
    NativeTrait,
    PlainTrait,
    PredicateTrait,
    Trait,
    TraitList,
    is_from_mlir,
)
from ...docs import class_doc
from .effects import in_words

# By the C++ name within `mlir::OpTrait`. `{}` stands for the template arguments.
_NATIVE = {
    "AffineScope": "The values at the top of its regions can be affine symbols.",
    "AlwaysSpeculatableImplTrait": "It is safe to run even where it would not have run.",
    "AtMostOneChildOf": "It holds at most one op of each of {}.",
    "AttrSizedOperandSegments": "`operandSegmentSizes` says how its operands divide.",
    "AttrSizedResultSegments": "`resultSegmentSizes` says how its results divide.",
    "AutomaticAllocationScope": "Stack memory from its regions is freed when it ends.",
    "ConstantLike": "It has no operands, and its one result is known in advance.",
    "Elementwise": "It works on each element of a vector or tensor separately.",
    "HasOnlyGraphRegion": "In its regions, a value may be used before it is defined.",
    "HasParallelRegion": "Its regions may run several times at once.",
    "HasParent": "The op that directly holds it is {}.",
    "HasRecursiveMemoryEffects": "It has the effects of the ops in its regions.",
    "HasRecursiveSideEffects": "It has the effects of the ops in its regions.",
    "InferShapedTypeOpAdaptor": "The shapes of its results can be inferred.",
    "InferTensorType": "The tensor types of its results can be inferred.",
    "InferTypeOpAdaptor": "The types of its results can be inferred.",
    "IsCommutative": "The order of its operands does not matter.",
    "IsIdempotent": "Applying it twice is the same as applying it once.",
    "IsInvolution": "Applying it twice gives back the operand.",
    "IsIsolatedFromAbove": "Its regions use no value that is defined outside them.",
    "IsTerminator": "It ends a block.",
    "MemRefsNormalizable": "Its memrefs may be rewritten to the identity layout.",
    "NoRegionArguments": "The entry blocks of its regions take no arguments.",
    "NoTerminator": "Its regions need not end in a terminator.",
    "RecursivelySpeculatableImplTrait": "It is safe to run early if all that it holds is.",
    "ResultsAreFloatLike": "Its results are floats, or vectors or tensors of them.",
    "ResultsBroadcastableShape": "Its operands' shapes broadcast to that of its results.",
    "ReturnLike": "It leaves a region, and passes its operands on as they are.",
    "SameOperandsAndResultElementType": "Its operands and results share an element type.",
    "SameOperandsAndResultRank": "Its operands and results have one rank.",
    "SameOperandsAndResultShape": "Its operands and results have compatible shapes.",
    "SameOperandsAndResultType": "Its operands and results have one type.",
    "SameOperandsElementType": "Its operands share an element type.",
    "SameOperandsShape": "Its operands have compatible shapes.",
    "SameTypeOperands": "Its operands have one type.",
    "SameVariadicOperandSize": "Its variadic operands are all equally long.",
    "SameVariadicResultSize": "Its variadic results are all equally long.",
    "Scalarizable": "On vectors or tensors, it can be replaced by ops on scalars.",
    "SingleBlock": "Each of its regions has at most one block.",
    "SingleBlockImplicitTerminator": "Its blocks end in {}, which need not be written.",
    "SymbolTable": "The ops in its region have distinct symbol names.",
    "Tensorizable": "On scalars, it can be lifted to tensors.",
    "Vectorizable": "On scalars, it can be lifted to vectors.",
}


def trait_doc(trait: PlainTrait, is_known: bool) -> str:
    """`is_known` is false for a trait that only C++ implements."""
    paragraphs = [_comment(trait.origin), _meaning(trait)]
    if isinstance(trait, NativeTrait) and not (is_known or trait.is_internal):
        paragraphs.append("It has no native, so nothing is checked.")
    text = "\n\n".join(filter(None, paragraphs))
    return class_doc("", text, trait.origin) if trait.origin.record else text


def family_doc(origin: Origin) -> str:
    summary = f"The base of each `{origin.record}<...>`."
    return class_doc(summary, _comment(origin), origin)


def _comment(origin: Origin) -> str:
    return origin.comment if origin.record and not is_from_mlir(origin) else ""


def _meaning(trait: PlainTrait) -> str:
    match trait:
        case NativeTrait():
            if known := _NATIVE.get(trait.cpp_name.removeprefix("mlir::OpTrait::")):
                ops = (f"`{name.rpartition('::')[2]}`" for name in trait.arguments)
                return known.format(" or ".join(ops))
            arguments = ", ".join(trait.arguments)
            return f"C++'s `{trait.cpp_name}{arguments and f'<{arguments}>'}`."
        case PredicateTrait():
            return f"Checks that {trait.summary.strip().rstrip('.')}."
        case EffectsTrait() if not trait.is_about_memory:
            return "It has effects of a dialect's own kind, which do not touch memory."
        case EffectsTrait():
            effects = ", and ".join(map(in_words, trait.effects))
            return f"It {effects or 'neither reads nor changes memory'}."
        case TraitList():
            members = ", ".join(map(_title, trait.members))
            return f"All of: {members}." if members else "An empty list of traits."
    assert_never(trait)


def _title(trait: Trait) -> str:
    if isinstance(trait, Interface):
        return f"`{trait.name}`"
    if trait.origin.record:
        return f"`{trait.origin.record}`"
    meaning = _meaning(trait).rstrip(".")
    return meaning if meaning.startswith("C++") else meaning[0].lower() + meaning[1:]
