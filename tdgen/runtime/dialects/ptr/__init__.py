"""The natives of the `ptr` dialect."""
