"""Lays code trees out as black would, without black's cost.

What does not fit is split one item a line with a trailing comma, a form that black keeps.
The few statements for which that is not enough go through black itself.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from textwrap import dedent, indent
from typing import TypeGuard, assert_never

from ...support.memo import memoized
from .code import (
    Assign,
    Bracketed,
    Chain,
    Class,
    Expr,
    For,
    Function,
    If,
    Joined,
    Line,
    Parameter,
    Statement,
    Store,
    Symbol,
    While,
    With,
    escape,
    group,
)

WIDTH = 88
INDENT = "    "

_LOGIC = {"and", "or"}
# What may follow a closing bracket on its line.
_MEMBERS = re.compile(r"(\.\w+)+")
_TAIL = re.compile(rf"{_MEMBERS.pattern}|,| = ([\w.]+|\(\))")
# The start of a line in brackets that has no earlier place to split, however long it is.
_BARE_OPENING = re.compile(r' +(\w+\.\w+\(|"[^"\\]*": [({])')
_BARE_NAME = re.compile(r" +\w+(\.\w+(\(\))?)?,?")
# After `|=` and its kin, black puts each link of a chain of calls on a line of its own.
_AUGMENTED = re.compile(r"\S= $")
_MARGIN = re.compile(r"^[ \t]+", re.MULTILINE)


class _NeedsBlack(Exception):
    pass


class Layout:
    def __init__(self, spell: Callable[[Symbol], str]) -> None:
        self._spell = spell
        # The same annotations and fields recur from op to op.
        self._flat: dict[Expr, str] = {}
        self._assignments: dict[tuple[Assign, int], str] = {}
        self._parameters: dict[tuple[Parameter, int], Expr] = {}

    def flat(self, expr: Expr) -> str:
        if isinstance(expr, str):
            return expr
        text = self._flat.get(expr)
        if text is None:
            text = self._flat[expr] = self._flatten(expr)
        return text

    def _flatten(self, expr: Symbol | Bracketed | Chain | Joined) -> str:
        if isinstance(expr, Symbol):
            return self._spell(expr)
        if isinstance(expr, Bracketed):
            items = ", ".join(self._each(expr.items))
            return f"{self.flat(expr.head)}{expr.brackets[0]}{items}{expr.brackets[1]}"
        if isinstance(expr, Chain):
            if expr.operator == "if":
                return "{} if {} else {}".format(*map(self.flat, expr.operands))
            return f" {expr.operator} ".join(self._each(expr.operands))
        return "".join(self._each(expr.parts))

    def _each(self, exprs: Iterable[Expr]) -> list[str]:
        return [each if type(each) is str else self.flat(each) for each in exprs]

    def block(self, statements: Iterable[Statement], depth: int) -> str:
        """Statements at one depth, with black's blank lines around functions."""
        parts: list[str] = []
        gap = "\n\n" if depth else "\n\n\n"
        previous: Statement | None = None
        for statement in statements:
            if previous is not None:
                apart = _is_definition(previous) or _is_definition(statement)
                parts.append(gap if apart else "\n")
            parts.append(self.statement(statement, depth))
            previous = statement
        return "".join(parts)

    def statement(self, statement: Statement, depth: int) -> str:
        if isinstance(statement, Assign):
            text = self._assignments.get((statement, depth))
            if text is None:
                text = self._assignment(statement, depth)
                if statement.doc:
                    text += f"\n{docstring(statement.doc, depth)}"
                self._assignments[statement, depth] = text
            return text
        if isinstance(statement, Line):
            keyword = statement.keyword and f"{statement.keyword} "
            return self.line(keyword, statement.value, "", depth)
        if isinstance(statement, Function):
            return self._function(statement, depth)
        if isinstance(statement, Store):
            target = f"{self.flat(statement.target)} {statement.operator} "
            return self.line(target, statement.value, "", depth)
        if isinstance(statement, If):
            return self._if("if ", statement, depth)
        if isinstance(statement, For):
            head = f"for {statement.target} in "
            loop = self._clause(head, statement.source, statement.body, depth)
            if not (otherwise := statement.otherwise):
                return loop
            return f"{loop}\n{INDENT * depth}else:\n{self.block(otherwise, depth + 1)}"
        if isinstance(statement, While):
            return self._clause("while ", statement.test, statement.body, depth)
        if isinstance(statement, With):
            return self._clause("with ", statement.manager, statement.body, depth)
        if isinstance(statement, Class):
            parts = [docstring(statement.doc, depth + 1)] if statement.doc else []
            parts += [self.block(statement.body, depth + 1)] if statement.body else []
            header = self.class_header(statement.name, statement.bases, depth)
            return f"{header}\n" + "\n\n".join(parts or [f"{INDENT * (depth + 1)}pass"])
        assert_never(statement)

    def _if(self, keyword: str, statement: If, depth: int) -> str:
        text = self._clause(keyword, statement.test, statement.then, depth)
        match statement.otherwise:
            case [If() as following]:
                return f"{text}\n{self._if('elif ', following, depth)}"
            case [_, *_]:
                return f"{text}\n{self._clause('', 'else', statement.otherwise, depth)}"
        return text

    def _clause(
        self, keyword: str, header: Expr, body: Sequence[Statement], depth: int
    ) -> str:
        gap = "\n\n" if body and _is_definition(body[0]) else "\n"
        suite = self.block(body or [Line("pass")], depth + 1)
        return f"{self.line(keyword, header, ':', depth)}{gap}{suite}"

    def class_header(self, name: str, bases: Sequence[Expr], depth: int = 0) -> str:
        head = Bracketed(name, "()", tuple(bases)) if bases else name
        return self.line("class ", head, ":", depth)

    def line(self, prefix: str, expr: Expr, suffix: str, depth: int) -> str:
        """One logical line. A `suffix` that ends in a colon makes it a block's header."""
        margin = INDENT * depth
        flat = f"{prefix}{self.flat(expr)}{suffix}"
        if _fits(margin + flat):
            return margin + flat
        try:
            if isinstance(expr, Chain):
                return self._top_chain(margin, prefix, expr, suffix)
            if prefix and not suffix and isinstance(expr, str) and _is_literal(expr):
                # Parentheses come only if the text then fits.
                wraps = _fits(margin + INDENT + expr) and _fits(f"{margin}{prefix}(")
                if wraps:
                    return self._split(margin, prefix, group(expr), "")
                if expr.isascii() and _fits(f"{margin}{prefix}("):
                    return margin + flat
            is_fluent = _AUGMENTED.search(prefix) and flat.count(").") > 1
            if is_fluent or _ends_in_chain(expr):
                raise _NeedsBlack
            if prefix and not suffix and _is_call(expr):
                return self._top_call(margin, prefix, expr)
            return self._split(margin, prefix, expr, suffix)
        except _NeedsBlack:
            return _black_line(flat, depth)

    def _top_call(self, margin: str, prefix: str, call: Bracketed) -> str:
        """A module's function that cannot open on this line moves down, if that helps."""
        inner, opening = margin + INDENT, f"{self.flat(call.head)}("
        is_bare = _BARE_OPENING.fullmatch(inner + opening) and _fits(
            f"{margin}{prefix}("
        )
        opening += "" if call.items else ")"
        if not is_bare or _fits(margin + prefix + opening):
            return self._split(margin, prefix, call, "")
        if _fits(inner + opening) or not call.items:
            return self._split(margin, prefix, group(call), "")
        return "\n".join(
            [margin + prefix + opening, *self._items(inner, call), f"{margin})"]
        )

    def _assignment(self, assign: Assign, depth: int) -> str:
        target, value, annotation = assign.target, assign.value, assign.annotation
        if annotation is None:
            return self.line(f"{target} = ", value, "", depth)
        margin, prefix = INDENT * depth, f"{target}: {self.flat(annotation)} = "
        if _is_call(value) and _is_name(value.head):
            opening = f"{self.flat(value.head)}("
            # Where the call cannot even open on the first line, black has two more ways.
            with suppress(_NeedsBlack):
                if not _fits(f"{margin}{prefix}("):
                    head = self._split(margin, f"{target}: ", annotation, " = ")
                    head, _, last = head.rpartition("\n")
                    return f"{head}\n{self._item(margin, last.lstrip(), value, '')}"
                if not _fits(margin + prefix + opening):
                    return self._split(margin, prefix, group(value), "")
        return self.line(prefix, value, "", depth)

    def _top_chain(self, margin: str, prefix: str, chain: Chain, suffix: str) -> str:
        """Black wraps it in parentheses, unless it can use brackets of one of two operands."""
        operands = _operands(chain)
        first, *middle, last = map(self.flat, operands)
        if not prefix or (not middle and first[0] in "([{"):
            raise _NeedsBlack
        if middle or last[-1] not in ")]}":
            return self._split(margin, prefix, group(chain), suffix)
        if (
            prefix not in ("return ", "if ")
            or last[-1] != ")"
            or _ends_in_chain(operands[1])
        ):
            raise _NeedsBlack
        with suppress(_NeedsBlack):
            opening = f"{prefix}{first} {chain.operator} "
            return self._split(margin, opening, operands[1], suffix)
        if not all(map(_is_named_call, operands)):
            raise _NeedsBlack
        rest = f" {chain.operator} {last}{suffix}"
        return self._split(margin, prefix, operands[0], rest)

    def _function(self, function: Function, depth: int) -> str:
        lines = [self.line("@", d, "", depth) for d in function.decorators]
        lines.append(self.function_header(function, depth))
        if function.doc:
            lines.append(docstring(function.doc, depth + 1))
        if function.body:
            lines.append(self.function_body(function, depth))
        return "\n".join(lines)

    def function_header(self, function: Function, depth: int) -> str:
        parameters = tuple([self._parameter(p, depth + 1) for p in function.parameters])
        match function.returns:
            case Bracketed(_, _, (_, _, *_)) if not parameters:
                opening = f"def {function.name}() -> "
                return self.line(opening, function.returns, ":", depth)
        signature = Bracketed(function.name, "()", parameters)
        return self.line(
            "def ", signature, f" -> {self.flat(function.returns)}:", depth
        )

    def function_body(self, function: Function, depth: int) -> str:
        """What follows the docstring."""
        body = function.body
        gap = "\n" if function.doc and body and _is_definition(body[0]) else ""
        return gap + self.block(body, depth + 1)

    def _parameter(self, parameter: Parameter, depth: int) -> Expr:
        if parameter.annotation is None:
            return parameter.name
        found = self._parameters.get((parameter, depth))
        if found is None:
            found = Joined((f"{parameter.name}: ", parameter.annotation))
            if default := parameter.default:
                found = Joined((found, f" = {self.flat(default)}"))
            # One that never needs splitting is cheaper as text.
            if _fits(f"{INDENT * depth}{self.flat(found)},"):
                found = self.flat(found)
            self._parameters[parameter, depth] = found
        return found

    def _split(self, margin: str, prefix: str, expr: Expr, suffix: str) -> str:
        while isinstance(expr, Joined):
            *before, last = expr.parts
            if len(before) == 1 and isinstance(last, str) and _TAIL.fullmatch(last):
                expr, suffix = before[0], last + suffix
            else:
                prefix += "".join(map(self.flat, before))
                expr = group(last) if isinstance(last, Chain) else last
        if not isinstance(expr, Bracketed) or not expr.items:
            raise _NeedsBlack
        if found := _indexed_call(expr):
            expr, trailer = found
            suffix = trailer + suffix
        opening = f"{margin}{prefix}{self.flat(expr.head)}{expr.brackets[0]}"
        closing = f"{margin}{expr.brackets[1]}{suffix}"
        is_bare = not found and _BARE_OPENING.fullmatch(opening)
        if not (_fits(opening) or is_bare) or not _fits(closing):
            raise _NeedsBlack
        return "\n".join([opening, *self._items(margin + INDENT, expr), closing])

    def _items(self, margin: str, expr: Bracketed) -> list[str]:
        if _refuses_comma(expr):
            return [self._item(margin, "", expr.items[0], "")]
        return [self._item(margin, "", item, ",") for item in expr.items]

    def _item(self, margin: str, prefix: str, item: Expr, suffix: str) -> str:
        """What starts a line inside brackets."""
        flat = f"{margin}{prefix}{self.flat(item)}{suffix}"
        if (
            _fits(flat)
            or _is_literal(item)
            or (not prefix and _BARE_NAME.fullmatch(flat))
        ):
            return flat
        if not isinstance(item, Chain):
            return self._split(margin, prefix, item, suffix)
        if item.operator == "if" and suffix:
            return self._split(margin, prefix, group(item), suffix)
        count = len(item.operands) - 1
        words = (
            ["if ", "else "] if item.operator == "if" else [f"{item.operator} "] * count
        )
        lines = zip(
            [prefix, *words], _operands(item), [*[""] * count, suffix], strict=True
        )
        return "\n".join([self._item(margin, *line) for line in lines])


def _is_definition(statement: Statement) -> bool:
    return isinstance(statement, Function | Class)


def _operands(chain: Chain) -> list[Expr]:
    """Black ranks `and` with `or`, so only parentheses keep an inner one on one line."""
    return [
        (
            group(o)
            if isinstance(o, Chain) and {chain.operator, o.operator} == _LOGIC
            else o
        )
        for o in chain.operands
    ]


def _is_call(expr: Expr) -> TypeGuard[Bracketed]:
    return isinstance(expr, Bracketed) and expr.brackets == "()" and bool(expr.head)


def _is_named_call(expr: Expr) -> TypeGuard[Bracketed]:
    """Black may put each link of a chain of calls on a line of its own."""
    return _is_call(expr) and bool(expr.items) and _is_name(expr.head)


def _is_name(expr: Expr) -> bool:
    if isinstance(expr, Joined):
        return all(map(_is_name, expr.parts))
    return isinstance(expr, Symbol) or (isinstance(expr, str) and "(" not in expr)


def _indexed_call(expr: Bracketed) -> tuple[Bracketed, str] | None:
    """For `f(x).results[0]`, the call and what follows. Black leaves a plain index whole."""
    match expr:
        case Bracketed(head, "[]", (str(index),)) if index.isalnum():
            member = ""
            if isinstance(head, Joined) and isinstance(last := head.parts[-1], str):
                if len(head.parts) != 2 or not _MEMBERS.fullmatch(last):
                    return None
                head, member = head.parts[0], last
            if _is_named_call(head):
                return head, f"{member}[{index}]"
    return None


def _ends_in_chain(expr: Expr) -> bool:
    while isinstance(expr, Joined):
        expr = expr.parts[-1]
    return isinstance(expr, Chain)


def _refuses_comma(expr: Bracketed) -> bool:
    """A comma makes a tuple of a lone subscript or group, and may not follow a generator."""
    first, *others = expr.items
    if isinstance(first, Chain) and first.operator == "for":
        return True
    return not others and expr.brackets == ("[]" if expr.head else "()")


def _is_literal(expr: Expr) -> bool:
    if isinstance(expr, Joined) and expr.parts[1:2] == (": ",):  # An entry of a dict.
        return len(expr.parts) == 3 and all(map(_is_literal, expr.parts[::2]))
    if isinstance(expr, Joined) and len(expr.parts) == 2:
        keyword, value = expr.parts
        return (
            isinstance(keyword, str)
            and keyword[:-1].isidentifier()
            and _is_literal(value)
        )
    if isinstance(expr, str) and expr[:1] in ("'", '"'):
        return expr[0] not in expr[1:-1].replace("\\\\", "").replace("\\" + expr[0], "")
    return False


def _fits(line: str) -> bool:
    # Black counts some characters as two columns; near the limit it decides.
    return len(line if line.isascii() else line.encode()) <= WIDTH


@memoized
def _black_line(source: str, depth: int) -> str:
    import black
    from black.mode import TargetVersion

    is_header = source.endswith(":")
    tail = "\n    pass" if is_header else "\ndef f(): ..." if source[0] == "@" else ""
    mode = black.Mode({TargetVersion.PY311}, WIDTH - len(INDENT) * depth)
    head = "if _:\n    pass\n" if source.startswith("elif ") else ""
    lines = black.format_str(head + source + tail, mode=mode).splitlines()
    del lines[: head.count("\n")]
    return indent(dedent("\n".join(lines[:-1] if tail else lines)), INDENT * depth)


def docstring(text: str, depth: int) -> str:
    """A docstring whose value is `text`, apart from indentation and trailing blanks."""
    if "\t" in text:
        text = _MARGIN.sub(lambda margin: margin[0].expandtabs(4), text)
    lines = [line.rstrip() for line in text.strip().split("\n")]
    if (
        lines[1:] and lines[-1][0] == " "
    ):  # Black takes off what the rest have in common.
        lines[1:] = dedent("\n".join(lines[1:])).split("\n")
    if "\\" in text or not "".join(lines).isprintable():
        lines = list(map(escape, lines))
    margin = INDENT * depth
    body = "\n".join([line and margin + line for line in lines]).removeprefix(margin)
    body = body.replace('"""', r"\"\"\"")
    if body.startswith('"'):
        body = "\\" + body
    if len(lines) > 1:
        return f'{margin}"""{body}\n{margin}"""'
    padding = " " if body.endswith('"') else ""
    return f'{margin}"""{body}{padding}"""'
