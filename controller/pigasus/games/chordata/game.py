"""Chordata, as the rest of Pigasus sees it."""

from collections.abc import Callable, Mapping, Sequence

from pigasus.games.base import Game, Lesson, Standing
from pigasus.games.chordata import layout, rules, step
from pigasus.games.chordata.auto_player import ChordataAutoPlayer
from pigasus.games.chordata.lessons import lessons
from pigasus.games.chordata.show.narrator import ChordataNarrator
from pigasus.games.chordata.state import SETTINGS, State, dealt, rules_of
from pigasus.games.chordata.view import ChordataResult, ChordataView, result, view
from pigasus.games.events import Event
from pigasus.games.needs import Need
from pigasus.games.outcome import Outcome
from pigasus.games.seating import Seating
from pigasus.pieces import Piece
from pigasus.pieces.dance_cards import DANCE_CARDS, FACES, Face
from pigasus.words import Text, tr


class Chordata(Game[State]):
    """Two players take turns to line up animals by class and size. See docs/chordata.md."""

    id = "chordata"
    names = tr("Chordata")
    state_type = State
    seats = layout.SEATS
    pads = layout.PADS
    piece_sets = (DANCE_CARDS,)
    settings = SETTINGS
    commands = step.COMMANDS
    has_secret_hands = True
    computer_plays = True
    narrator = ChordataNarrator

    def needs(self, seating: Seating, pieces: Sequence[Piece]) -> Sequence[Need]:
        """Every card that is dealt. The house rules can do without the class cards and the specials."""
        cards = rules_of(seating).cards

        def need(names: Text, wanted: Callable[[Face], bool], house_rule: str | None = None) -> Need:
            own = tuple(each for each in pieces if each.id in cards and wanted(FACES[each.id]))
            return Need(names, own, len(own), house_rule=house_rule)

        return [
            need(tr("Animals"), lambda face: face.kind == "animal"),
            need(tr("Class cards"), lambda face: face.kind == "class", "open-classes"),
            need(tr("Special cards"), lambda face: face.special, "specials"),
        ]

    def start(self, seating: Seating) -> State:
        return State(dealt(rules_of(seating)))

    def step(self, state: State, event: Event) -> tuple[State, Sequence[Outcome]]:
        return step.step(state, event)

    def moment(self, state: State) -> str:
        at = state.situation
        return f"{len(state.acts)}.{at.ended:d}.{at.played[-1] if at.played else ''}"

    def check_move(self, state: State, seat: str | None, piece: str, pad: str) -> None:
        step.check_move(state, seat, piece, pad)

    def standing(self, state: State) -> Standing:
        at = state.situation
        return Standing(rules.scores(at), at.finished, rules.winners(at))

    def lessons(self, state: State) -> Sequence[Lesson]:
        return lessons(state)

    def holders(self, state: State) -> Mapping[str, str]:
        """A door is its player's once a line stands there."""
        return {door: layout.PLACES[door][0] for door in state.situation.lines}

    def result(self, state: State) -> ChordataResult:
        return result(state)

    def view(self, state: State) -> ChordataView:
        return view(state)

    def auto_player(self, seating: Seating, pieces: Sequence[Piece]) -> ChordataAutoPlayer:
        return ChordataAutoPlayer(seating, pieces)
