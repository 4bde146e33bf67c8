"""Uploading files, and undoing an upload."""
