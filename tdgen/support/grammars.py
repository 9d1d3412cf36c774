"""Loads the LALR parsers of tdgen's lark grammars.

Analysing a grammar takes longer than parsing most inputs, so its tables lie beside it in
a `.tables.json` file. After changing a grammar, run `python -m tdgen.support.grammars`.
"""

import json
import sys
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lark import Lark

GRAMMARS = Path(__file__).parents[1]


def load_grammar(
    path: Path, transformer: Any, start: Sequence[str] = ("start",)
) -> "Lark":
    """The parser for the grammar at `path`, which calls `transformer`'s methods."""
    import lark

    tables = read_tables(path)
    # Only the release of lark that saved the tables is sure to read them.
    if not tables or (tables["lark"], tables["start"]) != (lark.__version__, [*start]):
        return _analyse(path, start, transformer)
    tables["data"]["options"]["transformer"] = transformer
    return lark.Lark.load(tables)


def read_tables(path: Path) -> dict[str, Any] | None:
    """The tables saved for the grammar at `path`, unless it has changed since."""
    if not _tables_path(path).exists():
        return None
    tables: dict[str, Any] = json.loads(_tables_path(path).read_bytes())
    if tables["grammar"] != _digest(path):
        return None
    # JSON has turned the numbers of rules, tokens and states into text.
    parser = tables["data"]["parser"]["parser"]
    tables["memo"], parser["tokens"] = _numbered(tables["memo"]), _numbered(
        parser["tokens"]
    )
    parser["states"] = {int(n): _numbered(row) for n, row in parser["states"].items()}
    return tables


def write_tables(path: Path, start: Sequence[str]) -> None:
    import lark
    from lark.grammar import Rule
    from lark.lexer import TerminalDef

    data, memo = _analyse(path, start, None).memo_serialize([TerminalDef, Rule])
    tables = {"grammar": _digest(path), "lark": lark.__version__, "start": start}
    text = json.dumps({**tables, "data": data, "memo": memo}, separators=(",", ":"))
    _tables_path(path).write_text(text + "\n", encoding="utf-8")


def _analyse(path: Path, start: Sequence[str], transformer: Any) -> "Lark":
    from lark import Lark

    grammar = path.read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", start=[*start], transformer=transformer)


def _numbered(table: dict[str, Any]) -> dict[int, Any]:
    return dict(zip(map(int, table), table.values(), strict=True))


def _digest(path: Path) -> str:
    return sha256(path.read_text(encoding="utf-8").encode()).hexdigest()


def _tables_path(path: Path) -> Path:
    return path.with_suffix(".tables.json")


def main(arguments: Sequence[str]) -> None:
    """Refresh stale tables. A new grammar needs `GRAMMAR START_RULE...` once."""
    if arguments:
        write_tables(Path(arguments[0]), arguments[1:])
    for path in GRAMMARS.rglob("*.lark"):
        if _tables_path(path).exists() and not read_tables(path):
            write_tables(path, json.loads(_tables_path(path).read_bytes())["start"])


if __name__ == "__main__":
    main(sys.argv[1:])
