"""The natives of the `gpu` dialect."""
