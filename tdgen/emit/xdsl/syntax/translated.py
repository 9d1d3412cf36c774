"""Asks the translator for the parsers and printers that a dialect has in C++.

For a directive, this writes the few lines of C++ with which mlir-tblgen would call it, so
that overloads, templates and conversions mean what they do there.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ....ods.formats import definitions as of_definition
from ....ods.formats import ops as of_op
from ....ods.model.constraints import ConstraintKind
from ....ods.model.definitions import Definition
from ....ods.model.ops import Arity, Group, Op
from ....ods.model.parameters import Parameter
from ...python.code import Expr
from ...translate.fields import getter_name
from ...translate.terms import Untranslatable
from ...translate.translator import Translator, where_of

_OPERAND = "mlir::OpAsmParser::UnresolvedOperand"
_ITEMS = {
    ConstraintKind.REGION: "mlir::Region",
    ConstraintKind.SUCCESSOR: "mlir::Block *",
}
_EVERY = {
    of_op.Every.OPERAND: (_OPERAND, "getOperands()"),
    of_op.Every.REGION: ("mlir::Region", "getRegions()"),
    of_op.Every.SUCCESSOR: ("mlir::Block *", "getSuccessors()"),
}
_CALL = """{locals}
mlir::OptionalParseResult outcome = {call};
if (!outcome.has_value()) return std::nullopt;
if (mlir::failed(*outcome))
  return $_parser.emitError($_parser.getCurrentLocation(), "failed to parse {what}");
return std::make_tuple({names});
"""


class Halves(NamedTuple):
    parse: Expr
    print: Expr


class _Argument(NamedTuple):
    name: str
    # Empty for a C++ expression, which is its own name.
    cpp_type: str
    # What the printer is given.
    printed: str
    # Whether the parser is given it, rather than finds it.
    is_given: bool = False


class CppSyntax:
    """Each method gives None if there is no such C++, or raises `Untranslatable`."""

    def __init__(self, translator: Translator) -> None:
        self._translator = translator

    def of_op(self, op: Op) -> Halves | None:
        translator = self._translator
        if op.parser_body and op.printer_body:
            given = {
                "parser": "mlir::OpAsmParser &",
                "result": "mlir::OperationState &",
            }
            parse = self._snippet(
                op, "parse", op.parser_body, given, "mlir::ParseResult"
            )
            return Halves(parse, self._printer(op, "print", op.printer_body, "p"))
        halves = translator.method(op, "parse", 2), translator.method(op, "print", 1)
        return (
            Halves(halves[0].symbol, halves[1].symbol)
            if halves[0] and halves[1]
            else None
        )

    def of_definition(self, definition: Definition) -> Halves | None:
        translator = self._translator
        parse = translator.method(definition, "parse", 1 if definition.is_type else 2)
        print = parse and translator.method(definition, "print", 1)
        return Halves(parse.symbol, print.symbol) if parse and print else None

    def op_directive(self, op: Op, custom: of_op.Custom) -> Halves | None:
        if not self._has(op, f"parse{custom.name}"):
            return None
        arguments = [
            _of_op(each, f"item{n}") for n, each in enumerate(custom.arguments)
        ]
        return self._directive(op, custom.name, arguments, ["*this"])

    def definition_directive(
        self, definition: Definition, custom: of_definition.Custom
    ) -> Halves | None:
        if not self._has(definition, f"parse{custom.name}"):
            return None
        arguments = [_of_definition(argument) for argument in custom.arguments]
        return self._directive(definition, custom.name, arguments, [])

    def parameter(self, definition: Definition, parameter: Parameter) -> Halves:
        """Its own `parser` and `printer`, or else its type's `FieldParser` and `<<`."""
        stored, suffix = _storage(parameter), getter_name(parameter.name)[3:]
        read = parameter.parser_code or f"mlir::FieldParser<{stored}>::parse($_parser)"
        text = f"""mlir::FailureOr<{stored}> found = {read.replace("$_type", "mlir::Type()")};
            if (mlir::failed(found)) return $_parser.emitError($_parser.getCurrentLocation(),
                "failed to parse {definition.class_name} parameter '{parameter.name}'");
            return std::make_tuple(*found);"""
        given, result = {"$_parser": "mlir::AsmParser &"}, f"std::tuple<{stored}>"
        parse = self._snippet(definition, f"parse{suffix}", text, given, result)
        write = parameter.printer_code or "$_printer << $_self"
        text = write.replace("$_self", f"{getter_name(parameter.name)}()")
        return Halves(parse, self._printer(definition, f"print{suffix}", f"{text};"))

    def _has(self, owner: Op | Definition, function: str) -> bool:
        found = self._translator.catalog.index.find(function, where_of(owner))
        return any(getattr(each.node, "body", None) is not None for each in found)

    def _directive(
        self,
        owner: Op | Definition,
        name: str,
        arguments: Sequence[_Argument],
        extra: list[str],
    ) -> Halves:
        parser = "mlir::OpAsmParser &" if isinstance(owner, Op) else "mlir::AsmParser &"
        found = [a for a in arguments if a.cpp_type and not a.is_given]
        given = {"$_parser": parser} | {
            a.name: a.cpp_type for a in arguments if a.is_given
        }
        text = _CALL.format(
            locals="\n".join(f"{a.cpp_type} {a.name};" for a in found),
            call=f"parse{name}({', '.join(['$_parser', *(a.name for a in arguments)])})",
            what=f"custom<{name}>",
            names=", ".join(a.name for a in found),
        )
        result = f"std::optional<std::tuple<{', '.join(a.cpp_type for a in found)}>>"
        printed = ", ".join(["$_printer", *extra, *(a.printed for a in arguments)])
        return Halves(
            self._snippet(owner, f"parse{name}Directive", text, given, result),
            self._printer(owner, f"print{name}Directive", f"print{name}({printed});"),
        )

    def _printer(
        self, owner: Op | Definition, name: str, text: str, printer: str = "$_printer"
    ) -> Expr:
        cls = "OpAsmPrinter" if isinstance(owner, Op) else "AsmPrinter"
        return self._snippet(owner, name, text, {printer: f"mlir::{cls} &"}, "void")

    def _snippet(
        self,
        owner: Op | Definition,
        name: str,
        text: str,
        given: dict[str, str],
        result: str,
    ) -> Expr:
        return self._translator.snippet(
            text,
            given,
            result,
            name=f"{owner.cpp_name}::{name}",
            where=where_of(owner),
            owner=owner,
            is_static=result != "void",
        ).symbol


def _vector(item: str) -> str:
    return f"llvm::SmallVector<{item}>"


def _of_group(group: Group, item: str, optional: str) -> str:
    return {
        Arity.SINGLE: item,
        Arity.OPTIONAL: optional,
        Arity.VARIADIC: _vector(item),
        Arity.VARIADIC_OF_VARIADIC: _vector(_vector(item)),
    }[group.arity]


def _of_op(element: of_op.Element, name: str) -> _Argument:
    match element:
        case of_op.Ref(inner):
            argument = _of_op(inner, name)
            return argument._replace(
                is_given=True, cpp_type=f"{argument.cpp_type.rstrip(' &')} &"
            )
        case of_op.Anchor(inner):
            return _of_op(inner, name)
        case of_op.Code(text):
            return _Argument(text, "", text)
        case of_op.AttrDict():
            printed = "getOperation()->getAttrDictionary()"
            return _Argument(
                "attributes", "mlir::NamedAttrList &", printed, is_given=True
            )
        case of_op.Attr(attribute):
            suffix = "" if attribute.is_property else "Attr"
            printed = f"{getter_name(attribute.name)}{suffix}()"
            cpp_type = attribute.constraint.cpp_type or "mlir::Attribute"
            return _Argument(f"{attribute.name}Attr", cpp_type, printed)
        case of_op.Items(of_op.Every() as every):
            item, printed = _EVERY[every]
            return _Argument(name, _vector(item), f"getOperation()->{printed}")
        case of_op.Items(Group() as group):
            item = _ITEMS.get(group.constraint.kind, _OPERAND)
            cpp_type = _of_group(group, item, f"std::optional<{item}>")
            return _Argument(
                f"{group.name}Given", cpp_type, f"{getter_name(group.name)}()"
            )
        case of_op.Types(of_op.Every() as every):
            kind = "Operand" if every is of_op.Every.OPERAND else "Result"
            return _Argument(
                name, _vector("mlir::Type"), f"getOperation()->get{kind}Types()"
            )
        case of_op.Types(Group() as group):
            value = f"{getter_name(group.name)}()"
            printed = {
                Arity.VARIADIC: f"{value}.getTypes()",
                Arity.VARIADIC_OF_VARIADIC: f"{value}.getTypes()",
            }.get(group.arity, f"{value}.getType()")
            return _Argument(
                f"{group.name}Type",
                _of_group(group, "mlir::Type", "mlir::Type"),
                printed,
            )
    raise Untranslatable("this argument of a directive")


def _storage(parameter: Parameter) -> str:
    return parameter.storage_type or parameter.cpp_type.replace(
        "ArrayRef", "SmallVector"
    )


def _of_definition(
    argument: of_definition.Variable | of_definition.Reference | of_definition.Code,
) -> _Argument:
    if isinstance(argument, of_definition.Code):
        return _Argument(argument.text, "", argument.text)
    parameter = argument.parameter
    is_given = isinstance(argument, of_definition.Reference)
    printed = f"{getter_name(parameter.name)}()"
    return _Argument(f"{parameter.name}Value", _storage(parameter), printed, is_given)
