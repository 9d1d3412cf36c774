"""The natives of the `chlo` dialect."""
