"""What generated types, attributes and enums are made of."""
