"""`llvm::Bitfield`, by which a storage packs its flags and sizes into one integer."""

from collections.abc import Sequence

from ...cpp import nodes as cpp
from . import calls, operators
from .forms import NO_VALUE, function
from .scope import Scope
from .terms import Term, chain


@function("Bitfield::get", "Bitfield::set")
def _field(scope: Scope, node: cpp.Name, given: Sequence[cpp.Expression]) -> Term:
    sort, offset, size = scope.sort(node.template_arguments[0]).items
    packed, mask = scope.term(given[0]), (1 << min(int(size.name), 64)) - 1
    if node.name.endswith("get"):
        bits = chain("&", chain(">>", packed.expr, offset.name), str(mask))
        return calls.cast(scope, Term(bits, packed.sort), sort)
    others = chain("&", packed.expr, str(~(mask << min(int(offset.name), 64))))
    whole = chain("|", others, chain("<<", scope.term(given[1]).expr, offset.name))
    operators.assign(scope, packed, Term(whole, packed.sort))
    return NO_VALUE
