"""An op's class while it is put together."""

from typing import Protocol

from msgspec import Struct, field

from ...ods.model.ops import Attribute, Group, Op
from ..output import Topic, Unchecked
from ..python.code import Assign, Expr, Function
from .cpp.attempts import NOT_FOUND, Attempt


class OpClass(Struct):
    op: Op
    # Bases beside the runtime's `Op`, which comes last.
    bases: list[Expr] = field(default_factory=list)
    fields: dict[Group | Attribute, Assign] = field(default_factory=dict)
    # The arguments of its `traits_def`.
    traits: list[Expr] = field(default_factory=list)
    # What follows the fields.
    assignments: list[Assign] = field(default_factory=list)
    methods: list[Function] = field(default_factory=list)
    # The results whose types the constructor can work out.
    inferred: set[Group] = field(default_factory=set)
    # Of those, the ones that always have one type, and the `type` of their `Result`.
    fixed_types: dict[Group, Expr] = field(default_factory=dict)
    unchecked: list[Unchecked] = field(default_factory=list)

    def leave_unchecked(
        self,
        subject: str,
        kind: str,
        name: str,
        *,
        topic: Topic = Topic.CHECK,
        place: str = "",
        obstacle: str = "",
        member: str = "",
        attempt: Attempt = NOT_FOUND,
    ) -> None:
        """With `attempt`, only what that leaves."""
        op = self.op
        whole = Unchecked(
            op.dialect, op.name, subject, kind, name, topic, place, obstacle, member
        )
        self.unchecked += attempt.unchecked(whole)


class Feature(Protocol):
    """Adds its part to each op's class. It sees what the features before it added."""

    def contribute(self, cls: OpClass) -> None: ...
