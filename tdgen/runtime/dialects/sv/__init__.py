"""The natives of the `sv` dialect."""
