"""Reads ops, regions and blocks, and resolves their names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NoReturn

from xdsl.dialects.builtin import (
    DictionaryAttr,
    FunctionType,
    IndexType,
    UnregisteredOp,
)
from xdsl.ir import Attribute, Block, BlockArgument, Operation, Region, SSAValue
from xdsl.ir.affine import AffineExpr, AffineMap
from xdsl.ir.core import IRWithName
from xdsl.irdl import IRDLOperation
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.utils.exceptions import ParseError
from xdsl.utils.lexer import Span

from ..builtin import strings
from ..echoes import REGION, UNTOLD_IN_READING, Cut, own_text
from ..hand_written.forms import complete
from ..implicit import no_implicit_builder
from ..mends import original, reopen, replace
from ..tokens import SKIP, STRING, SUFFIX, WORD, token
from ..twins import is_twin
from . import advice
from .affine import Expressions
from .attributes import Attributes

_VALUE = token(rf"%({SUFFIX})(?:{SKIP}#(\d{{1,9}})(?!\d))?")
_RESULT = token(rf"%({SUFFIX}){SKIP}(?::{SKIP}(\d{{1,9}}){SKIP})?([,=])")
# An op's name, after its result if it has just one.
_HEAD = token(rf"(?:%({SUFFIX}) = )?({WORD}|{STRING})")

# An op's class, its dialect, and whether that is one of xDSL's own.
_Known = tuple[type[Operation], str, bool]

_resolve = original(Parser, "resolve_operand")
_extract_name = original(IRWithName, "extract_valid_name").__func__
_define = original(Parser, "_register_ssa_definition")


class _Operand(UnresolvedOperand):
    """Makes its span only if that is asked for."""

    # Hides the property of xDSL, which reads the name from the span.
    operand_name: Any = ""

    def __init__(self, parser: Operations, start: int, name: str, index: int) -> None:
        self.parser, self.start = parser, start
        self.operand_name, self.index = name, index

    @property
    def span(self) -> Span:  # type: ignore[override]
        return self.parser.span(self.start)


def _known(cls: type[Operation]) -> _Known:
    return cls, cls.name.partition(".")[0], is_twin(cls)


def _hint(name: str) -> str | None:
    """xDSL numbers the values that share a name, so such a number is no part of it."""
    if name[0] in "0123456789":
        return None
    stem, _, number = name.rpartition("_")
    return stem if stem and number.isdigit() else name


def _valid_name(cls: type[IRWithName], name: str | None) -> str | None:
    """Of `_1` xDSL leaves an empty name, which it refuses when that is copied."""
    return _extract_name(cls, name) or None


replace(IRWithName, "extract_valid_name", classmethod(_valid_name))
replace(Parser, "absent_at", -1)


@reopen(Parser)
class Operations(  # pyright: ignore[reportIncompatibleVariableOverride]
    Attributes, Parser
):
    # Where something optional was last missing, and patterns for how that may start.
    absent_at: int
    absent: tuple[str, ...]

    @cached_property
    def op_classes(self) -> dict[str, _Known]:
        """By the full name as it is written."""
        return {}

    @cached_property
    def first_uses(self) -> dict[str, Span]:
        """Of the values that were used ahead of their definition."""
        return {}

    @cached_property
    def cuts(self) -> list[Cut]:
        """In the ops that are being read, what is not their own text."""
        return []

    @cached_property
    def dictionaries(self) -> dict[int, dict[str, Attribute]]:
        """By its depth, the entries that each op of xDSL's has read so far."""
        return {}

    def depend_on_names(self) -> None:
        """The op that is being read might be another if its values were renamed."""
        self.cuts.append((self.pos, self.pos, UNTOLD_IN_READING))
        self.has_read_names = True

    def note_absent(self, start: str) -> None:
        """If the op ends here, its parser would take a next op that matches `start`."""
        others = self.absent if self.absent_at == self.pos else ()
        self.absent_at, self.absent = self.pos, (*others, start)

    def parse_optional_unresolved_operand(self) -> UnresolvedOperand | None:
        start = self.pos
        if (match := _VALUE.match(self.source, start)) is None:
            return None
        self.pos = match.end()
        name, index = match.groups()
        return _Operand(self, start, name, int(index) if index else 0)

    def parse_unresolved_operand(
        self, msg: str = "operand expected"
    ) -> UnresolvedOperand:
        return self.parse_optional_unresolved_operand() or self.raise_error(msg)

    def resolve_operand(self, operand: UnresolvedOperand, type: Any) -> Any:
        values = self.ssa_values.get(operand.operand_name)
        if values is None:
            self.first_uses.setdefault(operand.operand_name, operand.span)
        elif operand.index < len(values):
            value = values[operand.index]
            if value._type is type or value._type == type:
                return value
            self.raise_error(
                f"use of value '%{operand.operand_name}' expects different type than"
                f" prior uses: '{type}' vs '{value.type}'",
                operand.span,
            )
        return _resolve(self, operand, type)

    def _define(self, name: str, values: Sequence[SSAValue], start: int) -> None:
        if name in self.ssa_values or name in self.forward_ssa_references:
            _define(self, name, values, self.span(start))
        else:
            self.ssa_values[name] = tuple(values)
        hint, is_alone = _hint(name), len(values) == 1
        for index, value in enumerate(values):
            value.__text__ = f"%{name}" if is_alone else f"%{name}#{index}"  # type: ignore[attr-defined]
            if hint:
                value._name = hint

    def parse_optional_argument(self, expect_type: bool = True) -> Any:
        start = self.pos
        if not self.source.startswith("%", start):
            return None
        name = Span(start, start + len(self.take()), self.input)
        if len(name) == 1:
            self.raise_error("expected a name after '%'", name)
        if not expect_type:
            return self.UnresolvedArgument(name)
        self.parse_punctuation(":", " after block argument name!")
        return self.Argument(name, self.parse_type())

    def parse_affine_map_of_ssa_ids(self) -> Any:
        dims, symbols = list[SSAValue](), list[SSAValue]()
        # As in MLIR, a value is what it was first written as.
        names: dict[SSAValue, AffineExpr] = {}

        def read_name() -> AffineExpr | None:
            if is_symbol := self.parse_optional_keyword("symbol"):
                with self.in_parens():
                    operand = self.parse_unresolved_operand()
            elif self.source.startswith("%", self.pos):
                operand = self.parse_unresolved_operand()
            else:
                return None
            if (value := self.resolve_operand(operand, IndexType())) not in names:
                values = symbols if is_symbol else dims
                make = AffineExpr.symbol if is_symbol else AffineExpr.dimension
                names[value] = make(len(values))
                values.append(value)
            return names[value]

        read = Expressions(self, read_name).read
        results = self.parse_list(self.Delimiter.SQUARE, read)
        return AffineMap(len(dims), len(symbols), tuple(results)), dims + symbols

    # Ops.

    def parse_optional_operation(self) -> Operation | None:
        start = self.pos
        head = _HEAD.match(self.source, start)
        if head is None:
            if not self.source.startswith("%", start):
                return None
            groups = self._result_groups()
            head = _HEAD.match(self.source, self.pos)
            if head is None or head[1]:
                self.raise_error("operation name expected")
        else:
            groups = None
        result, name = head.groups()
        op_class, dialect, is_xdsls = self.op_classes.get(name) or self._op_class(
            name, head.start(2)
        )
        self.pos = head.end()
        self.dialect_stack.append(dialect)
        outer, self.in_custom_syntax = self.in_custom_syntax, True
        op: Any
        try:
            if name[0] == '"':
                op = self._parse_generic_operation(op_class)
            else:
                op = self._parse_twin(op_class) if is_xdsls else op_class.parse(self)
                op.__offset__ = offset = head.end(2)
                op.__text__ = own_text(self.source, offset, self.pos, self.cuts)
                if self.absent_at == self.pos:
                    op.__absent__ = "|".join(self.absent)
        except Exception as error:
            self._refuse_op(error, head.end(), op_class)
        self.in_custom_syntax = outer
        self.dialect_stack.pop()
        if self.source.startswith("loc", self.pos):
            op.location = self.parse_optional_location() or op.location
        op.__start__ = start
        if result and len(op.results) == 1:
            self._define(result, op.results, start)
        elif result or groups:
            self._bind(op, groups or [(result, 1, start)])
        return op  # type: ignore[no-any-return]

    def _parse_twin(self, op_class: type[Operation]) -> Operation:
        depth, written = len(self.dialect_stack), dict[str, Attribute]()
        self.dictionaries[depth] = written
        try:
            op = op_class.parse(self)
        finally:
            del self.dictionaries[depth]
        complete(op, written)
        return op

    def parse_optional_attr_dict(self) -> dict[str, Attribute]:
        entries = self.parse_optional_dictionary_attr_dict()
        if entries:
            self.dictionaries.get(len(self.dialect_stack), {}).update(entries)
        return entries

    def _refuse_op(
        self, error: Exception, start: int, op_class: type[Operation]
    ) -> NoReturn:
        try:
            self.refuse(error, start, f"cannot read '{op_class.name}': ")
        except ParseError as located:
            located.msg += advice.on_refusal(error, op_class)
            raise

    def parse_operation(self) -> Operation:
        """An `ImplicitBuilder` takes the op, but none of those within it."""
        with no_implicit_builder() as implicit:
            op = self.expect(self.parse_optional_operation, "operation name expected")
        return implicit.insert(op) if implicit else op

    def _result_groups(self) -> list[tuple[str, int, int]]:
        groups = []
        while match := self.accept(_RESULT):
            groups.append((match[1], int(match[2] or 1), match.start()))
            if not groups[-1][1]:
                self.raise_error("a name needs at least one result", match.start())
            if match[3] == "=":
                return groups
        self.raise_error("expected the op's results, as in '%a, %b:2 ='")

    def _bind(self, op: Operation, groups: list[tuple[str, int, int]]) -> None:
        results, given = tuple(op.results), sum(count for _, count, _ in groups)
        if given != len(results):
            message = f"operation defines {len(results)} results but was provided {given} to bind"
            self.raise_error(message, groups[0][2])
        first = 0
        for name, count, start in groups:
            self._define(name, results[first : first + count], start)
            first += count

    def _op_class(self, written: str, start: int) -> _Known:
        if written[0] != '"':
            return self._custom_class(written, start)
        name = strings.unquoted(written)
        found = self.ctx.get_optional_op(name) if name else None
        if found is None:
            step = advice.on_missing(name, self.ctx)
            self.raise_error(f"Operation {name} is not registered{step}", start)
        self.op_classes[written] = entry = _known(found)
        return entry

    def _custom_class(self, name: str, start: int) -> _Known:
        """The dialects of the ops around it need no prefix."""
        for prefix in (
            "",
            *(f"{dialect}." for dialect in reversed(self.dialect_stack)),
        ):
            found = self.ctx._get_known_op(prefix + name)
            if found is not None and UnregisteredOp not in found.__mro__:
                entry = _known(found)
                if not prefix:
                    self.op_classes[name] = entry
                return entry
        step = advice.on_missing(name, self.ctx)
        if "." in name and self.ctx.get_optional_op(name):
            message = f"'{name}' is unregistered, so it does not have a custom format"
            self.raise_error(message + step, start)
        self.raise_error(f"Operation {name} is not registered{step}", start)

    def _parse_generic_operation(self, op_type: Any) -> Operation:
        operands = self.parse_list(self.Delimiter.PAREN, self.parse_unresolved_operand)
        successors: Sequence[Block] = ()
        regions: Sequence[Region] = ()
        if self.source.startswith("[", self.pos):
            successors = self._some(self.parse_successor, "]")
        properties = self.parse_optional_properties_dict()
        is_bound = "" in properties and not issubclass(op_type, UnregisteredOp)
        if is_bound and properties.pop("") != DictionaryAttr({}):
            self.raise_error("expected a dictionary of properties")
        if self.source.startswith("(", self.pos):
            regions = self._some(self.parse_region, ")")
        attributes = self.parse_optional_dictionary_attr_dict()
        self.parse_punctuation(":", " and the op's function type")
        start, type = self.pos, self.parse_type()
        if not isinstance(type, FunctionType):
            self.raise_error("function type expected", start)
        if find := getattr(op_type, "__generic_maker__", None):
            op_type = find()
        elif issubclass(op_type, IRDLOperation):
            for name in op_type.get_irdl_definition().properties:
                if name in attributes and name not in properties:
                    properties[name] = attributes.pop(name)
        op: Operation = op_type.create(
            operands=self.resolve_operands(operands, type.inputs.data, start),
            result_types=type.outputs.data,
            properties=properties,
            attributes=attributes,
            successors=successors,
            regions=regions,
        )
        return op

    def _some(self, parse: Any, closer: str) -> list[Any]:
        """A list that is not empty, after the bracket that is next."""
        self.take()
        items = self.parse_list(self.Delimiter.NONE, parse)
        self.parse_punctuation(closer)
        return items

    def parse_optional_properties_dict(self) -> dict[str, Attribute]:
        """An unregistered op's may be any attribute, which then has the empty name."""
        if not self.parse_optional_characters("<"):
            return {}
        start, entries = self.pos, self.parse_optional_dictionary_attr_dict()
        if not entries:
            self.pos = start
            entries = {"": self.parse_typed_attribute()}
        self.parse_punctuation(">")
        return entries

    def parse_optional_attr_dict_with_reserved_attr_names(
        self, reserved_attr_names: Any = ()
    ) -> DictionaryAttr | None:
        start, entries = self.pos, self.parse_optional_dictionary_attr_dict()
        for name in entries.keys() & reserved_attr_names:
            self.raise_error(f"'{name}' has its own place in the custom form", start)
        return None if self.pos == start else DictionaryAttr(entries)

    # Regions and blocks.

    @no_implicit_builder()
    def parse_optional_region(
        self, arguments: Sequence[Parser.Argument] | None = None
    ) -> Region | None:
        start, cut_count = self.pos, len(self.cuts)
        if not self.parse_optional_characters("{"):
            return None
        self.descend()
        value_count, outer = len(self.ssa_values), (
            self.blocks,
            self.forward_block_references,
        )
        self.blocks, self.forward_block_references = {}, defaultdict(list)
        blocks = []
        is_labelled = self.source.startswith("^", self.pos)
        if arguments is not None and is_labelled:
            self.raise_error("invalid block name in region with named arguments")
        if arguments is not None or not (is_labelled or self.peek() == "}"):
            blocks.append(self._filled(Block(), arguments or ()))
        while not self.source.startswith("}", self.pos):
            blocks.append(self._parse_block())
        self.cuts[cut_count:] = [(start, self.pos + 1, REGION[is_labelled])]
        self.take()
        self.refuse_missing_blocks()
        while len(self.ssa_values) > value_count:
            self.ssa_values.popitem()
        self.blocks, self.forward_block_references = outer
        self.depth -= 1
        return Region(blocks)

    def refuse_missing_blocks(self) -> None:
        for name, uses in self.forward_block_references.items():
            self.raise_error(f"reference to an undefined block ^{name}", uses[0])

    def _filled(self, block: Block, arguments: Sequence[Parser.Argument]) -> Block:
        values = []
        for index, argument in enumerate(arguments):
            values.append(value := BlockArgument(argument.type, block, index))
            value.location = argument.location or value.location
            self._define(argument.name.text[1:], (value,), argument.name.start)
        block._args = tuple(values)
        last = None
        while (op := self.parse_optional_operation()) is not None:
            op.parent, op._prev_op = block, last
            if last is None:
                block._first_op = op
            else:
                last._next_op = op
            block._last_op = last = op
        return block

    def _labelled(self, message: str) -> tuple[str, Block, Span]:
        start, label = self.pos, self.peek()
        if not label.startswith("^") or label == "^":
            self.raise_error(message)
        name = self.take()[1:]
        if name not in self.blocks:
            self.blocks[name] = Block(), None
            if not Block.is_default_block_name(name):
                self.blocks[name][0]._name = _hint(name)
        return name, self.blocks[name][0], Span(start, start + len(label), self.input)

    def _parse_block(self) -> Block:
        name, block, span = self._labelled("expected an op, a block or '}'")
        if self.blocks[name][1] is not None:
            self.raise_error(f"re-declaration of block '{name}'", span)
        self.blocks[name] = block, span
        self.forward_block_references.pop(name, None)
        arguments = self.parse_optional_comma_separated_list(
            self.Delimiter.PAREN, self._located_argument
        )
        self.parse_punctuation(":")
        return self._filled(block, arguments or ())

    def _located_argument(self) -> Parser.Argument:
        argument = self.parse_argument()
        argument.location = self.parse_optional_location()
        return argument

    def parse_optional_successor(self) -> Block | None:
        if not self.source.startswith("^", self.pos):
            return None
        name, block, span = self._labelled("expected a block's name")
        if self.blocks[name][1] is None:
            self.forward_block_references[name].append(span)
        return block
