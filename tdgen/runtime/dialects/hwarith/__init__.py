"""The natives of the `hwarith` dialect."""
