"""The index of the shipped natives."""

from collections import Counter

from msgspec.structs import replace

from tdgen.emit.natives import shipped
from tdgen.emit.natives.lookup import Natives


def test_the_index_is_what_the_sources_say():
    in_sources = [replace(native, location=None) for native in shipped.read_sources()]
    assert shipped.natives() == in_sources, "run `make build`"


def test_no_name_is_bound_twice():
    bound = Counter((n.kind, n.name, n.arguments, n.having) for n in shipped.natives())
    assert [binding for binding, count in bound.items() if count > 1] == []


def test_a_dialect_brings_its_classes():
    classes = [n for n in shipped.natives() if n.kind == "cpp_class" and n.mlir_name]
    assert classes
    for cls in classes:
        assert cls in Natives().classes([cls.mlir_name.partition(".")[0]], ())
