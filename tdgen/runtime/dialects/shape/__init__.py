"""The natives of the `shape` dialect."""
