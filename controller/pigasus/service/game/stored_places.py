"""How the store keeps where a game's pieces rest, so that a restart finds them there.

The setting `resting` has a pair for each piece: its UID and its reader, or for a piece on screen `hand:` with
the piece's id, and 100 more than its position. The setting `resting.readers` is the wiring
that the table had then.
"""

from collections.abc import Mapping, Sequence

from pigasus.store import Store
from pigasus.store.settings_keys import WIRING_KEY
from pigasus.table.tag_on_reader import Origin, Place

_KEY = "resting"
_WIRED_KEY = "resting.readers"
_SCREEN_PREFIX = "hand:"
_SCREEN_OFFSET = 100


def save_places(store: Store, places: Mapping[str, Place], readers: Sequence[int]) -> None:
    def pair(place: Place) -> tuple[str, int]:
        if place.origin is Origin.SCREEN:
            return _SCREEN_PREFIX + place.uid, _SCREEN_OFFSET + place.reader
        return place.uid, place.reader

    store.settings.set(_KEY, {piece: pair(place) for piece, place in places.items()})
    store.settings.set(_WIRED_KEY, list(readers))


def rewire_places(store: Store, readers: Sequence[int]) -> None:
    """Keeps the pieces at their positions in the ring, on a table that has this wiring by now."""
    walked = store.settings.get(_WIRED_KEY) or store.settings.get(WIRING_KEY) or list(range(len(readers)))
    if walked == list(readers):
        return
    new_reader = dict(zip(walked, readers, strict=False))
    pairs = {
        piece: (uid, reader if uid.startswith(_SCREEN_PREFIX) else new_reader[reader])
        for piece, (uid, reader) in store.settings.get(_KEY, {}).items()
        if uid.startswith(_SCREEN_PREFIX) or reader in new_reader
    }
    with store.transaction():
        store.settings.set(_KEY, pairs)
        store.settings.set(_WIRED_KEY, list(readers))


def load_places(store: Store, reader_count: int) -> dict[str, Place]:
    """Leaves out what lay on readers that this table does not have."""
    places = {}
    for piece, (uid, reader) in store.settings.get(_KEY, {}).items():
        if uid.startswith(_SCREEN_PREFIX):
            places[piece] = Place(uid.removeprefix(_SCREEN_PREFIX), reader - _SCREEN_OFFSET, Origin.SCREEN)
        elif reader < reader_count:
            places[piece] = Place(uid, reader)
    return places
