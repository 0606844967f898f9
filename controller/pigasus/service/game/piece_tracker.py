"""Follows where the family's pieces rest, and turns the table's changes into a game's events."""

from collections.abc import Mapping
from typing import Any

from pigasus.games import events
from pigasus.games.events import Event
from pigasus.service.game.match import Match
from pigasus.service.game.mats import Mats
from pigasus.service.game.stored_places import load_places, rewire_places, save_places
from pigasus.service.game.touch_input import TouchInput
from pigasus.service.inventory import Inventory
from pigasus.service.notices import PieceShown
from pigasus.service.ring import Ring
from pigasus.store import Store
from pigasus.table.sightings import CENTRE
from pigasus.table.table import Table
from pigasus.table.tag_on_reader import Change, ChangeKind, Origin, Place


class PieceTracker:
    """The table knows tags and readers, and a game knows pieces and pads. This translates."""

    def __init__(self, store: Store, table: Table[Any], inventory: Inventory, ring: Ring) -> None:
        self.resting: dict[str, Place] = {}
        """By piece."""
        self.touch_input = TouchInput(table)
        self.mats = Mats(lambda: self.resting, inventory, ring)
        self._store = store
        self._table = table
        self._inventory = inventory
        self._ring = ring
        # A tag remains the piece that it was when it came, even if it is given to another meanwhile.
        self._piece_at: dict[Place, str] = {}

    def stored(self) -> dict[str, Place]:
        """Where the store says that the game's pieces rest."""
        return load_places(self._store, len(self._ring.readers))

    def store(self, match: Match) -> None:
        """Other games' pieces, and colours that nobody plays, are left out."""
        own = {id: place for id, place in self.resting.items() if self._belongs(id, match)}
        save_places(self._store, own, self._ring.readers)

    def restore(self, origin: Origin) -> None:
        """Takes the stored pieces of this origin to rest where they did, as after a restart."""
        rewire_places(self._store, self._ring.readers)
        for piece, place in self.stored().items():
            if place.origin is origin:
                self.resting[piece], self._piece_at[place] = place, piece
                self._table.restore(place)
                if origin is Origin.SCREEN:
                    self.touch_input.restore(piece, place.reader)

    def clear_screen(self) -> None:
        """Every piece is gone from the screen at once, and no game is told."""
        self.touch_input.forget_all()
        self.resting = {id: place for id, place in self.resting.items() if place.origin is Origin.READER}
        self._piece_at = {place: id for place, id in self._piece_at.items() if place.origin is Origin.READER}

    def follow(self, change: Change, match: Match | None) -> tuple[str | None, list[Event]]:
        """The piece that this change is about, if it is the family's, and what the game is to be told."""
        place = change.place
        if change.kind is ChangeKind.TOUCHED and (named := self._identify(place, match)):
            self._piece_at[place] = named
        if change.kind in (ChangeKind.MASKED, ChangeKind.UNMASKED):
            return None, self._masking(change, match)
        ends = change.kind in (ChangeKind.PASSED, ChangeKind.LIFTED)
        piece = self._piece_at.pop(place, None) if ends else self._piece_at.get(place)
        if piece is None:
            return None, []
        old = self.resting.get(piece)
        if change.kind is ChangeKind.RESTED:
            self.resting[piece] = place
        elif change.kind is ChangeKind.LIFTED:
            if old != place:
                return None, []
            del self.resting[piece]
        return piece, self._events(change, piece, old, match) if match and self.plays(piece, match) else []

    def position(self, place: Place) -> int:
        return place.reader if place.origin is Origin.SCREEN else self._ring.position(place.reader)

    def plays(self, piece: str, match: Match) -> bool:
        """Whether the game is told of this piece's moves."""
        return self._belongs(piece, match) and self._inventory.pieces[piece].kind != "mat"

    def pads(self, match: Match, resting: Mapping[str, Place] | None = None) -> dict[str, str]:
        """The pad under each of the game's resting pieces."""
        return {
            piece: pad
            for piece, place in (self.resting if resting is None else resting).items()
            if self.plays(piece, match) and (pad := self._pad(place, match))
        }

    def place_on(self, pad: str, piece: str, match: Match) -> Place | None:
        """How the table knows this piece on this pad, or would. None if there is no tag or no reader."""
        if (place := self.resting.get(piece)) and self._pad(place, match) == pad:
            return place
        position = self._ring.position_of(match.game, pad)
        if match.seating.on_screen:
            return Place(piece, position, Origin.SCREEN)
        uid, reader = self._inventory.uids.get(piece), self._ring.reader_at(position)
        return None if uid is None or reader is None else Place(uid, reader)

    def shown(self, piece: str, place: Place) -> PieceShown | None:
        """What the tablet is to explain when this piece rests there with no game on."""
        position = self.position(place)
        games = self._inventory.games_with(piece)
        for game in (list(filter(self._ring.fits, games)) or games)[:1]:
            if position == CENTRE:
                return PieceShown(game.id, piece, None)
            is_chip = self._inventory.pieces[piece].kind == "chip"
            if is_chip and (pad := self._ring.pad_at(self._inventory.as_laid_out(game), position)):
                return PieceShown(game.id, piece, pad)
        return None

    def _identify(self, place: Place, match: Match | None) -> str | None:
        if place.origin is Origin.SCREEN:
            return place.uid
        # The next game on the readers must know the trait cards that were laid during one on screen.
        ignored = match and match.seating.on_screen and place.uid not in self._inventory.mats
        return None if ignored else self._inventory.tags.get(place.uid)

    def _belongs(self, piece: str, match: Match) -> bool:
        if not self._inventory.is_used_by(match.game, piece):
            return False
        return self._inventory.pieces[piece].seat in (None, *match.seats)

    def _pad(self, place: Place, match: Match) -> str | None:
        if match.seating.on_screen and place.origin is Origin.READER:
            return None
        return self._ring.pad_at(match.game, self.position(place))

    def _lies_on_a_wrong_card(self, place: Place, match: Match) -> bool:
        """A child means the card that she sees, so her chip must not count for another."""
        wrong = self.mats.misplaced_in(match) if place.origin is Origin.READER else ()
        return any(mat.position == self.position(place) for mat in wrong)

    def _masking(self, change: Change, match: Match | None) -> list[Event]:
        if match and (pad := self._pad(change.place, match)):
            return [events.Masked(change.at_us + match.offset_us, pad, change.kind is ChangeKind.MASKED)]
        return []

    def _events(self, change: Change, piece: str, old: Place | None, match: Match) -> list[Event]:
        pad = self._pad(change.place, match)
        at_us, span = change.at_us + match.offset_us, change.span.shifted(match.offset_us)
        # A piece can rest twice only where a parent has played it on screen, for a dead reader.
        old_pad = self._pad(old, match) if old and old != change.place else None
        if pad is None or pad == old_pad:
            return []
        if change.kind is ChangeKind.RESTED and self._lies_on_a_wrong_card(change.place, match):
            # Like one that was found lying there, it counts once it is put down again.
            return [events.Passed(at_us, piece, pad), events.AlreadyThere(at_us, piece, pad)]
        match change.kind:
            case ChangeKind.TOUCHED:
                return [events.Touched(at_us, piece, pad, span)]
            case ChangeKind.PASSED:
                return [events.Passed(at_us, piece, pad)]
            case ChangeKind.LIFTED:
                return [events.Lifted(at_us, piece, pad)]
        rested = events.Rested(at_us, piece, pad, span, self._inventory.pieces[piece].answers)
        return [events.Lifted(at_us, piece, old_pad), rested] if old_pad else [rested]
