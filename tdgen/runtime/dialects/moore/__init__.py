"""The natives of the `moore` dialect."""
