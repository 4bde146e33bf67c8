"""What an empty store opens on."""
