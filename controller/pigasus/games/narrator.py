"""The base class of a game's part in the show. It sees only what every tablet may know, and so no secret."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from pigasus.games.kit.scoring import GameFinished
from pigasus.games.kit.simple_view import SimpleView
from pigasus.games.outcome import Names, Outcome
from pigasus.pieces import Deck, Piece, SeatStyle
from pigasus.show.cues import HERE, Light, Rhythm, Sound, Tune
from pigasus.show.lines import Line, Message, Order, Picture, Scene
from pigasus.show.timeline import Pace
from pigasus.words import Text, joined, listed, tr, tr_plural, verbatim

View = TypeVar("View")

CHEER_MS = 4000


@dataclass(frozen=True, slots=True)
class Context:
    """What a narrator knows besides its game's view."""

    now_us: int
    """On the game's clock."""
    moment: str
    names: Mapping[str, Text]
    """The players' names by seat."""
    computers: frozenset[str]
    seats: Mapping[str, SeatStyle]
    scores: Mapping[str, int]
    scores_before: Mapping[str, int]
    """As they stood when the narrator was last asked."""
    finished: bool
    winners: Sequence[str]
    pads: Sequence[str]
    """The centre, and then the ring clockwise."""
    pieces: Mapping[str, Piece]
    deck: Deck | None
    """The topic that is played, with the names and pictures of its traits."""
    on_screen: bool
    """The pieces are moved on the tablet."""
    pace: Pace


class Narrator(Generic[View]):
    """Puts one moment of a game into words, sounds and lights. It is made anew each time, and keeps nothing.

    By default it says the scores that have risen, the prompt of a `SimpleView`, and the winner.
    """

    def __init__(self, view: View, context: Context) -> None:
        self.view = view
        self.context = context

    def lines(self, outcomes: Sequence[Outcome]) -> Iterator[Line]:
        """What to tell of these outcomes, which came together. The view is as they have left it."""
        context = self.context
        for seat, score in context.scores.items():
            if score > context.scores_before.get(seat, score):
                said = tr_plural(
                    "{name} has {n} point.", "{name} has {n} points.", score, name=self.name(seat)
                )
                yield Line("scored", said, sound=self.sound("right", seat), topic=f"score {seat}")
        if any(isinstance(outcome, GameFinished) for outcome in outcomes):
            yield self.winner()

    def scene(self) -> Scene:
        if self.context.finished:
            return Scene(lights=self.winners_lights())
        if not isinstance(self.view, SimpleView):
            return Scene()
        lights = {pad: self.light(seat) for pad, seat in self.view.holders.items()}
        prompt = Line("prompt", self.view.prompt, Order.FOLLOWS, topic="prompt")
        key = f"{self.context.moment} {self.view.prompt.en}" if self.view.prompt else None
        return Scene(lights=lights, lines={key: prompt} if key else {})

    def explain(self, outcome: Outcome) -> Message | None:
        """Why a move on screen was refused with this outcome. Only its own tablet is told."""
        return None

    def describe(self, outcome: Outcome, names: Names) -> str | None:
        """The outcome's lines in the account that `pigasus replay` prints."""
        return outcome.describe(names)

    def left_open(self) -> str | None:
        """For the end of that account: what the game is waiting for, where its outcomes do not show it."""
        return None

    def ending(self) -> Text:
        """The sentence that names the winner."""
        names = [self.name(seat) for seat in self.context.winners]
        if not names:
            return tr("The game is over.")
        return tr_plural("{names} wins!", "{names} win!", len(names), names=listed(names))

    def winner(self) -> Line:
        """Every pad shines in a winner's colour. Not even the next game cuts this short."""
        pads, winners = self.context.pads, self.context.winners
        lights = {pad: self.light(winners[n % len(winners)], "slow") for n, pad in enumerate(pads) if winners}
        sound = Sound("fanfare") if winners else None
        return Line(
            "winner",
            self.ending(),
            Order.FOLLOWS,
            sound,
            lights,
            topic="winner",
            least_ms=CHEER_MS,
            kept=True,
        )

    def winners_lights(self) -> dict[str, Light]:
        winners = self.context.winners
        return {self.context.pads[0]: self.light(winners[0], "slow") if len(winners) == 1 else HERE}

    def name(self, seat: str) -> Text:
        return self.context.names[seat]

    def piece_name(self, id: str) -> Text:
        """One that has left the deck has its id for a name."""
        return self.context.pieces[id].names if id in self.context.pieces else verbatim(id)

    def light(self, seat: str, rhythm: Rhythm = "steady") -> Light:
        return Light(self.context.seats[seat].colour, rhythm)

    def sound(self, tune: Tune, seat: str) -> Sound:
        return Sound(tune, list(self.context.seats).index(seat))


def score_sentence(scores: Mapping[str, int], name: Callable[[str], Text]) -> Text:
    """As in "Mia has 3, Jonas has 1." `name` gives what each seat is called."""
    each = (tr("{name} has {score}", name=name(seat), score=score) for seat, score in scores.items())
    return joined([joined(each, ", "), "."], "")


def face(seat: str, badge: str | None = None) -> Picture:
    return Picture(seat, "face", badge)


def piece(id: str, badge: str | None = None) -> Picture:
    return Picture(id, "piece", badge)


def news(kind: str, message: Message, tune: Tune | None = None, topic: str | None = None) -> Line:
    """A message that is shown at once, and said in its turn. In brief it is said without its note."""
    sound = Sound(tune) if tune else None
    return Line(kind, message.words, sound=sound, message=message, brief=message.text, topic=topic)


def prompt(kind: str, say: Text) -> Line:
    return Line(kind, say, Order.PROMPT)
