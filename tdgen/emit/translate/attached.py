"""The external models that a dialect attaches to types and attributes as it is loaded."""

import re
from contextlib import suppress
from typing import NamedTuple

from ...cpp.index import Found, Index
from ...ods.model.interfaces import Interface, InterfaceKind
from .catalog import Catalog, Context
from .sorts import Sort
from .terms import Untranslatable

_ATTACHING = re.compile(r"attachInterface<([\w:,\s]+)>")
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_MARK = re.compile(r"[{}]|\b(?:if|ifn?def|switch|return)\b")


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
        for attached in _attached_by(catalog.index, loading)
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


def _attached_by(index: Index, function: Found) -> list[str]:
    """Up to its first branch. It most often has an `#include`, and so is read as text."""
    if getattr(function.node, "body", None) is None:
        return []
    text, depth = _COMMENT.sub(" ", index.text_from(function)), 0
    for mark in _MARK.finditer(text):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if mark[0].isalpha() or not depth:
            text = text[: mark.start()]
            break
    listed = _ATTACHING.findall(text)
    return [name.strip().lstrip(":") for names in listed for name in names.split(",")]
