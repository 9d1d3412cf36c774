"""Prints an op in its custom form, if that reads back as the same op."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from xdsl.ir import Attribute, Operation
from xdsl.printer import Printer

from ..compat import printing
from ..compat.echoes import shows_regions
from ..compat.plans import Verdicts
from ..ops.verification import checks_of
from .protocol import Unprintable

if TYPE_CHECKING:
    from ..compat.printer.attributes import Buffer
    from ..ops.verification import VerifiedOp
    from .forms import Form

# Enough pieces of text to hold the next token, however many spaces come first.
_LOOKAHEAD = 8


class Writer:
    """There is one for each of a printer's buffers."""

    def __init__(self, printer: Printer) -> None:
        self.printer = printing.mended(printer)
        self._pieces: Buffer = self.printer.stream
        self.write = self._pieces.append
        self.value = printer.print_ssa_value
        self.type = printer.print_attribute
        # What those two would write, by id. Their calls cost more than the rest of an op.
        self.names = self._kept("print_ssa_value", self.printer.value_names)
        self.types = self._kept("print_attribute", self._pieces.texts)
        # By a way to print and the identity of the value, which is kept here.
        self._texts: dict[tuple[object, int], tuple[str, Attribute]] = {}
        self._verdicts: Verdicts = set()
        self._hazards: list[tuple[int, re.Pattern[str]]] = []
        # For each op whose regions are being printed, the dialect that needs no prefix.
        self._defaults: dict[int, str] = {}
        # All that have been such a dialect.
        self._offered: set[str] = set()

    def _kept(self, method: str, texts: dict[int, str]) -> dict[int, str]:
        return {} if printing.overrides(self.printer, method) else texts

    @classmethod
    def of(cls, printer: Printer) -> Writer:
        kept = vars(printer.stream)
        writer: Writer = kept.get(__name__) or kept.setdefault(__name__, cls(printer))
        return writer

    def printer_of(
        self, cls: type[VerifiedOp], form: Form, has_own: bool
    ) -> Callable[[Any], None]:
        """Prints an op's name and form, or raises. `has_own` is for a subclass's `print`."""
        buffer, hazards, defaults = self._pieces, self._hazards, self._defaults
        printer, name, write = self.printer, cls.name, self.write
        print_form = (lambda _, op: op.print(printer)) if has_own else form.print
        dialect, _, mnemonic = name.partition(".")
        short, default = "." not in mnemonic and dialect, form.default_dialect
        offered = self._offered
        verify, verdicts = checks_of(cls).check_alone, self._verdicts
        offered.add(default)
        has_messages = bool(printer.diagnostic.op_messages)

        def check(op: Any) -> None:
            if not buffer.is_verified:
                verify(op, verdicts)
            form.check(printer, op)

        def may_echo(op: Any, is_kept: Callable[[Any], bool]) -> bool:
            """In a changed module, that is worth asking only in place of a proof."""
            if not (form.proof and shows_regions(op) and is_kept(op)):
                return False
            # Its printer may rely on what its regions hold.
            if not buffer.is_verified:
                verify(op, verdicts)
            return True

        def print_op(op: Any) -> None:
            # An op that prints as the text that it was read from needs no check.
            echoes = buffer.echoes if op.__text__ else None
            if echoes and echoes.is_kept and not may_echo(op, echoes.is_kept):
                echoes = None
            if not echoes:
                check(op)
            is_short = short in offered and defaults.get(id(op.parent)) == dialect
            if has_messages:
                printer.print_op_name(op, mnemonic if is_short else name)
            else:
                write(mnemonic if is_short else name)
            if default:
                self.set_default(op, default)
            start, count = len(buffer), len(hazards)
            try:
                print_form(self, op)
                if echoes:
                    if not echoes.repeats(op, start):
                        check(op)
                    elif op.__absent__:
                        self.require_clear(re.compile(op.__absent__), op)
                while len(hazards) > count:
                    self._check(*hazards.pop(), op)
            except Exception:
                del hazards[count:]
                raise
            finally:
                # The printer may yet give this form up.
                if default:
                    self.set_default(op, "")

        return print_op

    def set_default(self, op: Operation, dialect: str) -> None:
        """The ops of `dialect` need no prefix in the regions of `op`."""
        for region in op.regions:
            block = region.first_block
            while block is not None:
                self._defaults[id(block)] = dialect
                block = block.next_block

    def _check(self, start: int, pattern: re.Pattern[str], op: Operation) -> None:
        following = "".join(self._pieces[start : start + _LOOKAHEAD]).lstrip()
        self.require_clear(pattern, op, following)

    def require_clear(
        self, pattern: re.Pattern[str], op: Operation, following: str = ""
    ) -> None:
        """Raise if `pattern` matches the rest of the op's text or, with none, what may follow."""
        for text in (following,) if following else self._next_texts(op):
            if pattern.match(text):
                raise Unprintable("the custom form would be ambiguous")

    def _next_texts(self, op: Operation) -> list[str]:
        """How the text after `op` may start. The next op has yet to choose its form."""
        if self.printer.print_debuginfo:
            return ["loc"]
        if (following := op.next_op) is None:
            return ["^" if op.parent and op.parent.next_block else "}"]
        if following.results:
            return ["%"]
        default = self._defaults.get(id(op.parent))
        return [following.name, following.name.removeprefix(f"{default}."), '"']

    def must_not_precede(self, pattern: re.Pattern[str]) -> None:
        """A parser would take text here that matches `pattern` for something absent."""
        self._hazards.append((len(self._pieces), pattern))

    def recurring(
        self, value: Attribute, print: Callable[[Printer, Any], None]
    ) -> None:
        """Print a value that other ops are likely to share."""
        if known := self._texts.get((print, id(value))):
            self.write(known[0])
            return
        start = len(self._pieces)
        print(self.printer, value)
        self._texts[print, id(value)] = "".join(self._pieces[start:]), value
