"""The natives of the `async` dialect."""
