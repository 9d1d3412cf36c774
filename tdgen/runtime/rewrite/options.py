"""A pass with its options, as MLIR's pipelines spell it. This needs no xDSL."""

from __future__ import annotations

import dataclasses
from typing import Any, ClassVar


@dataclasses.dataclass(frozen=True)
class PassOptions:
    """Each field is an option. None stands for a default that only C++ knows."""

    # Its name in a pipeline.
    name: ClassVar[str]
    # If not, it runs on some of the ops that a module holds, such as functions.
    runs_on_module: ClassVar[bool] = True
    # Whether it runs on nothing else.
    needs_module: ClassVar[bool] = False

    @property
    def pipeline_text(self) -> str:
        """For `mlir-opt --pass-pipeline`, or `PassManager.parse`."""
        return pipeline(self)

    def __str__(self) -> str:
        """As one item of a pipeline, with the options that differ from their defaults."""
        options = [
            f"{argument(field)}={_spelled(value)}"
            for field in dataclasses.fields(self)
            if (value := getattr(self, field.name)) not in (None, field.default)
            and value != []
        ]
        return f"{self.name}{{{' '.join(options)}}}" if options else self.name


def pipeline(*passes: PassOptions) -> str:
    """A pipeline that runs `passes` on a module, one after another."""
    items = (str(each) if each.runs_on_module else f"any({each})" for each in passes)
    return f"builtin.module({','.join(items)})"


def option(argument: str, default: Any) -> Any:
    """A field whose name in a pipeline is not its own with hyphens."""
    return dataclasses.field(default=default, metadata={"argument": argument})


def argument(field: dataclasses.Field[Any]) -> str:
    return str(field.metadata.get("argument", field.name.replace("_", "-")))


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple | list):
        # MLIR's parser of pipelines loses its way among quoted items with parentheses.
        text = ",".join(f"{{{v}}}" if "(" in str(v) else _spelled(v) for v in value)
        # It would take the first quote and the last for a pair, around one item.
        return f"{{{text}}}" if text.startswith(("'", '"')) else text
    text = str(value)
    if text and not any(c.isspace() or c in ",{}()[]\"'" for c in text):
        return text
    # MLIR knows no escapes, so the quotes must be ones that the text does not close.
    quote = next((q for q in "\"'" if q not in text), None)
    if quote is None:
        raise ValueError(f"a pipeline cannot hold both kinds of quote: {text!r}")
    return quote + text + quote
