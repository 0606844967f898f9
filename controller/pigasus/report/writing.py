"""Writes the script that reports one stored game."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from textwrap import wrap
from typing import Any

from pigasus import __version__
from pigasus.games.base import Game, Standing
from pigasus.games.events import AnswersNow, Dealt, Event, Rested, Tried
from pigasus.games.registry import GAMES
from pigasus.games.seating import Seating, Value
from pigasus.games.stored import from_stored
from pigasus.pieces import Answers
from pigasus.report.aliases import OWN_TOPIC, Aliases
from pigasus.report.as_played import as_played
from pigasus.report.event_lines import lines_for, ms
from pigasus.report.retelling import Retelling, RetoldStep, is_note, retell
from pigasus.report.stored_steps import stored_steps
from pigasus.store import PastGame, Store
from pigasus.words import NotFound, Refused, tr

_LONGEST_TEXT = 900
_STATUS = {"playing": "is still being played", "finished": "is finished", "abandoned": "was abandoned"}


def report_of(store: Store, game_id: int | None = None) -> str:
    """Of the game with this number in the history, or else of the last."""
    past, entries = store.journal.with_entries(game_id)
    if past is None:
        raise NotFound("no-such-game", tr("That game is not in the history."))
    if past.kind not in GAMES or entries is None:
        raise Refused(
            "unreadable-game",
            tr("The stored game is damaged, or from a newer Pigasus. Update Pigasus, or begin a new game."),
        )
    game = as_played(past)
    steps = stored_steps(entries, lacks_touches="played_with" not in past.setup)
    retold = retell(game, from_stored(Seating, past.setup), steps)
    return "".join(f"{line}\n" for line in _Report(game, past, retold).lines())


def comments(lines: Iterable[str]) -> Iterator[str]:
    """Any text as lines that a script ignores."""
    for line in lines:
        for row in line.splitlines() or [""]:
            yield f"# {_printable(row)[:_LONGEST_TEXT]}".rstrip()


class _Report:
    def __init__(self, game: Game[Any], past: PastGame, retold: Retelling) -> None:
        self._game, self._past, self._retold = game, past, retold
        self._in_play = past.status == "playing"
        self._keeps_hands_secret = self._in_play and game.has_secret_hands
        self._alias = Aliases(game)
        self._start = game.standing(game.start(retold.seating))
        self._scores: Mapping[str, int] = past.summary.get("scores", self._start.scores)
        self._winners: Sequence[str] = past.summary.get("winners", ())
        end = game.standing(retold.state)
        self._same_result = (end.scores, list(end.winners)) == (self._scores, list(self._winners))

    def lines(self) -> Iterator[str]:
        timed = list(self._timed())
        yield from comments(self._introduction())
        yield from self._head()
        yield ""
        yield from timed

    def _introduction(self) -> Iterator[str]:
        yield f"A report from Pigasus {__version__}, of a game that {_STATUS[self._past.status]}."
        yield "Play it with: pigasus replay FILE"
        yield "It has no names. In place of ages it has their order: 1 is the youngest."
        if self._in_play:
            yield "Secret cards, and the answers of cards that are not yet scored, are left out."
        if not self._same_result:
            yield "Today's rules give this game another result. The last lines expect the one that it had."

    def _head(self) -> Iterator[str]:
        seating, origin = self._retold.seating, self._past.setup.get("played_with", {})
        yield f"game {self._game.id}"
        yield f"recorded {_quoted(origin.get('version', 'before 0.2.0'))}"
        yield f"rig {_quoted(origin.get('rig') or 'not recorded')}"
        # The seed deals the cards.
        if not self._keeps_hands_secret:
            yield f"seed {seating.seed}"
        if seating.on_screen:
            yield "on-screen"
        for player in seating.players:
            yield f"player {player.seat} {player.seat.title()} {player.age or ''}".rstrip()
        yield from (f"computer {player.seat}" for player in seating.players if player.computer)
        # Defaults too, since a later release may have others.
        for setting in self._game.settings:
            value = self._alias.setting(setting, setting.value(seating))
            # A list that is too long for one line goes on in the next.
            parts = wrap(str(value), _LONGEST_TEXT, break_on_hyphens=False) if setting.free_text else []
            yield from (f"set {setting.id} {part}" for part in [*map(_quoted, parts)] or [_value(value)])
            for player in seating.players:
                if setting.id in player.settings:
                    yield f"set {setting.id} {_value(player.settings[setting.id])} {player.seat}"
        if self._alias.is_own_topic:
            yield f"{OWN_TOPIC} {len(self._alias.traits)}"
        yield from (f"card {alias}" for alias in self._alias.cards.values())

    def _timed(self) -> Iterator[str]:
        standing, latest_us, trusted, shown_until = self._start, 0, True, self._answers_shown_until()
        holders: Mapping[str, str] = {}
        for n, step in enumerate(self._retold.steps):
            time, latest_us = ms(step.event.at_us), max(latest_us, step.event.at_us)
            if event := self._without_secrets(step.event, n, shown_until):
                yield from (f"{time} toss {seat}" for seat in step.tosses)
                mark = "# A parent, on the tablet: " if is_note(self._game, event) else ""
                yield from (f"{mark}{time} {line}" for line in lines_for(self._game, event, self._alias))
            if trusted and not step.as_stored:
                trusted = self._same_result
                yield "# At the time, the table made something else of the line above than today's rules do."
            if trusted:
                yield from (f"{time} expect {ruling}" for ruling in self._rulings(standing, holders, step))
            standing, holders = step.standing, step.holders
        yield ""
        yield "# The result, as the table stored it."
        yield from (f"{ms(latest_us)} expect score {seat} {score}" for seat, score in self._scores.items())
        yield f"{ms(latest_us)} expect winners {' '.join(self._winners) or 'nobody'}"

    def _answers_shown_until(self) -> dict[str, int]:
        """For each card, the last step at which it was scored. The tablet has shown its answers of then."""
        steps, shown = self._retold.steps, dict[str, int]()
        for n in range(1, len(steps)):
            before, after = steps[n - 1].standing, steps[n].standing
            if after.rounds > before.rounds or (
                after.rounds == before.rounds and after.scores != before.scores
            ):
                shown |= dict.fromkeys(steps[n - 1].open_cards, n)
        return {lesson.card: len(steps) for lesson in self._game.lessons(self._retold.state)} | shown

    def _without_secrets(self, event: Event, n: int, shown_until: Mapping[str, int]) -> Event | None:
        if isinstance(event, Tried) and self._keeps_hands_secret:
            return None
        if not (self._in_play and isinstance(event, Rested | Dealt | AnswersNow)):
            return event
        if n <= shown_until.get(event.piece, -1):
            return event
        if isinstance(event, AnswersNow):
            return None
        # That a card has nothing to find is no secret: the table says so, and asks for another.
        nothing = event.answers and not any(pad.id in event.answers.traits for pad in self._game.traits)
        return replace(event, answers=Answers() if nothing else None)

    def _rulings(self, standing: Standing, holders: Mapping[str, str], step: RetoldStep) -> Iterator[str]:
        """What the step has changed. That a new round clears all pads is no ruling."""
        cleared = not step.holders and len(holders) > 1
        for pad in () if cleared else {**holders, **step.holders}:
            if holders.get(pad) != step.holders.get(pad):
                yield f"holder {self._alias.pad(pad)} {step.holders.get(pad, 'nobody')}"
        for seat, score in step.standing.scores.items():
            if score != standing.scores.get(seat) or step.standing.rounds != standing.rounds:
                yield f"score {seat} {score}"


def _value(value: Value) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return _quoted(value) if isinstance(value, str) else f"{Decimal(repr(value)).normalize():f}"


def _quoted(text: str) -> str:
    return '"{}"'.format(re.sub('["“”„]', "'", _printable(text))[:_LONGEST_TEXT])


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() and letter != "\ufffd" else "?" for letter in text)
