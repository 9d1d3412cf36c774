"""The natives of the `cf` dialect."""
