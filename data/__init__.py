"""A small made-up example of each file format, which the upload page offers as its template."""
