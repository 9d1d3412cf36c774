"""The natives of the `tf_type` dialect."""
