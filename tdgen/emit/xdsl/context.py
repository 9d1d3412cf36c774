"""What an output package is made from."""

from dataclasses import dataclass

from ...ods.model.dialects import Dialect, Model
from ..natives.lookup import Natives
from ..output import Options
from .names.package import Names
from .uses.used import Used


@dataclass(frozen=True)
class Context:
    model: Model
    # Those to generate whole, by name. Of the others, only what these need is written.
    dialects: dict[str, Dialect]
    options: Options
    names: Names
    natives: Natives
    used: Used

    def is_whole(self, dialect: str) -> bool:
        """Here or in a used package. Any other may be xDSL's, with classes of its own."""
        return dialect in self.dialects or dialect in self.used.whole
