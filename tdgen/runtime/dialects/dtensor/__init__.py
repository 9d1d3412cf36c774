"""The natives of the `dtensor` dialect."""
