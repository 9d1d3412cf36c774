"""What ODS says, in frozen dataclasses. Nothing here has seen a record."""
