"""One student, beside the class."""
