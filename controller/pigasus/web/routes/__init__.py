"""The routes, by subject. Each module named here has a `router`."""

from importlib import import_module

from starlette.routing import BaseRoute


def needed_for_play() -> list[BaseRoute]:
    return _routes_of(
        "access", "state", "events", "game", "lobby", "players", "parent", "pictures", "locale", "speaker"
    )


def loaded_on_demand() -> list[BaseRoute]:
    """The table starts without these. All their paths must begin with /api/."""
    return _routes_of(
        "set_up",
        "cards",
        "topics",
        "openmoji",
        "history",
        "knowledge",
        "backups",
        "paper",
        "doctor",
        "mqtt",
        "wifi",
    )


def _routes_of(*modules: str) -> list[BaseRoute]:
    return [route for name in modules for route in import_module(f"{__name__}.{name}").router.routes]
