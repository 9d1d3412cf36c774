"""Prints an op in its custom form if that reads back as the same op, else generically."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import IO, TYPE_CHECKING, Any, TypeAlias, cast

from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.printer import Printer
from xdsl.traits import IsolatedFromAbove

from .protocol import Unprintable
from .signatures import Precedent, signature_decides

if TYPE_CHECKING:
    from ..ops.verification import VerifiedOp
    from .forms import Form

_MAX_REMEMBERED = 4096
# Enough pieces of text to hold the next token, however many spaces come first.
_LOOKAHEAD = 64
_BRACES = str.maketrans({"{": "{{", "}": "}}"})
_Hazard: TypeAlias = tuple[int, re.Pattern[str]]


class Writer:
    """There is one for each printer. It is the printer's stream until a form is whole."""

    def __init__(self, printer: Printer) -> None:
        self.printer = printer
        self._parts: list[str] = []
        self.write: Callable[[str], object] = self._parts.append
        # The name of each value that has been printed, unless a subclass spells them.
        is_plain = type(printer).print_ssa_value is Printer.print_ssa_value
        self.names = printer._ssa_values if is_plain else {}
        # The text of types and enums. A key may hold the identity of the value kept here.
        self._texts: dict[object, tuple[str, Attribute]] = {}
        self._precedents: dict[tuple[object, ...], Precedent] = {}
        self._hazards: list[_Hazard] = []
        # The innermost op that is being printed, if its children may drop a prefix.
        self._default_dialect: tuple[Operation, str] | None = None
        # Trying these again would double the work at each level of nesting.
        self._generic: set[Operation] = set()

    @classmethod
    def of(cls, printer: Printer) -> Writer:
        writer: Writer | None = printer.__dict__.get(__name__)
        if writer is None:
            writer = printer.__dict__[__name__] = cls(printer)
        return writer

    def print_op(self, op: VerifiedOp, form: Form) -> None:
        printer = self.printer
        signature = self._signature(op) if form.is_known else None
        precedent = self._precedents.get(signature) if signature else None
        if precedent and precedent.stencil and self._fill(precedent.stencil, op):
            return
        stream, column = printer.stream, printer._current_column
        printer.stream, start = cast("IO[str]", self), len(self._parts)
        try:
            results = self._results(op)
            self.write(results)
            printer._current_column = column + len(results)
            if op.regions:
                self._print_with_regions(op, form, column)
            elif not self._try_custom(op, form, column, precedent):
                self._print_generic(op, column)
            elif signature and not precedent:
                attributes = [*op.properties.values(), *op.attributes.values()]
                _put(self._precedents, signature, Precedent(attributes))
        finally:
            self._give_back(stream, start)

    def print_form(self, op: Operation, form: Form) -> None:
        """Only what follows the name, and with no fall-back."""
        printer, start, hazards = self.printer, len(self._parts), len(self._hazards)
        stream, printer.stream = printer.stream, cast("IO[str]", self)
        try:
            form.print(self, op)
        except Exception:
            del self._parts[start:]
            raise
        finally:
            del self._hazards[hazards:]
            self._give_back(stream, start)

    def _give_back(self, stream: IO[str], start: int) -> None:
        """What precedes `start` is an outer op's, with another package's op between."""
        if stream is not self.printer.stream:
            self.printer.stream = stream
            stream.write("".join(self._parts[start:]))
            del self._parts[start:]

    def _captured(self, print: Callable[..., object], *arguments: object) -> str:
        printer, start = self.printer, len(self._parts)
        stream, printer.stream = printer.stream, cast("IO[str]", self)
        try:
            print(*arguments)
            return "".join(self._parts[start:])
        finally:
            printer.stream = stream
            del self._parts[start:]

    def _signature(self, op: VerifiedOp) -> tuple[object, ...] | None:
        """None if the op cannot follow a precedent."""
        printer, texts = self.printer, self._texts
        if (
            op.regions
            or op._successors
            or printer.print_generic_format
            or printer.print_debuginfo
            or printer.diagnostic.op_messages
            or not signature_decides(type(op))
        ):
            return None
        parts: list[object] = [type(op), len(op.results), len(op.properties)]
        # Text is quick to hash, and the same for equal types, however they were made.
        for value in op._operands + op.results:
            known = texts.get(id(value._type))
            parts.append(known[0] if known else self._type_text(value._type))
        for table in (op.properties, op.attributes):
            for name in table:
                attribute = table[name]
                parts.append((name, getattr(attribute, "_key", None) or id(attribute)))
        return tuple(parts)

    def _fill(self, stencil: str, op: Operation) -> bool:
        names = []
        for operand in op._operands:
            if (known := self.names.get(operand)) is None:
                return False
            names.append(known)
        name = self._short_name(op) if self._default_dialect else op.name
        text = f"{self._results(op)}{name}{stencil.format(*names)}"
        self.printer.stream.write(text)
        return True

    def _stencil(self, op: Operation, start: int) -> str | None:
        """Of the text since `start`, if each operand's place in that is beyond doubt."""
        parts = self._parts[start:]
        names = [f"%{self.names.get(operand)}" for operand in op._operands]
        if any(parts.count(name) != 1 or names.count(name) != 1 for name in names):
            return None
        stencil = "".join(
            f"%{{{names.index(part)}}}" if part in names else part.translate(_BRACES)
            for part in parts
        )
        return None if "\n" in stencil else stencil

    def _results(self, op: Operation) -> str:
        """Names them as xDSL would, and a single one without going through its layers."""
        printer, names = self.printer, self.names
        if len(op.results) != 1 or names is not printer._ssa_values:
            return self._captured(printer._print_results, op)
        (result,) = op.results
        counts = printer._ssa_names[-1]
        if name := result._name:
            count = counts.get(name, 0)
            new = f"{name}_{count}" if count else name
        else:
            new = str(printer._next_valid_name_id[-1])
        size = len(names)
        given = names.setdefault(result, new)
        # A use that comes first has named it already.
        if len(names) > size:
            if name:
                counts[name] = counts.get(name, 0) + 1
            else:
                printer._next_valid_name_id[-1] += 1
        return f"%{given} = "

    def _print_with_regions(self, op: VerifiedOp, form: Form, column: int) -> None:
        is_isolated, outer = op.has_trait(IsolatedFromAbove), self._default_dialect
        if is_isolated:
            self.printer.enter_scope()
        if op in self._generic or not self._try_custom(op, form, column):
            self._generic.add(op)
            self._default_dialect = None
            self._print_generic(op, column)
        self._default_dialect = outer
        if is_isolated:
            self.printer.exit_scope()

    def _try_custom(
        self,
        op: VerifiedOp,
        form: Form,
        column: int,
        precedent: Precedent | None = None,
    ) -> bool:
        printer, hazards = self.printer, self._hazards
        if printer.print_generic_format or not form.is_known:
            return False
        start, hazard_count = len(self._parts), len(hazards)
        name_column, messages = printer._current_column, printer._next_line_callback[:]
        try:
            if not precedent:
                op.verify_invariants()
            name = self._short_name(op) if self._default_dialect else op.name
            self._print_name(op, name, column)
            if form.default_dialect and op.regions:
                self._default_dialect = op, form.default_dialect
            form.print(self, op)
            is_closed = True
            while len(hazards) > hazard_count:
                is_closed &= self._check(hazards.pop(), op)
            if precedent and is_closed and form.follows_signature:
                precedent.stencil = self._stencil(op, start + 1)
        except RecursionError:
            raise
        except Exception:
            # xDSL prints ops in its error reports, so no fault in one may stop it.
            del self._parts[start:], hazards[hazard_count:]
            printer._current_column, printer._next_line_callback = name_column, messages
            return False
        if printer.print_debuginfo:
            self.write(" ")
            printer.print_attribute(op.location)
        return True

    def _print_generic(self, op: Operation, column: int) -> None:
        """As xDSL does, but in MLIR's order, so that equal ops print alike."""
        self._print_name(op, f'"{op.name}"', column)
        stored = op.properties, op.attributes
        op.properties, op.attributes = (dict(sorted(table.items())) for table in stored)
        try:
            self.printer.print_op_with_default_format(op)
        finally:
            op.properties, op.attributes = stored

    def _print_name(self, op: Operation, name: str, column: int) -> None:
        printer = self.printer
        self.write(name)
        printer._current_column += len(name)
        if messages := printer.diagnostic.op_messages:
            for message in messages.get(op, ()):
                printer._add_message_on_next_line(
                    message, column, printer._current_column
                )

    def _check(self, hazard: _Hazard, op: Operation) -> bool:
        """Whether the op's own text rules the hazard out."""
        start, pattern = hazard
        following = "".join(self._parts[start : start + _LOOKAHEAD]).lstrip()
        if any(map(pattern.match, [following] if following else self._next_texts(op))):
            raise Unprintable("the custom form would be ambiguous")
        return bool(following)

    def _short_name(self, op: Operation) -> str:
        if self._default_dialect is not None:
            parent, default = self._default_dialect
            dialect, _, mnemonic = op.name.partition(".")
            if dialect == default and "." not in mnemonic and op.parent_op() is parent:
                return mnemonic
        return op.name

    def _next_texts(self, op: Operation) -> list[str]:
        """How the text after `op` may start. The next op has yet to choose its form."""
        if (following := op.next_op) is None:
            return ["^" if op.parent and op.parent.next_block else "}"]
        return ["%"] if following.results else [self._short_name(following), '"']

    def must_not_precede(self, pattern: re.Pattern[str]) -> None:
        """A parser would take text here that matches `pattern` for something absent."""
        self._hazards.append((len(self._parts), pattern))

    def value(self, value: SSAValue) -> None:
        if (name := self.names.get(value)) is None:
            self.printer.print_ssa_value(value)
        else:
            self.write(f"%{name}")

    def type(self, type: Attribute) -> None:
        known = self._texts.get(id(type))
        self.write(known[0] if known else self._type_text(type))

    def _type_text(self, type: Attribute) -> str:
        text = self._captured(self.printer.print_attribute, type)
        _put(self._texts, id(type), (text, type))
        return text

    def recurring(
        self, value: Attribute, print: Callable[[Printer, Any], None]
    ) -> None:
        """Print one of a few values, whose texts are thus worth keeping."""
        key = print, getattr(value, "_key", None) or id(value)
        if (known := self._texts.get(key)) is None:
            known = self._captured(print, self.printer, value), value
            _put(self._texts, key, known)
        self.write(known[0])


def _put(table: dict[Any, Any], key: object, value: object) -> None:
    if len(table) >= _MAX_REMEMBERED:
        table.clear()
    table[key] = value
