"""C++ as frozen trees: types, expressions, statements and definitions.

Spellings that mean the same are one node: `x.isa<T>()` and `::llvm::isa<T>(x)`, `.` and
`->`. No name keeps a leading `::`. What has no node is `Unknown`, never an error.
Only statements and definitions have lines, and trees that differ only in their lines are equal.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeAlias, TypeGuard
from typing import Literal as OneOf

from msgspec import Struct

from ..support.noted import Noted

_PLAIN = ("bool", "int", "str")


class Node(Struct, frozen=True):
    pass


class _Noted(Noted, Node, frozen=True):
    pass


class _Placed(_Noted, frozen=True, kw_only=True):
    """A statement or a definition."""

    notes: ClassVar[tuple[str, ...]] = ("line",)
    # Counted from 1, in the file or in the string that was parsed.
    line: int = 0

    def __repr__(self) -> str:
        return f"{type(self).__name__}{self._meaning()}"


class Unknown(_Placed, frozen=True):
    """Stands for an expression, a statement or a template argument."""

    notes = ("construct", "line")
    text: str
    # What it is, for a message: "goto statement", "syntax error".
    construct: str = "syntax error"


# Types

FUNCTION_TYPE = "()"
ARRAY_TYPE = "[]"


class Type(Node, frozen=True, dict=True, cache_hash=True):
    """`const llvm::SmallVector<int, 4> &`.

    Built-in types have one spelling each (`unsigned`, `long`, `unsigned long`), and
    `decltype(x)` is "auto" of the text `x`. `R(A, B)` is a `FUNCTION_TYPE` of R, A and B,
    and `T x[3]` an `ARRAY_TYPE` of T and 3.
    """

    # With its qualifiers and without any template arguments.
    name: str
    # A name among them is a `Type`, even that of a constant.
    arguments: tuple[TemplateArgument, ...] = ()
    # Those of its qualifier: `T` in `Base<T>::Impl`.
    scope_arguments: tuple[TemplateArgument, ...] = ()
    is_const: bool = False
    is_reference: bool = False
    pointers: int = 0
    # `Ts...`
    is_pack: bool = False
    # Whether its reference is `&&`.
    is_temporary: bool = False

    @cached_property
    def heads(self) -> frozenset[str]:
        """The first part of each name in it, which may be a template's parameter."""
        named = (node for node in walk(self) if isinstance(node, Type | Name))
        return frozenset(node.name.partition("::")[0] for node in named)

    @property
    def last_name(self) -> str:
        return self.name.rpartition("::")[2]

    @property
    def plain(self) -> Type:
        """Without `const` and `&`."""
        return Type(
            self.name, self.arguments, self.scope_arguments, pointers=self.pointers
        )

    def __str__(self) -> str:
        name = _spelled(self.name, self.arguments, self.scope_arguments)
        if self.name == FUNCTION_TYPE:
            name = f"{self.arguments[0]}({_angled(self.arguments[1:])[1:-1]})"
        marks = "*" * self.pointers + "&" * self.is_reference + "..." * self.is_pack
        return f"{'const ' * self.is_const}{name} {marks}".rstrip()


# Expressions


class Name(Node, frozen=True):
    """A variable, a function, a constant, `this`, or a type that is called."""

    name: str
    template_arguments: tuple[TemplateArgument, ...] = ()
    # `int` in `std::numeric_limits<int>::max`.
    scope_arguments: tuple[TemplateArgument, ...] = ()
    # `::f`
    is_global: bool = False

    def __str__(self) -> str:
        return _spelled(self.name, self.template_arguments, self.scope_arguments)


class Placeholder(Node, frozen=True):
    # With its sigil: `$_self`, `$0`, `$lhs`.
    name: str


class Literal(_Noted, frozen=True):
    notes = ("kind", "cpp_type")
    # None for `nullptr` and `std::nullopt`.
    value: bool | int | float | str | None
    # "char" for 'x', whose value is a string, and "unsigned" for `1u` and `1ULL`.
    kind: OneOf["", "char", "unsigned"] = ""
    # Of a number: the type that its spelling gives it, such as "unsigned long".
    # "nullptr_t" tells `nullptr` from `std::nullopt`.
    cpp_type: str = ""


class Call(Node, frozen=True):
    """A call of anything but a member. `T(x)` and `int64_t(x)` are calls of a `Name`."""

    callee: Expression
    arguments: tuple[Expression, ...]


class Method(_Noted, frozen=True):
    """A call of a method or, if `arguments` is None, a read of a data member."""

    notes = ("is_arrow",)
    receiver: Expression
    name: str
    arguments: tuple[Expression, ...] | None
    template_arguments: tuple[TemplateArgument, ...] = ()
    # Whether it was `->`, which looks into an optional, or from an op to its Operation.
    is_arrow: bool = False


class Cast(_Noted, frozen=True):
    notes = ("allows_null",)
    # C's casts, `const_cast` and `reinterpret_cast` are `static_cast`.
    kind: OneOf["isa", "cast", "dyn_cast", "static_cast"]
    types: tuple[Type, ...]
    operand: Expression
    # For `dyn_cast_or_null`, `isa_and_present` and their kin.
    allows_null: bool = False


class Unary(Node, frozen=True):
    # `!`, `~`, `-`, `+`, `*` or `&`; `...` for the expansion of a pack.
    operator: str
    operand: Expression


class Binary(Node, frozen=True):
    # `[]` for a subscript, and `,` for the comma operator.
    operator: str
    left: Expression
    right: Expression


class Logic(Node, frozen=True):
    # `&&` or `||`.
    operator: str
    operands: tuple[Expression, ...]


class Conditional(Node, frozen=True):
    condition: Expression
    then: Expression
    otherwise: Expression


class Assign(Node, frozen=True):
    # `=`, `+=`, `|=`...
    operator: str
    target: Expression
    value: Expression


class Increment(Node, frozen=True):
    # `++` or `--`.
    operator: str
    target: Expression
    is_prefix: bool


class Braces(Node, frozen=True):
    """`{a, b}`, or with a type `T{a, b}`."""

    type: Type | None
    items: tuple[Expression, ...]


class Parameter(Node, frozen=True):
    """Of a function, or of a template, where `typename T` has the type `typename`."""

    # Empty if it has none.
    name: str
    type: Type
    default: Expression | Type | None = None


class Lambda(_Noted, frozen=True):
    notes = ("copied",)
    parameters: tuple[Parameter, ...]
    body: tuple[Statement, ...]
    result: Type | None = None
    # The captures that declare something: `[n = size()]`.
    captures: tuple[Variable, ...] = ()
    # The names that it may capture by value.
    copied: tuple[str, ...] = ()
    is_mutable: bool = False


Expression: TypeAlias = (
    Name
    | Placeholder
    | Literal
    | Call
    | Method
    | Cast
    | Unary
    | Binary
    | Logic
    | Conditional
    | Assign
    | Increment
    | Braces
    | Lambda
    | Unknown
)
TemplateArgument: TypeAlias = Type | Expression

# Statements. A body is a tuple of them, whether or not it had braces.


class Variable(_Placed, frozen=True):
    """A local, a constant or a data member. `int a, b;` is two of them.

    `T x(a)` has the value `Call(Name(T), a)`, and `T x{a}` has `Braces(T, a)`.
    """

    name: str
    type: Type
    value: Expression | None = None
    is_static: bool = False
    # The width of a bit field.
    bits: Expression | None = None
    # As a function's.
    owner_arguments: tuple[TemplateArgument, ...] = ()


class Unpack(_Placed, frozen=True):
    """`auto [a, b] = value`. As the target of a loop it has no value."""

    names: tuple[str, ...]
    type: Type
    value: Expression | None = None


class Evaluate(_Placed, frozen=True):
    expression: Expression


class Return(_Placed, frozen=True):
    value: Expression | None


class Block(_Placed, frozen=True):
    body: tuple[Statement, ...]


class If(_Placed, frozen=True):
    """`if (auto x = f())` has that variable as `setup`, and `Name(x)` as `condition`."""

    condition: Expression
    then: tuple[Statement, ...]
    otherwise: tuple[Statement, ...] = ()
    setup: tuple[Statement, ...] = ()
    is_constexpr: bool = False


class While(_Placed, frozen=True):
    condition: Expression
    body: tuple[Statement, ...]
    # Runs before each test, as in `while (auto x = next())`.
    setup: tuple[Statement, ...] = ()


class DoWhile(_Placed, frozen=True):
    body: tuple[Statement, ...]
    condition: Expression


class For(_Placed, frozen=True):
    setup: tuple[Statement, ...]
    condition: Expression | None
    # `++i, ++j` is two of them.
    steps: tuple[Expression, ...]
    body: tuple[Statement, ...]


class ForEach(_Placed, frozen=True):
    target: Variable | Unpack
    range: Expression
    body: tuple[Statement, ...]


class Case(_Placed, frozen=True):
    """Labels that follow one another. Without a `Break`, it falls into the next case."""

    values: tuple[Expression, ...]
    is_default: bool
    body: tuple[Statement, ...]


class Switch(_Placed, frozen=True):
    subject: Expression
    cases: tuple[Case, ...]
    setup: tuple[Statement, ...] = ()


class Break(_Placed, frozen=True):
    pass


class Continue(_Placed, frozen=True):
    pass


# Definitions. Each name is as written: `AddOp::verify` outside its class.


class Function(_Placed, frozen=True, dict=True):
    notes = ("is_conditional", "is_public", "is_virtual", "line")
    name: str
    parameters: tuple[Parameter, ...]
    # None for a constructor.
    result: Type | None
    # None for a declaration.
    body: tuple[Statement, ...] | None
    template_parameters: tuple[Parameter, ...] = ()
    # `int` in `template <> void f<int>()`.
    specialization: tuple[TemplateArgument, ...] = ()
    is_static: bool = False
    is_const: bool = False
    # A constructor's `: a(x), b{y}`, each as a call of the member's name.
    initializers: tuple[Call, ...] = ()
    is_public: bool = True
    is_virtual: bool = False
    # Whether only the preprocessor knows that it exists.
    is_conditional: bool = False
    # Whether it starts with `template <>` and is a function template's, spelled or not.
    is_specialization: bool = False
    # `int` in `template <> void C<int>::f()`. A member of all of a template's classes has none.
    owner_arguments: tuple[TemplateArgument, ...] = ()


class Class(_Placed, frozen=True, dict=True):
    name: str
    bases: tuple[Type, ...]
    members: tuple[Definition, ...]
    template_parameters: tuple[Parameter, ...] = ()
    specialization: tuple[TemplateArgument, ...] = ()

    @cached_property
    def by_name(self) -> dict[str, list[Definition]]:
        """Its members. An enum stands for each of its cases that the class can name."""
        named: dict[str, list[Definition]] = {}
        for member in self.members:
            names = {member.name.rpartition("::")[2]}
            if isinstance(member, Enum) and not member.is_scoped:
                names.update(dict(member.cases))
            for name in names:
                named.setdefault(name, []).append(member)
        return named


class Enum(_Placed, frozen=True):
    name: str
    # Each with its value, if that is written.
    cases: tuple[tuple[str, Expression | None], ...]
    is_scoped: bool = False
    # `uint8_t` in `enum E : uint8_t`.
    base: Type | None = None


class Alias(_Placed, frozen=True):
    """`using A = T`, `typedef T A`, `namespace a = b`; `using b::f` is one named `f`."""

    name: str
    type: Type
    template_parameters: tuple[Parameter, ...] = ()


class UsingNamespace(_Placed, frozen=True):
    name: str


Definition: TypeAlias = Function | Class | Enum | Alias | Variable
Statement: TypeAlias = (
    Variable
    | Unpack
    | Evaluate
    | Return
    | Block
    | If
    | While
    | DoWhile
    | For
    | ForEach
    | Switch
    | Break
    | Continue
    | Class
    | Enum
    | Alias
    | UsingNamespace
    | Unknown
)


# By a node's class: the fields that may hold nodes, the last first.
_BRANCHES = {
    cls: [name for name, kind in cls.__annotations__.items() if kind not in _PLAIN][
        ::-1
    ]
    for base in (Node, _Noted, _Placed)
    for cls in base.__subclasses__()
}


def walk(root: Node | Sequence[object]) -> list[Node]:
    """`root` and all nodes under it, in the order of their fields."""
    found: list[Node] = []
    pending: list[Any] = [root]
    while pending:
        kind = type(item := pending.pop())
        if kind is tuple or kind is list:
            pending += item[::-1]
        elif (branches := _BRANCHES.get(kind)) is not None:
            found.append(item)
            for name in branches:
                if part := getattr(item, name):
                    pending.append(part)
    return found


def requirements(function: Function) -> list[TemplateArgument]:
    """The condition of each `std::enable_if` among its template parameters or its result."""
    if not function.template_parameters:
        return []
    parts = (part for p in function.template_parameters for part in (p.type, p.default))
    return [
        (part.arguments or part.scope_arguments)[0]
        for part in (*parts, function.result)
        if is_enable_if(part) and (part.arguments or part.scope_arguments)
    ]


def is_enable_if(node: object) -> TypeGuard[Type]:
    names = ("enable_if_t", "enable_if::type")
    return isinstance(node, Type) and node.name.removeprefix("std::") in names


def _spelled(
    name: str,
    arguments: tuple[TemplateArgument, ...],
    scope_arguments: tuple[TemplateArgument, ...],
) -> str:
    scope, colons, last = name.rpartition("::")
    return f"{scope}{_angled(scope_arguments)}{colons}{last}{_angled(arguments)}"


def _angled(arguments: tuple[TemplateArgument, ...]) -> str:
    spelled = (str(a.value if isinstance(a, Literal) else a) for a in arguments)
    return f"<{', '.join(spelled)}>" if arguments else ""


def owner_arguments(node: Definition) -> tuple[TemplateArgument, ...]:
    return node.owner_arguments if isinstance(node, Function | Variable) else ()
