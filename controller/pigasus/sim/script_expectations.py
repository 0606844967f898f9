"""The `expect` lines of a table script: what each claims of a game, and whether that is so."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

from pigasus.games.base import Game
from pigasus.sim.script_words import Line
from pigasus.words import Json

NOBODY = "nobody"


@dataclass(frozen=True, slots=True)
class Expect:
    """Claims a seat's score, a pad's holder, or the winners."""

    what: Literal["score", "holder", "winners"]
    of: str
    """The seat or the pad. Empty for the winners."""
    wanted: str

    def found_in(self, game: Game[Any], state: Any) -> str:
        """In the words of `wanted`."""
        if self.what == "holder":
            return game.holders(state).get(self.of, NOBODY)
        standing = game.standing(state)
        return str(standing.scores[self.of]) if self.what == "score" else _seats(standing.winners)


@dataclass(frozen=True, slots=True)
class Unmet:
    """An `expect` line that did not come true."""

    place: str
    expect: Expect
    found: str

    def json(self) -> Json:
        """As `pigasus replay --json` lists it."""
        line = int(self.place.rpartition(":")[2])
        return {"line": line, "expected": self.expect.wanted, "found": self.found, "message": str(self)}

    def __str__(self) -> str:
        subject = f"{self.expect.what} of {self.expect.of}" if self.expect.of else self.expect.what
        return f"{self.place}: expected the {subject} to be {self.expect.wanted}, but found {self.found}."


def read_expect(line: Line, seats: Collection[str], pads: Collection[str]) -> Expect:
    """The rest of an `expect` line. `seats` are those that are played."""
    what = line.one_of("expectation", ("score", "holder", "winners"))
    if what == "score":
        return Expect("score", line.one_of("player's seat", seats), str(line.whole("score", signed=True)))
    if what == "holder":
        if line.next in seats and line.next not in pads:
            line.refuse(f"the pad comes before the seat: expect holder PAD {line.next}")
        return Expect("holder", line.one_of("pad", pads), line.one_of("player's seat", (*seats, NOBODY)))
    winners = [line.one_of("player's seat", (*seats, NOBODY))]
    while line.words and winners != [NOBODY]:
        winners.append(line.one_of("player's seat", seats))
    return Expect("winners", "", _seats(winners))


def _seats(seats: Collection[str]) -> str:
    return " and ".join(sorted(set(seats))) or NOBODY
