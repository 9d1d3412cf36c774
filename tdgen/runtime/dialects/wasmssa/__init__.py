"""The natives of the `wasmssa` dialect."""
