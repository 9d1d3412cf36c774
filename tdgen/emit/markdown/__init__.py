"""The `markdown` target: a reference page for each dialect, and one for passes."""
