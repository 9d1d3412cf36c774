"""The natives of the `tensor` dialect."""
