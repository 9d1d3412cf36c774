"""What a template is given for the members of a class.

Python has chosen each name and broken each line. A template puts them in their places.
"""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from .code import Assign, Function
from .layout import INDENT, Layout, docstring

_Member = TypeVar("_Member")


class AssignmentView(Struct):
    name: str
    # What follows the name: ` = value`, after the annotation if it has one.
    definition: str
    docstring: str

    @classmethod
    def of(cls, assign: Assign, layout: Layout) -> "AssignmentView":
        return cls(assign.target, *assignment_parts(assign, layout))

    def __str__(self) -> str:
        return _lines(f"{INDENT}{self.name}{self.definition}", self.docstring)


def assignment_parts(assign: Assign, layout: Layout) -> tuple[str, str]:
    text = layout.statement(replace(assign, doc="") if assign.doc else assign, 1)
    definition = text[len(INDENT) + len(assign.target) :]
    return definition, assign.doc and docstring(assign.doc, 1)


class MethodView(Struct):
    name: str
    # Without the `@`.
    decorators: list[str]
    # What stands between the name and the colon.
    signature: str
    docstring: str
    body: str

    @classmethod
    def of(cls, function: Function, layout: Layout) -> "MethodView":
        header = layout.function_header(function, 1)
        return cls(
            function.name,
            [layout.flat(decorator) for decorator in function.decorators],
            header.removeprefix(f"{INDENT}def {function.name}").removesuffix(":"),
            function.doc and docstring(function.doc, 2),
            layout.function_body(function, 1),
        )

    def __str__(self) -> str:
        decorators = (f"{INDENT}@{decorator}" for decorator in self.decorators)
        header = f"{INDENT}def {self.name}{self.signature}:"
        return _lines(*decorators, header, self.docstring, self.body)


class Members(list[_Member]):
    """A template can loop over them, or print them all."""

    def __str__(self) -> str:
        has_methods = any(isinstance(member, MethodView) for member in self)
        return ("\n\n" if has_methods else "\n").join(map(str, self))


def assignments(assigns: Iterable[Assign], layout: Layout) -> Members[AssignmentView]:
    return Members([AssignmentView.of(assign, layout) for assign in assigns])


def methods(functions: Iterable[Function], layout: Layout) -> Members[MethodView]:
    return Members([MethodView.of(function, layout) for function in functions])


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
