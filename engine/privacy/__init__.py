"""Erasing, a student's own copy, and the export for research."""
