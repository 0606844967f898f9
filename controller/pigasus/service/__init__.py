"""The one loop that joins table, game and store.

`service.py` runs four parts: the game session in `game/`, the set-up session in `set_up/`, reader control in
`readers/`, and the publisher, which tells every output what has been stored.
"""
