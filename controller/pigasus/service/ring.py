"""Which reader is where, and which of a game's pads lies on it.

A position is a place on the table top: 0 is the centre, and the others go clockwise from the top. A table
has one position for each reader. A game may have more pads than that, or fewer.
"""

from collections.abc import Sequence
from typing import Any

from pigasus.games.base import Game
from pigasus.store import Store
from pigasus.store.settings_keys import WIRING_KEY
from pigasus.words import Malformed, tr


class Ring:
    """The wiring that the ring walk found, and each game's layout as the family arranged it."""

    def __init__(self, store: Store, reader_count: int) -> None:
        self._store = store
        self._in_order = list(range(reader_count))
        self.reload()

    def reload(self) -> None:
        """A wiring that was walked with other readers than these is left in the store, and not used."""
        stored = self._store.settings.get(WIRING_KEY, [])[: len(self._in_order)]
        self.walked = sorted(stored) == self._in_order
        self.readers: list[int] = stored if self.walked else self._in_order
        """By position."""
        self._layouts: dict[str, list[str | None]] = {}

    def learn(self, readers: Sequence[int]) -> None:
        self._store.settings.set(WIRING_KEY, list(readers))
        self.reload()

    def position(self, reader: int) -> int:
        return self.readers.index(reader)

    def reader_at(self, position: int) -> int | None:
        return self.readers[position] if position < len(self.readers) else None

    def fits(self, game: Game[Any]) -> bool:
        return len(self.readers) >= game.fewest_readers

    def pads(self, game: Game[Any]) -> list[str | None]:
        """The ids of the game's pads, by position. A trait that is not played leaves its place unused.

        If there are readers for all that are played, those beyond the last reader move up to unused places.
        """
        played = {pad.id for pad in game.pads if pad}
        pads = [pad if pad in played else None for pad in self._layout(game)]
        places = len(self.readers)
        if len(game.pads) > places:
            return pads
        beyond = (pad for pad in pads[places:] if pad)
        return [pad or next(beyond, None) for pad in pads[:places]]

    def _layout(self, game: Game[Any]) -> list[str | None]:
        """The family's arrangement, unless the topic has other traits by now."""
        if game.layout_id not in self._layouts:
            printed = game.layout(len(self.readers))
            stored = self._store.settings.get(f"layout.{game.layout_id}", printed)
            self._layouts[game.layout_id] = stored if {None, *stored} == {None, *printed} else printed
        return self._layouts[game.layout_id]

    def pad_at(self, game: Game[Any], position: int) -> str | None:
        pads = self.pads(game)
        return pads[position] if position < len(pads) else None

    def pads_by_reader(self, game: Game[Any]) -> dict[int, str]:
        """Only the pads that this table has a reader for."""
        return {reader: pad for reader, pad in zip(self.readers, self.pads(game), strict=False) if pad}

    def position_of(self, game: Game[Any], pad: str) -> int:
        if pad not in self.pads(game):
            raise Malformed("no-such-pad", tr("This game has no such place. Choose one on the ring."))
        return self.pads(game).index(pad)

    def lay(self, game: Game[Any], pad: str, position: int) -> bool:
        """Swaps a pad with the one at this position. False unless both are movable."""
        pads = list(self._layout(game))
        if not {pad, self.pad_at(game, position)} <= {each.id for each in game.traits}:
            return False
        if pads[position] != pad:
            pads[pads.index(pad)], pads[position] = pads[position], pad
            self._layouts[game.layout_id] = pads
            self._store.settings.set(f"layout.{game.layout_id}", pads)
        return True
