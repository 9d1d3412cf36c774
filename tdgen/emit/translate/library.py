"""The Python that has been translated: its functions and classes, and their annotations."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from os.path import basename

from msgspec import Struct

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...cpp.index import Scope as Where
from ...ods.model.ops import Op
from ..python import code
from ..python.code import Expr, Joined, Statement, Symbol, list_of, subscript, union
from ..python.names import Namespace, snake_case
from ..symbols import ATTRIBUTE
from .catalog import Catalog, Context, class_bindings
from .names import Names
from .plans import SHARED, WHOLE, plan_of
from .sorts import VOID, Sort
from .table import table
from .templates import Filler
from .terms import Untranslatable, api, leaves, pieces

# What these classes of MLIR's hold has no use here.
_EMPTY_BASES = ("AttributeStorage", "ExternalModel", "TypeStorage")
_PLAIN = {
    "bool": "bool",
    "double": "float",
    "nullptr_t": "None",
    "float": "float",
    "char": "str",
    "void": "None",
}
_file_name = cache(basename)
_OPERATION = Symbol("xdsl.ir", "Operation")


class Compiled(Struct, eq=False):
    """A translated function.

    It returns its result, unless `returns_result` is false, and then each of `outs`.
    """

    # A plain name for a lambda.
    symbol: Expr
    # As C++ has them. Python lacks those whose sort is erased.
    parameters: tuple[tuple[str, Sort], ...]
    result: Sort
    has_self: bool = False
    # False for `void`, and for a status that is success unless there is an exception.
    returns_result: bool = True
    # The positions of the references that it assigns.
    outs: tuple[int, ...] = ()
    # What it, or anything that it calls, leaves out or ends at with `Undecided`.
    gaps: list[Untranslatable] = []


class StructClass(Struct, frozen=True):
    symbol: Symbol
    # By C++ name: the Python name, the sort and the declaration.
    fields: dict[str, tuple[str, Sort, cpp.Variable]]
    where: Where


class Library:
    def __init__(self, catalog: Catalog, names: Names) -> None:
        self._catalog = catalog
        self._names = names
        self.definitions: dict[Symbol, code.Function | code.Class] = {}
        self.leaves: dict[Symbol, set[Expr]] = {}
        self._references: dict[Symbol, list[Symbol]] = {}
        self._gaps: dict[Symbol, list[Untranslatable]] = {}
        # Of each that may lead to a gap, the references by which it may.
        self._doubts: dict[Symbol, list[Symbol]] = {}
        self._annotations: dict[Sort, Expr] = {}
        self._structs: dict[Sort, StructClass] = {}
        # By a trait's C++ name, the function that tells whether an op has it.
        self.tests: dict[str, Symbol] = {}
        # By an enum's name, file and line, its cases.
        self.enums: dict[tuple[str, str, int], dict[str, Expr]] = {}

    def define(
        self,
        symbol: Symbol,
        definition: code.Function | code.Class,
        gaps: Iterable[Untranslatable] = (),
        within: set[Expr] | None = None,
    ) -> None:
        """`within` are its `leaves`, if they are at hand."""
        self.definitions[symbol] = definition
        self.leaves[symbol] = within = within or leaves(expressions_in([definition]))
        called = sorted([s for s in within if type(s) is Symbol and is_translated(s)])
        self._references[symbol] = called
        doubts = [s for s in called if s in self._doubts or s not in self.definitions]
        if (gaps := list(gaps)) or doubts:
            self._gaps[symbol], self._doubts[symbol] = gaps, doubts

    def gaps(self, expr: Expr) -> list[Untranslatable]:
        """What is left out, or ends with `Undecided`, in all that `expr` calls."""
        if not self._doubts:
            return []
        roots = [piece for piece in pieces(expr) if type(piece) is Symbol]
        return [
            gap
            for symbol in _reached(roots, self._doubts)
            for gap in self._gaps[symbol]
        ]

    def needed(self, roots: Iterable[Symbol]) -> list[Symbol]:
        """The definitions among `roots`, and all that they refer to."""
        return _reached(roots, self._references)

    def annotation(self, sort: Sort) -> Expr:
        if (found := self._annotations.get(sort)) is None:
            found = self._annotations[sort] = self._annotate(sort)
        return found

    def _annotate(self, sort: Sort) -> Expr:
        if sort.kind in ("int", "enum", "constant"):
            return "int"
        if sort.kind == "attr":
            return ATTRIBUTE
        if sort.kind == "op":
            classes = map(self.op_class, self._catalog.lineage(sort))
            return next(filter(None, classes), _OPERATION)
        if sort.kind == "struct":
            return self.struct(sort).symbol
        if sort.name in _PLAIN:
            return _PLAIN[sort.name]
        if sort.name in ("FoldAdaptor", "Properties"):
            return self.op_class(sort) or _OPERATION
        if sort.is_address:
            return self.annotation(sort.item)
        if sort.is_optional:
            return union(self.annotation(sort.item), "None")
        if sort.name == "tuple" and not sort.items:
            return "tuple[()]"
        if sort.name == "tuple":
            return subscript(
                Symbol("builtins", "tuple"), *map(self.annotation, sort.items)
            )
        if sort.name == "function_ref" and sort.items:
            result, *parameters = sort.items
            kept = (self.annotation(p) for p in parameters if not p.is_erased)
            callable_ = Symbol("collections.abc", "Callable")
            # Where C++ wants nothing, it takes a function that gives anything.
            given = "object" if result == VOID else self.annotation(result)
            return subscript(callable_, list_of(kept), given)
        entry = table().classes.get(sort.key)
        if entry and entry.meaning and entry.keyword != "using":
            items = zip(entry.variables, sort.items, strict=False)
            return Filler({v: self.annotation(s) for v, s in items}).text(entry.meaning)
        if bases := self._catalog.lineage(sort)[1:]:
            return self.annotation(bases[0])
        raise Untranslatable(f"the type {sort}")

    def op_class(self, sort: Sort) -> Symbol | None:
        op = sort.origin
        is_ours = isinstance(op, Op) and self._names.is_generated(op.dialect)
        return self._names.class_of(op) if isinstance(op, Op) and is_ours else None

    def struct(self, sort: Sort, context: Context | None = None) -> StructClass:
        """A data member of an unknown type is left out, and so cannot be used."""
        if sort in self._structs:
            return self._structs[sort]
        found = sort.origin
        if not (isinstance(found, Found) and isinstance(found.node, cpp.Class)):
            raise Untranslatable(f"the members of {sort}")
        parents = [b for b in self._catalog.lineage(sort)[1:] if b.kind == "struct"]
        given = [
            b
            for b in self._catalog.lineage(sort)[1:]
            if b.name == "OpAsmParser::Argument"
        ]
        written = [b for b in found.node.bases if b.last_name not in _EMPTY_BASES]
        is_pattern = self._catalog.base(sort, "RewritePattern")
        if len(written) > bool(parents or given or is_pattern):
            obstacle = f"the class {found.name}, whose bases are not one struct"
            raise Untranslatable(obstacle, place=found.place)
        parent = self.struct(parents[0]) if parents else None
        name = found.name.rpartition("::")[2]
        where = Where(found.name, found.scope.file)
        # It goes beside its bases, since modules import each other in circles.
        home = parents[-1].origin if parents else found
        made = StructClass(
            self._names.claim(home.path if isinstance(home, Found) else "", name),
            dict(parent.fields) if parent else {},
            where,
        )
        self._structs[sort] = made
        inner = Context(where, context.locals if context else class_bindings(sort))
        body: list[Statement] = []
        names = Namespace(
            ["list", "dict", "set", "tuple", *(f[0] for f in made.fields.values())]
        )
        for member in found.node.members:
            if isinstance(member, cpp.Variable) and not member.is_static:
                with suppress(Untranslatable):
                    held = self._catalog.held(member.type, inner, is_kept=True)
                    if not held.is_erased:
                        annotation = self.annotation(held)
                        name = names.claim(snake_case(member.name))
                        line: Statement = code.Line(Joined((f"{name}: ", annotation)))
                        # The members of a class of the table have defaults.
                        body.append(
                            code.Assign(name, "None", annotation) if given else line
                        )
                        made.fields[member.name] = name, held, member
        if plans := [
            (code.string(name), plan)
            for name, held, member in made.fields.values()
            if (plan := SHARED if member.type.is_reference else plan_of(held)) != WHOLE
        ]:
            body.append(code.Assign("_plans", code.dict_of(plans)))
        bases = [
            (
                self.annotation((parents or given)[0])
                if parents or given
                else api("structs", "Struct")
            )
        ]
        self.define(
            made.symbol, code.Class(made.symbol.name, bases, body, origin_of(found))
        )
        return made


def _reached(
    roots: Iterable[Symbol], edges: dict[Symbol, list[Symbol]]
) -> list[Symbol]:
    found: dict[Symbol, None] = {}
    pending = list(roots)
    while pending:
        symbol = pending.pop()
        if symbol in edges and symbol not in found:
            found[symbol] = None
            pending += edges[symbol]
    return list(found)


def is_translated(symbol: Symbol) -> bool:
    return "._cpp." in symbol.module


def origin_of(found: Found) -> str:
    """A docstring. It has no line or folder, which would change it for no reason."""
    return f"`{found.name}`, of {_file_name(found.path)}."


def expressions_in(statements: Iterable[Statement]) -> list[Expr]:
    found: list[Expr] = []
    for each in statements:
        if type(each) is code.Line:
            found.append(each.value)
        elif type(each) is code.Assign:
            found += (each.value, each.annotation or "")
        elif type(each) is code.If:
            found += (each.test, *expressions_in([*each.then, *each.otherwise]))
        elif type(each) is code.Function:
            found += [parameter.annotation or "" for parameter in each.parameters]
            found += (each.returns, *expressions_in(each.body))
        else:
            match each:
                case code.Store(target, _, value):
                    found += (target, value)
                case (
                    code.For(_, head, body)
                    | code.While(head, body)
                    | code.With(head, body)
                ):
                    found += (head, *expressions_in(body))
                case code.Class(_, bases, body):
                    found += (*bases, *expressions_in(body))
    return found


def symbols_in(statements: Iterable[Statement]) -> set[Symbol]:
    return {leaf for leaf in leaves(expressions_in(statements)) if type(leaf) is Symbol}


def variables_in(statements: Iterable[Statement]) -> set[str]:
    found = leaves(expressions_in(statements))
    return {leaf for leaf in found if isinstance(leaf, str) and leaf.isidentifier()}
