"""The natives of the `sparse_tensor` dialect."""
