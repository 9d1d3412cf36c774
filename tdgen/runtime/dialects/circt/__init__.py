"""The natives of the `circt` dialect."""
