"""Applies rows of the API table."""

import ast
from collections.abc import Callable, Sequence
from functools import cache

from msgspec.structs import replace

from ...cpp import nodes as cpp
from ...ods.model.definitions import Definition
from ..cpp_types import DENSE_ARRAYS
from ..python.code import Assign, Expr, If, Line, Store, call, string
from ..symbols import builtin
from . import comparisons, integers
from .conversions import as_function, convert, initial, with_own_items
from .emptiness import zero
from .implicit import owner_bindings
from .kinds import class_named, test_of
from .overloads import Formal, Match, best, deduced, match
from .plans import plan_arguments
from .scope import Closure, Scope
from .sorts import (
    BOOL,
    BRACES,
    PARSE_STATUS,
    PRINTABLE,
    VOID,
    Sort,
    is_unsigned,
    width_of,
)
from .table import Row
from .templates import IF_PRESENT, Filler, reads_of, statements_of
from .terms import Term, Untranslatable, api, callees, chain

# The result of a row that raises unless it succeeds.
SUCCESS = Sort("Success")
# In a row these stand for a count, which is neither negative nor large.
_COUNTS = ("size_t", "unsigned", "Count")
_UNWRAPPED = (*_COUNTS, "int", "int64_t")
# These put the items of a range into a vector.
_COPYING = """SmallVector append append_range applyPermutation assign copy copy_if
    filter_to_vector insert to_vector to_vector_of vec""".split()
# The table's types mean the same in every project.
_FORMALS: dict[Row, list[Formal]] = {}


def _bits(scope: Scope, sort: Sort) -> Expr:
    """The width of an integer type, which is negative if that is signed."""
    return str(width_of(sort) * (1 if is_unsigned(sort) else -1) * (sort.kind == "int"))


def _stripped(scope: Scope, sort: Sort) -> Expr:
    """What can read one without its mnemonic: its class, or a dense array's element."""
    if (
        isinstance(own := sort.origin, Definition)
        and own.format != ()
        and not own.is_struct
    ):
        return scope.engine.names.class_of(own)
    element = DENSE_ARRAYS.get(sort.key)
    return builtin(element) if element else "None"


def _start(scope: Scope, sort: Sort) -> Expr:
    """How the text of one starts, where MLIR's parser looks ahead for that."""
    starts = {"ArrayAttr": "[", "StringAttr": '"', "SymbolRefAttr": "@"}
    return string(starts.get(sort.key.removeprefix("Flat"), ""))


# What a row may ask of a template parameter `T`, as `zero_T` and so on.
_FACTS: dict[str, Callable[[Scope, Sort], Expr | list[Expr]]] = {
    "bits_": _bits,
    "class_": _stripped,
    "plan_": lambda _, sort: plan_arguments(sort),
    "start_": _start,
    "zero_": zero,
}


@cache
def _facts_read(body: str, variable: str) -> list[str]:
    return [prefix for prefix in _FACTS if prefix + variable in reads_of(body)]


def apply(
    scope: Scope,
    rows: Sequence[Row],
    arguments: Sequence[Term] | None,
    templates: Sequence[cpp.TemplateArgument | Sort] = (),
    receiver: Term | None = None,
) -> Term | None:
    """None if no row takes `arguments`, which are None for a constant or a data member.

    The sort of `receiver` is the base whose rows these are.
    """
    if not (rows := rows and [r for r in rows if r.is_data == (arguments is None)]):
        return None
    given = [t if isinstance(t, Sort) else class_named(scope, t) for t in templates]
    chosen = best((r, _match(scope, r, arguments or (), given, receiver)) for r in rows)
    if chosen is None:
        return None
    operands = [*filter(None, [receiver]), *(arguments or ())]
    if test := comparisons.implied_by(scope, chosen[0], operands):
        tested = [*(arguments or ()), test]
        chosen = best((r, _match(scope, r, tested, given, receiver)) for r in rows)
        if chosen is None:
            raise Untranslatable(f"this comparison of {operands[0].sort}")
    return _Application(scope, *chosen, receiver).term()


def _match(
    scope: Scope,
    row: Row,
    arguments: Sequence[Term],
    templates: Sequence[Sort],
    receiver: Term | None,
) -> Match | None:
    bindings = owner_bindings(scope, row, receiver.sort) if receiver else {}
    if bindings is None:
        return None
    for index, (name, sort) in enumerate(zip(row.variables, templates, strict=False)):
        is_pack = index == len(row.variables) - 1 and len(templates) > index + 1
        is_pack &= sort.kind in ("attr", "op") and templates[-1].kind == sort.kind
        if not sort.is_open:
            pack = Sort("pack", tuple(templates[index:]))
            bindings[name.removesuffix("...")] = pack if is_pack else sort
    if (formals := _FORMALS.get(row)) is None:
        formals = _FORMALS[row] = [_formal(scope, each) for each in row.parameters]
    found = match(scope, formals, arguments, bindings)
    if found and any(
        name.removesuffix("...") not in found.bindings for name in row.variables[:1]
    ):
        return None
    # `f<T>()` is rather the template than its namesake.
    is_namesake = found and templates and not row.variables
    return replace(found, cost=found.cost + 1) if found and is_namesake else found


def _formal(scope: Scope, parameter: cpp.Parameter) -> Formal:
    sort = scope.catalog.in_table(parameter.type)
    is_range = parameter.type.name == "ArrayRef" and (
        sort.is_open or sort.item == PRINTABLE
    )
    return Formal(parameter.name, sort, parameter, is_range)


class _Application:
    def __init__(
        self, scope: Scope, row: Row, found: Match, receiver: Term | None
    ) -> None:
        self._scope, self._row, self._bindings = scope, row, found.bindings
        self._reads = reads_of(row.body)
        # What the body may assign, with the sort that the row has for it.
        self._targets: dict[str, tuple[Term, Sort]] = {}
        values: dict[str, Expr | list[Expr]] = {}
        if receiver:
            if row.name in _COPYING and receiver.sort.name == "ArrayRef":
                receiver = with_own_items(scope, receiver, receiver.sort.item)
            self._targets["self"] = receiver, receiver.sort
            values["self"] = self._once("self", receiver).expr
        for parameter, (sort, terms) in zip(row.parameters, found.given, strict=True):
            if parameter.type.is_pack:
                values[parameter.name] = [
                    self._value(parameter, sort, t) for t in terms
                ]
                continue
            default = parameter.default
            if not terms and default is not None and not sort.is_erased:
                terms = [
                    scope.term(
                        cpp.Name(default.name)
                        if isinstance(default, cpp.Type)
                        else default
                    )
                ]
            if terms:
                self._targets[parameter.name] = terms[0], sort
                term = self._once(parameter.name, terms[0])
                values[parameter.name] = self._value(parameter, sort, term)
        for name, sort in self._bindings.items():
            if name in self._reads:
                is_constant = sort.kind == "constant"
                values[name] = sort.name if is_constant else test_of(scope, sort)
            for prefix in _facts_read(row.body, name):
                values[prefix + name] = _FACTS[prefix](scope, sort)
        self._filler = Filler(values, scope.binder())

    def _once(self, name: str, term: Term) -> Term:
        if self._reads.count(name) < 2:
            return term
        if term.is_moved:
            term = Term(initial(self._scope, term, term.sort), term.sort)
        return self._scope.stable(term, name)

    def _value(self, parameter: cpp.Parameter, sort: Sort, term: Term) -> Expr:
        scope = self._scope
        if parameter.name not in self._reads or sort.is_erased:
            return "None"
        sort = sort.given(self._bindings)
        if isinstance(closure := term.sort.origin, Closure):
            if parameter.type.name != "function_ref":
                closure = scope.engine.kept(closure, scope)
            made = as_function(scope, closure, sort)
            deduced(scope, sort, made, self._bindings)
            return made.expr
        if sort.is_open:
            sort = deduced(scope, sort, term, {})
        if parameter.type.name in _UNWRAPPED and term.sort.is_whole:
            return integers.unwrapped(term.expr)
        if parameter.type.pointers and term.sort == BRACES and not term.parts:
            return "None"
        is_changed = parameter.type.is_reference and not parameter.type.is_const
        is_view = (sort.name, term.sort.name) == ("SmallVector", "ArrayRef")
        if is_changed and is_view and self._is_algorithm(parameter):
            return call(api("iterators", "in_place"), term.expr)
        is_copied = self._row.name in _COPYING and not is_changed
        if is_copied and sort.is_list and term.sort.is_list:
            term = with_own_items(scope, term, sort.item)
        is_shared = parameter.type.is_reference or parameter.type.pointers
        return convert(scope, term, sort) if is_shared else initial(scope, term, sort)

    def _is_algorithm(self, parameter: cpp.Parameter) -> bool:
        """Whether the row is one on a range, which is this parameter."""
        return not self._row.owner and parameter is self._row.parameters[0]

    def term(self) -> Term:
        scope, row = self._scope, self._row
        sort = scope.catalog.in_table(row.result).given(self._bindings)
        if sort.name == "pack":
            sort = scope.catalog.root(sort.item)
        *effects, last = statements_of(row.body)
        for statement in effects:
            self._run(statement)
        if sort in (VOID, SUCCESS):
            self._run(last)
            return Term("None", VOID) if sort == VOID else Term("True", PARSE_STATUS)
        if sort.is_open:
            raise Untranslatable(f"a call whose result, {sort}, cannot be deduced")
        if not isinstance(last, ast.Expr):
            return Term(self._run(last), sort)
        expr = self._filler.fill(last.value)
        if isinstance(last.value, ast.Subscript | ast.Attribute) and (
            row.result.is_reference or (row.is_data and row.owner)
        ):
            return scope.assignable(expr, sort)
        return Term(expr, sort, is_small=row.result.name in _COUNTS)

    def _run(self, statement: ast.stmt) -> Expr:
        """Gives, of `?=`, whether it assigned."""
        scope, fill = self._scope, self._filler.fill
        match statement:
            case ast.Expr(value):
                if any(callees(expr := fill(value))):
                    scope.emit(Line(expr))
            case ast.Delete([target]):
                scope.emit(Line(fill(target), "del"))
            case ast.AugAssign(ast.Name(name), how, value) if isinstance(
                how, IF_PRESENT
            ):
                found = self._temporary("found")
                scope.emit(Assign(found, fill(value)))
                with scope.routine.nested() as block:
                    self._assign(name, found)
                holds = chain("is not", found, "None")
                scope.emit(*[If(holds, block)] * bool(block))
                return holds
            case ast.Assign([ast.Name(name)], value) if name in self._targets:
                self._assign(name, fill(value))
            case ast.Assign([ast.Name() | ast.Tuple() as target], value):
                names = [n.id for n in ast.walk(target) if isinstance(n, ast.Name)]
                expr, held = fill(value), [self._temporary(name) for name in names]
                scope.emit(Assign(", ".join(held), expr))
                for name, temporary in zip(names, held, strict=True):
                    if name in self._targets:
                        self._assign(name, temporary)
                    self._filler.values[name] = temporary
            case ast.Assign([target], value):
                scope.emit(Store(fill(target), "=", fill(value)))
            case _:
                raise ValueError(f"a row cannot hold `{ast.unparse(statement)}`")
        return "True"

    def _temporary(self, wanted: str) -> str:
        name = self._scope.bound("value" if wanted == "self" else wanted)
        self._scope.routine.frame.names[name] = None
        return name

    def _assign(self, name: str, value: Expr) -> None:
        target, sort = self._targets[name]
        if target.store:
            is_alike = sort.is_whole and target.sort.is_whole and target.sort != BOOL
            term = Term(value, target.sort if is_alike or name == "self" else sort)
            target.store(convert(self._scope, term, target.sort))
            self._filler.values[name] = target.expr
        elif name == "self" and sort.name.endswith("::Builder"):
            # It is a temporary, in a chain of calls.
            self._filler.values[name] = value
        elif target.expr != "None":
            raise Untranslatable("a change to what is not a variable")
