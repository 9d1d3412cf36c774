"""The natives of the `ml_program` dialect."""
