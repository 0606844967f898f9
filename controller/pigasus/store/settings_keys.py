"""The settings that several parts of Pigasus know, and those that a backup or a restore treats apart."""

LOSS_KEY = "store.damaged"
"""Set when data is found damaged or missing, until a parent restores a backup or declines to."""

DOWNLOADED_KEY = "store.downloaded_at"

WIRING_KEY = "readers"
"""Which reader lies where."""

LEARNED_KEY = "landings"
"""What the table has learned of its readers."""

SET_UP_KEY = "set_up"
"""How far the ring walk and the tagging have come."""

NOT_FITTED_KEY = "readers.not_fitted"
"""The pads that a builder has not given a reader yet."""

SPEAKER_KEY = "speaker"
"""Who speaks, and how loudly. It depends on what is plugged into this table."""

MQTT_KEY = "mqtt"
"""The broker and its password. No restore may switch it on, or send names again that a parent took back."""

DRAFT_KEY = "lobby"
"""The game that is being got ready."""


def rules_key(game_id: str) -> str:
    """The house rules and timings that a family has changed for this game."""
    return f"rules.{game_id}"


def layout_key(layout_id: str) -> str:
    """A family's arrangement of a game's pads."""
    return f"layout.{layout_id}"


def is_private(key: str) -> bool:
    """Whether a setting is in no backup: the PIN, devices, a half-done set-up, outputs, the table's notes."""
    own = ("pin", SET_UP_KEY, NOT_FITTED_KEY, SPEAKER_KEY, MQTT_KEY)
    return key in own or key.startswith(("pin.", "access", "store.", "wifi."))


def for_backup(settings: dict[str, str]) -> dict[str, str]:
    return {key: value for key, value in settings.items() if not is_private(key)}


def after_restore(own: dict[str, str], restored: dict[str, str]) -> dict[str, str]:
    """The settings once a backup is restored. Its wiring is taken only by a table that has none."""
    wiring = (WIRING_KEY, LEARNED_KEY)
    taken = {key: value for key, value in restored.items() if not (key in wiring and WIRING_KEY in own)}
    staying = {key: value for key, value in own.items() if is_private(key) or key in wiring}
    staying.pop(LOSS_KEY, None)
    return for_backup(taken) | staying
