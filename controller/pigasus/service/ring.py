"""Which reader is where, and which of a game's pads lies on it.

A position is a place on the table top: 0 is the centre, and the others go clockwise from the top. A table
has one position for each reader. A game may have more pads than that, or fewer.
"""

from collections.abc import Sequence
from typing import Any

from pigasus.games.base import Game
from pigasus.store import Store
from pigasus.store.settings_keys import WIRING_KEY, layout_key
from pigasus.words import Malformed, tr

_LAID_KEY = "laid_out"
"""The layout of the last game with trait cards that was played on the readers."""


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
        self.rebuilt = bool(stored) and not self.walked
        """It was walked, but with another number of readers."""
        self.readers: list[int] = stored if self.walked else self._in_order
        """By position."""
        self._layouts: dict[str, list[str | None]] = {}

    @property
    def is_bench(self) -> bool:
        """Two readers side by side make no ring."""
        return len(self.readers) == 2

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
        """Moves a pad to this position, in exchange for what is there. False unless both can be moved."""
        movable = {None, *(each.id for each in game.traits)}
        if not {pad, self.pad_at(game, position)} <= movable or not 0 < position < len(self.pads(game)):
            return False
        if self.pad_at(game, position) != pad:
            was_laid = self._store.settings.get(_LAID_KEY) == self._as_laid(game)
            self._keep(game, _swapped(self._settled(game), pad, position))
            if was_laid:
                self._store.settings.set(_LAID_KEY, self._as_laid(game))
        return True

    def settle(self, game: Game[Any]) -> None:
        """The traits that have moved up stay where they are now, whatever is played next."""
        self._keep(game, self._settled(game))

    def note_laid_out(self, game: Game[Any]) -> None:
        """A game begins on the readers, so its trait cards lie as `pads` has them."""
        if game.traits:
            self.settle(game)
            self._store.settings.set(_LAID_KEY, self._as_laid(game))

    def lies_as_last_time(self, game: Game[Any]) -> bool:
        """Before the first game, a table is taken to have the whole first topic on it, if there is room."""
        if (laid := self._store.settings.get(_LAID_KEY)) is not None:
            return bool(laid == self._as_laid(game))
        return game.layout_id == game.id and self.pads(game) == self._layout(game)

    def _as_laid(self, game: Game[Any]) -> list[str | None]:
        return [game.layout_id, *self.pads(game)[: len(self.readers)]]

    def _settled(self, game: Game[Any]) -> list[str | None]:
        layout = self._layout(game)
        for position, pad in enumerate(self.pads(game)):
            if pad:
                layout = _swapped(layout, pad, position)
        return layout

    def _keep(self, game: Game[Any], layout: list[str | None]) -> None:
        if layout != self._layout(game):
            self._layouts[game.layout_id] = layout
            self._store.settings.set(layout_key(game.layout_id), layout)

    def _layout(self, game: Game[Any]) -> list[str | None]:
        """The family's arrangement of all the topic's traits, unless it has others by now."""
        if game.layout_id not in self._layouts:
            printed = game.layout(len(self.readers))
            stored = self._store.settings.get(layout_key(game.layout_id), printed)
            if {None, *stored} != {None, *printed}:
                stored = printed
            elif len(stored) != len(printed):
                # It was made on a table of another size. Its order holds, at this table's places.
                order = filter(None, stored)
                stored = [pad and next(order) for pad in printed]
            self._layouts[game.layout_id] = stored
        return self._layouts[game.layout_id]


def _swapped(layout: Sequence[str | None], pad: str, position: int) -> list[str | None]:
    pads = list(layout)
    pads[pads.index(pad)], pads[position] = pads[position], pad
    return pads
