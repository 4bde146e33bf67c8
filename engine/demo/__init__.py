"""The simulated course."""
