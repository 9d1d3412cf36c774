"""The natives of the `unsorted` dialect."""
