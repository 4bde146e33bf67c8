"""Gains, questions, concepts, essays and resources."""
