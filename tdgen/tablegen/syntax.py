"""The syntax tree of one file. `at` is an offset into the file's text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct


class TypeName(Struct, frozen=True):
    at: int
    name: str
    argument: TypeName | int | None = None


class Literal(Struct, frozen=True):
    """A number, string or boolean; `None` is `?`."""

    at: int
    value: int | str | None


class CodeLiteral(Struct, frozen=True):
    at: int
    text: str


class Identifier(Struct, frozen=True):
    at: int
    name: str


class NamedArgument(Struct, frozen=True):
    name: Expression
    value: Expression


class Instance(Struct, frozen=True):
    """`Class<arguments>`, as a value or as a parent."""

    at: int
    name: str
    arguments: Sequence[Expression | NamedArgument]


class BitsLiteral(Struct, frozen=True):
    at: int
    items: Sequence[Expression]


class ListLiteral(Struct, frozen=True):
    at: int
    items: Sequence[Expression]
    element_type: TypeName | None


class DagArgument(Struct, frozen=True):
    value: Expression
    name: str | None


class DagLiteral(Struct, frozen=True):
    at: int
    operator: DagArgument
    arguments: Sequence[DagArgument]


class Case(NamedTuple):
    """`condition: value`, in `!cond` or `!switch`."""

    condition: Expression
    value: Expression


class Bang(Struct, frozen=True):
    at: int
    name: str
    type: TypeName | None
    operands: Sequence[Expression | Case]


class Range(NamedTuple):
    first: Expression
    last: Expression | None


class FieldAccess(Struct, frozen=True):
    at: int
    value: Expression
    name: str


class ListSlice(Struct, frozen=True):
    at: int
    value: Expression
    ranges: Sequence[Range]
    trailing_comma: bool


class BitSlice(Struct, frozen=True):
    at: int
    value: Expression
    ranges: Sequence[Range]


class Paste(Struct, frozen=True):
    at: int
    value: Expression
    # Absent after a trailing `#`.
    rest: Expression | None


Expression: TypeAlias = (
    Literal
    | CodeLiteral
    | Identifier
    | Instance
    | BitsLiteral
    | ListLiteral
    | DagLiteral
    | Bang
    | FieldAccess
    | ListSlice
    | BitSlice
    | Paste
)


def leftmost(node: Expression) -> Expression:
    """The part that `node` starts with. A suffix's own `at` is that of the suffix."""
    while isinstance(node, (FieldAccess, ListSlice, BitSlice, Paste)):
        node = node.value
    return node


class Declaration(Struct, frozen=True):
    at: int
    name: str
    type: TypeName
    value: Expression | None
    may_stay_open: bool


class Assignment(Struct, frozen=True):
    """One `let`. `mode` is `append`, `prepend` or absent."""

    at: int
    name: str
    mode: str | None
    bits: Sequence[Range] | None
    value: Expression


class Defvar(Struct, frozen=True):
    at: int
    name: str
    value: Expression


class Assert(Struct, frozen=True):
    at: int
    condition: Expression
    message: Expression


class Dump(Struct, frozen=True):
    at: int
    message: Expression


class Mistake(Struct, frozen=True):
    """Stands where the text stopped making sense. Nothing follows it."""

    at: int


BodyItem: TypeAlias = Declaration | Assignment | Defvar | Assert | Dump | Mistake


class Include(Struct, frozen=True):
    at: int


class Class(Struct, frozen=True):
    at: int
    name: str
    parameters: Sequence[Declaration]
    parents: Sequence[Instance]
    body: Sequence[BodyItem]


class Multiclass(Struct, frozen=True):
    at: int
    name: str
    parameters: Sequence[Declaration]
    parents: Sequence[Instance]
    body: Sequence[Statement]


class Def(Struct, frozen=True):
    at: int
    name: Expression | None
    parents: Sequence[Instance]
    body: Sequence[BodyItem]


class Defm(Struct, frozen=True):
    at: int
    name: Expression | None
    parents: Sequence[Instance]


class Defset(Struct, frozen=True):
    at: int
    name: str
    type: TypeName
    body: Sequence[Statement]


class Deftype(Struct, frozen=True):
    at: int
    name: str
    type: TypeName


class Foreach(Struct, frozen=True):
    at: int
    name: str
    items: list[Range] | Expression
    body: Sequence[Statement]


class If(Struct, frozen=True):
    at: int
    condition: Expression
    then: Sequence[Statement]
    otherwise: Sequence[Statement]


class LetIn(Struct, frozen=True):
    at: int
    assignments: Sequence[Assignment]
    body: Sequence[Statement]
    # Only braces open a scope.
    braced: bool


Statement: TypeAlias = (
    Include
    | Class
    | Multiclass
    | Def
    | Defm
    | Defset
    | Deftype
    | Defvar
    | Foreach
    | If
    | LetIn
    | Assert
    | Dump
    | Mistake
)
