"""The natives of the `tosa` dialect."""
