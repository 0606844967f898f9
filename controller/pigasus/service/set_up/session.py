"""Starts, feeds and stores the steps of the set-up, and lends them the readers."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from pigasus.games.base import Game
from pigasus.games.registry import GAMES
from pigasus.games.stored import from_stored, to_stored
from pigasus.service.game.session import GameSession
from pigasus.service.idle import IdleTimer
from pigasus.service.inventory import Inventory
from pigasus.service.leases import Leases
from pigasus.service.publisher import Publisher
from pigasus.service.ring import Ring
from pigasus.service.set_up.tagging import Tagging, TaggingJob, TaggingProgress
from pigasus.service.set_up.unknown_tags import UnknownTags
from pigasus.service.set_up.walk import Walk, WalkProgress
from pigasus.store import Store
from pigasus.store.settings_keys import SET_UP_KEY
from pigasus.table.sightings import ButtonChanged, Sighting
from pigasus.table.table import Table
from pigasus.table.tag_on_reader import Change, ChangeKind
from pigasus.words import Malformed, NotFound, Refused, tr

StepName: TypeAlias = Literal["walk", "tag"]

_LONGEST_LOAN_US = 2 * 3600 * 1_000_000


@dataclass(frozen=True, slots=True)
class _Loan:
    """The step that may borrow readers, and the page that asked. A benchmark has no page."""

    step: StepName
    page: str | None


@dataclass(frozen=True, slots=True)
class StoredSetUp:
    """All that outlives a restart."""

    walk: WalkProgress | None = None
    tagging: TaggingProgress | None = None
    loan: _Loan | None = None


class SetUpSession:
    """Keeps the latest walk and the latest tagging, for all tablets and across restarts.

    One of them at a time borrows readers: while the page that began it renews its lease, and for no longer
    than ten minutes after it last got on.
    """

    def __init__(
        self,
        store: Store,
        game: GameSession,
        table: Table[Any],
        inventory: Inventory,
        ring: Ring,
        publisher: Publisher,
    ) -> None:
        self._store = store
        self._game = game
        self._table = table
        self._inventory = inventory
        self._ring = ring
        self._publisher = publisher
        self._leases = Leases(table.source.now_us)
        self._stalled = IdleTimer(table.source.now_us)
        self._published: StepName | None = None
        self.unknown_tags = UnknownTags(game, inventory, ring, publisher, table.started_us)

        stored = from_stored(StoredSetUp, store.settings.get(SET_UP_KEY, {}))
        walk, tagging = stored.walk, stored.tagging
        self.walk = self._walk(walk) if walk and walk.reader_count == len(ring.readers) else None
        self.tagging = self._tagging(tagging) if tagging and tagging.job.kind in GAMES else None
        self._loan = stored.loan if stored.loan and stored.loan.page else None
        self._stored = self._to_store()

    @property
    def step(self) -> Walk | Tagging | None:
        """The step that holds readers now."""
        step = self._attended()
        return step if step and not step.done else None

    @property
    def step_name(self) -> StepName | None:
        return self._loan.step if self._loan and self.step else None

    def start_walk(self, page: str | None = None, *, anew: bool = False) -> None:
        """Goes on with a half-done walk, or else begins one."""
        if self._wiring_must_stay():
            raise Refused("game-on", tr("A game is on. Finish or abandon it first."))
        if anew or self.walk is None or self.walk.done:
            self.walk = self._walk(WalkProgress(len(self._ring.readers)))
        self.walk.take_any_chip()
        self._lend(_Loan("walk", page))

    def start_tagging(self, job: TaggingJob, page: str | None = None) -> None:
        """Goes on with this job if it is half done, or else begins it."""
        GAMES.named(job.kind)
        if job.topic is not None and job.topic not in self._inventory.topics:
            raise NotFound("no-such-topic", tr("That topic is gone. Reload the page and choose another."))
        if job.piece is not None:
            self._inventory.piece(job.piece)
        if self.tagging is None or self.tagging.done or self.tagging.progress.job != job:
            self.tagging = self._tagging(TaggingProgress(job, chosen=job.piece))
        self.tagging.answer(change_it=False)
        self._lend(_Loan("tag", page))

    @contextmanager
    def walking(self) -> Iterator[Walk]:
        """For a parent's tap in the walk."""
        if self.walk is None:
            raise _not_started()
        yield self.walk
        self._keep()

    @contextmanager
    def tagging_pieces(self) -> Iterator[Tagging]:
        """For a parent's tap in the tagging."""
        if self.tagging is None:
            raise _not_started()
        yield self.tagging
        self._keep()

    def renew(self, page: str) -> None:
        """Does nothing unless this page has begun the latest step."""
        if self._loan and self._loan.page == page:
            self._leases.renew(page, _LONGEST_LOAN_US)

    def leave(self, page: str) -> None:
        if self._loan and self._loan.page == page:
            self.stop()

    def stop(self) -> None:
        """Gives the readers back. What has been done so far is kept."""
        self._loan = None
        self._keep()

    def reload(self) -> None:
        """Takes up a change of the pieces or their tags."""
        if self.tagging:
            self.tagging.refresh()
        # A restored backup can bring a game, under which the wiring must not change.
        if self._loan and self._loan.step == "walk" and self._wiring_must_stay():
            self.stop()

    def enrol_unknown(self, uid: str, piece: str) -> None:
        self.unknown_tags.enrol(uid, piece)
        self.reload()

    def lay_pad(self, game: Game[Any], pad: str, position: int) -> None:
        """The parent says where a card without a tag lies in the ring."""
        if self._game.in_round:
            raise Refused("round-on", tr("A round is on. Move the cards when it has been scored."))

        def lay() -> None:
            if not self._ring.lay(game, pad, position):
                raise Malformed(
                    "not-a-trait", tr("Only the ring's cards can be moved, and only within the ring.")
                )

        self._game.rearrange(lay)

    def see_sightings(self, sightings: Sequence[Sighting]) -> None:
        # The last place of a walk shows its faults only after it has counted.
        if sightings and isinstance(walk := self._attended(), Walk):
            for sighting in sightings:
                if not isinstance(sighting, ButtonChanged):
                    walk.see_sighting(sighting)
            self._keep(got_on=False)

    def takes(self, change: Change) -> bool:
        """Shows the step a change on a reader. True if it is the step's alone, and not the game's."""
        step = self.step
        borrowed = step is not None and step.borrows(change.reader)
        if step and borrowed:
            step.see(change)
            self._keep()
        if not borrowed or change.kind is ChangeKind.LIFTED:
            self.unknown_tags.see(change)
        # A walk has no use for trait cards, and the table must go on knowing where they lie.
        is_mat = isinstance(step, Walk) and change.uid in self._inventory.mats
        return borrowed and change.kind is ChangeKind.TOUCHED and not is_mat

    def tick(self) -> None:
        if self._loan and self._stalled.idle:
            self.stop()
        if self.step_name != self._published:
            self._published = self.step_name
            self._publisher.mark_changed()

    def _wiring_must_stay(self) -> bool:
        """A game that has moved to a rebuilt table waits for its walk, without which it could not be fair."""
        return self._game.is_on and not self._ring.rebuilt

    def _learn_wiring(self, readers: Sequence[int]) -> None:
        def learn() -> None:
            self._ring.learn(readers)
            self._game.follow_mats()

        self._game.rearrange(learn)

    def _attended(self) -> Walk | Tagging | None:
        if self._loan is None or not (self._loan.page is None or self._leases.held):
            return None
        return self.walk if self._loan.step == "walk" else self.tagging

    def _lend(self, loan: _Loan) -> None:
        self._loan, self._leases = loan, Leases(self._table.source.now_us)
        if loan.page:
            self.renew(loan.page)
        self._stalled.restart()
        self._keep()

    def _keep(self, *, got_on: bool = True) -> None:
        """Stores what has changed. A piece that is refused changes nothing, and so wins no more time."""
        if (stored := self._to_store()) != self._stored:
            self._stored = stored
            self._store.settings.set(SET_UP_KEY, stored)
            self._publisher.mark_changed()
            if got_on:
                self._stalled.restart()

    def _to_store(self) -> object:
        walk, tagging = self.walk, self.tagging
        return to_stored(
            StoredSetUp(walk.progress if walk else None, tagging.progress if tagging else None, self._loan)
        )

    def _walk(self, progress: WalkProgress) -> Walk:
        return Walk(progress, self._ring, self._learn_wiring, self._inventory, self._publisher.announce)

    def _tagging(self, progress: TaggingProgress) -> Tagging:
        heard_on = self._table.presence.heard_on
        return Tagging(progress, self._inventory, self._ring, heard_on, self._publisher.announce)


def _not_started() -> Refused:
    return Refused("not-started", tr("This step of the set-up has not begun. Start it first."))
