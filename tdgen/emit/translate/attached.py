"""The external models that a dialect attaches to types and attributes as it is loaded."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...cpp import nodes as cpp
from ...cpp.index import Found
from ...ods.model.interfaces import Interface, InterfaceKind
from .catalog import Catalog, Context
from .sorts import Sort
from .terms import Untranslatable

_ATTACHING = re.compile(r"attachInterface<\s*([\w:]+)\s*>")


class Model(NamedTuple):
    found: Found
    # The class that it gives the interface to.
    subject: Sort


def models_of(catalog: Catalog, interface: Interface) -> list[Model]:
    """Only those that its own dialect attaches are sure to be there."""
    home, _, name = interface.cpp_name.rpartition("::")
    dialects = [d for d in catalog.model.dialects if d.cpp_namespace.strip(":") == home]
    if interface.kind is InterfaceKind.OP or not dialects:
        return []
    if not catalog.index.has_external_model(interface.cpp_name):
        return []
    classes = (
        found
        for loading in catalog.index.members(dialects[0].cpp_name, "initialize")
        for attached in _attached_by(loading)
        for found in catalog.index.find(attached, loading.scope)[:1]
    )
    models = []
    for found in classes:
        for base in getattr(found.node, "bases", ()):
            if f"::{base.name}".endswith(f"::{name}::ExternalModel") and base.arguments:
                with suppress(Untranslatable):
                    subject = catalog.sort(base.arguments[-1], Context(found.scope))
                    models.append(Model(found, subject))
    return models


def _attached_by(function: Found) -> Iterator[str]:
    """It most often has an `#include` within a statement, and so is only text."""
    for node in cpp.walk(getattr(function.node, "body", None) or ()):
        if isinstance(node, cpp.Unknown):
            yield from _ATTACHING.findall(node.text)
        elif isinstance(node, cpp.Name) and node.name.endswith("attachInterface"):
            yield from (
                t.name for t in node.template_arguments if isinstance(t, cpp.Type)
            )
