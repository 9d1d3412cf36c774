"""What `tdgen list`, `tdgen show` and `tdgen report` find out, as plain data."""
