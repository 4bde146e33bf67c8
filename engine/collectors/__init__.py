"""What students run. These only record; the readers interpret."""
