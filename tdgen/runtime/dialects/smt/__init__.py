"""The natives of the `smt` dialect."""
