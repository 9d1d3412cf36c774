"""The natives of the `spirv` dialect."""
