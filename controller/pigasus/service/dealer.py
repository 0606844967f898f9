"""Deals the cards of a game in which they have no tags."""

from dataclasses import replace

from pigasus.games.dealing import TABLE_DEALS, CardWanted
from pigasus.games.events import Dealt
from pigasus.service.game.match import Match
from pigasus.service.game.session import GameSession
from pigasus.service.inventory import Inventory
from pigasus.service.show.player import ShowPlayer
from pigasus.show.pace import speaking_ms

LOOK_UP_US = 2_000_000
"""From the clearing of the ring to the next card, at least, so that every hand is back."""
BREATH_US = 400_000
"""From the table's last word to the card's name."""
_SILENCE_MS = 650
"""How much of the time that a name is given is left after its last sound: the median for espeak-ng."""
_LONGEST_NAMING_MS = 3000


class Dealer:
    """Gives the game a card when it wants one. The journal has each, so a report needs no dealer."""

    def __init__(self, game: GameSession, show: ShowPlayer, inventory: Inventory) -> None:
        self._game = game
        self._show = show
        self._inventory = inventory
        self._moment: str | None = None
        self._due_us = 0

    @property
    def is_at_work(self) -> bool:
        """A game is on whose cards it deals."""
        match = self._game.match
        return bool(match and self._game.is_on and not match.recorded and TABLE_DEALS.value(match.seating))

    def tick(self) -> None:
        if not self.is_at_work:
            return
        match, now_us = self._game.playing(), self._game.now_us()
        # A tagged card that has just touched the centre is about to open the round itself.
        wanted = None if match.in_round else match.game.card_wanted(match.state)
        if wanted is None or match.moment != self._moment:
            self._moment, self._due_us = match.moment, now_us + LOOK_UP_US
        elif self._show.has_more_to_say:
            self._due_us = max(self._due_us, now_us + BREATH_US)
        if wanted is CardWanted.NOW or now_us >= self._due_us:
            self._deal(match, now_us)

    def _deal(self, match: Match, now_us: int) -> None:
        event = match.game.next_card(match.state, now_us + match.offset_us)
        if isinstance(event, Dealt):
            naming_ms = speaking_ms(self._inventory.names_of(event.piece), self._show.telling.language)
            event = replace(event, naming_us=1000 * min(naming_ms - _SILENCE_MS, _LONGEST_NAMING_MS))
        self._game.tell(event)
