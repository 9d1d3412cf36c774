"""The patterns of MLIR's tokens."""

import re

SKIP = r"[\s\0]*+(?://[^\n\r]*+[\s\0]*+)*+"
STRING = r'"(?:[^"\\\n\v\f]++|\\["nt\\]|\\[0-9A-Fa-f]{2})*+"'
WORD = r"[A-Za-z_][\w$.]*+"
SUFFIX = r"(?:\d++|[A-Za-z$._-][\w$.-]*+)"
NUMBER = r"0x[0-9A-Fa-f]++|\d++(?:\.\d*+(?:[eE][-+]?\d++)?)?"


def token(pattern: str) -> re.Pattern[str]:
    """Matches `pattern`, and the blanks and comments after it."""
    return re.compile(f"(?:{pattern}){SKIP}", re.ASCII)


TOKEN = token(
    rf"({WORD}|#-\}}|[%^#!]{SUFFIX}|{NUMBER}|->|\.\.\.|\{{-#|@?{STRING}|@{WORD}|.?)"
)
BLANK = token("")
