"""The natives of the `arith` dialect."""
