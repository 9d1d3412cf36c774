"""What came of looking for some C++ and translating it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from msgspec import Struct

from ...natives.lookup import USER_MODULE, Native
from ...output import Unchecked
from ...python.code import Statement
from ...translate.functions import FAULTS, unexpected
from ...translate.terms import Untranslatable


class Attempt(Struct, frozen=True):
    # Empty if there is no such C++, or if none of it translates.
    body: Sequence[Statement] = ()
    # Why not, or else what the translation leaves out.
    gaps: Sequence[Untranslatable] = ()

    @property
    def is_whole(self) -> bool:
        return bool(self.body) and not self.gaps

    def outranks(self, native: Native | None) -> bool:
        """A user's native comes before the C++, and a shipped one before a part of it."""
        if native is None or native.symbol is None:
            return bool(self.body)
        return self.is_whole and native.symbol.module != USER_MODULE

    def unchecked(self, whole: Unchecked) -> list[Unchecked]:
        """What is left of `whole`. A gap that a helper can fill asks for just that."""
        if not self.gaps:
            return [] if self.body else [whole]
        subject = f"part of {whole.subject}" if self.body else whole.subject
        by_native: dict[tuple[str, str, str], Unchecked] = {}
        for gap in self.gaps:
            own = whole.kind, whole.name, whole.member
            kind, name, member = key = (*gap.missing, "") if gap.missing.name else own
            part = replace(whole, subject=subject, kind=kind, name=name, member=member)
            by_native.setdefault(
                key, replace(part, place=gap.place, obstacle=gap.obstacle)
            )
        return list(by_native.values())


NOT_FOUND = Attempt()


def attempt(translate: Callable[[], Attempt]) -> Attempt:
    try:
        return translate()
    except Untranslatable as error:
        return Attempt((), [error.again()])
    except FAULTS as fault:
        return Attempt((), [unexpected(fault)])
