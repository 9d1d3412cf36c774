"""The natives of the `func` dialect."""
