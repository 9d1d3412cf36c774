"""The syntax that the `llvm` dialect's calls, and their landing pads, have in C++."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from xdsl.dialects.builtin import ArrayAttr, SymbolRefAttr
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.parser import Parser
from xdsl.printer import Printer

from ... import native
from ...mlir_api.attributes import is_string
from ...ops.fields import sizes_attribute
from ...syntax import pieces
from ...syntax.keywords import EnumField
from ...syntax.pieces import require, types_of, write
from ...syntax.protocol import Out
from ...syntax.signatures import Signature, print_signature

_KEYWORDS = (
    EnumField("CConv", "CConv", "ccc"),
    EnumField("TailCallKind", "TailCallKind", "none"),
)
_TARGETS = {"to": "normalDest", "unwind": "unwindDest"}
_SPELT = """CConv TailCallKind arg_attrs callee intrin op_bundle_sizes op_bundle_tags
res_attrs var_callee_type""".split()


@native.directive("mlir::LLVM::OpBundles")
class Bundles:
    """`["tag"(%a, %b : i32, i32), ...]`"""

    @staticmethod
    def parse(
        parser: Parser, names: Out[list[Any]], types: Out[list[Any]], tags: Out[Any]
    ) -> bool:
        def parse_bundle() -> Attribute:
            tag = pieces.parse_string(parser)
            with parser.in_parens():
                names.value.append(pieces.parse_operands(parser))
                has_types = parser.parse_optional_punctuation(":")
                types.value.append(pieces.parse_types(parser) if has_types else [])
            return tag

        square = parser.Delimiter.SQUARE
        found = parser.parse_optional_comma_separated_list(square, parse_bundle)
        tags.value = ArrayAttr(found) if found else None
        return found is not None

    @staticmethod
    def print(printer: Printer, rows: Sequence[Any], types: Any, tags: Any) -> None:
        require(rows and len(rows) == len(tags or ()), "each bundle needs a tag")
        for index, (tag, row) in enumerate(zip(tags, rows, strict=True)):
            require(is_string(tag), "a tag is no string")
            write(printer, ", " if index else "[", tag, "(", row)
            write(printer, " : " * bool(row), types_of(row), ")")
        printer.print_string("]")


class _Bundled(NamedTuple):
    values: list[SSAValue]
    properties: dict[str, Attribute]

    @classmethod
    def parse(cls, parser: Parser) -> _Bundled:
        names: Out[list[Any]] = Out([])
        types: Out[list[Any]] = Out([])
        tags: Out[Any] = Out(None)
        start, values = parser.pos, list[SSAValue]()
        Bundles.parse(parser, names, types, tags)
        for row in zip(names.value, types.value, strict=True):
            values += parser.resolve_operands(*row, start)
        sizes = {"op_bundle_sizes": sizes_attribute(tuple(map(len, names.value)))}
        return cls(
            values, {**sizes, **({"op_bundle_tags": tags.value} if tags.value else {})}
        )


def _keywords(op_class: Any) -> list[EnumField]:
    return [k for k in _KEYWORDS if k.attribute in op_class._layout.property_names]


@native.syntax("llvm.call", having="$var_callee_type")
@native.syntax("llvm.call", having="MLIR 17")
@native.syntax("llvm.call_intrinsic")
@native.syntax("llvm.invoke", having="MLIR 17")
@native.syntax("llvm.invoke", having="$var_callee_type")
class Call:
    """`@f(%a) to ^a unwind ^b vararg(type) [bundles] : (types) -> type`, with what applies.

    A pointer may stand for `@f`, and an intrinsic's name does.
    """

    @staticmethod
    def parse(parser: Parser, op_class: Any) -> Operation:
        spelt: dict[str, Attribute] = {}
        for keyword in _keywords(op_class):
            spelt |= keyword.parse(parser, op_class)
        start, pointer = parser.pos, None
        if op_class.name == "llvm.call_intrinsic":
            spelt["intrin"] = pieces.parse_string(parser)
        elif not (pointer := parser.parse_optional_unresolved_operand()):
            spelt["callee"] = SymbolRefAttr(parser.parse_symbol_name())
        names = [*([pointer] if pointer else []), *pieces.parse_operands(parser, "()")]
        targets = []
        for word in _TARGETS if op_class.name == "llvm.invoke" else ():
            parser.parse_keyword(word)
            targets.append(pieces.parse_target(parser))
        if parser.parse_optional_keyword("vararg"):
            with parser.in_parens():
                spelt["var_callee_type"] = parser.parse_type()
        has_bundles = "op_bundle_sizes" in op_class._layout.property_names
        bundled = _Bundled.parse(parser) if has_bundles else _Bundled([], {})
        attributes = pieces.parse_attributes(parser)
        parser.parse_punctuation(":")
        types = []
        if pointer:
            types.append(parser.parse_type())
            parser.parse_punctuation(",")
        signature = Signature.parse(parser)
        groups = [
            parser.resolve_operands(names, [*types, *signature.inputs], start),
            *(passed for _, passed in targets),
            *[bundled.values] * has_bundles,
        ]
        op: Operation = op_class.create(
            operands=[value for group in groups for value in group],
            result_types=signature.outputs,
            properties=pieces.segment_sizes(*groups) if len(groups) > 1 else {},
            attributes=attributes | spelt | bundled.properties | signature.attributes,
            successors=[block for block, _ in targets],
        )
        return op

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        passed = list(op._layout.operands.fields[0].items(op))
        callee = op.properties.get("callee", op.properties.get("intrin"))
        pointer = [passed.pop(0)] if callee is None else []
        write(printer, *(keyword.spaced(op) for keyword in _keywords(op)))
        write(printer, " ", pointer or callee, "(", passed, ")")
        for word, name in _TARGETS.items() if op.successors else ():
            printer.print_string(f" {word} ")
            pieces.print_target(
                printer, getattr(op, name), getattr(op, f"{name}Operands")
            )
        if "var_callee_type" in op.properties:
            write(printer, " vararg(", op.var_callee_type, ")")
        if getattr(op, "op_bundle_operands", ()) or "op_bundle_tags" in op.properties:
            printer.print_string(" ")
            Bundles.print(printer, op.op_bundle_operands, None, op.op_bundle_tags)
        pieces.print_attributes(printer, op, op.properties.keys() & _SPELT)
        write(printer, " : ", types_of(pointer), ", " * bool(pointer))
        print_signature(printer, op, types_of(passed), op.result_types)
        printer.print_string("" if op.results else " -> ()")


@native.syntax("llvm.landingpad")
class LandingPad:
    """`cleanup (catch %a : type) (filter %b : array type) : type`"""

    @staticmethod
    def parse(parser: Parser, op_class: type[Operation]) -> Operation:
        cleanup, clauses = pieces.parse_flag(parser, "cleanup"), list[SSAValue]()
        while parser.parse_optional_punctuation("("):
            parser.parse_keyword_in(("catch", "filter"))
            clauses += pieces.parse_typed_operands(parser)
            parser.parse_punctuation(")")
        return op_class.create(
            operands=clauses,
            result_types=[pieces.parse_colon_type(parser)],
            properties=cleanup,
        )

    @staticmethod
    def print(printer: Printer, op: Any) -> None:
        require(not op.attributes, "the form has no dictionary")
        printer.print_string(" cleanup" * ("cleanup" in op.properties))
        for value in op.operands:
            word = "filter" if value.type.name == "llvm.array" else "catch"
            write(printer, f" ({word} ", value, " : ", value.type, ")")
        write(printer, " : ", op.result_types)
