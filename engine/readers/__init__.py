"""From a file to tidy rows and rejected rows."""
