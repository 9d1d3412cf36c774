"""The natives of the `bufferization` dialect."""
