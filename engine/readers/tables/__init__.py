"""From cells to the rows of our own formats."""
