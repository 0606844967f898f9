"""Gathers what there is to tell: from the game's narrator, the lobby, the set-up and the readers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pigasus.games.dealing import TABLE_DEALS
from pigasus.games.narrator import Context, Narrator, prompt
from pigasus.games.outcome import Outcome
from pigasus.service.draft import is_set_up, load_draft
from pigasus.service.faces import names_of
from pigasus.service.game.match import Match
from pigasus.service.game.session import GameSession
from pigasus.service.idle import IdleTimer
from pigasus.service.inventory import Inventory
from pigasus.service.publisher import Happening
from pigasus.service.readers.control import ReaderControl
from pigasus.service.ring import Ring
from pigasus.service.set_up.session import SetUpSession
from pigasus.service.show import between_games
from pigasus.show.cues import SICK
from pigasus.show.lines import Line, Scene
from pigasus.show.pace import speaking_ms
from pigasus.show.timeline import Pace
from pigasus.store import Store
from pigasus.words import Language, tr


class Telling:
    """Reads the service, and changes nothing in it."""

    def __init__(
        self,
        store: Store,
        game: GameSession,
        set_up: SetUpSession,
        readers: ReaderControl,
        inventory: Inventory,
        ring: Ring,
        idle: IdleTimer,
    ) -> None:
        self.simulated = False
        """The table's pieces are moved on the tablet, as in the demo."""
        self.has_lobby = False
        """Chips can join and the button can start a game. A script has neither."""
        self._store = store
        self._game = game
        self._set_up = set_up
        self._readers = readers
        self._inventory = inventory
        self._ring = ring
        self._idle = idle
        self._was_idle = False
        self._scores: tuple[Match | None, Mapping[str, int]] = (None, {})

    @property
    def language(self) -> Language | None:
        language: Language | None = self._store.settings.get("language")
        return language

    def has_dozed_off(self) -> bool:
        """Nobody has used the table for a while, and its lights are still on."""
        return self._idle.idle and not self._was_idle

    def places(self) -> list[str]:
        """The names by which lights are known, by position: the game's pads, or else `place-N`."""
        match = self._game.match
        pads = self._ring.pads(match.game) if match else []
        count = max(len(pads), len(self._ring.readers))
        return [pads[n] or f"place-{n}" if n < len(pads) else f"place-{n}" for n in range(count)]

    def tell(self, happenings: Sequence[Happening], pace: Pace) -> tuple[list[Line], Scene]:
        match = self._game.match
        notices = [each.outcome for each in happenings if each.game is None]
        lines = [line for each in notices for line in between_games.lines(each, self._inventory)]
        if match:
            narrator = self.narrator(match, pace)
            outcomes: list[Outcome] = [each.outcome for each in happenings if each.game]
            lines += narrator.lines(outcomes)
            scene = replace(narrator.scene(), ending=narrator.ending() if match.standing.finished else None)
            self._scores = match, dict(match.standing.scores)
        else:
            scene = Scene()
        return lines, self._with_the_table(scene, match)

    def narrator(self, match: Match, pace: Pace | None = None) -> Narrator[Any]:
        game, seating, standing = match.game, match.seating, match.standing
        needs_no_tags = seating.on_screen or TABLE_DEALS.value(seating)
        pieces = self._inventory.used_by(game) if needs_no_tags else self._inventory.tagged(game)
        context = Context(
            now_us=self._game.now_us() + match.offset_us,
            moment=match.moment,
            names={each.seat: names_of(each.name, each.face) for each in seating.players},
            computers=seating.computers,
            seats=game.seats,
            scores=standing.scores,
            scores_before=self._scores[1] if self._scores[0] is match else standing.scores,
            finished=standing.finished,
            winners=standing.winners,
            pads=[pad for pad in self._ring.pads(game) if pad],
            pieces={piece.id: piece for piece in pieces},
            deck=game.deck,
            on_screen=seating.on_screen or self.simulated,
            pace=pace or speaking_ms,
        )
        return game.narrator(game.view(match.state), context)

    def _with_the_table(self, scene: Scene, match: Match | None) -> Scene:
        """Adds what the table itself has to show and say, whatever the game."""
        places, lines, lights = self.places(), dict(scene.lines), dict(scene.lights)
        on_table = not (match and match.seating.on_screen)
        if self._set_up.step:
            lights = between_games.set_up_lights(self._set_up.step, places)
        elif self.has_lobby and not self._game.is_on and on_table:
            draft = load_draft(self._store)
            game = draft.game(self._inventory, self._ring)
            if is_set_up(game, self._inventory, self._ring) and self._readers.any_reads:
                seats = draft.seats.get(game.id, {})
                lights = between_games.seat_lights(game, seats, places[: len(self._ring.readers)]) | lights
                if not self.simulated:
                    just_played = match.number if match and not match.resumed else None
                    lines |= between_games.invitation(game, self._ring, len(seats), just_played)
        for mat in self._game.pieces.mats.misplaced_in(match)[:1]:
            lines = {f"wrong card {mat.piece} {mat.position}": prompt("wrong-card", mat.message)}
            lights[places[mat.position]] = SICK
        if self._game.paused:
            lines = {"paused": prompt("paused", tr("Just a moment! The game is waiting for a parent."))}
        sick = [self._ring.position(each.reader) for each in self._readers.in_trouble(match)]
        if sick and on_table and self._readers.any_reads:
            winks = dict.fromkeys((places[position] for position in sick), SICK)
            # The walk must show its next place, also where that reader is sick.
            lights = winks | lights if self._set_up.step else lights | winks
            lines["sick"] = prompt("sick", tr("I cannot see every place. Please fetch a parent."))
        self._was_idle = self._idle.idle
        return replace(scene, lines=lines, lights={} if self._was_idle else lights)
