"""Rules on what may be kept and shown. They know nothing of the store."""
