"""Planning levels, and rating them."""
