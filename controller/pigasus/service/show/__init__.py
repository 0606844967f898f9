"""The show on a running table: what it is told of, and where it is played."""
