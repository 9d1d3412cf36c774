"""The natives of the `firrtl` dialect."""
