"""Parses preprocessed text into syntax.py's nodes."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from lark import Lark, UnexpectedToken

from ..support.grammars import load_grammar
from . import syntax
from .conversions import wrap
from .lexer import TextError, Token, string_value, tokenize
from .limits import MAX_BITS, MAX_DEPTH, too_deep

# What lark hands to a rule's callback: tokens and the nodes built so far.
Children = list[Any]

_TOKENS_PER_CHECK = 512
_SYMBOLS_PER_LEVEL = 8
_CONSTANTS = {"true": 1, "false": 0, "?": None}


def parse(text: str) -> tuple[Sequence[syntax.Statement], TextError | None]:
    """The statements up to the first mistake, and that mistake."""
    parser, words = _parser()
    session: Any = parser.parse_interactive()
    feed = session.parser_state.feed_token
    stack = session.parser_state.value_stack
    tokens, end = tokenize(text, words), Token("$END", "", len(text))
    try:
        while batch := list(islice(tokens, _TOKENS_PER_CHECK)):
            for token in batch:
                feed(token)
            if len(stack) > MAX_DEPTH * _SYMBOLS_PER_LEVEL:
                raise TextError(too_deep("brackets and statements"), batch[-1].at)
        return feed(end, True), None
    except TextError as error:
        mistake = error
    except UnexpectedToken as error:
        found: Any = error.token
        accepted = session.accepts() - {"MISTAKE"}
        mistake = TextError(_complaint(found, accepted, words), found.at)
    # Keep each whole statement and field, since an error in one of them comes first.
    while "MISTAKE" not in session.choices():
        del stack[-1], session.parser_state.state_stack[-1]
    feed(Token("MISTAKE", "", mistake.offset))
    for brace in [each for each in stack if type(each) is Token and each.text == "{"]:
        feed(Token(words["}"], "}", brace.at))
    return feed(end, True), mistake


@cache
def _parser() -> tuple[Lark, dict[str, str]]:
    parser = load_grammar(Path(__file__).with_name("tablegen.lark"), _Builder())
    return parser, {each.pattern.value: each.name for each in parser.terminals}


_MEMBERS = "def assert defm defvar dump foreach if let include else"
# The first terminal of each kind of phrase, and the terminals that it stands for.
_PHRASES = {
    "a statement": f"class defset deftype multiclass {{ $END {_MEMBERS}",
    "a statement fit for a multiclass": _MEMBERS,
    "a field": "field ID bit bits code dag int list string assert defvar dump",
    "a type": "bits ID bit code dag int list string",
    "a value": "BANG ID NUMBER BINARY STRING_LITERAL CODE_BLOCK true false ? ( [ { <"
    " VARIABLE CHOICE",
}
_SUFFIXES = {".", "[", "{", "#", "<", "LAST_PASTE", "STRING_LITERAL", "NUMBER", "-"}
_TERMINALS = {
    "ID": "a name",
    "NUMBER": "a number",
    "STRING_LITERAL": "a string",
    "VARIABLE": "a $name",
}


def _complaint(found: Token, accepted: set[str], words: dict[str, str]) -> str:
    if found.text == '"':
        return "this string does not end on its line"
    if found.type == "STRAY":
        return f"unexpected character {found.text!r}"
    spellings = {terminal: word for word, terminal in words.items()}
    options = {spellings.get(terminal, terminal) for terminal in accepted}
    opens_body = {"{", ":", ";"} <= options
    expected = []
    for phrase, members in _PHRASES.items():
        if members.split()[0] in options:
            expected.append(phrase)
            options.difference_update(members.split())
    # What could only lengthen the last value is not what is missing.
    if "#" in options:
        options -= _SUFFIXES
    if opens_body:
        options.add("{")
    expected += [_TERMINALS.get(option, f"'{option}'") for option in sorted(options)]
    choices = " or ".join(filter(None, (", ".join(expected[:-1]), expected[-1])))
    shown = found.text.partition("\n")[0][:40]
    return f"expected {choices}, found " + (f"'{shown}'" if shown else "end of file")


def _number(token: Token) -> int:
    text = token.text
    if len(text.lstrip("+-0x")) <= 20:
        value = int(text, 16) if text.startswith("0x") else int(text[-20:].lstrip("+-"))
        value = -value if text[0] == "-" else value
        if -(2**63) <= value < 2**64:
            return wrap(value)
    raise TextError("this number does not fit in 64 bits", token.at)


def _mode(token: Token | None, name: Token) -> str | None:
    if token and token.text not in ("append", "prepend"):
        raise TextError(f"expected '=', found '{name.text}'", name.at)
    return token.text if token else None


class _Builder:
    """One method for each rule or alias of the grammar."""

    same = itemgetter(0)
    second = itemgetter(1)
    first = list

    def empty(self, c: Children) -> Children:
        return []

    def append(self, c: Children) -> Any:
        c[0].append(c[-1])
        return c[0]

    def append_ended(self, c: Children) -> Any:
        c[0].append(c[-2])
        return c[0]

    def append_include(self, c: Children) -> Any:
        return self.append([c[0], syntax.Include(c[1].at)])

    def class_(self, c: Children) -> syntax.Class:
        return syntax.Class(c[1].at, c[1].text, c[2], c[3], c[4])

    def multiclass(self, c: Children) -> syntax.Multiclass:
        if not c[5]:
            raise TextError("a multiclass's body cannot be empty", c[6].at)
        return syntax.Multiclass(c[1].at, c[1].text, c[2], c[3], c[5])

    def bare_multiclass(self, c: Children) -> syntax.Multiclass:
        return syntax.Multiclass(c[1].at, c[1].text, c[2], c[4], ())

    def def_(self, c: Children) -> syntax.Def:
        start = c[1] and syntax.leftmost(c[1])
        at = start.at if type(start) is syntax.Identifier else c[0].at
        return syntax.Def(at, c[1], c[2], c[3])

    def defm(self, c: Children) -> syntax.Defm:
        return syntax.Defm(c[0].at, c[1], c[3])

    def defset(self, c: Children) -> syntax.Defset:
        return syntax.Defset(c[2].at, c[2].text, c[1], c[5])

    def deftype(self, c: Children) -> syntax.Deftype:
        return syntax.Deftype(c[1].at, c[1].text, c[3])

    def foreach(self, c: Children) -> syntax.Foreach:
        return syntax.Foreach(c[0].at, c[1].text, c[3], c[5][0])

    def if_(self, c: Children) -> syntax.If:
        return syntax.If(c[0].at, c[1], c[3][0], c[5][0] if c[5] else ())

    def let_in(self, c: Children) -> syntax.LetIn:
        return syntax.LetIn(c[0].at, c[1], *c[3])

    def bare_block(self, c: Children) -> tuple[Children, bool]:
        return c, False

    def braced_block(self, c: Children) -> tuple[Children, bool]:
        return c[1], True

    def defvar(self, c: Children) -> syntax.Defvar:
        return syntax.Defvar(c[1].at, c[1].text, c[3])

    def assert_(self, c: Children) -> syntax.Assert:
        return syntax.Assert(syntax.leftmost(c[1]).at, c[1], c[3])

    def dump(self, c: Children) -> syntax.Dump:
        return syntax.Dump(c[0].at, c[1])

    def mistake(self, c: Children) -> syntax.Mistake:
        return syntax.Mistake(c[0].at)

    def let(self, c: Children) -> syntax.Assignment:
        return syntax.Assignment(c[0].at, c[0].text, None, None, c[2])

    def let_join(self, c: Children) -> syntax.Assignment:
        return syntax.Assignment(c[1].at, c[1].text, _mode(c[0], c[1]), None, c[3])

    def let_bits(self, c: Children) -> syntax.Assignment:
        return syntax.Assignment(c[1].at, c[1].text, _mode(c[0], c[1]), c[3], c[6])

    def declaration(self, c: Children) -> syntax.Declaration:
        return syntax.Declaration(c[2].at, c[2].text, c[1], c[4], bool(c[0]))

    def instance(self, c: Children) -> syntax.Instance:
        return syntax.Instance(c[0].at, c[0].text, c[2] if len(c) == 4 else ())

    def named_argument(self, c: Children) -> syntax.NamedArgument:
        return syntax.NamedArgument(c[0], c[2])

    def named_type(self, c: Children) -> syntax.TypeName:
        return syntax.TypeName(c[0].at, c[0].text)

    def bits_type(self, c: Children) -> syntax.TypeName:
        return syntax.TypeName(c[0].at, "bits", _number(c[2]))

    def list_type(self, c: Children) -> syntax.TypeName:
        return syntax.TypeName(c[0].at, "list", c[2])

    def point(self, c: Children) -> syntax.Range:
        return syntax.Range(c[0], None)

    def span(self, c: Children) -> syntax.Range:
        if len(c) == 2:  # `0-3` is the numbers 0 and -3.
            if (last := -_number(c[1])) < 0:
                raise TextError("expected ',' or '...' between numbers", c[1].at)
            return syntax.Range(c[0], syntax.Literal(c[1].at, last))
        return syntax.Range(c[0], c[2])

    def one_span(self, c: Children) -> list[syntax.Range]:
        return [self.span(c)]

    def paste(self, c: Children) -> syntax.Paste:
        return syntax.Paste(c[1].at, c[0], c[2])

    def last_paste(self, c: Children) -> syntax.Paste:
        return syntax.Paste(c[1].at, c[0], None)

    def field_access(self, c: Children) -> syntax.FieldAccess:
        return syntax.FieldAccess(c[2].at, c[0], c[2].text)

    def list_slice(self, c: Children) -> syntax.ListSlice:
        return syntax.ListSlice(c[1].at, c[0], c[2], bool(c[3]))

    def bit_slice(self, c: Children) -> syntax.BitSlice:
        return syntax.BitSlice(c[1].at, c[0], c[2])

    def bits(self, c: Children) -> syntax.BitsLiteral:
        return syntax.BitsLiteral(c[0].at, c[1] or ())

    def identifier(self, c: Children) -> syntax.Identifier:
        return syntax.Identifier(c[0].at, c[0].text)

    def integer(self, c: Children) -> syntax.Literal:
        return syntax.Literal(c[0].at, _number(c[0]))

    def binary(self, c: Children) -> syntax.BitsLiteral:
        at, digits = c[0].at, c[0].text[2:]
        if len(digits) > MAX_BITS:
            raise TextError(f"a width must be from 0 to {MAX_BITS:,}", at)
        if len(digits.lstrip("0")) > 64:
            raise TextError("this number does not fit in 64 bits", at)
        return syntax.BitsLiteral(at, [syntax.Literal(at, d == "1") for d in digits])

    def string(self, c: Children) -> syntax.Literal:
        return syntax.Literal(c[0].at, string_value(c[0].text, c[0].at))

    def joined_strings(self, c: Children) -> syntax.Literal:
        parts = [string_value(token.text, token.at) for token in (c[0], *c[1])]
        return syntax.Literal(c[0].at, "".join(parts))

    def code(self, c: Children) -> syntax.CodeLiteral:
        return syntax.CodeLiteral(c[0].at, c[0].text[2:-2])

    def constant(self, c: Children) -> syntax.Literal:
        return syntax.Literal(c[0].at, _CONSTANTS[c[0].text])

    def list_(self, c: Children) -> syntax.ListLiteral:
        return syntax.ListLiteral(c[0].at, c[1], c[4])

    def dag(self, c: Children) -> syntax.DagLiteral:
        return syntax.DagLiteral(c[0].at, c[1], c[2] if len(c) == 4 else ())

    def dag_argument(self, c: Children) -> syntax.DagArgument:
        return syntax.DagArgument(c[0], c[2].text[1:] if len(c) == 3 else None)

    def dag_name(self, c: Children) -> syntax.DagArgument:
        return syntax.DagArgument(syntax.Literal(c[0].at, None), c[0].text[1:])

    def case(self, c: Children) -> syntax.Case:
        return syntax.Case(c[0], c[2])

    def bang(self, c: Children) -> syntax.Bang:
        return syntax.Bang(c[0].at, c[0].text[1:], c[2], c[5] or ())

    def choice(self, c: Children) -> syntax.Bang:
        return syntax.Bang(c[0].at, c[0].text[1:], None, c[2] or ())
