"""MLIR's strings are bytes. Here they are `str`, with surrogates for what is not UTF-8."""

import re

_ESCAPE = re.compile(rb"\\(?:[0-9A-Fa-f]{2}|.)")
_NAMED = {b"\\n": b"\n", b"\\t": b"\t", b'\\"': b'"', b"\\\\": b"\\"}
_ESCAPED = {byte: f"\\{byte:02X}" for byte in (*range(32), 34, *range(127, 256))}
_ESCAPED[ord("\\")] = "\\\\"


def unquoted(literal: str) -> str:
    if "\\" not in literal:
        return literal[1:-1]
    data = _ESCAPE.sub(_byte, literal[1:-1].encode(errors="surrogateescape"))
    return data.decode(errors="surrogateescape")


def _byte(escape: re.Match[bytes]) -> bytes:
    return _NAMED.get(escape[0]) or bytes([int(escape[0][1:], 16)])


def quoted(text: str | bytes) -> str:
    data = text.encode(errors="surrogateescape") if isinstance(text, str) else text
    return f'"{data.decode("latin-1").translate(_ESCAPED)}"'
