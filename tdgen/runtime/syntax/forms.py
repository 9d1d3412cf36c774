"""What an op's `syntax` can be, short of a declarative format."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from .protocol import OpSyntax, Unprintable

if TYPE_CHECKING:
    from xdsl.ir import Operation
    from xdsl.parser import Parser
    from xdsl.printer import Printer

    from ..ops.base import OpBase
    from .writer import Writer

Proof: TypeAlias = "Callable[[Printer, Operation], None]"


class Form:
    """The custom form of one class of op. This base is that of an op which has none."""

    is_known = False
    # The dialect whose prefix the ops in its regions may leave out.
    default_dialect = ""
    # For a form whose printer is not known to match its parser. It raises `Unprintable`.
    proof: Proof | None = None

    def bind(self, op_class: type[OpBase]) -> None:
        self.op_class = op_class
        self._inherent = frozenset(op_class._layout.property_names)
        # What must hold of an op, for the types that the form leaves out.
        self._conditions: list[Callable[[Any], bool]] = []

    def parse(self, parser: Parser) -> Operation:
        # The parser has passed the name, and may stand at the next op already.
        mnemonic, text = (
            self.op_class.name.rpartition(".")[2],
            parser.lexer.input.content,
        )
        start = text.rfind(mnemonic, 0, parser.pos)
        parser.raise_error(self._complaint(), start, start + len(mnemonic))

    def check(self, printer: Printer, op: Any) -> None:
        """Raise `Unprintable` if the op's types and attributes rule this form out."""
        # There is one dictionary, so a name alone must tell where an entry goes.
        if (names := op.properties) and not self._inherent.issuperset(names):
            raise Unprintable(f"'{op.name}' has a property that it does not declare")
        if (names := op.attributes) and not self._inherent.isdisjoint(names):
            raise Unprintable(f"'{op.name}' has a property among its attributes")
        for holds in self._conditions:
            if not holds(op):
                raise Unprintable("a type that is left out would read back as another")
        if self.proof:
            self.proof(printer, op)

    def print(self, writer: Writer, op: Any) -> None:
        raise Unprintable(self._complaint())

    def _complaint(self) -> str:
        return f"'{self.op_class.name}' has no custom form; write it in generic form"


class Missing(Form):
    """A form that needs a native which nobody has supplied."""

    def __init__(self, kind: str, name: str = "") -> None:
        self._kind, self._name = kind, name

    def _complaint(self) -> str:
        op = self.op_class.name
        binding = f'@native.{self._kind}("{self._name or op}")'
        return f"the custom form of '{op}' needs {binding}; or write it in generic form"


class Native(Form):
    """The form of an op with `hasCustomAssemblyFormat`."""

    is_known = True

    def __init__(self, native: OpSyntax, *, default_dialect: str = "") -> None:
        self._native = native
        self.default_dialect = default_dialect

    def parse(self, parser: Parser) -> Operation:
        return self._native.parse(parser, self.op_class)

    def print(self, writer: Writer, op: Any) -> None:
        self._native.print(writer.printer, op)
