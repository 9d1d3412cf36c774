"""Finds where an op's format could be read in two ways, by the rules of mlir-tblgen."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..model.ops import Arity, Group, Op
from .ops import Anchor, Attr, AttrDict, Element, Items, Literal, Oilist, OptionalGroup


def ambiguities(op: Op, elements: Sequence[Element]) -> Iterator[tuple[str, Element]]:
    """What is wrong, and the element that cannot be told from what precedes it."""
    for first, second in _neighbours(elements, ()):
        match first, second:
            case Attr(), Literal(":") if _may_take_type(first):
                yield "':' is ambiguous after an attribute that may have a type", second
            case AttrDict(False), Items(Group() as group) if group in op.regions:
                message = f"region '{group.name}' is ambiguous after 'attr-dict'"
                yield f"{message}; use 'attr-dict-with-keyword'", second
    for first, second in pairwise(elements):
        if isinstance(first, Oilist):
            keywords = [clause[0] for clause in first.clauses]
            starts = (
                [c[0] for c in second.clauses]
                if isinstance(second, Oilist)
                else [second]
            )
            for start in starts:
                if isinstance(start, Literal) and start in keywords:
                    message = (
                        f"`{start.text}` is ambiguous after an 'oilist' that has it"
                    )
                    yield message, start


def _neighbours(
    elements: Sequence[Element], outer: Sequence[Element]
) -> Iterator[tuple[Element, Element]]:
    """Each attribute and dictionary, with each element whose text may come next."""
    for index, element in enumerate(elements):
        element = element.element if isinstance(element, Anchor) else element
        if isinstance(element, Attr | AttrDict | OptionalGroup):
            rest = (*elements[index + 1 :], *outer)
            if isinstance(element, OptionalGroup):
                yield from _neighbours(element.then, rest)
                yield from _neighbours(element.otherwise, rest)
            else:
                yield from ((element, following) for following in _starts(rest))


def _starts(elements: Sequence[Element]) -> Iterator[Element]:
    for element in elements:
        if isinstance(element, OptionalGroup):
            yield from _starts(element.then)
            yield from _starts(element.otherwise)
            continue
        yield element.element if isinstance(element, Anchor) else element
        if not _may_have_no_text(element):
            return


def _may_have_no_text(element: Element) -> bool:
    match element:
        case Attr(attribute):
            return attribute.can_anchor
        case Items(Group() as group):
            return group.arity is not Arity.SINGLE
        case Literal():
            return element.is_space
    return isinstance(element, AttrDict)


def _may_take_type(element: Attr) -> bool:
    constraint = element.attribute.constraint
    if element.attribute.is_property or (
        constraint.value_type and constraint.value_type.builder
    ):
        return False
    return element.is_qualified or constraint.cpp_type == "mlir::Attribute"
