"""Finds natives, the Python bound to what exists only in C++, by reading their source.

Nothing is imported: a build runs none of the user's code, and does not pay for xDSL.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ...ods.model.definitions import Definition
from ...ods.model.ops import Op
from ...ods.model.traits import NativeTrait
from ...support.diagnostics import Note, Source, TdgenError, did_you_mean
from ..exports import Exports
from ..python.code import Symbol
from ..python.names import Namespace, import_name, snake_case
from . import shipped
from .bindings import Bindings, Native
from .shipped import unqualified

__all__ = ["Marks", "Native", "Natives", "owners"]

# The generated module through which code reaches the user's natives.
USER_MODULE = "._natives"


@lru_cache(maxsize=1)  # Each feature asks in turn.
def owners(op: Op) -> tuple[str, ...]:
    """The names to which a native of `op` may be bound, the closest first."""
    traits = (t.cpp_name for t in op.traits if isinstance(t, NativeTrait))
    return (op.name, op.cpp_name, *sorted(op.classes), *traits)


def _is_namesake(of: Sequence[str]) -> bool:
    """Whether they are an op's whose C++ is another project's, whatever the IR calls it."""
    scopes = of[1].split("::")[:-1] if of[1:] and "." in of[0] else []
    return len(scopes) > 1 and scopes[0] != "mlir"


class Marks(Struct, frozen=True):
    """What was asked of the user's natives. A number is that of one in `Natives.user`."""

    used: list[int]
    sought: Mapping[str, set[str]]
    offered: dict[int, set[str]]


class Natives:
    """The shipped natives, and ahead of them the user's."""

    def __init__(
        self, user_modules: Sequence[Path] = (), used: Sequence[Exports] = ()
    ) -> None:
        # Where each name in `USER_MODULE` comes from.
        self.user_symbols: dict[str, Symbol] = {}
        self.user: list[Native] = []
        self._user_index: dict[tuple[str, str], list[Native]] = defaultdict(list)
        self._names = Namespace()
        for path in dict.fromkeys(user_modules):
            self._add_user_module(path)
        for exports in reversed(used):
            for row in exports.natives:
                native = shipped.from_row(exports.package, *row)
                symbol = native.symbol and replace(native.symbol, qualified=True)
                rivals = self._user_index[native.kind, unqualified(native.name)]
                rivals.append(replace(native, symbol=symbol))
        self._clear_marks()

    def _clear_marks(self) -> None:
        self._used: set[Native] = set()
        # By kind, the names sought; by native, the members that its owner has.
        self._sought: dict[str, set[str]] = defaultdict(set)
        self._offered: dict[Native, set[str]] = defaultdict(set)
        # To seek a name again would leave the same marks.
        self.find = cache(self._find)

    def unmarked(self) -> "Natives":
        """The same natives, of which nothing has been asked."""
        (natives := copy(self))._clear_marks()
        return natives

    def marks(self) -> Marks:
        numbered = list(enumerate(self.user))
        return Marks(
            [n for n, native in numbered if native in self._used],
            self._sought if self.user else {},
            {n: self._offered[each] for n, each in numbered if each in self._offered},
        )

    def add_marks(self, marks: Marks) -> None:
        self._used.update(self.user[number] for number in marks.used)
        for kind, names in marks.sought.items():
            self._sought[kind] |= names
        for number, names in marks.offered.items():
            self._offered[self.user[number]] |= names

    def classes(
        self, dialects: Iterable[str], modules: Collection[str]
    ) -> list[Native]:
        """The C++-only classes of `dialects`, and of those that `modules` add to."""
        own = [native for native in self.user if native.kind == "cpp_class"]
        others = [native for native in shipped.natives() if native.kind == "cpp_class"]
        used = (n for n in others if n.symbol and n.symbol.module in modules)
        wanted = {*dialects, *map(_dialect, [*own, *used])}
        return [native for native in others if _dialect(native) in wanted] + own

    def _find(
        self, kind: str, name: str, namespace: str = "", used: tuple[str, ...] = ()
    ) -> Native | None:
        """The native that C++ within `namespace`, which uses `used`, would mean by `name`."""
        name = name.lstrip(":")
        self._sought[kind].add(name)
        has_own = (kind, unqualified(name)) in self._user_index
        for each in (
            (namespace, *used) if has_own or shipped.may_mean(kind, name) else ()
        ):
            if native := self._find_within(kind, name, each):
                return native
        return None

    def _find_within(self, kind: str, name: str, namespace: str) -> Native | None:
        candidates = self._candidates(kind, name)
        scopes = namespace.split("::") if namespace else []
        prefixes = ["::".join([*scopes[:n], ""]) for n in range(len(scopes), 0, -1)]
        spellings = [prefix + name for prefix in (*prefixes, "", "mlir::")]
        found = [n for s in spellings for n in candidates if n.name == s]
        # A user may leave out the namespace.
        own = [
            native
            for native in self._user_index.get((kind, unqualified(name)), ())
            if native in found or f"::{name}".endswith(f"::{native.name}")
        ]
        self._used.update(own[:1])
        return next(iter(own or found), None)

    def for_op(self, kind: str, op: Op) -> Native | None:
        """The op's verifier, region verifier or inference."""
        return self._fitting(self._owned(kind, owners(op)), op)

    def syntax(
        self, of: Sequence[str], only_formats: bool = False, op: Op | None = None
    ) -> Native | None:
        """The closest of the owners `of`. A format is in `arguments`, and has no symbol."""
        found = [
            n for n in self._owned("syntax", of) if n.arguments or not only_formats
        ]
        return self._fitting(found, op)

    def directive(self, name: str, owner: Op | Definition) -> Native | None:
        """What `custom<name>` means in the format of `owner`. `having` is only for ops."""
        native = self.find("directive", name, owner.cpp_namespace)
        if native is None or not native.having:
            return native
        rivals = [
            n for n in self._candidates("directive", name) if n.name == native.name
        ]
        if isinstance(owner, Op):
            return self._fitting(rivals, owner)
        return self._fitting([n for n in rivals if not n.having], None)

    def _fitting(self, found: list[Native], op: Op | None) -> Native | None:
        self._used.update(found)
        return next((n for n in found if op is None or n.fits(op)), None)

    def members(
        self, kind: str, of: Sequence[str], names: Collection[str]
    ) -> dict[str, Native]:
        """The methods or derived attributes among `names` that the owners `of` have bound."""
        found: dict[str, Native] = {}
        for native in self._owned(kind, of):
            self._offered[native].update(names)
            wanted = native.arguments[0]
            for name in names:
                if wanted == name or (kind == "method" and wanted == snake_case(name)):
                    self._used.add(native)
                    found.setdefault(name, native)
        return found

    def refuse_unused(self, is_partial: bool) -> None:
        """Refuse a user's native that bound nothing, once all else is generated.

        A build of only some dialects can tell no more than a near miss.
        """
        for native in self.user:
            if native in self._used or any(
                other.name == native.name and other.arguments == native.arguments
                for other in shipped.candidates(native.kind, native.name)
            ):
                continue
            if native in self._offered:
                member, noun = native.arguments[0], _MEMBER_NOUNS[native.kind]
                hint = did_you_mean(member, self._offered[native])
                message = f"'{native.name}' has no {noun} '{member}'{hint}"
                raise TdgenError(message, native.location)
            sought = self._sought[native.kind]
            unbound = [n for n in sought if not self._candidates(native.kind, n)]
            hint = _nearest(native.name, unbound)
            # A class that no constraint names may still appear in the IR.
            if hint or not (is_partial or native.kind in ("cpp_class", "module_pass")):
                hint = hint or self._other_kind(native) or _nearest(native.name, sought)
                message = (
                    f"nothing in the input takes the {native.kind} '{native.name}'"
                )
                raise TdgenError(message + hint, native.location)

    def _other_kind(self, native: Native) -> str:
        if native.kind in _MEMBER_NOUNS:
            return ""
        kinds = [k for k in _CPP_KINDS if native.name in self._sought[k]]
        return f"; did you mean native.{kinds[0]}?" if kinds else ""

    def _owned(self, kind: str, of: Sequence[str]) -> list[Native]:
        ours = shipped.named(kind, of[1:] if _is_namesake(of) else of)
        if not self._user_index:
            return ours
        self._sought[kind].update(of)
        own = [
            n
            for o in of
            for n in self._user_index.get((kind, unqualified(o)), ())
            if n.name == o
        ]
        return own + ours

    def _candidates(self, kind: str, name: str) -> list[Native]:
        own = self._user_index.get((kind, unqualified(name)), [])
        return own + shipped.candidates(kind, name)

    def _add_user_module(self, path: Path) -> None:
        try:
            text = path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise TdgenError(f"cannot read the natives in '{path}': {error}") from None
        bindings = Bindings(Source(str(path), text))
        bindings.refuse_nested()
        module = f".{path.stem}" if bindings.is_inside else import_name(path)
        if not all(map(str.isidentifier, module.removeprefix(".").split("."))):
            raise TdgenError(f"Python cannot import '{path}' as '{module}'")
        aliases: dict[Symbol, Symbol] = {}
        for native in bindings.natives(module):
            if symbol := native.symbol:
                if symbol not in aliases:
                    name = self._names.claim(symbol.name)
                    self.user_symbols[name] = symbol
                    aliases[symbol] = Symbol(USER_MODULE, name, qualified=True)
                native = replace(native, symbol=aliases[symbol])
            self._add_user_native(native)
        bindings.refuse_redefinitions()

    def _add_user_native(self, native: Native) -> None:
        rivals = self._user_index[native.kind, unqualified(native.name)]
        for rival in rivals:
            is_same = rival.arguments == native.arguments or native.kind == "syntax"
            if (rival.name, rival.having) == (native.name, native.having) and is_same:
                note = Note("the first binding is here", rival.location)
                message = f"the {native.kind} '{native.name}' is bound twice"
                raise TdgenError(message, native.location, [note])
        rivals.insert(0 if native.having else len(rivals), native)
        self.user.append(native)


_CPP_KINDS = ("trait", "helper", "isa", "cpp_class", "directive", "verifier")
_MEMBER_NOUNS = {"method": "interface method", "derived": "derived attribute"}


def _dialect(cls: Native) -> str:
    return (cls.mlir_name or "").partition(".")[0]


def _nearest(name: str, known: Iterable[str]) -> str:
    """As `did_you_mean`, where a shared namespace or dialect does not make names alike."""
    from difflib import get_close_matches

    by_tail = {re.split(r"::|\.", other)[-1]: other for other in sorted(known)}
    close = get_close_matches(re.split(r"::|\.", name)[-1], by_tail, n=1, cutoff=0.7)
    return f"; did you mean '{by_tail[close[0]]}'?" if close else ""
