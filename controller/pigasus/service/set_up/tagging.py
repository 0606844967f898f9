"""Tagging: the tablet shows a piece, and one touch on the centre enrols it. No tag is written to."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pigasus.games.registry import GAMES
from pigasus.pieces import Piece
from pigasus.service.inventory import Inventory
from pigasus.service.notices import PieceTagged, TagKnown, TagRefused
from pigasus.service.ring import Ring
from pigasus.service.set_up.sets import in_tagging_order
from pigasus.service.set_up.step import Announce, is_random
from pigasus.table.sightings import CENTRE
from pigasus.table.tag_on_reader import Change, ChangeKind
from pigasus.words import Text

MOST_UNDONE = 60


@dataclass(frozen=True, slots=True)
class TaggingJob:
    """What is tagged: the untagged pieces of the game `kind`, or its `mats`, or one `piece` anew.

    With a `topic` they are that topic's cards or mats, and no others.
    """

    kind: str
    mats: bool = False
    piece: str | None = None
    topic: str | None = None


@dataclass(frozen=True, slots=True)
class DealtWith:
    """A piece that got the tag `uid`, or without one was skipped. The rest is what undo gives back."""

    piece: str
    uid: str | None = None
    old_uid: str | None = None
    taken_from: str | None = None


@dataclass(slots=True)
class TaggingProgress:
    """All that is stored of a tagging, besides the tags."""

    job: TaggingJob
    chosen: str | None = None
    """The piece that comes next, whether or not it has a tag."""
    skipped: list[str] = field(default_factory=list)
    dealt_with: list[DealtWith] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class TagOwner:
    """A piece, or a card that is out of the deck."""

    id: str
    names: Text


@dataclass(frozen=True, slots=True)
class TaggingView:
    """The `piece` to touch next.

    `known_as` owns a tag that is in question. `taken_from` has just given its tag away, and has none now.
    """

    job: TaggingJob
    piece: str | None
    left: int
    known_as: TagOwner | None
    taken_from: TagOwner | None
    can_undo: bool


class Tagging:
    """Works through a job's pieces. Each gets the next tag that rests on the centre."""

    def __init__(
        self,
        progress: TaggingProgress,
        inventory: Inventory,
        ring: Ring,
        heard_on: Callable[[int], list[str]],
        announce: Announce,
    ) -> None:
        self.progress = progress
        self._inventory = inventory
        self._ring = ring
        self._heard_on = heard_on
        self._announce = announce
        self._in_question: str | None = None
        """The UID that belongs to another piece, while the parent is asked whether to change that."""
        self._queue: list[str] = []
        self.refresh()

    @property
    def done(self) -> bool:
        return not self._queue

    def refresh(self) -> None:
        """Works out what is left to tag. Call it when pieces or tags have changed."""
        progress, inventory, job = self.progress, self._inventory, self.progress.job
        left_out = {progress.chosen, *progress.skipped, *inventory.uids}
        pieces = [] if job.piece else in_tagging_order(self._pieces())
        self._queue = [progress.chosen] if progress.chosen and progress.chosen in inventory.pieces else []
        self._queue += [
            each.id for each in pieces if (each.kind == "mat") == job.mats and each.id not in left_out
        ]
        # Undo must not overwrite a tag that was changed in another way, such as by a restored backup.
        while progress.dealt_with and not self._still_holds(progress.dealt_with[-1]):
            progress.dealt_with.pop()

    def borrows(self, reader: int) -> bool:
        """The centre. The bench has none, so there either reader will do."""
        return not self.done and (self._ring.is_bench or reader == self._ring.readers[CENTRE])

    def see(self, change: Change) -> None:
        if change.kind is not ChangeKind.RESTED or not self.borrows(change.reader):
            return
        self._in_question = None
        owners = self._inventory.owners
        # A known piece beside it, such as the open round's animal, leaves no doubt which tag is meant.
        if set(self._heard_on(change.reader)) - {change.uid, *owners}:
            self._announce(TagRefused("two-tags"))
        elif is_random(change.uid):
            self._announce(TagRefused("phone"))
        elif (owner := owners.get(change.uid, self._queue[0])) != self._queue[0]:
            self._in_question = change.uid
            self._announce(TagKnown(owner))
        else:
            self._enrol(change.uid)

    def answer(self, change_it: bool) -> None:
        """The parent says whether a tag that belongs to another piece is to be given to this one."""
        uid, self._in_question = self._in_question, None
        if uid and change_it and not self.done:
            self._enrol(uid)

    def skip(self) -> None:
        if not self.done:
            self.progress.skipped.append(self._queue[0])
            self._note(DealtWith(self._queue[0]))

    def choose(self, piece: str | None) -> None:
        """Makes a piece the next one. With None, they come in their own order."""
        self._in_question = None
        self.progress.chosen = piece
        self.progress.skipped = [other for other in self.progress.skipped if other != piece]
        self.refresh()

    def undo(self) -> None:
        if self.progress.dealt_with:
            last = self.progress.dealt_with.pop()
            if last.uid:
                given_back = {last.taken_from: last.uid} if last.taken_from else {}
                self._inventory.retag({last.piece: last.old_uid, **given_back})
            self.choose(last.piece)

    def view(self) -> TaggingView:
        inventory, dealt_with = self._inventory, self.progress.dealt_with
        taken_from = dealt_with[-1].taken_from if dealt_with else None
        return TaggingView(
            job=self.progress.job,
            piece=self._queue[0] if self._queue else None,
            left=len(self._queue),
            known_as=self._owner(inventory.owners.get(self._in_question or "")),
            taken_from=None if taken_from in inventory.uids else self._owner(taken_from),
            can_undo=bool(dealt_with),
        )

    def _pieces(self) -> list[Piece]:
        """None of a topic that has been deleted meanwhile."""
        inventory, job = self._inventory, self.progress.job
        if job.topic is None:
            return inventory.used_by(GAMES[job.kind])
        deck = inventory.topics.get(job.topic)
        return [*deck.pieces(inventory.cards[deck.id]), *deck.trait_cards.pieces()] if deck else []

    def _enrol(self, uid: str) -> None:
        piece, inventory = self._queue[0], self._inventory
        owner = inventory.owners.get(uid)
        dealt_with = DealtWith(piece, uid, inventory.uids.get(piece), None if owner == piece else owner)
        inventory.retag({piece: uid})
        self._note(dealt_with)
        self._announce(PieceTagged(piece))

    def _note(self, dealt_with: DealtWith) -> None:
        self.progress.dealt_with = [*self.progress.dealt_with, dealt_with][-MOST_UNDONE:]
        self.choose(None)

    def _still_holds(self, dealt_with: DealtWith) -> bool:
        if dealt_with.uid is None:
            return dealt_with.piece in self._inventory.pieces
        return self._inventory.tags.get(dealt_with.uid) == dealt_with.piece

    def _owner(self, id: str | None) -> TagOwner | None:
        return TagOwner(id, self._inventory.names_of(id)) if id else None
