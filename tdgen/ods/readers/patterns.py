"""Reads `Pattern` records into the model, and refuses those that mlir-tblgen would."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePath

from ...support.diagnostics import TdgenError
from ...tablegen import Dag, List, Record, Records, Value
from ..model.constraints import Constraint, ConstraintKind
from ..model.ops import Arity, Attribute, Group, Op
from ..model.patterns import (
    Call,
    Capture,
    Condition,
    Constant,
    Create,
    Either,
    Make,
    Match,
    MatchEach,
    MatchNative,
    MatchOp,
    Pack,
    Pattern,
    PatternSet,
    Place,
    Reference,
    Replacement,
    walk,
)
from . import fields
from .constraints import ConstraintReader, kind_of
from .ledger import Ledger, Table
from .predicates import PredicateReader
from .rule_names import Meaning, RuleNames, rule_error
from .rule_text import rule_text

_MAX_ENTITIES = 4
_DIGITS = re.compile(r"\d+")


class PatternReader:
    """A pattern that several units include is one object."""

    def __init__(
        self,
        ledger: Ledger,
        find_op: Callable[[Record], Op],
        constraints: ConstraintReader,
        predicates: PredicateReader,
    ) -> None:
        self.find_op = find_op
        self.constraints = constraints
        self.predicates = predicates
        self._known: Table[tuple[object, ...], Pattern] = ledger.table("patterns")
        # By a root's stem and one of its patterns, the root's path.
        self._members: Table[tuple[str, Pattern], str] = ledger.table("pattern sets")

    def add(self, unit: Records) -> None:
        records = [
            r for r in unit.derived_from("Pattern") if "benefitDelta" in r.fields
        ]
        for record in sorted(records, key=_tblgen_order):
            text, origin = rule_text(record), fields.origin(record)
            file = PurePath(origin.location.source.path).name
            key = (origin.record, file, origin.location.offset, text)
            pattern = self._known.get(key) or _Rule(record, self).read(text)
            pattern, root = self._known.setdefault(key, pattern), unit.files[0]
            self._members.setdefault((PurePath(root).stem, pattern), root)

    @property
    def sets(self) -> tuple[PatternSet, ...]:
        found: dict[str, tuple[str, list[Pattern]]] = {}
        for (name, pattern), path in self._members.contents().items():
            found.setdefault(name, (path, []))[1].append(pattern)
        return tuple(PatternSet(n, path, tuple(p)) for n, (path, p) in found.items())


def _tblgen_order(record: Record) -> str:
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), record.name)


class _Rule:
    def __init__(self, record: Record, reader: PatternReader) -> None:
        self._record, self._reader = record, reader
        self._names = RuleNames(record)

    def read(self, text: str) -> Pattern:
        root = self._record["sourcePattern"]
        if not isinstance(root, Dag) or not _operator(root, "Op"):
            raise self._error("the root of a source pattern must be an op")
        source = self._match_op(root)
        conditions = tuple(map(self._condition, self._dags("constraints")))
        results = [self._make(dag) for dag in self._dags("resultPatterns")]
        replacements = self._replacements(results, len(source.op.results))
        op_count = sum(isinstance(node, MatchOp) for node in walk(source))
        return Pattern(
            origin=fields.origin(self._record),
            text=text,
            source=source,
            conditions=conditions,
            auxiliary=tuple(results[: len(results) - len(replacements)]),
            replacements=replacements,
            supplemental=tuple(map(self._make, self._dags("supplementalPatterns"))),
            benefit=op_count + self._added_benefit(),
        )

    def _error(self, message: str) -> TdgenError:
        return rule_error(self._record, message)

    def _dags(self, field: str) -> Iterator[Dag]:
        items = self._record.fields.get(field)
        for item in items if isinstance(items, List) else ():
            if not isinstance(item, Dag):
                raise self._error(f"each item of '{field}' must be a dag")
            yield item

    def _added_benefit(self) -> int:
        match [value for value, _ in fields.dag(self._record, "benefitDelta")]:
            case [int(delta)]:
                return delta
        raise self._error("The 'addBenefit' takes and only takes one integer value")

    # The source pattern.

    def _match_op(self, dag: Dag) -> MatchOp:
        op = self._op(dag)
        bound_op = self._names.bind_results(dag.name, Meaning.RESULT, len(op.results))
        widths = [2 if _is_directive(value, "either") else 1 for value, _ in dag]
        self._check_count(op, sum(widths), "op")
        arguments: list[Match] = []
        index = 0
        for (value, bound), width in zip(dag, widths, strict=True):
            if isinstance(value, Dag) and width == 2:
                arguments.append(self._either(value, op, index))
            else:
                arguments.append(self._match(value, bound, op, index))
            index += width
        return MatchOp(op, bound_op.name, tuple(arguments), bound_op.result)

    def _op(self, dag: Dag) -> Op:
        assert isinstance(dag.operator, Record)
        return self._reader.find_op(dag.operator)

    def _check_count(self, op: Op, count: int, words: str) -> None:
        if count != len(op.arguments):
            raise self._error(
                f"{words} '{op.name}' argument number mismatch: {count} in pattern vs."
                f" {len(op.arguments)} in definition"
            )

    def _either(self, dag: Dag, op: Op, index: int) -> Either:
        if len(dag.arguments) != 2:
            raise self._error("`either` only supports grouping two operands")
        for field in op.arguments[index : index + 2]:
            if not isinstance(field, Group) or field.arity is not Arity.SINGLE:
                raise self._error("either can only be applied on operand")
        first, second = (
            self._match(value, name, op, index + n)
            for n, (value, name) in enumerate(dag)
        )
        return Either((first, second))

    def _match(
        self, value: Value, name: str | None, op: Op, index: int, is_item: bool = False
    ) -> Match:
        field = op.arguments[index]
        if not isinstance(value, Dag):
            return self._capture(value, name, op, index, is_item)
        if isinstance(field, Attribute):
            raise self._misplaced(op, index)
        if _is_directive(value, "variadic") and not is_item:
            if field.arity is Arity.SINGLE:
                raise self._error(
                    f"variadic DAG construct can't match op {op.name}'s"
                    f" non-variadic operand #{index}"
                )
            whole = self._names.bind(value.name, Meaning.OPERAND)
            items = (self._match(v, n, op, index, is_item=True) for v, n in value)
            return MatchEach(whole, tuple(items))
        if field.arity is not Arity.SINGLE and not is_item:
            raise self._error(
                f"use nested DAG construct to match op {op.name}'s variadic operand"
                f" #{index} unsupported now"
            )
        if _operator(value, "Op"):
            return self._match_op(value)
        if native := _operator(value, "NativeCodeCall"):
            return self._match_native(value, native)
        raise self._error(f"'{value.operator}' is neither an op nor a NativeCodeCall")

    def _misplaced(self, op: Op, index: int) -> TdgenError:
        field = op.arguments[index]
        wanted = "an operand"
        if isinstance(field, Attribute):
            wanted = "a property" if field.is_property else "an attribute"
        message = f"the {index + 1}-th argument of op '{op.name}' should be {wanted}"
        return self._error(message)

    def _capture(
        self, value: Value, name: str | None, op: Op, index: int, is_item: bool
    ) -> Capture:
        field, constraint = op.arguments[index], self._constraint(value)
        if value is not None and _kind(value) is not field.constraint.kind:
            raise self._misplaced(op, index)
        if constraint is field.constraint and isinstance(field, Group):
            constraint = None
        is_run = isinstance(field, Group) and field.arity is not Arity.SINGLE
        if constraint and is_run and not is_item:
            # Only the operand's own constraint may be repeated.
            if constraint.base is not field.constraint:
                raise self._error(
                    f"further constrain op {op.name}'s variadic operand #{index}"
                    " unsupported now"
                )
            constraint = None
        meaning = Meaning.OPERAND if isinstance(field, Group) else Meaning.ATTRIBUTE
        return Capture(self._names.bind(name, meaning), constraint)

    def _constraint(self, value: Value) -> Constraint | None:
        if isinstance(value, Record) and _kind(value):
            return self._reader.constraints.read(value)
        return None

    def _match_native(self, dag: Dag, native: Record) -> MatchNative:
        code = fields.text(native, "expression")
        if dag.name:
            raise self._error(
                f"binding symbol '{dag.name}' to NativecodeCall in MatchPattern is not"
                " supported"
            )
        if any(isinstance(value, Dag) for value, _ in dag):
            raise self._error("Matching nested tree in NativeCodecall not support for")
        if "$_self" not in code:
            raise self._error(
                "NativeCodeCall must have $_self as argument for passing the defining"
                " Operation"
            )
        outputs = (
            Capture(self._names.bind(n, Meaning.ANYTHING), self._constraint(v))
            for v, n in dag
        )
        return MatchNative(code, tuple(outputs), native.name == "ConstantLikeMatcher")

    def _condition(self, dag: Dag) -> Condition:
        record = _operator(dag, "Constraint")
        if record is None:
            raise self._error(f"'{dag.operator}' is not a constraint")
        if any(name is None for _, name in dag):
            raise self._error(
                "operands to additional constraints can only be symbol references"
            )
        kind, count = kind_of(record), len(dag.arguments)
        if kind is ConstraintKind.TYPE and count != 1:
            raise self._error("type constraint requires exactly one argument")
        if kind is ConstraintKind.ATTRIBUTE:
            raise self._error(
                "cannot use AttrConstraint in Pattern multi-entity constraints"
            )
        if count > _MAX_ENTITIES:
            raise self._error("only support up to 4-entity constraints now")
        is_type = kind is ConstraintKind.TYPE
        return Condition(
            name="" if record.is_anonymous else record.name,
            predicate=self._reader.predicates.read(fields.child(record, "predicate")),
            type_constraint=self._constraint(record) if is_type else None,
            entities=tuple(self._names.use(name) for _, name in dag),
            subject=self._names.use(dag.name) if dag.name else None,
        )

    # The result patterns.

    def _replacements(
        self, results: Sequence[Make], wanted: int
    ) -> tuple[Replacement, ...]:
        """The last results, which between them give `wanted` declared values."""
        found: list[Replacement] = []
        for value in reversed(results):
            if wanted == 0:
                break
            wanted -= _value_count(value)
            if wanted < 0:
                name = value.op.name if isinstance(value, Create) else "NativeCodeCall"
                raise self._error(
                    f"cannot use the same multi-result op '{name}' to generate both"
                    " auxiliary values and values to be used for replacing the matched op"
                )
            if isinstance(value, Create) and value.result_types is not None:
                raise self._error(
                    "Cannot specify explicit return types in an op whose return values"
                    " replace the source pattern's root op"
                )
            found.insert(0, Replacement(value, wanted))
        if wanted:
            raise self._error("not enough values generated to replace the matched op")
        return tuple(found)

    def _make(self, dag: Dag) -> Make:
        if _operator(dag, "Op"):
            return self._create(dag)
        if native := _operator(dag, "NativeCodeCall"):
            return self._call(dag, native)
        if _is_directive(dag, "variadic"):
            items = self._arguments(list(dag))
            for item in items:
                if isinstance(item, Reference):
                    self._value(item, "an item of `variadic`")
            return Pack(items)
        if _is_directive(dag, "replaceWithValue"):
            if len(dag.arguments) != 1:
                raise self._error(
                    "replaceWithValue directive must take exactly one argument"
                )
            if dag.name:
                raise self._error("cannot bind symbol to replaceWithValue")
            return self._value(self._names.use(dag.names[0]), "a replacement")
        if _is_directive(dag, "location") or _is_directive(dag, "returnType"):
            raise self._error(
                f"{dag.operator} directive can only be used with op creation"
            )
        raise self._error(f"'{dag.operator}' is neither an op nor a NativeCodeCall")

    def _value(self, reference: Reference, role: str) -> Reference:
        self._names.require(reference, False, role)
        return reference

    def _create(self, dag: Dag) -> Create:
        op = self._op(dag)
        items, directives = self._without_directives(dag)
        self._check_count(op, len(items), "resultant op")
        arguments = self._arguments(items)
        for field, argument in zip(op.arguments, arguments, strict=True):
            self._check_argument(field, argument)
            # A custom builder may take anything.
            if not op.builders:
                self._check_kind(op, field, argument)
        place = self._place(directives.get("location"))
        result_types = None
        if types := directives.get("returnType"):
            result_types = tuple(self._result_type(v, n) for v, n in types)
        bound = self._names.bind_results(dag.name, Meaning.RESULT, len(op.results))
        return Create(op, bound, arguments, place, result_types)

    def _check_kind(self, op: Op, field: Group | Attribute, argument: Make) -> None:
        is_attribute = isinstance(field, Attribute)
        role = f"the {'attribute' if is_attribute else 'operand'} '{field.name}'"
        role += f" of '{op.name}'"
        if isinstance(argument, Reference):
            self._names.require(argument, is_attribute, role)
        elif isinstance(argument, Constant) and not is_attribute:
            raise self._error(f"a constant attribute cannot be {role}")

    def _check_argument(self, field: Group | Attribute, argument: Make) -> None:
        if isinstance(field, Attribute) and isinstance(argument, Create | Pack):
            raise self._error(
                "only NativeCodeCall allowed in nested dag node for creating attribute"
            )
        if (
            isinstance(field, Group)
            and field.arity is Arity.VARIADIC
            and isinstance(argument, Create)
            and [result.arity for result in argument.op.results] == [Arity.SINGLE]
        ):
            raise self._error(
                f"op expects variadic operand `{field.name}`, while provided is"
                " non-variadic"
            )

    def _call(self, dag: Dag, native: Record) -> Call:
        items, directives = self._without_directives(dag)
        if "returnType" in directives:
            raise self._error("`NativeCodeCall` cannot have return type specifier")
        arguments = self._arguments(items)
        place = self._place(directives.get("location"))
        name, code, count = _native(native)
        bound = self._names.bind_results(dag.name, Meaning.ANYTHING, count)
        if bound.name and not count:
            raise self._error(
                f"binding symbol '{bound.name}' to NativeCodeCall that returns nothing"
            )
        return Call(name, code, count, bound, arguments, place=place)

    def _without_directives(
        self, dag: Dag
    ) -> tuple[list[tuple[Value, str | None]], dict[str, Dag]]:
        items, directives = list(dag), {}
        while items and isinstance(last := items[-1][0], Dag):
            name = str(last.operator)
            if name not in ("location", "returnType"):
                break
            if name in directives:
                raise self._error(f"`{name}` directive can only be specified once")
            directives[name] = last
            items.pop()
        return items, directives

    def _arguments(self, items: Sequence[tuple[Value, str | None]]) -> tuple[Make, ...]:
        # A leaf may use a name that a dag to its right binds.
        made = [self._make(v) if isinstance(v, Dag) else None for v, _ in items]
        return tuple(m or self._leaf(*i) for m, i in zip(made, items, strict=True))

    def _leaf(self, value: Value, name: str | None) -> Make:
        if isinstance(value, str):
            raise self._error("raw string not supported as argument")
        if isinstance(value, Record):
            if value.is_a("NativeCodeCall"):
                return Call(
                    *_native(value), subject=self._names.use(name) if name else None
                )
            if constant := self._constant(value):
                return constant
        if value is None or (
            isinstance(value, Record) and value.is_a("TypeConstraint")
        ):
            return self._names.use(name)
        raise self._error(f"'{value}' is no constant, so it cannot make an argument")

    def _constant(self, record: Record) -> Constant | None:
        read = self._reader.constraints.read
        if record.is_a("ConstantProp"):
            return Constant(read(record), fields.text(record, "value"))
        if record.is_a("ConstantAttr"):
            attribute = read(fields.required_child(record, "attr"))
        elif record.is_a("Attr") and "symbol" in record.fields:
            attribute = read(record)
        else:
            return None
        if not attribute.builder:
            raise self._error(
                f"Attribute {attribute.name} does not have the 'constBuilderCall' field"
            )
        return Constant(attribute, str(record["value"]))

    def _place(self, dag: Dag | None) -> Place | None:
        if dag is None:
            return None
        if not dag.arguments:
            raise self._error("At least one argument to location required")
        if dag.name:
            raise self._error("cannot bind symbol to location")
        labels = [str(value) for value, _ in dag if isinstance(value, str)]
        if len(labels) > 1:
            raise self._error("Only one string attribute may be specified")
        named = (self._names.use(name) for v, name in dag if not isinstance(v, str))
        sources = (self._value(each, "the source of a location") for each in named)
        return Place(labels[0] if labels else None, tuple(sources))

    def _result_type(self, value: Value, name: str | None) -> Reference | Call:
        if isinstance(value, str):
            return Call("", str(value), 1)
        if not isinstance(value, Dag):
            return self._names.use(name)
        if native := _operator(value, "NativeCodeCall"):
            return self._call(value, native)
        raise self._error("nested DAG in `returnType` must be a native code call")


def _operator(dag: Dag, class_name: str) -> Record | None:
    found = dag.operator
    return found if isinstance(found, Record) and found.is_a(class_name) else None


def _kind(value: Value) -> ConstraintKind | None:
    if not isinstance(value, Record):
        return None
    return ConstraintKind.PROPERTY if value.is_a("PropConstraint") else kind_of(value)


def _is_directive(value: Value, name: str) -> bool:
    return isinstance(value, Dag) and str(value.operator) == name


def _native(record: Record) -> tuple[str, str, int]:
    """A `NativeCodeCall`'s name, its C++ and how many values it gives."""
    name = "" if record.is_anonymous else record.name
    return (
        name,
        fields.text(record, "expression"),
        fields.number(record, "numReturns", 1),
    )


def _value_count(value: Make) -> int:
    if isinstance(value, Create) and value.bound.result is None:
        return len(value.op.results)
    if isinstance(value, Call) and value.bound.result is None:
        return value.value_count
    return 1
