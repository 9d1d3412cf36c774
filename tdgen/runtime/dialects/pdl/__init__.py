"""The natives of the `pdl` dialect."""
