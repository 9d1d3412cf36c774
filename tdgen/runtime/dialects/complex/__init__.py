"""The natives of the `complex` dialect."""
