"""What a package offers to other packages, and what it takes from those that it uses."""
