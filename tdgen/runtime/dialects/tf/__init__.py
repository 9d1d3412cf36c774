"""The natives of the `tf` dialect."""
