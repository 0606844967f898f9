"""The game session: the game on the table, its pieces, its commands and its journal."""
