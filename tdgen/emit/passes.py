"""The dataclass of each pass, which is the same on every target but for its base."""

from collections.abc import Iterable, Sequence

from ..cpp import nodes as cpp
from ..cpp.parser import parse_expression, parse_type
from ..ods.model.passes import Option, Pass
from .python.code import (
    Assign,
    Expr,
    Symbol,
    call,
    string,
    subscript,
    tuple_of,
    union,
)
from .python.names import Namespace

FROZEN = call(Symbol("dataclasses", "dataclass"), frozen="True", kw_only="True")
# What a pass has before its options are added, and what their annotations name.
_MEMBERS = """
    Literal apply apply_to_clone from_pass_spec from_spec name needs_module option
    pipeline_pass_spec pipeline_text required_fields runs_on_module schedule_space spec tuple
""".split()
_INTEGERS = {
    **dict.fromkeys(("int", "long", "short", "long long", "ssize_t"), 0),
    **{f"int{width}_t": 0 for width in (8, 16, 32, 64)},
    # An unsigned type has its width, at which a negative default wraps.
    **{f"uint{width}_t": width for width in (8, 16, 32, 64)},
    **{"unsigned": 32, "unsigned long": 64, "unsigned long long": 64, "size_t": 64},
}
_ZEROS = {"bool": "False", "int": "0", "float": "0.0", "str": '""'}
_KINDS = {"bool": "bool", "float": "float", "double": "float"}
_KINDS |= dict.fromkeys(_INTEGERS, "int")


def class_names(passes: Sequence[Pass], reserved: Iterable[str]) -> dict[Pass, str]:
    wanted = (each.origin.record or each.argument.title() for each in passes)
    return dict(zip(passes, Namespace(reserved).claim_all(wanted), strict=True))


def pass_doc(each: Pass, note: str = "") -> str:
    source = each.origin.location.source.title
    anchor = "" if each.runs_on_module else f" MLIR runs it on each `{each.anchor}`."
    paragraphs = (each.summary, each.description, f"From {source}.{anchor}", note)
    return "\n\n".join(filter(None, paragraphs))


def pass_members(each: Pass, renamed: Symbol) -> list[list[Assign]]:
    """Its settings, and its options. `renamed` is the runtime's `option`."""
    settings = [Assign("name", string(each.argument))]
    if not each.runs_on_module:
        settings.append(Assign("runs_on_module", "False"))
    elif each.anchor:
        settings.append(Assign("needs_module", "True"))
    wanted = (option.argument.replace("-", "_") for option in each.options)
    pairs = zip(each.options, Namespace(_MEMBERS).claim_all(wanted), strict=True)
    return [settings, [_field(option, name, renamed) for option, name in pairs]]


def _field(option: Option, name: str, renamed: Symbol) -> Assign:
    type = parse_type(option.cpp_type)
    if type.last_name == "optional" and isinstance(type.arguments[0], cpp.Type):
        type = type.arguments[0]
    kind = _KINDS.get(type.last_name, "str")
    annotation: Expr = kind
    if option.choices:
        texts = (string(choice.text) for choice in option.choices)
        annotation = subscript(Symbol("typing", "Literal"), *texts)
    default: Expr | None
    if option.is_list:
        annotation = subscript(Symbol("builtins", "tuple"), annotation, "...")
        default = tuple_of(())
    elif (default := _default(option, type, kind)) is None:
        annotation, default = union(annotation, "None"), "None"
    if name.replace("_", "-") != option.argument:
        default = call(renamed, string(option.argument), default)
    choices = [
        f"- `{c.text}`: {c.description}" for c in option.choices if c.description
    ]
    doc = "\n\n".join(filter(None, (option.description, "\n".join(choices))))
    return Assign(name, default, annotation, doc)


def _default(option: Option, type: cpp.Type, kind: str) -> str | None:
    """None if only C++ knows it."""
    if option.choices:
        case = option.default.rpartition("::")[2].strip()
        named = (c for c in option.choices if c.cpp_name.rpartition("::")[2] == case)
        return next((string(choice.text) for choice in named), None)
    if not option.default:
        is_known = kind != "str" or type.last_name == "string"
        is_known &= "optional" not in option.cpp_type
        return _ZEROS[kind] if is_known else None
    match parse_expression(option.default):
        case cpp.Literal(str(text)) if kind == "str":
            return string(text)
        case cpp.Literal(int(number) | float(number)):
            return _number(number, type, kind)
        case cpp.Unary("-", cpp.Literal(int(number) | float(number))):
            return _number(-number, type, kind)
    return None


def _number(number: float, type: cpp.Type, kind: str) -> str | None:
    if kind == "int":
        width = _INTEGERS[type.last_name]
        return str(int(number) % 2 ** width if width else int(number))
    if kind == "float":
        return repr(float(number)).replace("e+", "e")
    return str(bool(number)) if kind == "bool" else None
