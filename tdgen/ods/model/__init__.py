"""The model, in frozen dataclasses."""
