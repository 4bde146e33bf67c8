"""What is worked out from a course. Each analysis has a folder, and `pipeline` runs them."""
