"""C++ as frozen trees: types, expressions, statements and definitions.

Spellings that mean the same are one node: `x.isa<T>()` and `::llvm::isa<T>(x)`, `.` and
`->`. No name keeps a leading `::`. What has no node is `Unknown`, never an error.
Trees that differ only in their lines are equal.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import field, fields
from functools import cached_property
from typing import Any, TypeAlias, TypeGuard, TypeVar, dataclass_transform
from typing import Literal as OneOf

from ..support.immutable import by_value

_T = TypeVar("_T")

_PLAIN = ("bool", "int", "str")
# By a node's class: the fields that may hold nodes, the last first.
_BRANCHES: dict[type, list[str]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def _node(cls: type[_T]) -> type[_T]:
    made: Any = by_value(cls)
    _BRANCHES[cls] = [f.name for f in reversed(fields(made)) if f.type not in _PLAIN]
    return cls


@_node
class Node:
    # Counted from 1, in the file or in the string that was parsed.
    line: int = field(default=0, compare=False, repr=False, kw_only=True)


@_node
class Unknown(Node):
    """Stands for an expression, a statement or a template argument."""

    text: str
    # What it is, for a message: "goto statement", "syntax error".
    construct: str = field(default="syntax error", compare=False)


# Types

FUNCTION_TYPE = "()"
ARRAY_TYPE = "[]"


@_node
class Type(Node):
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
        marks = "*" * self.pointers + "&" * self.is_reference + "..." * self.is_pack
        return f"{'const ' * self.is_const}{name} {marks}".rstrip()


# Expressions


@_node
class Name(Node):
    """A variable, a function, a constant, `this`, or a type that is called."""

    name: str
    template_arguments: tuple[TemplateArgument, ...] = ()
    # `int` in `std::numeric_limits<int>::max`.
    scope_arguments: tuple[TemplateArgument, ...] = ()
    # `::f`
    is_global: bool = False

    def __str__(self) -> str:
        return _spelled(self.name, self.template_arguments, self.scope_arguments)


@_node
class Placeholder(Node):
    # With its sigil: `$_self`, `$0`, `$lhs`.
    name: str


@_node
class Literal(Node):
    # None for `nullptr` and `std::nullopt`.
    value: bool | int | float | str | None
    # "char" for 'x', whose value is a string, and "unsigned" for `1u` and `1ULL`.
    kind: OneOf["", "char", "unsigned"] = field(default="", compare=False)
    # Of a number: the type that its spelling gives it, such as "unsigned long".
    cpp_type: str = field(default="", compare=False, repr=False)


@_node
class Call(Node):
    """A call of anything but a member. `T(x)` and `int64_t(x)` are calls of a `Name`."""

    callee: Expression
    arguments: tuple[Expression, ...]


@_node
class Method(Node):
    """A call of a method or, if `arguments` is None, a read of a data member."""

    receiver: Expression
    name: str
    arguments: tuple[Expression, ...] | None
    template_arguments: tuple[TemplateArgument, ...] = ()
    # Whether it was `->`, which looks into an optional, or from an op to its Operation.
    is_arrow: bool = field(default=False, compare=False)


@_node
class Cast(Node):
    # C's casts, `const_cast` and `reinterpret_cast` are `static_cast`.
    kind: OneOf["isa", "cast", "dyn_cast", "static_cast"]
    types: tuple[Type, ...]
    operand: Expression
    # For `dyn_cast_or_null`, `isa_and_present` and their kin.
    allows_null: bool = field(default=False, compare=False)


@_node
class Unary(Node):
    # `!`, `~`, `-`, `+`, `*` or `&`; `...` for the expansion of a pack.
    operator: str
    operand: Expression


@_node
class Binary(Node):
    # `[]` for a subscript, and `,` for the comma operator.
    operator: str
    left: Expression
    right: Expression


@_node
class Logic(Node):
    # `&&` or `||`.
    operator: str
    operands: tuple[Expression, ...]


@_node
class Conditional(Node):
    condition: Expression
    then: Expression
    otherwise: Expression


@_node
class Assign(Node):
    # `=`, `+=`, `|=`...
    operator: str
    target: Expression
    value: Expression


@_node
class Increment(Node):
    # `++` or `--`.
    operator: str
    target: Expression
    is_prefix: bool


@_node
class Braces(Node):
    """`{a, b}`, or with a type `T{a, b}`."""

    type: Type | None
    items: tuple[Expression, ...]


@_node
class Parameter(Node):
    """Of a function, or of a template, where `typename T` has the type `typename`."""

    # Empty if it has none.
    name: str
    type: Type
    default: Expression | Type | None = None


@_node
class Lambda(Node):
    parameters: tuple[Parameter, ...]
    body: tuple[Statement, ...]
    result: Type | None = None
    # The captures that declare something: `[n = size()]`.
    captures: tuple[Variable, ...] = ()
    # The names that it may capture by value.
    copied: tuple[str, ...] = field(default=(), compare=False, repr=False)
    is_mutable: bool = field(default=False, repr=False)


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


@_node
class Variable(Node):
    """A local, a constant or a data member. `int a, b;` is two of them.

    `T x(a)` has the value `Call(Name(T), a)`, and `T x{a}` has `Braces(T, a)`.
    """

    name: str
    type: Type
    value: Expression | None = None
    is_static: bool = False
    # The width of a bit field.
    bits: Expression | None = field(default=None, repr=False)


@_node
class Unpack(Node):
    """`auto [a, b] = value`. As the target of a loop it has no value."""

    names: tuple[str, ...]
    type: Type
    value: Expression | None = None


@_node
class Evaluate(Node):
    expression: Expression


@_node
class Return(Node):
    value: Expression | None


@_node
class Block(Node):
    body: tuple[Statement, ...]


@_node
class If(Node):
    """`if (auto x = f())` has that variable as `setup`, and `Name(x)` as `condition`."""

    condition: Expression
    then: tuple[Statement, ...]
    otherwise: tuple[Statement, ...] = ()
    setup: tuple[Statement, ...] = ()
    is_constexpr: bool = False


@_node
class While(Node):
    condition: Expression
    body: tuple[Statement, ...]
    # Runs before each test, as in `while (auto x = next())`.
    setup: tuple[Statement, ...] = ()


@_node
class DoWhile(Node):
    body: tuple[Statement, ...]
    condition: Expression


@_node
class For(Node):
    setup: tuple[Statement, ...]
    condition: Expression | None
    # `++i, ++j` is two of them.
    steps: tuple[Expression, ...]
    body: tuple[Statement, ...]


@_node
class ForEach(Node):
    target: Variable | Unpack
    range: Expression
    body: tuple[Statement, ...]


@_node
class Case(Node):
    """Labels that follow one another. Without a `Break`, it falls into the next case."""

    values: tuple[Expression, ...]
    is_default: bool
    body: tuple[Statement, ...]


@_node
class Switch(Node):
    subject: Expression
    cases: tuple[Case, ...]
    setup: tuple[Statement, ...] = ()


@_node
class Break(Node):
    pass


@_node
class Continue(Node):
    pass


# Definitions. Each name is as written: `AddOp::verify` outside its class.


@_node
class Function(Node):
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
    is_public: bool = field(default=True, compare=False)
    is_virtual: bool = field(default=False, compare=False)


@_node
class Class(Node):
    name: str
    bases: tuple[Type, ...]
    members: tuple[Definition, ...]
    template_parameters: tuple[Parameter, ...] = ()
    specialization: tuple[TemplateArgument, ...] = ()


@_node
class Enum(Node):
    name: str
    # Each with its value, if that is written.
    cases: tuple[tuple[str, Expression | None], ...]
    is_scoped: bool = False


@_node
class Alias(Node):
    """`using A = T`, `typedef T A`, `namespace a = b`; `using b::f` is one named `f`."""

    name: str
    type: Type
    template_parameters: tuple[Parameter, ...] = ()


@_node
class UsingNamespace(Node):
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


def walk(root: Node | Sequence[object]) -> list[Node]:
    """`root` and all nodes under it, in the order of their fields."""
    found: list[Node] = []
    pending: list[Any] = [root]
    while pending:
        kind = type(item := pending.pop())
        if kind is tuple or kind is list:
            pending += item[::-1]
        elif kind in _BRANCHES:
            found.append(item)
            for name in _BRANCHES[kind]:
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
