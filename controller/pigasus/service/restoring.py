"""Restoring a backup, but only one that this table could start from."""

from collections.abc import Callable
from pathlib import Path

from pigasus.service.game.match import Match
from pigasus.service.game.stored_places import rewire_places
from pigasus.service.inventory import Inventory
from pigasus.store import Store
from pigasus.store.backup_folder import Backup
from pigasus.store.settings_keys import WIRING_KEY
from pigasus.words import Malformed, tr


def restore_from(file: Path, store: Store, put_back: Callable[[Path], Backup | None]) -> Backup | None:
    """Returns the backup of what was replaced.

    The slow steps run on the caller's thread. `put_back` is the last step, `Backups.put_back`, which a
    running table wraps so that it runs on the service's thread.
    """
    with store.backups.unpacked(file) as unpacked:
        _try_out(unpacked, store.settings.get(WIRING_KEY))
        store.backups.before_restore()
        return put_back(unpacked)


def _try_out(directory: Path, own_wiring: list[int] | None) -> None:
    """Loads the backup as a table would, and fits its game to the wiring that this table keeps."""
    try:
        with Store.open(directory) as store:
            if match := Match.resume(store, Inventory(store), 0):
                match.game.view(match.state)
            if own_wiring:
                rewire_places(store, own_wiring)
    except Exception as error:
        # A sound store can still hold a game, or a form of state, that only a later version knows.
        raise Malformed(
            "newer",
            tr(
                "This backup holds something that this Pigasus does not know, so nothing was changed. "
                "Update Pigasus, or take an older backup."
            ),
        ) from error
