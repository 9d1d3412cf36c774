"""The natives of the `tfl` dialect."""
