"""The natives of the `emitc` dialect."""
