"""Writes a rewrite rule as TableGen, for people to read."""

from ...tablegen import Dag, List, Record, Value

_WIDTH = 76


def rule_text(pattern: Record) -> str:
    """The source pattern, and under it a clause for each other part."""
    lines = [_laid_out(pattern["sourcePattern"], 0)]
    for field, word in (
        ("constraints", "if"),
        ("resultPatterns", "->"),
        ("supplementalPatterns", "then"),
    ):
        items = pattern.fields.get(field)
        for item in items if isinstance(items, List) else ():
            lines.append(f"{word} {_laid_out(item, len(word) + 1)}")
    return "\n".join(lines)


def _laid_out(value: Value, column: int, name: str | None = None) -> str:
    line = _spelled(value, name)
    if not isinstance(value, Dag) or column + len(line) <= _WIDTH:
        return line
    margin = "\n" + " " * (column + 2)
    items = ",".join(margin + _laid_out(v, column + 2, n) for v, n in value)
    return f"({_spelled(value.operator, value.name)}{items})"


def _spelled(value: Value, name: str | None = None) -> str:
    if name is not None:
        return f"${name}" if value is None else f"{_spelled(value)}:${name}"
    if isinstance(value, Dag):
        items = ", ".join(_spelled(v, n) for v, n in value)
        return f"({_spelled(value.operator, value.name)} {items}".rstrip() + ")"
    if isinstance(value, List):
        return f"[{', '.join(map(_spelled, value))}]"
    if isinstance(value, Record) and value.is_anonymous and value.parents:
        arguments = ", ".join(map(_spelled, value.arguments.values()))
        return f"{value.parents[0].name}<{arguments}>"
    if isinstance(value, str):
        text = " ".join(value.split())
        return f"[{{{text}}}]" if '"' in text else f'"{text}"'
    return "?" if value is None else str(value)
