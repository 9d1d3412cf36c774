"""The types and attributes of the `sv` dialect that C++ code names."""

from ... import native

native.named("circt::sv::ModportType", "!sv.modport")
