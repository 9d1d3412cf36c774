"""What generated ops are made of, and how they are verified."""
