"""The table that the tablet draws, on which people move pieces by touch and the computer moves its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from pigasus.games.auto_player import AutoCommand, AutoPlayer
from pigasus.service.game.match import Match
from pigasus.service.game.session import GameSession
from pigasus.service.inventory import Inventory
from pigasus.service.publisher import Publisher
from pigasus.service.ring import Ring
from pigasus.service.seat_keys import SeatKeys
from pigasus.table.referee import Span
from pigasus.table.tag_on_reader import Origin

Mover: TypeAlias = Callable[[str, int | None, Span], None]
"""Takes a piece to a position, or off the table. The span says when, on the table's clock."""

_AUTO_PLAY_EVERY_US = 20_000


@dataclass(frozen=True, slots=True)
class VirtualTableView:
    """What lies on the table on screen. `url` is where the routes that move its pieces begin."""

    url: str
    positions: Mapping[str, int]
    """By piece."""
    lying: Mapping[str, str]
    """The pad of each piece that is in the game."""
    supply: Sequence[str]
    """The pieces that anybody may move."""
    taken: Sequence[str]
    """The seats whose secret cards are on some tablet."""


class VirtualTable:
    """With `Origin.SCREEN` it serves games that use no readers. The demo has a second, for modelled tags.

    It asks no questions. What a person may move is decided in `taps.py`.
    """

    def __init__(
        self,
        origin: Origin,
        mover: Mover,
        game: GameSession,
        seats: SeatKeys,
        inventory: Inventory,
        ring: Ring,
        publisher: Publisher,
        presenting: Callable[[], bool],
    ) -> None:
        self.on_screen = origin is Origin.SCREEN
        self.scripted = False
        """While a script moves the pieces, the computer does not."""
        self._origin = origin
        self._mover = mover
        self._game = game
        self._seats = seats
        self._inventory = inventory
        self._ring = ring
        self._publisher = publisher
        self._presenting = presenting
        self._due_us = 0
        self._paused_us: int | None = None
        self._positions = self._resting()
        self._match = self._own_match()
        self._auto_player = self._new_auto_player()

    @property
    def match(self) -> Match | None:
        """The match that is played on this table."""
        self._follow_match()
        return self._match

    @property
    def positions(self) -> Mapping[str, int]:
        """Where each piece lies that has been put down."""
        self._follow_match()
        return self._positions

    def supply(self) -> Sequence[str]:
        """The pieces that anybody may move."""
        match = self.match
        return (
            self._auto_player.supply(match.state)
            if match and self._auto_player
            else [*self._inventory.pieces]
        )

    def tray(self, seat: str) -> Sequence[str]:
        """The pieces that only this seat may move."""
        match = self.match
        return self._auto_player.tray(match.state, seat) if match and self._auto_player else ()

    def tick(self) -> None:
        match, now_us = self.match, self._game.now_us()
        # Such as a card that has been taken out of the deck, or a chip that came after its round.
        gone = [piece for piece in self._positions if piece not in self._inventory.pieces]
        for piece in (*gone, *(self._game.intents.take_missed() if match else ())):
            self.put(piece, None, Span.exactly(now_us))
        if (
            match is None
            or self._auto_player is None
            or self.scripted
            or match.recorded
            or now_us < self._due_us
        ):
            return
        self._due_us = now_us + _AUTO_PLAY_EVERY_US
        if self._paused_us is not None:
            self._auto_player.delay(now_us - self._paused_us)
        self._paused_us = now_us if self._game.paused else None
        if not self._game.paused:
            self._auto_play(self._auto_player, match, now_us)

    def put(self, piece: str, position: int | None, span: Span, moment: str | None = None) -> None:
        """Puts a piece down, or with no position lifts it. With a `moment`, it counts only in that one."""
        self._follow_match()
        self._game.intents.note(piece, moment)
        self.show(piece, position)
        self._mover(piece, position, span)

    def show(self, piece: str, position: int | None) -> None:
        """Draws a piece at a position, or nowhere, without moving any tag."""
        if position is None:
            self._positions.pop(piece, None)
        else:
            self._positions[piece] = position
        self._publisher.mark_changed()

    def view(self) -> VirtualTableView:
        match = self.match
        return VirtualTableView(
            url="/api/screen" if self.on_screen else "/api/sim",
            positions=self._positions,
            lying=self._lying(match) if match else {},
            supply=self.supply(),
            taken=self._seats.taken(match) if match else (),
        )

    def _auto_play(self, auto_player: AutoPlayer[Any], match: Match, now_us: int) -> None:
        auto_player.listening = self._presenting()
        for move in auto_player.moves(match.state, self._lying(match), now_us + match.offset_us):
            at_us = max(now_us, move.at_us - match.offset_us)
            if isinstance(move, AutoCommand):
                self._game.command(move.command, {}, at_us=at_us, moment=match.moment)
            else:
                position = None if move.pad is None else self._ring.position_of(match.game, move.pad)
                self.put(move.piece, position, Span.exactly(at_us))

    def _lying(self, match: Match) -> dict[str, str]:
        return {
            piece: pad
            for piece, position in self._positions.items()
            if (pad := self._ring.pad_at(match.game, position)) and self._game.pieces.plays(piece, match)
        }

    def _resting(self) -> dict[str, int]:
        pieces = self._game.pieces
        return {
            id: pieces.position(place) for id, place in pieces.resting.items() if place.origin is self._origin
        }

    def _own_match(self) -> Match | None:
        match = self._game.match
        return match if match and match.seating.on_screen == self.on_screen else None

    def _follow_match(self) -> None:
        """A new match gets a clear table and a new deal. One from a backup gets its pieces back."""
        if (match := self._own_match()) is self._match:
            return
        self._match = match
        self._auto_player = self._new_auto_player()
        if match and match.resumed and self.on_screen:
            self._positions = self._resting()
            return
        with self._publisher.batch():
            for piece in list(self._positions):
                if self._inventory.uids.get(piece) not in self._inventory.mats:
                    self.put(piece, None, Span.exactly(self._game.now_us()))

    def _new_auto_player(self) -> AutoPlayer[Any] | None:
        if (match := self._match) is None:
            return None
        pieces = self._inventory.used_by if self.on_screen else self._inventory.tagged
        return match.game.auto_player(match.seating, pieces(match.game))
