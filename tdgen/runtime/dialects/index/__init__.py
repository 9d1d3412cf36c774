"""The natives of the `index` dialect."""
