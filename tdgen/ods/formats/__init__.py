"""Assembly formats, parsed and checked."""
