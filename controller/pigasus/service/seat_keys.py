"""Which tablet holds which seat's secret cards."""

import hashlib
from dataclasses import dataclass

from pigasus.games.stored import from_stored, to_stored
from pigasus.service.game.match import Match
from pigasus.store import Store
from pigasus.words import Malformed, Refused, tr

_KEY = "seats"


@dataclass(frozen=True, slots=True)
class _Holder:
    tablet: str
    """A hash of the tablet's key."""
    player: str
    game: int
    """The last game in which this tablet asked for the cards."""


class SeatKeys:
    """A tablet is known by a key that it made up. It keeps a seat while the same person sits there.

    In a new game, another tablet may take the seat until the old one has asked for its cards.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def held_by(self, key: str | None, match: Match) -> list[str]:
        """The seats of the tablet with this key. From now on they are its own for this game."""
        holders = self._holders(match)
        seats = [seat for seat, holder in holders.items() if key and holder.tablet == _hash(key)]
        for seat in seats:
            if key and holders[seat].game != match.number:
                self.take(seat, key, match)
        return seats

    def taken(self, match: Match) -> list[str]:
        return [seat for seat, holder in self._holders(match).items() if holder.game == match.number]

    def take(self, seat: str, key: str, match: Match) -> None:
        if seat not in match.seats - match.seating.computers:
            raise Malformed("no-such-seat", tr("No person plays at that seat."))
        holder = self._holders(match).get(seat)
        if holder and holder.game == match.number and holder.tablet != _hash(key):
            raise Refused(
                "seat-taken",
                tr("These cards are on another tablet. Play there, or ask a parent to move them."),
            )
        self._set(seat, _Holder(_hash(key), _player(seat, match), match.number))

    def free(self, seat: str) -> None:
        self._set(seat, None)

    def _holders(self, match: Match) -> dict[str, _Holder]:
        stored = self._store.settings.get(_KEY, {})
        holders = {seat: from_stored(_Holder, stored[seat]) for seat in stored if seat in match.seats}
        return {seat: holder for seat, holder in holders.items() if holder.player == _player(seat, match)}

    def _set(self, seat: str, holder: _Holder | None) -> None:
        others = {other: each for other, each in self._store.settings.get(_KEY, {}).items() if other != seat}
        self._store.settings.set(_KEY, {**others, seat: to_stored(holder)} if holder else others)


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def _player(seat: str, match: Match) -> str:
    player = match.seating.by_seat[seat]
    return "computer" if player.computer else f"{match.game.id} {player.player_id}"
