"""What the used packages already have, so that this one need not generate it."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from ....ods.model.dialects import Dialect, Model
from ....support.diagnostics import TdgenError
from ...exports import Exports
from ...python.code import Symbol
from ..records import Member, digest_of, spelling_of

_Member = TypeVar("_Member", bound=Member)


class Used:
    def __init__(self, packages: Sequence[Exports], model: Model) -> None:
        self.packages = packages
        self.dialects = {name for used in packages for name in used.dialects}
        self.whole = {name for used in packages for name in used.whole}
        self.constraints = {name for used in packages for name in used.constraints}
        self.passes = {name for used in packages for name in used.passes}
        self.symbols: dict[Member, Symbol] = {}
        # By package and spelling, the digests of the classes that this package may import.
        self.relied_on: dict[str, dict[str, str]] = {p.package: {} for p in packages}
        for dialect in model.dialects:
            if dialect.name in self.dialects:
                for member in members_of(dialect):
                    self._look_up(member, dialect.name)
        remaining = map(self._remainder, model.dialects)
        # The part of the model that this package generates.
        self.own = replace(model, dialects=tuple(filter(None, remaining)))

    def _look_up(self, member: Member, dialect: str) -> None:
        spelling = spelling_of(member)
        offers = [
            (used.members[dialect][spelling], used)
            for used in self.packages
            if spelling in used.members.get(dialect, ())
        ]
        if not offers:
            return
        (path, digest, _), used = min(offers, key=lambda offer: offer[0][2])
        if digest != digest_of(member):
            raise TdgenError(
                f"the package '{used.package}' was generated from another version of"
                f" '{spelling}'; generate it again, or include the files that it was made from",
                member.origin.location,
            )
        module, _, name = path.rpartition(".")
        self.symbols[member] = Symbol(
            f"{used.package}.{used.dialects[dialect]}.{module}", name, qualified=True
        )
        if module != "ops":
            self.relied_on[used.package][spelling] = digest

    def _remainder(self, dialect: Dialect) -> Dialect | None:
        if dialect.name not in self.dialects:
            return dialect
        rest = replace(
            dialect,
            ops=self._new(dialect.ops),
            types=self._new(dialect.types),
            attrs=self._new(dialect.attrs),
            enums=self._new(dialect.enums),
            discardable=(),
        )
        return rest if any(members_of(rest)) else None

    def _new(self, members: tuple[_Member, ...]) -> tuple[_Member, ...]:
        return tuple(member for member in members if member not in self.symbols)

    def trait(self, record: str) -> Symbol | None:
        for used in self.packages:
            if record in used.traits:
                return Symbol(f"{used.package}.traits", used.traits[record], True)
        return None

    def pattern(self, digest: str) -> Symbol | None:
        for used in self.packages:
            if digest in used.patterns:
                return Symbol(f"{used.package}.patterns", used.patterns[digest], True)
        return None

    def interface(self, record: str, methods: Sequence[str]) -> Symbol | None:
        """Unless a field of this package's ops has made one of `methods` change its name."""
        for used in self.packages:
            name, *theirs = used.interfaces.get(record, ("",))
            if name and theirs == [*methods]:
                return Symbol(f"{used.package}.interfaces", name, qualified=True)
        return None


def members_of(dialect: Dialect) -> Iterator[Member]:
    for members in (dialect.ops, dialect.types, dialect.attrs, dialect.enums):
        yield from members
