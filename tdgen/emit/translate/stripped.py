"""Types whose hand-written class has the `parse` and `print` that leave its dialect out."""

from ...cpp import nodes as cpp
from ...cpp.parser import parse_expression
from ...ods.model.definitions import Definition
from . import operators
from .catalog import Catalog
from .forms import method
from .scope import Scope
from .sorts import PARSE_STATUS, TYPE, Sort
from .terms import Term

_PARSE = "$0.parseTypeInFullOr([&]() -> mlir::Type { return Own::parse($0); })"
_PRINT = "llvm::cast<Own>($1).print($0)"


def spelling_class(catalog: Catalog, sort: Sort) -> Sort | None:
    """None also if ODS gives it a syntax, which hides that of its bases."""
    own, bases = sort.origin, catalog.lineage(sort)
    if isinstance(own, Definition) and own.has_mnemonic and own.format != ():
        return None
    for base in bases if TYPE in bases else ():
        members = getattr(getattr(base.origin, "node", None), "members", ())
        if {"parse", "print"} <= {member.name for member in members}:
            return base
    return None


@method("parseCustomTypeWithFallback", "printStrippedAttrOrType")
def _stripped(scope: Scope, node: cpp.Method) -> Term | None:
    if len(node.arguments or ()) != 1 or not scope.catalog.index.has_files:
        return None
    assert node.arguments
    with scope.routine.nested():
        sort = scope.child().term(node.arguments[0]).sort
    if not (own := spelling_class(scope.catalog, sort)):
        return None
    type = scope.term(node.arguments[0])
    inner = scope.bind("$0", scope.term(node.receiver)).bind("$1", type)
    inner.types["Own"] = own
    if node.name.startswith("print"):
        return inner.term(parse_expression(_PRINT))
    operators.assign(scope, type, inner.term(parse_expression(_PARSE)))
    return Term("True", PARSE_STATUS)
