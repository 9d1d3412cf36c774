"""What the emitters know of MLIR's and LLVM's C++ types."""

from ..cpp.nodes import Type

_LIBRARIES = ("mlir::", "llvm::", "std::")
_SEQUENCES = frozenset(
    "ArrayRef MutableArrayRef SetVector SmallVector SmallVectorImpl vector".split()
)
_OPTIONALS = frozenset(("FailureOr", "Optional", "optional"))

# The element type of each dense array, by the array's class.
DENSE_ARRAYS = {
    "DenseBoolArrayAttr": "i1",
    **{f"DenseI{width}ArrayAttr": f"i{width}" for width in (8, 16, 32, 64)},
    **{f"DenseF{width}ArrayAttr": f"f{width}" for width in (32, 64)},
}


def short_name(name: str) -> str:
    """Without the namespace of MLIR, LLVM or the standard library."""
    return name.partition("::")[2] if name.startswith(_LIBRARIES) else name


def type_arguments(type_: Type) -> list[Type]:
    return [each for each in type_.arguments if isinstance(each, Type)]


def is_sequence(name: str) -> bool:
    return name.rpartition("::")[2] in _SEQUENCES


def sequence_item(type_: Type) -> Type | None:
    return next(iter(type_arguments(type_)), None) if is_sequence(type_.name) else None


def optional_item(type_: Type) -> Type | None:
    is_optional = type_.last_name in _OPTIONALS
    return next(iter(type_arguments(type_)), None) if is_optional else None
