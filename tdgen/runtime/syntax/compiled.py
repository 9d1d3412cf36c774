"""The forms and directives of ops whose parser and printer are translated from C++."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from xdsl.ir import Operation
from xdsl.parser import Parser

from ..mlir_api.diagnostics import Diagnostic
from ..mlir_api.op_names import CONTEXT
from ..mlir_api.opaque import NULL
from ..mlir_api.parameters import plain
from ..mlir_api.parsing import OP_START
from ..mlir_api.states import State
from ..ops.base import OpBase
from .attributes import AttrDict, Styled
from .elements import Binder
from .forms import Form, Native
from .groups import Custom, Part, Ref
from .items import Type
from .proofs import require_proof
from .protocol import Unprintable
from .reader import Reader
from .writer import Writer

# None unless all of the printer and the parser has a translation.
_Print = Callable[[Any, Any], object] | None


@contextmanager
def located(parser: Any, op: str = "") -> Iterator[None]:
    """Makes a diagnostic an error at its place in the text."""
    start, outer = parser.pos, CONTEXT.set(parser.ctx)
    try:
        yield
    except Diagnostic as error:
        message = f"custom op '{op}' {error}" if op else str(error)
        parser.raise_error(message, start if error.position is None else error.position)
    finally:
        CONTEXT.reset(outer)


class Translated(Form):
    """The form of an op with `hasCustomAssemblyFormat`."""

    is_known = True

    def __init__(
        self,
        parse: Callable[[Parser, State], object],
        print: _Print,
        *,
        default_dialect: str = "",
    ) -> None:
        self._parse, self._print = parse, print
        self.default_dialect = default_dialect
        self.proof = require_proof if print else None

    def parse(self, parser: Parser) -> Operation:
        state, vars(parser)[OP_START] = State(self.op_class), parser.pos
        with located(parser, self.op_class.name):
            if self._parse(parser, state) is False:
                parser.raise_error(
                    f"this is not the custom form of '{self.op_class.name}'"
                )
            return state.create()

    def print(self, writer: Writer, op: Any) -> None:
        _print_with(self._print, writer, op)


class Directive(Custom):
    """`custom<...>`. `parse` takes the references and gives the rest, or None if absent.

    It fills `attr-dict` in place, as a list of entries.
    """

    def __init__(
        self,
        parse: Callable[..., tuple[Any, ...] | None],
        print: _Print,
        *arguments: Part | Ref,
    ) -> None:
        self._parse, self._print, self._parts = parse, print, arguments

    def bind(self, binder: Binder) -> None:
        super().bind(binder)
        if self._print:
            binder.proof = require_proof
        self._op_name, own = binder.op_name, self._outputs.values()
        self._given = [
            a for a in self._arguments if isinstance(a, AttrDict) or a not in own
        ]
        self._found = [a for a in own if not isinstance(a, AttrDict)]

    def try_parse(self, reader: Reader) -> bool:
        parser, entries = reader.parser, list(reader.attributes.items())
        given = [
            entries if isinstance(a, AttrDict) else _for_cpp(a, a.parsed(reader))
            for a in self._given
        ]
        vars(parser)[OP_START] = reader.start
        with located(parser, self._op_name):
            found = self._parse(parser, *given)
        reader.attributes = dict(entries)
        for variable, value in zip(self._found, found or (), strict=False):
            if isinstance(variable, Styled):
                value = variable.converted(plain(value))
            variable.store(reader, None if value is NULL else value)
        return found is not None

    def print(self, writer: Writer, op: OpBase) -> None:
        _print_with(self._print, writer, op)


class StandIn(Native):
    """A shipped native in place of C++ that has no translation, and may well differ."""

    def bind(self, op_class: type[OpBase]) -> None:
        super().bind(op_class)
        self.proof = require_proof


class StandInDirective(Custom):
    def bind(self, binder: Binder) -> None:
        super().bind(binder)
        binder.proof = require_proof


def _print_with(print: _Print, writer: Writer, op: Operation) -> None:
    if print is None:
        raise Unprintable("part of the custom form has no translation")
    print(op, writer.printer)


def _for_cpp(variable: object, value: object) -> object:
    return NULL if value is None and isinstance(variable, Styled | Type) else value
