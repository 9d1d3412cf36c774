"""The natives of the `transform` dialect."""
