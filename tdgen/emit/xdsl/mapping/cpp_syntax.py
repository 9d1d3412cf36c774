"""Asks the translator for the parsers and printers that a dialect has in C++.

For a directive, this writes the few lines of C++ with which mlir-tblgen would call it, so
that overloads, templates and conversions mean what they do there.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ....cpp import nodes as cpp
from ....cpp.parser import parse_type
from ....ods.formats import ops as in_op
from ....ods.model import definition_formats as in_definition
from ....ods.model.constraints import ConstraintKind
from ....ods.model.definitions import Definition
from ....ods.model.ops import Arity, Group, Op
from ....ods.model.parameters import Parameter
from ...python.code import Expr, string
from ...translate.catalog import Context
from ...translate.fields import getter_name
from ...translate.library import Compiled
from ...translate.sorts import STR
from ...translate.storage import is_keyed
from ...translate.stripped import spelling_class
from ...translate.table import table
from ...translate.terms import Untranslatable
from ...translate.translator import Translator, where_of

_OPERAND = "mlir::OpAsmParser::UnresolvedOperand"
_ITEMS = {
    ConstraintKind.REGION: "mlir::Region",
    ConstraintKind.SUCCESSOR: "mlir::Block *",
}
_EVERY = {
    in_op.Every.OPERAND: (_OPERAND, "getOperands()"),
    in_op.Every.REGION: ("mlir::Region", "getRegions()"),
    in_op.Every.SUCCESSOR: ("mlir::Block *", "getSuccessors()"),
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


class _Argument(Struct, frozen=True):
    name: str
    # Empty for a C++ expression, which is its own name.
    cpp_type: str
    # What the printer is given.
    printed: str
    # Whether the parser is given it, rather than finds it.
    is_given: bool = False


class CppSyntax:
    """`Halves` are given only if both are there and translate."""

    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        # By an owner, and its directive or parameter or else "": what stopped its C++.
        self.obstacles: dict[tuple[Op | Definition, str], Untranslatable] = {}

    def stopped(self, owner: Op | Definition, name: str = "") -> dict[str, str]:
        """The `place` and `obstacle` of an `Unchecked`."""
        error = self.obstacles.get((owner, name))
        return {"place": error.place, "obstacle": error.obstacle} if error else {}

    def _attempt(
        self, owner: Op | Definition, name: str, translate: Callable[[], Halves | None]
    ) -> Halves | None:
        try:
            return translate()
        except Untranslatable as error:
            self.obstacles[owner, name] = error
            return None

    def whole(self, owner: Op | Definition) -> Halves | None:
        if isinstance(owner, Op):
            return self._attempt(owner, "", lambda: self._of_op(owner))
        return self._attempt(owner, "", lambda: self._of_definition(owner))

    def parser_alone(self, op: Op, custom: in_op.Custom | None = None) -> Expr | None:
        """Of an op or its directive. It ends undecided where it has no translation."""
        try:
            if custom is None:
                found = self._translator.method(op, "parse", 2, partial=True)
            else:
                found = self._directive_parser(
                    op, custom.name, _op_arguments(custom), partial=True
                )
        except Untranslatable:
            return None
        if found is None or any(gap.is_skipped for gap in found.gaps):
            return None
        return found.symbol

    def default_dialect(self, op: Op) -> Expr | None:
        """What its `getDefaultDialect` returns, unless that is empty or unknown."""
        translator = self._translator
        for found in translator.catalog.index.members(op.cpp_name, "getDefaultDialect"):
            match found.node:
                case cpp.Function(body=(cpp.Return(value),)) if value:
                    with suppress(Untranslatable):
                        scope = translator.scope(found.scope)
                        name = translator.expression(value, scope, STR).expr
                        return None if name == string("") else name
        return None

    def directive(
        self, owner: Op | Definition, custom: in_op.Custom | in_definition.Custom
    ) -> Halves | None:
        def translate() -> Halves:
            if isinstance(custom, in_op.Custom):
                arguments = _op_arguments(custom)
                return self._directive(owner, custom.name, arguments, ["*this"])
            return self._directive(
                owner, custom.name, [*map(_of_definition, custom.arguments)], []
            )

        name = custom.name
        has_body = self.defines(owner, name) or table().find("", f"parse{name}")
        return self._attempt(owner, custom.name, translate) if has_body else None

    def parameter(self, definition: Definition, parameter: Parameter) -> Halves | None:
        """Its own `parser` and `printer`, or else its type's `FieldParser` and `<<`."""
        return self._attempt(
            definition, parameter.parser, lambda: self._parameter(definition, parameter)
        )

    def spells_itself(self, owner: Op | Definition, cpp_type: str) -> bool:
        """Whether a hand-written class says how a format spells that type."""
        catalog = self._translator.catalog
        if catalog.index.has_files and cpp_type:
            with suppress(Untranslatable):
                sort = catalog.sort(parse_type(cpp_type), Context(where_of(owner)))
                return spelling_class(catalog, sort) is not None
        return False

    def type_of(self, op: Op, group: Group) -> Halves | None:
        """As a directive, for an operand or result whose type spells itself."""
        cls, getter = group.constraint.cpp_type, getter_name(group.name)
        if not self.spells_itself(op, cls):
            return None
        read = (
            f"{cls} type; $_parser.parseCustomTypeWithFallback(type); return {{type}};"
        )
        write = f"$_printer.printStrippedAttrOrType(llvm::cast<{cls}>({getter}().getType()));"
        given, result = {"$_parser": "mlir::OpAsmParser &"}, "std::tuple<mlir::Type>"
        with suppress(Untranslatable):
            parse = self._snippet(op, f"parse{getter[3:]}Type", read, given, result)
            return Halves(
                parse.symbol, self._printer(op, f"print{getter[3:]}Type", write)
            )
        return None

    def _of_op(self, op: Op) -> Halves | None:
        translator = self._translator
        if op.parser_body and op.printer_body:
            given = {
                "parser": "mlir::OpAsmParser &",
                "result": "mlir::OperationState &",
            }
            parse = self._snippet(
                op, "parse", op.parser_body, given, "mlir::ParseResult"
            ).symbol
            return Halves(parse, self._printer(op, "print", op.printer_body, "p"))
        halves = translator.method(op, "parse", 2), translator.method(op, "print", 1)
        return (
            Halves(halves[0].symbol, halves[1].symbol)
            if halves[0] and halves[1]
            else None
        )

    def _of_definition(self, definition: Definition) -> Halves | None:
        translator = self._translator
        if is_keyed(translator.scope(where_of(definition)), definition):
            return None
        parse = translator.method(definition, "parse", 1 if definition.is_type else 2)
        print = parse and translator.method(definition, "print", 1)
        return Halves(parse.symbol, print.symbol) if parse and print else None

    def _parameter(self, definition: Definition, parameter: Parameter) -> Halves:
        stored, suffix = _storage(parameter), getter_name(parameter.name)[3:]
        read = parameter.parser_code or f"mlir::FieldParser<{stored}>::parse($_parser)"
        text = f"""mlir::FailureOr<{stored}> found = {read.replace("$_type", "mlir::Type()")};
            if (mlir::failed(found)) return $_parser.emitError($_parser.getCurrentLocation(),
                "failed to parse {definition.class_name} parameter '{parameter.name}'");
            return std::make_tuple(*found);"""
        given, result = {"$_parser": "mlir::AsmParser &"}, f"std::tuple<{stored}>"
        parse = self._snippet(definition, f"parse{suffix}", text, given, result).symbol
        write = parameter.printer_code or "$_printer << $_self"
        if not parameter.printer_code and "SmallVector" in stored:
            write = "llvm::interleaveComma($_self, $_printer, [&](auto item) { $_printer << item; })"
        elif not parameter.printer_code and self.spells_itself(definition, stored):
            write = "$_printer.printStrippedAttrOrType($_self)"
        write = "" if parameter.prints_nothing else write
        text = write.replace("$_self", f"{getter_name(parameter.name)}()")
        return Halves(parse, self._printer(definition, f"print{suffix}", f"{text};"))

    def defines(self, owner: Op | Definition, directive: str) -> bool:
        index = self._translator.catalog.index
        found = index.find(f"parse{directive}", where_of(owner))
        return any(getattr(each.node, "body", None) is not None for each in found)

    def _gives_bool(self, owner: Op | Definition, directive: str) -> bool:
        """Generated code only tests the result, so true is a failure."""
        index = self._translator.catalog.index
        found = index.find(f"parse{directive}", where_of(owner))
        results = [getattr(each.node, "result", None) for each in found]
        return bool(results) and all(r and r.name == "bool" for r in results)

    def _directive(
        self,
        owner: Op | Definition,
        name: str,
        arguments: Sequence[_Argument],
        extra: list[str],
    ) -> Halves:
        printed = ", ".join(["$_printer", *extra, *(a.printed for a in arguments)])
        return Halves(
            self._directive_parser(owner, name, arguments).symbol,
            self._printer(owner, f"print{name}Directive", f"print{name}({printed});"),
        )

    def _directive_parser(
        self,
        owner: Op | Definition,
        name: str,
        arguments: Sequence[_Argument],
        partial: bool = False,
    ) -> Compiled:
        parser = "mlir::OpAsmParser &" if isinstance(owner, Op) else "mlir::AsmParser &"
        found = [a for a in arguments if a.cpp_type and not a.is_given]
        given = {"$_parser": parser} | {
            a.name: a.cpp_type for a in arguments if a.is_given
        }
        call = f"parse{name}({', '.join(['$_parser', *(a.name for a in arguments)])})"
        text = _CALL.format(
            locals="\n".join(f"{a.cpp_type} {a.name};" for a in found),
            call=f"mlir::failure({call})" if self._gives_bool(owner, name) else call,
            what=f"custom<{name}>",
            names=", ".join(a.name for a in found),
        )
        result = f"std::optional<std::tuple<{', '.join(a.cpp_type for a in found)}>>"
        function = f"parse{name}Directive"
        return self._snippet(owner, function, text, given, result, partial)

    def _printer(
        self, owner: Op | Definition, name: str, text: str, printer: str = "$_printer"
    ) -> Expr:
        cls = "OpAsmPrinter" if isinstance(owner, Op) else "AsmPrinter"
        given = {printer: f"mlir::{cls} &"}
        return self._snippet(owner, name, text, given, "void").symbol

    def _snippet(
        self,
        owner: Op | Definition,
        name: str,
        text: str,
        given: dict[str, str],
        result: str,
        partial: bool = False,
    ) -> Compiled:
        return self._translator.snippet(
            text,
            given,
            result,
            name=f"{owner.cpp_name}::{name}",
            where=where_of(owner),
            owner=owner,
            is_static=result != "void",
            partial=partial,
        )


def _vector(item: str) -> str:
    return f"llvm::SmallVector<{item}>"


def _of_group(group: Group, item: str, optional: str) -> str:
    return {
        Arity.SINGLE: item,
        Arity.OPTIONAL: optional,
        Arity.VARIADIC: _vector(item),
        Arity.VARIADIC_OF_VARIADIC: _vector(_vector(item)),
    }[group.arity]


def _op_arguments(custom: in_op.Custom) -> list[_Argument]:
    return [_of_op(each, f"item{n}") for n, each in enumerate(custom.arguments)]


def _of_op(element: in_op.Element, name: str) -> _Argument:
    match element:
        case in_op.Ref(inner):
            argument = _of_op(inner, name)
            return replace(
                argument, is_given=True, cpp_type=f"{argument.cpp_type.rstrip(' &')} &"
            )
        case in_op.Anchor(inner):
            return _of_op(inner, name)
        case in_op.Code(text):
            return _Argument(text, "", text)
        case in_op.AttrDict():
            printed = "getOperation()->getAttrDictionary()"
            return _Argument(
                "attributes", "mlir::NamedAttrList &", printed, is_given=True
            )
        case in_op.Attr(attribute):
            suffix = "" if attribute.is_property else "Attr"
            printed = f"{getter_name(attribute.name)}{suffix}()"
            cpp_type = attribute.constraint.cpp_type or "mlir::Attribute"
            return _Argument(f"{attribute.name}Attr", cpp_type, printed)
        case in_op.Items(in_op.Every() as every):
            item, printed = _EVERY[every]
            return _Argument(name, _vector(item), f"getOperation()->{printed}")
        case in_op.Items(Group() as group):
            item = _ITEMS.get(group.constraint.kind, _OPERAND)
            cpp_type = _of_group(group, item, f"std::optional<{item}>")
            return _Argument(
                f"{group.name}Given", cpp_type, f"{getter_name(group.name)}()"
            )
        case in_op.Types(in_op.Every() as every):
            kind = "Operand" if every is in_op.Every.OPERAND else "Result"
            return _Argument(
                name, _vector("mlir::Type"), f"getOperation()->get{kind}Types()"
            )
        case in_op.Types(Group() as group):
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
    argument: in_definition.Variable | in_definition.Reference | in_definition.Code,
) -> _Argument:
    if isinstance(argument, in_definition.Code):
        return _Argument(argument.text, "", argument.text)
    parameter = argument.parameter
    is_given = isinstance(argument, in_definition.Reference)
    printed = f"{getter_name(parameter.name)}()"
    return _Argument(f"{parameter.name}Value", _storage(parameter), printed, is_given)
