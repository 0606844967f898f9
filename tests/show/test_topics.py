"""What the table says of Pigs on other topics than the animals."""

from dataclasses import fields, replace
from functools import partial

import pytest

from pigasus.catalogues import LANGUAGES
from pigasus.games.narrator import Context
from pigasus.games.pigs.outcomes import RoundScored, ScoredChip
from pigasus.games.pigs.show import scoring
from pigasus.games.pigs.state import ClosedBy
from pigasus.games.pigs.topic_words import ON_OTHER_TOPICS
from pigasus.games.registry import GAMES
from pigasus.pieces import Trait
from pigasus.pieces.animals import ANIMALS
from pigasus.pieces.chips import SEATS
from pigasus.pieces.numbers import NUMBERS
from pigasus.pieces.topics import BUILT_IN
from pigasus.service.house_rules import store_settings
from pigasus.service.table_lobby import TableLobby
from pigasus.show.pace import speaking_ms
from pigasus.show.timeline import length_ms
from pigasus.sim.replay import account
from pigasus.sim.stage import Stage, seeded_uid
from pigasus.words import Refused, Text, verbatim
from tests.animal_words import about_animals
from tests.service.tables import TWO, touch
from tests.show.audience import spoken


class ClumsyGame:
    """Two rounds with every slip that the table has words for. It keeps all that is said and shown."""

    def __init__(self, deck, tagged):
        self.stage, self.texts, self.pictures = Stage("ideal"), set(), set()
        self.cards = [card.id for card in deck.cards[:6]]
        self.traits = [trait.id for trait in deck.traits]
        uids = {card: seeded_uid(card, 0) for card in self.cards}
        settings = {"topic": deck.id, "rounds": 2, "table-deals": not tagged}
        self.stage.begin("pigs", replace(TWO, settings=settings), uids)
        self.stage.service.show.listeners.append(lambda cue: self.texts.add(cue.say))

    def wait(self, seconds=1):
        for _ in range(2 * seconds):
            self.stage.wait(500)
            shown = self.stage.service.show.view()
            for message in filter(None, (shown.message, shown.notice)):
                self.texts.add(message.words)
                self.pictures |= {each.name for each in message.pictures if each.of == "file"}

    def do(self, action, *args, **more):
        pressed = getattr(self.stage, action)(*args, **more)
        self.wait()
        if pressed and pressed.exception():
            self.texts.add(pressed.exception().text)

    def try_on_screen(self, piece, pad):
        match = self.stage.service.game.playing()
        with pytest.raises(Refused) as refusal:
            match.game.check_move(match.state, "red", piece, pad)
        self.texts.add(refusal.value.text)

    def open_round(self, card):
        if self.stage.service.game.playing().state.rules.table_deals:
            self.do("press", "deal")
            self.wait(4)
        else:
            self.do("put", card, "centre")

    def play(self):
        (first, second, *_), (one, other, *_) = self.cards, self.traits
        self.try_on_screen("red-1", one)
        self.try_on_screen("red-1", "centre")
        self.do("put", "red-1", one)
        self.open_round(first)
        self.do("lift", "red-1")
        self.do("put", second, "centre")
        self.do("lift", second)
        self.do("press", "ask-to-end")
        for pad in ("centre", one):
            self.do("put", "red-1", pad)
        self.do("put", "blue-1", one)
        for command in ("remove-chip", "add-chip", "add-chip", "remove-chip"):
            self.do("press", command, trait=other, **({"seat": "blue"} if command == "add-chip" else {}))
        self.do("press", "undo")
        self.do("press", "end-round")
        self.wait(25)
        for piece in (first, "red-1", "blue-1"):
            self.do("lift", piece)
        self.do("put", first, "centre")
        self.do("lift", first)
        self.open_round(second)
        self.do("put", "red-1", other)
        self.do("lift", "red-1")
        self.do("press", "end-game")
        self.wait(25)
        assert self.stage.service.game.match.standing.finished

    def found(self, language):
        said = [text.say(language) for text in self.texts if text]
        written = [*account(self.stage)][1:] if language == "en" else []
        return about_animals("\n".join([*said, *self.pictures, *written]), language)


@pytest.mark.parametrize(
    ("deck", "tagged"),
    [*((deck, True) for deck in BUILT_IN), (NUMBERS, False)],
    ids=[*(deck.id for deck in BUILT_IN), "dealt"],
)
def test_a_whole_game_speaks_of_animals_only_where_they_are_the_topic(deck, tagged):
    game = ClumsyGame(deck, tagged)
    game.play()
    for language in LANGUAGES:
        assert bool(game.found(language)) == (deck is ANIMALS), game.found(language)
    said = "\n".join(text.en for text in game.texts if text)
    assert deck.traits[0].names.en in said
    assert ("gets this card" if deck is ANIMALS else "gets this place") in said


@pytest.mark.parametrize("language", LANGUAGES)
def test_nor_does_any_of_the_rarer_sentences(language):
    values = [getattr(ON_OTHER_TOPICS, field.name) for field in fields(ON_OTHER_TOPICS)]
    texts = [each(verbatim("Ada")) if callable(each) else each for each in values]
    sentences = [each.say(language) for each in texts if isinstance(each, Text)]
    assert len(sentences) > 10
    assert about_animals("\n".join(sentences), language) == set()


def told_of(names, language="en", wrong=0):
    """The scoring of a round in which four players share chips on all of these traits."""
    traits = [
        Trait(f"t{n}", verbatim(name), "common/unknown-card", None, verbatim(name))
        for n, name in enumerate(names)
    ]
    seats = list(SEATS)
    chips = [
        ScoredChip(seats[n % 4], trait.id, n >= wrong, False, 1 if n >= wrong else -1, 3, None)
        for n, trait in enumerate(traits)
    ]
    chips.sort(key=lambda chip: (not chip.correct, seats.index(chip.seat)))
    before, after = dict.fromkeys(seats, 1), dict.fromkeys(seats, 3)
    scored = RoundScored(
        1, False, False, "bus", ClosedBy.BUTTON, 0, before, after, tuple(chips), (), None, None, None
    )
    context = Context(
        now_us=0,
        moment="",
        names={seat: verbatim("Ada") for seat in seats},
        computers=frozenset(),
        seats=SEATS,
        scores=after,
        scores_before=before,
        finished=True,
        winners=seats,
        pads=["centre", *(trait.id for trait in traits)],
        pieces={},
        deck=replace(NUMBERS, traits=tuple(traits)),
        on_screen=False,
        pace=partial(speaking_ms, language=language),
    )
    lines = scoring.presentation(scored, None, context)
    return lines, sum(length_ms(line, context.pace) for line in lines)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_scoring_of_traits_with_long_names_keeps_its_time_and_lights_every_verdict(language):
    names = [f"Is driven by a person with a special licence for lorries {n}" for n in range(16)]
    lines, ms = told_of(names, language, wrong=8)
    assert ms <= scoring.LONGEST_MS
    verdicts = [line for line in lines if line.kind == "verdict"]
    assert sum(line.step["now"] for line in verdicts) == len(verdicts[-1].lights) == 16
    assert (verdicts[0].say.en, verdicts[-1].say.en) == ("Red: 2 are right.", "Yellow: 2 are wrong.")


def test_a_heading_that_is_a_question_is_asked_once_and_stays_text():
    lines, _ = told_of(["Can it fly?", "Has {name} <b>"])
    assert [line.message.text.en for line in lines if line.kind == "verdict"] == [
        "Can it fly? Yes!",
        "Has {name} <b>? Yes!",
    ]


@pytest.mark.parametrize(
    ("piece", "reader", "first"), [("number-4", 0, "Four."), ("red-1", 1, f"{NUMBERS.traits[0].names.en}.")]
)
def test_between_games_a_card_or_a_chip_on_the_ring_tells_of_the_topic(piece, reader, first):
    stage = Stage("ideal")
    TableLobby(stage.service)
    stage.enrol("pigs", {"number-4": seeded_uid("number-4", 0)})
    store_settings(stage.service, GAMES["pigs"], {"topic": "numbers"})
    stage.watch("en")
    touch(stage, piece, reader)
    stage.wait(2000)
    said = spoken(stage.cues, kinds=["explore"])
    assert said[0] == first
    assert f"{NUMBERS.traits[0].names.en}." in said
