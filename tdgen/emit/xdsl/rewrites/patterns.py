"""Writes `patterns.py`: a class for each rewrite rule, and the sets of those that can run."""

import re
from collections.abc import Iterator
from functools import cached_property
from textwrap import indent

from ....cpp.index import Scope as Where
from ....ods.model.dialects import Model
from ....ods.model.ops import Op
from ....ods.model.patterns import Call, Create, MatchNative, Pattern, PatternSet, walk
from ....ods.model.predicates import cpp_text
from ...output import Topic, Unchecked
from ...python.code import (
    Assign,
    Expr,
    Function,
    Parameter,
    Statement,
    Symbol,
    call,
    dict_of,
    list_of,
    string,
    subscript,
)
from ...python.modules import Module
from ...python.names import Namespace, identifier
from ...symbols import runtime
from ...translate.functions import RESERVED
from ...translate.library import expressions_in
from ...translate.routine import Routine, whole_body
from ...translate.terms import Term, Untranslatable
from ..classes import PythonClass, render_class
from ..context import Context
from ..files import Files
from ..mapping.predicates import Predicates
from ..mapping.signatures import ANY
from ..records import digest_of
from .bindings import Bindings
from .making import Maker
from .matching import Matcher

MODULE = ".patterns"
_OWN_NAMES = ("NonConvergence", "SETS", "apply")
_BASE = runtime("rewrite.pattern", "Pattern")
_REWRITER = Symbol("xdsl.pattern_rewriter", "PatternRewriter")
# What an anonymous `defm` puts ahead of its names, which any edit may change.
_NUMBERED = re.compile(r"^anonymous_\d+_?")
_CALLEE = re.compile(r"(?<![\w.>])([A-Za-z_]\w*)\s*\(")


class Patterns:
    def __init__(self, context: Context, predicates: Predicates) -> None:
        self._context, self._predicates = context, predicates
        self._translator = predicates.translator
        # No import may take the name of one.
        self._variables: set[str] = set()
        # Once written, the class of each that can run.
        self._classes: dict[Pattern, Symbol] = {}

    @cached_property
    def sets(self) -> dict[str, list[Pattern]]:
        """Without the patterns of ops that are not generated."""
        is_generated = self._translator.names.is_generated
        return {
            each.name: [p for p in each.patterns if is_generated(p.source.op.dialect)]
            for each in self._context.model.pattern_sets
        }

    @cached_property
    def _by_record(self) -> dict[str | None, list[Pattern]]:
        found: dict[str | None, list[Pattern]] = {}
        for pattern in (pattern for each in self.sets.values() for pattern in each):
            found.setdefault(pattern.origin.record, []).append(pattern)
        return found

    def named(self, record: str, root: Op | None) -> Pattern | None:
        """Files may share a name for rules of different ops."""
        found = self._by_record.get(record, ())
        return max(found, key=lambda each: each.source.op is root, default=None)

    def included_by(self, path: str) -> list[Pattern]:
        """Those that `populateWithGenerated` adds in a C++ file."""
        for name, home in self._homes.items():
            if home and home.file == path:
                return self.sets[name]
        raise Untranslatable("populateWithGenerated, whose rules no root file defines")

    def instance(self, pattern: Pattern) -> Expr | None:
        return call(self._classes[pattern]) if pattern in self._classes else None

    def write(self, files: Files) -> None:
        if not self.sets:
            return
        in_order = sorted(
            {pattern: None for each in self.sets.values() for pattern in each},
            key=lambda p: (p.origin.location.source.name, p.origin.location.offset),
        )
        imported = {p: self._context.used.pattern(digest_of(p)) for p in in_order}
        own = [pattern for pattern in in_order if not imported[pattern]]
        names = _class_names(own)
        homes = {
            pattern: self._homes[each.name]
            for each in reversed(self._context.model.pattern_sets)
            for pattern in each.patterns
        }
        classes = [self._class(p, names[p], homes[p], files) for p in own]
        module = Module(MODULE, [*_OWN_NAMES, *names.values(), *self._variables])
        runnable = {p: c.name for p, c in zip(own, classes, strict=True) if c.methods}
        files.exported_patterns = {digest_of(p): name for p, name in runnable.items()}
        usable = {p: symbol for p, symbol in imported.items() if symbol} | runnable
        self._classes = {
            p: (
                each
                if isinstance(each, Symbol)
                else Symbol(MODULE, each, qualified=True)
            )
            for p, each in usable.items()
        }
        table = dict_of(
            (string(name), list_of(call(usable[p]) for p in each if p in usable))
            for name, each in self.sets.items()
        )
        annotation = subscript(
            Symbol("builtins", "dict"),
            "str",
            subscript(Symbol("builtins", "list"), subscript(_BASE, ANY)),
        )
        exports = [
            Assign(name, Symbol("._runtime.rewrite.greedy", name, qualified=True))
            for name in ("apply", "NonConvergence")
        ]
        files.write(
            module,
            "patterns.py.jinja",
            classes=[render_class(cls, module, files) for cls in classes],
            sets=module.statement(Assign("SETS", table, annotation), 0),
            exports=module.block(exports, 0),
        )

    @cached_property
    def _homes(self) -> dict[str, Where | None]:
        return {s.name: self._home(s) for s in self._context.model.pattern_sets}

    def _home(self, patterns: PatternSet) -> Where | None:
        """The place in C++ that includes what mlir-tblgen makes of the set."""
        names = {
            n for p in patterns.patterns for c in _code(p) for n in _CALLEE.findall(c)
        }
        # What is named for a file that defines ops too is their classes.
        paths = self._predicates.overview.files_of_ops
        stem = "" if patterns.path in paths else patterns.name
        return self._translator.catalog.index.includer(patterns.path, stem, names)

    def _class(
        self, pattern: Pattern, name: str, home: Where | None, files: Files
    ) -> PythonClass:
        op, place = pattern.source.op, pattern.origin.location
        root = self._translator.names.class_of(op)
        paragraphs = [
            f"A rewrite of `{op.name}`.",
            indent(pattern.text, "    "),
            f"From {place.source.title}.",
        ]
        methods = []
        try:
            body = self._body(
                pattern, home or Where(op.cpp_namespace, place.source.path)
            )
            parameters = [Parameter("op", root), Parameter("rewriter", _REWRITER)]
            methods = [
                Function("rewrite", [Parameter("self"), *parameters], "None", body)
            ]
        except Untranslatable as error:
            paragraphs.append(f"It never applies, for want of {error.obstacle}.")
            gap = Unchecked(
                op.dialect,
                name,
                "pattern",
                *error.missing,
                Topic.PATTERN,
                error.place or f"{place.source.path}:{place.line}",
                error.obstacle,
            )
            files.output.unchecked.append(gap)
        fields = [Assign("root", root), Assign("benefit", str(pattern.benefit))]
        doc, base = "\n\n".join(paragraphs), subscript(_BASE, root)
        return PythonClass(pattern.origin, name, [base], doc, [fields], methods)

    def _body(self, pattern: Pattern, where: Where) -> list[Statement]:
        translator = self._translator
        scope = translator.scope(where)
        scope.routine = Routine({*RESERVED, "op", "rewriter"})
        builder = translator.catalog.in_table("PatternRewriter")
        scope.names["$_builder"] = scope.names["rewriter"] = Term("rewriter", builder)
        root = Term("op", translator.catalog.of(pattern.source.op), "True")
        bindings = Bindings(pattern, scope)
        matched = Matcher(bindings, self._predicates).match(pattern, root)
        Maker(bindings, root, matched).make(pattern)
        self._variables |= scope.routine.names
        body = whole_body(scope.routine.block)
        for expression in expressions_in(body):
            for gap in translator.library.gaps(expression):
                raise gap.again()
        return body


def outline(model: Model) -> object:
    """All that a dialect's unit may depend on of the patterns."""
    return [
        (
            each.name,
            each.path,
            [(p.origin.record, p.source.op.name, [*_code(p)]) for p in each.patterns],
        )
        for each in model.pattern_sets
    ], [p.text for p in model.patterns]


def _code(pattern: Pattern) -> Iterator[str]:
    yield from (cpp_text(condition.predicate) for condition in pattern.conditions)
    for tree in (pattern.source, *pattern.results):
        yield from (n.code for n in walk(tree) if isinstance(n, Call | MatchNative))


def _class_names(patterns: list[Pattern]) -> dict[Pattern, str]:
    """An anonymous one is named for the op that it matches, and the last that it makes."""
    namespace = Namespace(_OWN_NAMES)
    named = [pattern for pattern in patterns if pattern.origin.record]
    claimed = namespace.claim_all(
        _NUMBERED.sub("", p.origin.record or "") for p in named
    )
    names = dict(zip(named, claimed, strict=True))
    taken = set(claimed)
    for pattern in (pattern for pattern in patterns if pattern not in names):
        root = pattern.source.op.class_name.removesuffix("Op")
        made = [node.op for node in pattern.results if isinstance(node, Create)]
        stem = (
            f"{root}To{made[-1].class_name.removesuffix('Op')}"
            if made
            else f"Rewrite{root}"
        )
        name, number = identifier(stem), 1
        while name in taken:
            number += 1
            name = f"{identifier(stem)}_{number}"
        taken.add(name)
        names[pattern] = namespace.claim(name)
    return names
