"""What a pattern's constructors tell MLIR's base class: the benefit, and maybe the root.

They are not run. Only the arguments that they pass on are followed.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from ....cpp import nodes as cpp
from ....cpp.index import Found
from ...python.code import Expr
from ...translate import effects
from ...translate.catalog import class_bindings
from ...translate.scope import Scope
from ...translate.sorts import Sort
from ...translate.specializations import own_members
from ...translate.terms import Term, Untranslatable

_NAMING = "::getOperationName"


class Argument(Struct, frozen=True):
    """It is translated only if it turns out to matter."""

    node: cpp.Expression
    scope: Scope
    # The arguments of the function that it stands in, by their parameters' names.
    outer: Mapping[str, Argument]

    def term(self) -> Term:
        scope = self.scope.child()
        for name in sorted(effects.mentioned(self.node) & self.outer.keys()):
            scope.names[name] = self.outer[name].term()
        return scope.term(self.node)

    def named_op(self) -> Sort | None:
        """The `X` of `X::getOperationName()`."""
        match self.node:
            case cpp.Name(name) if name in self.outer:
                return self.outer[name].named_op()
            case cpp.Call(cpp.Name(name)) if name.endswith(_NAMING):
                return self.scope.sort(cpp.Type(name.removesuffix(_NAMING)))
        return None


def benefit_of(arguments: Sequence[Argument]) -> Expr:
    """It comes second, in each of MLIR's bases and in `add` of a function."""
    return arguments[1].term().expr if arguments[1:] else "1"


def called(
    overloads: Iterable[Found], arguments: Sequence[Argument], home: Scope
) -> tuple[Found, dict[str, Argument]]:
    """The one function that can take so many arguments, and what its parameters hold."""
    functions = [(f, f.node) for f in overloads if isinstance(f.node, cpp.Function)]
    # A default may stand in a declaration alone.
    defaults = {
        len(node.parameters): [each.default for each in node.parameters]
        for _, node in functions
        if any(each.default for each in node.parameters)
    }
    fitting = [
        (found, node, left)
        for found, node in functions
        if node.body is not None and (count := len(node.parameters)) >= len(arguments)
        if all(left := defaults.get(count, [None] * count)[len(arguments) :])
    ]
    if len(fitting) != 1:
        name = functions[0][0].name
        raise Untranslatable(
            f"{name}, which has {'overloads' if fitting else 'no body'}"
        )
    found, node, left = fitting[0]
    home.where = found.scope
    spelt = (
        cpp.Name(each.name) if isinstance(each, cpp.Type) else each for each in left
    )
    given = [*arguments, *(Argument(each, home, {}) for each in spelt if each)]
    return found, {p.name: a for p, a in zip(node.parameters, given, strict=True)}


def told_to_base(
    scope: Scope, pattern: Sort, arguments: Sequence[Argument]
) -> Sequence[Argument]:
    catalog = scope.catalog
    for cls in catalog.lineage(pattern):
        if not (isinstance(cls.origin, Found) and catalog.base(cls, "RewritePattern")):
            continue
        own = cls.name.rpartition("::")[2]
        if not (constructors := own_members(scope, cls, own)):
            continue
        home = scope.child()
        home.types, home.owner = class_bindings(cls), cls
        found, outer = called(constructors, arguments, home)
        assert isinstance(found.node, cpp.Function)
        match found.node.initializers:
            case (cpp.Call(cpp.Name(base), given), *_) if base != own:
                arguments = [Argument(each, home, outer) for each in given]
            case _:
                raise Untranslatable(f"a constructor of {cls.name}")
    return arguments
