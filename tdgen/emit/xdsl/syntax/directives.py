"""The `custom<>` directives of an op's format."""

from collections.abc import Iterable, Iterator

from ....ods.formats.ops import Anchor, Custom, Element, Oilist, OptionalGroup


def directives(elements: Iterable[Element]) -> Iterator[Custom]:
    for element in elements:
        match element:
            case Custom():
                yield element
            case Anchor(inner):
                yield from directives([inner])
            case OptionalGroup(then, otherwise):
                yield from directives(then + otherwise)
            case Oilist(clauses):
                yield from directives(e for clause in clauses for e in clause)
