"""What a piece of C++ may do, as far as its text shows."""

import re
from collections.abc import Iterator

from ...cpp import nodes as cpp

_CHANGING = re.compile(
    r"abandon|append|assign|clear|consume|emplace|erase|insert|pop_|push_|remove|reset|resize"
    r"|set|swap|truncate|try_emplace"
)
_READING = re.compile(r"(get|is|has)[A-Z_]|(begin|empty|end|size)$")
# What gives a part of its receiver, or a pointer into it.
_REACHING = frozenset(("at", "back", "begin", "data", "front", "rbegin"))
# A macro may hide a `return`, which only its name can show to be a failure's.
_UNTOLD_MACRO = re.compile(
    r"(?!\w*(?:ASSERT|CHECK|DEBUG|ERROR|FAIL|LOG))[A-Z][A-Z\d_]+"
)
_CONSTRUCTING = re.compile(r"\b(?:[A-Z]\w*|c?ref|make_\w+)$")
ZIPS = ("enumerate", "zip", "zip_equal", "zip_first")
_FAILING = re.compile(r"(.*::)?(failure|emit\w*Error\w*)")


def root_of(node: cpp.Expression) -> str:
    """The variable that it is, or is a part of."""
    while True:
        match node:
            case cpp.Method(node, _, None) | cpp.Unary("*" | "&", node):
                pass
            case cpp.Method(whole, name) if name in _REACHING:
                node = whole
            case cpp.Binary("[]", node):
                pass
            case cpp.Name(name) | cpp.Placeholder(name):
                return name
            case _:
                return ""


def changed(root: cpp.Node | tuple[object, ...]) -> set[str]:
    """The variables that it assigns, or calls a method of that changes them."""
    found = set()
    for node in cpp.walk(root):
        if type(node) is cpp.Assign or type(node) is cpp.Increment:
            found.add(root_of(node.target))
            if type(node.target) is cpp.Name:
                found.add(rebound(node.target.name))
            if isinstance(node.target, cpp.Call):
                found.update(map(root_of, node.target.arguments))
        elif type(node) is cpp.Variable and type(node.value) is cpp.Call:
            if getattr(node.value.callee, "name", "").rpartition("::")[2] in ZIPS:
                found.add(zipping(node.name))
        elif type(node) is cpp.Method and _CHANGING.match(node.name):
            found.add(root_of(node.receiver))
    return found - {""}


def changed_by(function: cpp.Function) -> set[str]:
    """It is kept on the node, since many classes may have that one function."""
    kept = vars(function)
    if "changed" not in kept:
        kept["changed"] = changed(function.body or ())
    found: set[str] = kept["changed"]
    return found


def zipping(name: str) -> str:
    """How `changed` says that the variable holds tuples of references."""
    return f"{name}&"


def is_changing(method: str) -> bool:
    return bool(_CHANGING.match(method))


def rebound(name: str) -> str:
    """How `changed` says that the variable itself is assigned, and not what it points to."""
    return f"{name}="


def may_change(root: tuple[object, ...], name: str) -> bool:
    """Whether anything but getters is done with the variable."""
    methods = (n for n in cpp.walk(root) if isinstance(n, cpp.Method))
    return name in changed(root) | handed_on(root) or any(
        root_of(each.receiver) == name
        and each.arguments is not None
        and not _READING.match(each.name)
        for each in methods
    )


def handed_on(root: cpp.Node | tuple[object, ...]) -> set[str]:
    """The variables that it passes whole to a function, which might change them."""
    calls = (n for n in cpp.walk(root) if isinstance(n, cpp.Call | cpp.Method))
    return {root_of(argument) for n in calls for argument in n.arguments or ()} - {""}


def handed_whole(root: cpp.Node | tuple[object, ...]) -> set[str]:
    """Those that `handed_on` gives for more than an item. A vector among them may grow."""
    calls = (n for n in cpp.walk(root) if isinstance(n, cpp.Call | cpp.Method))
    given = (argument for n in calls for argument in n.arguments or ())
    return {root_of(each) for each in given if not isinstance(each, cpp.Binary)} - {""}


def referred_to(root: tuple[object, ...]) -> set[str]:
    """The variables to which it takes a reference, or that it gives to a struct, which may keep that."""
    given: list[cpp.Expression] = []
    for node in cpp.walk(root):
        match node:
            case cpp.Unary("&", whole):
                given.append(whole)
            case cpp.Variable(_, cpp.Type(is_reference=True), cpp.Name() as whole):
                given.append(whole)
            case cpp.Braces(_, items):
                given += items
            case cpp.Call(cpp.Name(name), items) if _CONSTRUCTING.search(name):
                given += items
    return {each.name for each in given if isinstance(each, cpp.Name)}


def mentioned(root: cpp.Node | tuple[object, ...]) -> set[str]:
    return {node.name for node in cpp.walk(root) if isinstance(node, cpp.Name)}


def can_only_fail(statement: cpp.Statement, in_loop: bool = False) -> bool:
    """Whether control either goes on to the next statement, or returns a failure."""
    match statement:
        case cpp.Return(value):
            return value is not None and _is_failure(value)
        case cpp.Break() | cpp.Continue():
            return in_loop
        case cpp.Unknown():
            return False
        case cpp.Evaluate(cpp.Call(cpp.Name(name))):
            return not _UNTOLD_MACRO.fullmatch(name)
    is_loop = isinstance(statement, cpp.For | cpp.ForEach | cpp.While | cpp.DoWhile)
    return all(
        can_only_fail(
            inner,
            in_loop
            or is_loop
            or (isinstance(statement, cpp.Switch) and isinstance(inner, cpp.Break)),
        )
        for inner in _within(statement)
    )


def _within(statement: cpp.Statement) -> Iterator[cpp.Statement]:
    if isinstance(statement, cpp.If):
        yield from (*statement.then, *statement.otherwise)
    elif isinstance(statement, cpp.Switch):
        yield from (inner for case in statement.cases for inner in case.body)
    else:
        yield from getattr(statement, "body", ())


def is_new_diagnostic(node: cpp.Expression) -> bool:
    """`emitError()`, with whatever is added to it."""
    return _is_failure(node) and "failure" not in mentioned(node)


def _is_failure(node: cpp.Expression) -> bool:
    while True:
        match node:
            case cpp.Call(cpp.Name(name), given) | cpp.Method(
                _, name, given
            ) if _FAILING.fullmatch(name):
                return not (name.endswith("failure") and given)
            case cpp.Binary("<<", node) | cpp.Method(node, "attachNote" | "append"):
                pass
            case _:
                return False
