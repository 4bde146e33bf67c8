"""A released migration is never edited."""
