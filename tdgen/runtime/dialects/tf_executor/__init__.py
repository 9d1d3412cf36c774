"""The natives of the `tf_executor` dialect."""
