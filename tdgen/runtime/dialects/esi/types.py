"""The types and attributes of the `esi` dialect that C++ code names."""

from ... import native

native.named("circt::esi::ChannelType", "!esi.channel")
