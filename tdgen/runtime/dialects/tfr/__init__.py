"""The natives of the `tfr` dialect."""
