"""The natives of the `esi` dialect."""
