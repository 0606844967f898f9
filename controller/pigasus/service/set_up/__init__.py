"""The set-up session: walking the ring and tagging pieces."""
