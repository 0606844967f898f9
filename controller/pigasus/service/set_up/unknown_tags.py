"""Stickers that are put down in a game and belong to no piece, such as that of a chip that was skipped."""

from dataclasses import dataclass

from pigasus.service.game.session import GameSession
from pigasus.service.inventory import Inventory
from pigasus.service.notices import PieceTagged
from pigasus.service.publisher import Publisher
from pigasus.service.ring import Ring
from pigasus.service.set_up.step import is_random
from pigasus.table.tag_on_reader import Change, ChangeKind
from pigasus.words import Refused, tr


@dataclass(frozen=True, slots=True)
class UnknownTag:
    """A sticker that the table does not know, and the position at which it lies."""

    uid: str
    position: int


class UnknownTags:
    """Follows them for as long as they lie on a reader.

    One that lay there when the table started is left out, like one from before the game. It is most likely
    on a trait card that the family has not tagged.
    """

    def __init__(
        self, game: GameSession, inventory: Inventory, ring: Ring, publisher: Publisher, started_us: int
    ) -> None:
        self._started_us = started_us
        self._game = game
        self._inventory = inventory
        self._ring = ring
        self._publisher = publisher
        self._readers: dict[str, int] = {}
        """By UID."""

    def see(self, change: Change) -> None:
        uid = change.uid
        if change.kind is ChangeKind.LIFTED and self._readers.get(uid) == change.reader:
            del self._readers[uid]
            self._publisher.mark_changed()
        elif self._was_put_down(change) and self._is_unknown(uid) and self._readers_play():
            self._readers[uid] = change.reader
            self._publisher.mark_changed()

    def view(self) -> list[UnknownTag]:
        return [
            UnknownTag(uid, self._ring.position(reader))
            for uid, reader in self._readers.items()
            if self._is_unknown(uid) and self._readers_play()
        ]

    def enrol(self, uid: str, piece: str) -> None:
        """The piece counts from the next time that it is put down."""
        if self._inventory.tags.get(uid) == piece:
            return
        if uid not in (each.uid for each in self.view()):
            raise Refused("tag-gone", tr("That sticker no longer lies there. Put the piece down again."))
        self._inventory.retag({self._inventory.piece(piece).id: uid})
        self._publisher.announce(PieceTagged(piece))

    def _was_put_down(self, change: Change) -> bool:
        return change.kind is ChangeKind.RESTED and change.span.after_us > self._started_us

    def _is_unknown(self, uid: str) -> bool:
        return uid not in self._inventory.owners and not is_random(uid)

    def _readers_play(self) -> bool:
        return self._game.is_on and not self._game.playing().seating.on_screen
