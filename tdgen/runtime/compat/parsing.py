"""What a native needs of a parser, beyond xDSL's public methods."""

from xdsl.parser import AttrParser


def peek(parser: AttrParser) -> str:
    """The text of the next token, which stays unread. It is empty at the end."""
    return parser._current_token.text


def take(parser: AttrParser) -> str:
    """Read the next token, whatever it is, and return its text."""
    return parser._consume_token().text


def seek(parser: AttrParser, position: int) -> None:
    """Go on from `position` in the text, such as an earlier `parser.pos`."""
    parser._resume_from(position)
