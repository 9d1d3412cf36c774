"""The natives of the `acc` dialect."""
