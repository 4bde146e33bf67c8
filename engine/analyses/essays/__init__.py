"""The concepts in essays, and where their new words were met."""
