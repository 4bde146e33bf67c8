"""A folder for each page, with its panels and charts."""
