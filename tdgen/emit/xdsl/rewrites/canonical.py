"""Writes `canonical.py`, the table of each op's folder and canonicalization patterns."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from msgspec import Struct
from msgspec.structs import replace

from ....cpp import nodes as cpp
from ....cpp.index import Found
from ....ods.model.dialects import Dialect
from ....ods.model.ops import Arity, Op
from ....ods.model.patterns import Pattern
from ....ods.model.traits import NativeTrait, flatten, has_native_trait
from ....support.diagnostics import TdgenError, did_you_mean
from ...output import Topic, Unchecked
from ...python.code import (
    Assign,
    Expr,
    Joined,
    Symbol,
    call,
    dict_of,
    lambda_,
    list_of,
    string,
    subscript,
)
from ...python.modules import Module
from ...symbols import runtime
from ...translate.library import Compiled
from ...translate.terms import Untranslatable
from ...translate.translator import Translator
from ..context import Context
from ..cpp.bodies import with_bodies
from ..cpp.checks import Checks
from ..files import Files
from ..op_class import OpClass
from .patterns import MODULE as PATTERNS
from .patterns import Patterns
from .registration import CppPattern, Registered, Registrations, Unknown

_CAST = "mlir::CastOpInterface"
_FOLD_INTERFACE = "DialectFoldInterface"
_REGISTERING = "getCanonicalizationPatterns"
_KEEPS = "shouldMaterializeInto"
_CANONICALIZER = runtime("rewrite.functions", "Canonicalizer")


def _folding(name: str) -> Symbol:
    return runtime("rewrite.folding", name)


class Rules(Struct, frozen=True):
    """What one dialect adds to the table."""

    # By the names of ops, and by that of the dialect.
    folders: list[tuple[str, Expr]]
    materializers: list[tuple[str, Expr]]
    # A number is that of one of the model's patterns.
    canonicalizers: list[Expr | int]


class Canonical:
    def __init__(
        self,
        context: Context,
        translator: Translator,
        patterns: Patterns,
        checks: Checks,
    ) -> None:
        self._context, self._translator = context, translator
        self._patterns, self._checks = patterns, checks
        self._registrations = Registrations(translator, patterns)
        self._keeps_constants = cache(self._find_keeps_constants)
        self._folders: list[tuple[str, Expr]] = []
        self._materializers: list[tuple[str, Expr]] = []
        # In the order in which C++ adds them. A rule may turn out not to run.
        self._canonicalizers: list[Expr | Pattern] = []

    @cached_property
    def _roots(self) -> set[Op]:
        """Those of the patterns that `--canonicalize` names."""
        sets = {each.name: each for each in self._context.model.pattern_sets}
        for name in self._context.options.canonicalize:
            if name not in sets:
                hint = (
                    did_you_mean(name, sets) or f"; it has {', '.join(sets) or 'none'}"
                )
                raise TdgenError(f"the input has no set of patterns '{name}'{hint}")
        chosen = (sets[name] for name in self._context.options.canonicalize)
        return {pattern.source.op for each in chosen for pattern in each.patterns}

    @property
    def has_rules(self) -> bool:
        return bool(self._folders or self._canonicalizers or self._roots)

    def contribute(self, cls: OpClass) -> None:
        op = cls.op
        folder = self._folder(cls)
        is_constant = has_native_trait(op.traits, "ConstantLike")
        lacks_folder = op.has_folder and not (folder or is_constant)
        canonicalizers = self._canonicalizers_of(cls, lacks_folder)
        if folder:
            self._folders.append((op.name, folder))
            if is_constant:
                cls.traits.insert(0, call(runtime("rewrite.traits", "FoldsToConstant")))
        if any(getattr(t, "cpp_name", "") == _CAST for t in flatten(op.traits)):
            cls.traits.append(call(runtime("rewrite.traits", "FoldsCast")))
        test = self._keeps_constants(op.dialect) if op.regions else None
        if test and not isinstance(test, Unchecked):
            keeps = lambda_("region", call(test, "region"))
            cls.traits.append(
                call(runtime("rewrite.traits", "MayKeepConstants"), keeps)
            )
        self._canonicalizers += canonicalizers
        if folder or canonicalizers or op in self._roots:
            cls.traits.append(
                call(runtime("rewrite.traits", "Canonicalized"), "__name__")
            )

    def _fold_hooks(self, name: str, hook: str) -> Iterator[Found]:
        """Of the dialect's `DialectFoldInterface`: one in its namespace, or beside its `initialize`."""
        index = self._translator.catalog.index
        if not (index.has_files and (dialect := self._context.dialects.get(name))):
            return
        for cls in index.derived(_FOLD_INTERFACE):
            homes = (
                found.path for found in index.members(dialect.cpp_name, "initialize")
            )
            namespace = cls.name.rpartition("::")[0]
            if namespace == dialect.cpp_namespace.strip(":") or cls.path in homes:
                members = index.members(cls.name, hook, cls.path)
                yield from (
                    f for f in with_bodies(members) if _class_name(f) != _FOLD_INTERFACE
                )

    def _find_keeps_constants(self, name: str) -> Expr | Unchecked | None:
        for found in self._fold_hooks(name, _KEEPS):
            assert isinstance(found.node, cpp.Function)
            static = replace(found, node=replace(found.node, is_static=True))
            try:
                return self._translator.definition(static).symbol
            except Untranslatable as error:
                return _hook_gap(name, found, error.obstacle)
        return None

    def _folder(self, cls: OpClass) -> Expr | None:
        op = cls.op
        if native := self._context.natives.for_op("fold", op):
            return native.symbol
        self._note_folding_traits(cls)
        if not op.has_folder:
            return None
        # The trait alone gives the value of most constants.
        is_optional = has_native_trait(op.traits, "ConstantLike")
        compiled = self._method(cls, "fold", "folder", is_optional)
        if compiled is None:
            return None
        wrapper = "from_cpp" if len(compiled.parameters) == 1 else "from_cpp_results"
        is_old = compiled.parameters[0][1].is_list
        flags = {"takes_adaptor": "False"} if is_old else {}
        return call(_folding(wrapper), compiled.symbol, **flags)

    def _note_folding_traits(self, cls: OpClass) -> None:
        """A `foldTrait` is not translated. A trait's native stands for it."""
        for trait in flatten(cls.op.traits):
            if (
                isinstance(trait, NativeTrait)
                and (found := self._checks.hook(trait, "foldTrait"))
                and not self._context.natives.find("trait", trait.cpp_name)
            ):
                cls.leave_unchecked(
                    f"folder of {trait.cpp_name}",
                    "fold",
                    cls.op.name,
                    topic=Topic.FOLDER,
                    place=found[0].place,
                )

    def _canonicalizers_of(
        self, cls: OpClass, lacks_folder: bool
    ) -> list[Expr | Pattern]:
        op, root = cls.op, self._context.names.symbol(cls.op)
        native = self._context.natives.for_op("canonicalize", op)
        if native and native.symbol:
            return [call(_CANONICALIZER, root, native.symbol)]
        is_written = op.has_canonicalizer or _REGISTERING in op.declarations
        if op.has_canonicalize_method and not is_written:
            compiled = self._method(cls, "canonicalize", "canonicalizer")
            added = [CppPattern("", op, "1", compiled.symbol)] if compiled else []
            return self._known(added, op, cls.unchecked, lacks_folder)
        if not is_written:
            return []
        registered = self._registrations.of(op)
        if registered is None:
            registered = [] if op in self._roots else [Unknown("", "", "")]
        return self._known(registered, op, cls.unchecked, lacks_folder)

    def _known(
        self,
        added: Sequence[Registered],
        owner: Op | Dialect,
        gaps: list[Unchecked],
        lacks_folder: bool = False,
    ) -> list[Expr | Pattern]:
        """The others are added to `gaps`."""
        known: list[Expr | Pattern] = []
        for each in added:
            if lacks_folder and isinstance(each, CppPattern):
                # MLIR folds first, so C++ takes it that nothing is left to fold.
                each = Unknown(each.name, "", "the op's folder")
            if isinstance(each, Unknown):
                gaps.append(_gap(each, owner))
            elif isinstance(each, CppPattern):
                root = self._context.names.symbol(each.root)
                options: dict[str, Expr] = (
                    {"name": string(each.name)} if each.name else {}
                )
                options |= {"benefit": each.benefit} if each.benefit != "1" else {}
                known.append(call(_CANONICALIZER, root, each.function, **options))
            else:
                known.append(each)
        return known

    def _method(
        self, cls: OpClass, name: str, subject: str, is_optional: bool = False
    ) -> Compiled | None:
        place = obstacle = ""
        try:
            if compiled := self._translator.method(cls.op, name):
                return compiled
        except Untranslatable as error:
            place, obstacle = error.place, error.obstacle
        if not is_optional:
            cls.leave_unchecked(
                subject,
                name,
                cls.op.name,
                topic=Topic.FOLDER,
                place=place,
                obstacle=obstacle,
            )
        return None

    def rules_of(self, dialect: Dialect, files: Files) -> Rules:
        """Once its ops, and no others, are written."""
        gaps = files.output.unchecked
        if dialect.has_canonicalizer and dialect.name in self._context.dialects:
            added = self._registrations.of(dialect)
            added = [Unknown("", "", "")] if added is None else added
            # MLIR adds those of a dialect ahead of those of its ops.
            self._canonicalizers[:0] = self._known(added, dialect, gaps)
        for found in self._fold_hooks(dialect.name, "fold"):
            gaps.append(_hook_gap(dialect.name, found, "a folder of any op"))
        if isinstance(keeps := self._keeps_constants(dialect.name), Unchecked):
            gaps.append(keeps)
        is_cpp = any(not isinstance(each, Pattern) for each in self._canonicalizers)
        is_needed = self._folders or is_cpp
        materializer = self._materializer(dialect, files) if is_needed else None
        numbers = {each: n for n, each in enumerate(self._context.model.patterns)}
        return Rules(
            self._folders,
            [(dialect.name, materializer)] if materializer else [],
            [numbers[c] if isinstance(c, Pattern) else c for c in self._canonicalizers],
        )

    def add(self, rules: Rules) -> None:
        patterns = self._context.model.patterns
        self._folders += rules.folders
        self._materializers += rules.materializers
        self._canonicalizers += (
            patterns[each] if isinstance(each, int) else each
            for each in rules.canonicalizers
        )

    def write(self, files: Files) -> None:
        if not self.has_rules:
            return
        sets = Symbol(PATTERNS, "SETS", qualified=True)
        added = (
            self._patterns.instance(each) if isinstance(each, Pattern) else each
            for each in dict.fromkeys(self._canonicalizers)
        )
        chosen = (
            Joined(("*", subscript(sets, string(name))))
            for name in self._context.options.canonicalize
        )
        rules = call(
            _folding("Rules"),
            folders=dict_of((string(name), f) for name, f in self._folders),
            materializers=dict_of((string(n), m) for n, m in self._materializers),
            patterns=list_of([*filter(None, added), *chosen]),
        )
        module = Module(".canonical", ["RULES"])
        statement = module.statement(Assign("RULES", rules), 0)
        files.write(module, "canonical.py.jinja", rules=statement)

    def _materializer(self, dialect: Dialect, files: Files) -> Expr | None:
        if native := self._context.natives.find("materializer", dialect.name):
            return native.symbol
        place = obstacle = ""
        try:
            if compiled := self._translator.method(dialect, "materializeConstant"):
                return call(_folding("from_cpp_materializer"), compiled.symbol)
        except Untranslatable as error:
            place, obstacle = error.place, error.obstacle
        match [op for op in dialect.ops if _is_plain_constant(op)]:
            case [op]:
                name = string(op.attributes[0].name)
                return call(
                    _folding("constant_op"), self._context.names.symbol(op), name
                )
        if dialect.has_constant_materializer and self._folders:
            name, kind = dialect.name, "materializer"
            gap = Unchecked(name, name, kind, kind, name, Topic.FOLDER, place, obstacle)
            files.output.unchecked.append(gap)
        return None


def _gap(pattern: Unknown, owner: Op | Dialect) -> Unchecked:
    dialect, native = owner.name, ("", "")
    if isinstance(owner, Op):
        dialect, native = owner.dialect, ("canonicalize", owner.name)
    if pattern.helper:
        native = "helper", pattern.helper
    subject = f"canonicalizer {pattern.name}".rstrip()
    return Unchecked(
        dialect,
        owner.name,
        subject,
        *native,
        Topic.FOLDER,
        pattern.place,
        pattern.obstacle,
    )


def _class_name(method: Found) -> str:
    return method.name.split("::")[-2]


def _hook_gap(dialect: str, hook: Found, obstacle: str) -> Unchecked:
    subject = f"{_class_name(hook)}::{hook.name.rpartition('::')[2]}"
    return Unchecked(
        dialect, dialect, subject, "", "", Topic.FOLDER, hook.place, obstacle
    )


def _is_plain_constant(op: Op) -> bool:
    return (
        has_native_trait(op.traits, "ConstantLike")
        and len(op.arguments) == len(op.attributes) == 1
        and [result.arity for result in op.results] == [Arity.SINGLE]
    )
