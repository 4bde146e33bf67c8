"""Eye-movement events and their summaries."""
