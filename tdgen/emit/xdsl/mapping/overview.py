"""What takes a look at all dialects to settle. It is settled before any is compiled.

What it offers as an attribute counts towards the key of every kept unit.
"""

from ....cpp.index import Index
from ....ods.model.constraints import Constraint
from ....ods.model.definitions import Definition
from ....ods.model.ops import Op
from ...cpp_index import index_of, namespaces_of, scope_of, with_classes
from ...python.code import Symbol
from ...translate.conditions import Condition
from ...translate.directory import Directory
from ..context import Context
from .constraint_names import ConstraintNames
from .enums import Enums
from .methods import Methods
from .signatures import Signatures
from .values import Values


class Overview(Directory):
    def __init__(self, context: Context) -> None:
        super().__init__(model := context.model)
        self.enums = Enums(context)
        self.methods = Methods(context, Signatures(context, self.enums))
        # Of two methods that clash, the first keeps its name.
        for interface in model.interfaces:
            self.methods.of(interface)
        self.constraint_names = ConstraintNames(context, Values(context, self.enums))
        self.namespaces = namespaces_of(model)
        self._outlines: dict[Symbol, Condition] = {}
        self._index = index_of(context.options.cpp, self.namespaces)
        owners: list[Op | Definition] = [*model.definitions, *model.ops]
        # For each C++ namespace, a file whose generated code goes into it.
        self.files = {owner.cpp_namespace: scope_of(owner).file for owner in owners}
        self.files_of_ops = {scope_of(op).file for op in model.ops}

    def take_outlines(self, outlines: dict[Symbol, Condition]) -> None:
        """Once, and before any is asked for, since an answer must not change."""
        self._outlines = outlines

    def new_index(self) -> Index:
        """One that has asked nothing yet."""
        return with_classes(self._index, self.owner)

    def constraint_symbol(self, constraint: Constraint) -> Symbol:
        self._asked.add(("constraint_symbol", constraint))
        return self.constraint_names.symbols[constraint]

    def constraint_namespace(self, constraint: Constraint) -> str | None:
        """Where its C++ names are looked up, if anything uses it."""
        self._asked.add(("constraint_namespace", constraint))
        return self.constraint_names.namespace(constraint)

    def constraint_outline(self, constraint: Constraint) -> Condition | None:
        """What its check came to, if the unit that writes that has been made."""
        self._asked.add(("constraint_outline", constraint))
        symbol = self.constraint_names.symbols.get(constraint)
        is_written = symbol and self.constraint_names.written[symbol] is constraint
        return self._outlines.get(symbol) if symbol and is_written else None
