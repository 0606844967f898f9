"""Each module named here has a `router`."""

MODULES = [
    "access",
    "state",
    "events",
    "game",
    "lobby",
    "players",
    "parent",
    "set_up",
    "cards",
    "history",
    "backups",
    "pictures",
    "paper",
]
