"""The natives of the `dc` dialect."""
