"""`FieldParser<T>::parse`, which reads a parameter of a type or attribute."""

from ...cpp import nodes as cpp
from ...cpp.parser import parse_body
from ...ods.model.enums import EnumDef
from ..python.code import call
from ..symbols import runtime
from .hiding import is_mlirs
from .scope import Closure, Scope
from .sorts import STR, TYPE, Sort
from .terms import Missing, Term, Untranslatable

# MLIR's own specializations, as calls of the parser's methods.
_BY_METHOD = "T value; $_parser.{}; return value;"
_LIST = """T all;
    $_parser.parseCommaSeparatedList([&]() -> ParseResult {
      auto one = FieldParser<Item>::parse($_parser);
      if (failed(one)) return failure();
      all.push_back(*one);
      return success();
    });
    return all;"""

_OPTIONAL = """Item value;
    OptionalParseResult found = $_parser.{}(value);
    if (!found.has_value()) return T();
    return T(value);"""


def parse_field(scope: Scope, sort: Sort, parser: Term) -> Term:
    result = Sort("FailureOr", (sort,))
    if isinstance(enum := sort.origin, EnumDef) and sort.kind == "enum":
        read = runtime("definitions.enums", "parse_enum")
        return Term(call(read, parser.expr, scope.engine.names.class_of(enum)), result)
    inner = scope.bind("$_parser", parser)
    inner.types |= {"T": sort, "Item": sort.item, "Result": result}
    body = _specialization(inner, sort) or parse_body(_text_for(scope, sort))
    function = Closure(cpp.Lambda((), body, cpp.Type("Result")), inner, "parse_field")
    return scope.engine.call(function.term, [], scope)


def _specialization(scope: Scope, sort: Sort) -> tuple[cpp.Statement, ...]:
    forms = [
        found
        for found in scope.catalog.index.find("mlir::FieldParser", scope.where)
        if not (getattr(found.node, "template_parameters", ()) and is_mlirs(found))
    ]
    for found, bound in scope.catalog.fitting(forms, [sort], 1):
        node = found.node
        assert isinstance(node, cpp.Class)
        if bound and node.specialization[1:]:
            if getattr(node.specialization[0], "name", "") in bound:
                continue  # It is for a kind of types that MLIR's leave out.
            raise Untranslatable(f"the `enable_if` of {found.name}", place=found.place)
        for member in node.by_name.get("parse", ()):
            if isinstance(member, cpp.Function) and member.body:
                scope.names[member.parameters[0].name] = scope.names["$_parser"]
                scope.where, scope.owner = found.scope, None
                scope.types |= bound
                return member.body
        raise Untranslatable(f"FieldParser<{sort}>", place=found.place)
    return ()


def _text_for(scope: Scope, sort: Sort) -> str:
    if sort.name == "SmallVector":
        return _LIST
    if sort.name == "optional" and sort.item.kind in ("int", "attr"):
        is_number = sort.item.kind == "int"
        return _OPTIONAL.format(
            f"parseOptional{'Integer' if is_number else 'Attribute'}"
        )
    if sort.kind == "attr":
        noun = "Type" if TYPE in scope.catalog.lineage(sort) else "Attribute"
        return _BY_METHOD.format(f"parseCustom{noun}WithFallback(value)")
    if sort.is_whole or sort.name == "APInt":
        return _BY_METHOD.format("parseInteger(value)")
    if sort.is_real:
        return _BY_METHOD.format("parseFloat(value)")
    calls = {STR: "parseString(&value)", Sort("AffineMap"): "parseAffineMap(value)"}
    if sort in calls:
        return _BY_METHOD.format(calls[sort])
    name = f"FieldParser<{sort.name}>"
    raise Untranslatable(name, Missing("helper", name))
