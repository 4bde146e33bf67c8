"""Tables, reports and messages to take away."""
