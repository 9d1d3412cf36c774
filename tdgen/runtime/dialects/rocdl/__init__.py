"""The natives of the `rocdl` dialect."""
