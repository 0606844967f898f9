"""The lobby for a family with no tablet: a chip on the centre joins, and the button starts the game."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from pigasus.games.base import Game
from pigasus.games.topics import TOPIC
from pigasus.service import next_game
from pigasus.service.draft import Sitter, load_draft
from pigasus.service.drafting import Drafting, drafting
from pigasus.service.game.match import Match
from pigasus.service.house_rules import as_laid_out, next_settings
from pigasus.service.laying_out import LayOut
from pigasus.service.notices import PieceShown, SeatChanged, StartRefused
from pigasus.service.service import Service
from pigasus.service.show.between_games import how_to_join
from pigasus.table.sightings import CENTRE
from pigasus.words import Refused, joined, tr

AFTER_A_GAME_US = 4_000_000
"""A press or a chip this soon after the end was meant for the last round."""
LAY_OUT_US = 3_000_000
"""A press this soon after the table has asked for the trait cards is an impatient one."""
JUST_JOINED_US = 30_000_000
"""For so long an eager child can put the chip down again and again, and stay in."""
LEAVE_US = (1_500_000, 12_000_000)
"""When, after the table has offered it, the chip must come again for its player to leave."""


class TableLobby:
    """Changes the same draft as the tablets do, so either may go on where the other has left off."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._joined_us: dict[str, int] = {}
        self._offered_us: dict[str, int] = {}
        self._left: dict[str, Sitter] = {}
        self._asked_for: LayOut | None = None
        self._asked_us = 0
        self._was_on = service.game.is_on
        self._over_us: int | None = None
        self._started: Match | None = None
        """The game that the button has started."""
        service.publisher.subscribe(self._note_the_end)
        service.show.telling.has_lobby = True
        service.inventory.as_laid_out = partial(as_laid_out, service)
        service.game.on_shown = self._shown
        service.game.on_latecomer = lambda seat: self._try(lambda: self._start_again(seat), in_game=True)
        service.button.between_games = lambda: self._try(self._start)

    def _note_the_end(self, _: object) -> None:
        if self._was_on and not self._service.game.is_on:
            self._over_us = self._service.now_us()
        self._was_on = self._service.game.is_on

    def _shown(self, shown: PieceShown) -> None:
        if shown.pad is None and (seat := self._service.inventory.pieces[shown.piece].seat):
            self._try(lambda: self._take_seat(shown.piece, seat))

    def _try(self, work: Callable[[], None], *, in_game: bool = False) -> None:
        service = self._service
        just_over = self._over_us is not None and service.now_us() - self._over_us < AFTER_A_GAME_US
        with_a_parent = service.set_up.step or service.checkup.wants_racing or service.game.paused
        if with_a_parent or (not in_game and (self._was_on or just_over or service.game.is_on)):
            return
        try:
            work()
        except Refused as refusal:
            service.publisher.announce(StartRefused(refusal.text))

    def _take_seat(self, chip: str, seat: str) -> None:
        service = self._service
        with drafting(service) as now:
            if not (load_draft(service.store).seats or service.simulator):
                # Those whom a new table seats by itself, for play on screen, have no hands here.
                now.draft.seats.clear()
            now.choose(self._game_for(chip, now))
            now.draft.wants_screen = False
            names = next_game.seat_names(now).get(seat)
            change = self._change(now, seat)
            names = next_game.seat_names(now).get(seat, names)
            if names:
                service.publisher.announce(SeatChanged(now.game.id, seat, names, change))

    def _game_for(self, chip: str, now: Drafting) -> Game[Any]:
        """The chosen game, unless it has no chips or this table can play only another."""
        inventory, ring = self._service.inventory, self._service.ring
        return max(
            inventory.games_with(chip),
            key=lambda game: (
                ring.fits(inventory.game(game, next_settings(self._service, game, now.draft))),
                inventory.playable[game.id],
                game.id == now.game.id,
            ),
        )

    def _change(self, now: Drafting, seat: str) -> Literal["joined", "stays", "may-leave", "left"]:
        now_us, sitter = self._service.now_us(), now.seated.get(seat)
        if sitter is None or not now.is_person(sitter):
            self._join(now, seat)
            return "joined"
        # While a scoring is told, the chips are being cleared away.
        if (
            self._service.show.presenting
            or now_us < self._joined_us.get(seat, -JUST_JOINED_US) + JUST_JOINED_US
        ):
            return "stays"
        offered_us = self._offered_us.get(seat)
        if offered_us is None or not LEAVE_US[0] <= now_us - offered_us <= LEAVE_US[1]:
            self._offered_us[seat] = now_us
            return "may-leave"
        del self._offered_us[seat]
        self._left[seat] = sitter
        now.leave(now.game, seat)
        return "left"

    def _join(self, now: Drafting, seat: str) -> None:
        back = self._left.pop(seat, None)
        now.sit(now.game, seat, back if back and now.may_return(back) else now.join_unnamed())
        self._joined_us[seat] = self._service.now_us()

    def _start(self) -> None:
        service = self._service
        if other := self._game_on_the_centre():
            with drafting(service) as now:
                now.choose(other)
                if other.topics and other.deck:
                    now.set_rules(other, {TOPIC.id: other.deck.id})
            raise Refused("on-centre", tr("{game}: take the card away, and press again.", game=other.names))
        with service.change():
            with drafting(service) as now:
                now.draft.wants_screen = False
                # The button never starts a game on a screen that nobody may be looking at.
                if now.why_on_screen:
                    words = tr("The table is not set up for this game. Please fetch a parent.")
                    raise Refused("not-ready", words)
                self._fill_seats(now)
            self._ask_to_lay_out()
            self._play()

    def _start_again(self, seat: str) -> None:
        """The first child may press before the second has joined. Until a chip counts, nothing is lost."""
        service, match = self._service, self._service.game.playing()
        if match is not self._started or match.standing.rounds or match.game.holders(match.state):
            return
        with service.change():
            with drafting(service) as now:
                self._join(now, seat)
            for finding in next_game.lobby_view(service).findings:
                raise Refused("not-ready", finding.message)
            service.game.put_away()
            self._play()
            service.store.journal.delete(match.number)
            service.publisher.mark_history_changed()
            names = next_game.seat_names(Drafting.of(service))[seat]
            service.publisher.announce(SeatChanged(match.game.id, seat, names, "joined"))

    def _play(self) -> None:
        service = self._service
        next_game.play(service, service.store.settings.get("language") or "en", secrets.randbits(32))
        self._started = service.game.match

    def _ask_to_lay_out(self) -> None:
        """The next press says that the trait cards lie as they were read out."""
        lobby, now_us = next_game.lobby_view(self._service), self._service.now_us()
        wanted = None if lobby.findings else lobby.lay_out
        if wanted != self._asked_for:
            self._asked_for, self._asked_us = wanted, now_us
        if wanted and now_us < self._asked_us + LAY_OUT_US:
            raise Refused("lay-out", joined([wanted.message, tr("Then press the button again.")]))
        self._asked_for = None

    def _game_on_the_centre(self) -> Game[Any] | None:
        """A card that the chosen game does not use chooses its own game, and its topic."""
        service, chosen = self._service, Drafting.of(self._service).game_on_topic
        for piece, place in service.game.pieces.resting.items():
            games = service.inventory.games_with(piece)
            in_use = service.inventory.is_used_by(chosen, piece)
            if not games or in_use or service.game.pieces.position(place) != CENTRE:
                continue
            if service.inventory.pieces[piece].kind == "card":
                return games[0]
        return None

    def _fill_seats(self, now: Drafting) -> None:
        """A game without chips has no other way to join."""
        game = now.game
        if any(piece.seat for piece in game.pieces()) and len(now.seated) < game.fewest_players:
            needed = tr("It takes {n} to play. To join, put a chip on the centre.", n=game.fewest_players)
            alone = how_to_join(game, self._service.ring)
            raise Refused("too-few-players", needed if game.fewest_players > 1 else alone)
        for seat in [seat for seat in game.seats if seat not in now.seated]:
            if len(now.seated) < game.fewest_players:
                now.sit(game, seat, now.join_unnamed())
