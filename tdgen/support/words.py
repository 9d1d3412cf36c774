"""Wording that messages share."""


def count(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("s") else "s"
    return f"{number} {noun}{'' if number == 1 else plural}"


def readable(text: str) -> str:
    """With U+FFFD for bytes that are not UTF-8, as a path or a cut string may have."""
    return text.encode(errors="surrogateescape").decode(errors="replace")
