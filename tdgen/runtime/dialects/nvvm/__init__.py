"""The natives of the `nvvm` dialect."""
