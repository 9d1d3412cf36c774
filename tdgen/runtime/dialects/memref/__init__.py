"""The natives of the `memref` dialect."""
