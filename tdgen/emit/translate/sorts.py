"""As much of a C++ type as translation needs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal

from msgspec import Struct

from ...cpp.numbers import integer_range

Kind = Literal["", "int", "enum", "attr", "op", "struct", "variable", "constant"]

# The `origin` of a tuple that refers to its parts, as those of `llvm::zip` do.
REFERENCES = "references"
# The `origin` of a template parameter that stands for any number of types.
PACK = "pack"
_WITH_NONE = frozenset(
    """Address AffineExpr AffineMap Block CallInterfaceCallable Dialect FailureOr IntegerSet
    MLIRContext OpOperand Pointer RawPointer Region RegionBranchPoint SymbolTable
    UnresolvedOperand function_ref optional""".split()
)


class Sort(Struct, frozen=True, cache_hash=True):
    """A type without its `const` and `&`, and without the `*` of a handle or an out."""

    name: str
    # Its template arguments. Those of a function are its result and its parameters.
    items: tuple[Sort, ...] = ()
    # "attr" is a type or an attribute, "struct" a class of the project's, "variable" a
    # template parameter, and "constant" a template argument that is a value.
    kind: Kind = ""
    # What defines it: a part of the ODS model, an entry of the index, or a closure.
    origin: object = None

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def item(self) -> Sort:
        return self.items[0] if self.items else AUTO

    @property
    def is_list(self) -> bool:
        return self.name in ("ArrayRef", "SmallVector")

    @property
    def is_optional(self) -> bool:
        return self.name in ("optional", "FailureOr")

    @property
    def optional_depth(self) -> int:
        return 1 + self.item.optional_depth if self.is_optional else 0

    @property
    def may_be_none(self) -> bool:
        """Whether Python has None for its null or empty value."""
        return self.kind == "op" or self.name in _WITH_NONE

    @property
    def is_address(self) -> bool:
        """Whether it points to a struct or a container. Python holds that, or None."""
        return self.name == "Address"

    @property
    def is_status(self) -> bool:
        return self.name in ("LogicalResult", "ParseResult")

    @property
    def is_whole(self) -> bool:
        """Whether it is an integer in Python."""
        return self.kind in ("int", "enum") or self.name == "bool"

    @property
    def is_real(self) -> bool:
        return self.name in ("double", "float")

    @property
    def is_erased(self) -> bool:
        """Whether Python has no use for it."""
        return self.name in ("MLIRContext", "Builder")

    @property
    def is_open(self) -> bool:
        """Whether part of it is yet to be deduced."""
        for item in self.items:
            if item.is_open:
                return True
        return self.kind == "variable" or self.name == "auto"

    @property
    def holds_struct(self) -> bool:
        """Whether a struct, or the address of one, is part of its value."""
        if self.name in ("Iterator", "function_ref"):
            return False
        return self.kind == "struct" or any(item.holds_struct for item in self.items)

    def given(self, bindings: dict[str, Sort]) -> Sort:
        if self.kind == "variable":
            return bindings.get(self.name, self)
        if not (self.items and bindings):
            return self
        items = tuple([item.given(bindings) for item in self.items])
        return Sort(self.name, items, self.kind, self.origin)

    def __str__(self) -> str:
        items = f"<{', '.join(map(str, self.items))}>" if self.items else ""
        return self.name + items


@cache
def key_of(name: str) -> str:
    """A name as the API table has it."""
    for prefix in ("mlir::", "llvm::", "std::", "absl::"):
        name = name.removeprefix(prefix)
    return name


AUTO, VOID, BOOL = Sort("auto"), Sort("void"), Sort("bool")
FLOAT, STR, CHAR = Sort("double"), Sort("StringRef"), Sort("char")
# Python holds it as a double, which each operation rounds.
SINGLE = Sort("float")
INT, INT64, UNSIGNED, SIZE = (
    Sort(name, kind="int") for name in ("int32_t", "int64_t", "uint32_t", "uint64_t")
)
# True for success. A failure that comes with a diagnostic is an exception.
STATUS, PARSE_STATUS = Sort("LogicalResult"), Sort("ParseResult")
DIAGNOSTIC = Sort("InFlightDiagnostic")
# A warning or a remark, which has nowhere to go.
UNHEARD = Sort("warning")
# `nullptr` and `std::nullopt`; `{a, b}` before anything says what it makes.
NOTHING, BRACES = Sort("nullptr_t"), Sort("initializer_list")
CONTEXT, BUILDER = Sort("MLIRContext"), Sort("Builder")
TYPE, ATTR = Sort("Type", kind="attr"), Sort("Attribute", kind="attr")
OP = Sort("Operation", kind="op")
VALUE, REGION, BLOCK = Sort("Value"), Sort("Region"), Sort("Block")
# The name of an attribute, which C++ keeps in a `StringAttr`.
IDENTIFIER = Sort("Identifier")
# `void *`.
RAW_POINTER = Sort("RawPointer")
# What a stream takes.
PRINTABLE = Sort("Printable")

PRIMITIVES = {
    **{s.name: s for s in (AUTO, VOID, BOOL, FLOAT, CHAR)},
    **{
        name: Sort(name, kind="int")
        for width in (8, 16, 32, 64)
        for name in (f"int{width}_t", f"uint{width}_t")
    },
    **dict.fromkeys(["long", "long long", "ssize_t", "ptrdiff_t", "intptr_t"], INT64),
    **dict.fromkeys(["size_t", "unsigned long", "unsigned long long"], SIZE),
    **{"int": INT, "unsigned": UNSIGNED, "float": SINGLE},
    **{
        "short": Sort("int16_t", kind="int"),
        "unsigned short": Sort("uint16_t", kind="int"),
        "signed char": Sort("int8_t", kind="int"),
        "unsigned char": Sort("uint8_t", (), "int"),
    },
}


def attr(name: str) -> Sort:
    return Sort(name, kind="attr")


def list_of(item: Sort) -> Sort:
    return Sort("ArrayRef", (item,))


def vector_of(item: Sort) -> Sort:
    return Sort("SmallVector", (item,))


def address_to(item: Sort) -> Sort:
    return Sort("Address", (item,))


def optional_of(item: Sort) -> Sort:
    return Sort("optional", (item,))


def function_of(result: Sort, *parameters: Sort) -> Sort:
    return Sort("function_ref", (result, *parameters))


def width_of(sort: Sort) -> int:
    return int(sort.name.strip("uint_")) if sort.kind == "int" else 32


def is_unsigned(sort: Sort) -> bool:
    return sort.kind == "int" and sort.name[0] == "u"


@cache
def bounds_of(sort: Sort) -> range:
    return integer_range(width_of(sort), is_unsigned(sort))


def unpacked(sorts: Iterable[Sort]) -> list[Sort]:
    """With the items of each pack in its place."""
    return [
        s for sort in sorts for s in (sort.items if sort.name == "pack" else [sort])
    ]


def fits(
    patterns: Sequence[Sort], given: Sequence[Sort], bound: dict[str, Sort]
) -> bool:
    """Whether a specialization's arguments take these. `bound` gets its variables."""
    if patterns and patterns[-1].origin == PACK:
        *patterns, pack = patterns
        bound[pack.name] = Sort("pack", tuple(given[len(patterns) :]))
        given = given[: len(patterns)]
    return len(patterns) == len(given) and all(
        (
            bound.setdefault(pattern.name, sort) == sort
            if pattern.kind == "variable"
            else pattern.name == sort.name and fits(pattern.items, sort.items, bound)
        )
        for pattern, sort in zip(patterns, given, strict=True)
    )
