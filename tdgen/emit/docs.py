"""The text of a generated class's docstring."""

from collections.abc import Iterable

from ..ods.model.origins import Origin
from .output import Unchecked


def class_doc(
    summary: str, description: str, origin: Origin, unchecked: Iterable[Unchecked] = ()
) -> str:
    source = origin.location.source.title
    record = f"`{origin.record}`" if origin.record else "an anonymous def"
    gaps = list(map(_gap, unchecked))
    paragraphs = [summary, description, f"From {record} in {source}."]
    if gaps:
        paragraphs.append("\n".join(["Only in C++, for want of a native:", *gaps]))
    return "\n\n".join(filter(None, paragraphs))


def _gap(gap: Unchecked) -> str:
    native = f"{gap.kind} `{gap.member or gap.name}`"
    is_evident = gap.subject == gap.kind.replace("_", " ")
    return f"- {native}" if is_evident else f"- {gap.subject}: {native}"
