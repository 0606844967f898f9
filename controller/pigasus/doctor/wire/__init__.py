"""Checks a node with `board = "other"` against `docs/wire.md`. It is stricter than the service's links."""
