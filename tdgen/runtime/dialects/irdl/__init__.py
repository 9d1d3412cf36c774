"""The natives of the `irdl` dialect."""
