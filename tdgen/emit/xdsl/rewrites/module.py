"""All that a package has for rewriting. It has none of it unless its input asks."""

from ..context import Context
from ..cpp.checks import Checks
from ..files import Files
from ..mapping.predicates import Predicates
from ..op_class import OpClass
from . import passes
from .canonical import Canonical
from .patterns import Patterns


class Rewrites:
    def __init__(
        self, context: Context, predicates: Predicates, checks: Checks
    ) -> None:
        self._context = context
        self._patterns = Patterns(context, predicates)
        self.canonical = Canonical(
            context, predicates.translator, self._patterns, checks
        )

    def contribute(self, cls: OpClass) -> None:
        self.canonical.contribute(cls)

    def write(self, files: Files) -> None:
        """Once the ops are written, and before what they all refer to."""
        self._patterns.write(files)
        self.canonical.write(files)
        has_sets = bool(self._patterns.sets)
        passes.write(self._context, files, has_sets, self.canonical.has_rules)
