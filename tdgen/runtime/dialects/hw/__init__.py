"""The natives of the `hw` dialect."""
