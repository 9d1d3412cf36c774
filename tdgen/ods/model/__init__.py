"""What ODS says, in frozen structs. Nothing here has seen a record."""
