"""Tells which release of MLIR a root's includes are from. They do not state it."""

from ...tablegen import Records

# A class, or a field of one, that came to `OpBase.td` with each release. The latest first.
_MARKS = (
    (22, "IntValidAlignment", ""),
    (22, "DialectInterface", ""),
    (21, "Attr", "cppFunctionName"),
    (20, "Type", "cppFunctionName"),
    (19, "Dialect", "discardableAttrs"),
    (18, "Op", "useCustomPropertiesEncoding"),
    (17, "Dialect", "usePropertiesForAttributes"),
    (16, "Dialect", "useFoldAPI"),
)
_EARLIEST = 15


def release_of(unit: Records) -> int:
    for release, name, field in _MARKS:
        found = unit.classes.get(name)
        if found is not None and (not field or field in found.fields):
            return release
    return _EARLIEST
