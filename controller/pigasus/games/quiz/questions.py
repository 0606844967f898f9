"""Which questions a quiz asks: drawn by chance, or named in the setting `questions`."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from pigasus.games.topics import check_cards, check_traits
from pigasus.pieces import Card, Deck
from pigasus.words import Malformed, tr

Pair: TypeAlias = tuple[str, str]
"""The ids of a card and a trait."""

DRAWN = 10
MOST_NAMED = 30
MOST_MISSED = 4
"""How many of the drawn questions are kept for what the players have got wrong before."""
_LOPSIDED = 2
"""One answer is right at most this many times more often than the other."""
_SURPRISE = 4
"""A question whose answer comes with an explanation is this many times as likely."""


@dataclass(frozen=True, slots=True)
class Question:
    """Does this card have this trait?"""

    card: str
    trait: str

    def __str__(self) -> str:
        return f"{self.card}:{self.trait}"


def draw(deck: Deck, cards: Sequence[Card], missed: Mapping[Pair, int], seed: int) -> list[Question]:
    """Up to ten, with no close call. `missed` says how often each card and trait was got wrong."""
    chance = random.Random(f"{seed} questions")
    by_id = {card.id: card for card in cards if card.in_deck}
    is_yes = {
        (card.id, trait.id): trait.id in card.traits
        for card in by_id.values()
        for trait in deck.traits
        if trait.id not in card.close_calls
    }
    if not is_yes:
        raise Malformed(
            "no-questions",
            tr(
                "The topic {topic} has nothing to ask. Add a card, or choose another topic.", topic=deck.names
            ),
        )
    room = _room(Counter(is_yes.values()), chance)
    misses = {each: times for each in is_yes if (times := missed.get(each, 0)) > 0}
    likely = {(card, trait): _SURPRISE if trait in by_id[card].why else 1 for card, trait in is_yes}
    drawn: list[Pair] = []

    def take(among: Iterable[Pair], until: int) -> None:
        """The first of those whose card, and then whose trait, has been asked about least."""
        left = list(among)
        while len(drawn) < until and (left := [q for q in left if room[is_yes[q]] and q not in drawn]):
            cards, traits = Counter(card for card, _ in drawn), Counter(trait for _, trait in drawn)
            drawn.append(min(left, key=lambda each: (cards.get(each[0], 0), traits.get(each[1], 0))))
            room[is_yes[drawn[-1]]] -= 1

    take(_shuffled(misses, chance), MOST_MISSED)
    take(_shuffled(likely, chance), DRAWN)
    chance.shuffle(drawn)
    return [Question(*each) for each in drawn]


def _room(there: Counter[bool], chance: random.Random) -> dict[bool, int]:
    """How many questions get each answer. It varies, so that nobody can work the last one out."""
    wanted = DRAWN // 2 + chance.randint(-1, 1)
    yes = min(there[True], max(wanted, DRAWN - there[False]))
    no = min(there[False], DRAWN - yes)
    return {True: min(yes, no + _LOPSIDED), False: min(no, yes + _LOPSIDED)}


def _shuffled(weights: Mapping[Pair, int], chance: random.Random) -> list[Pair]:
    """Each has a chance of coming first that is in proportion to its weight."""
    return sorted(weights, key=lambda each: chance.expovariate(weights[each]))


def written(questions: Iterable[Question]) -> str:
    """As the setting has them."""
    return " ".join(map(str, questions))


def read(text: str) -> tuple[Question, ...]:
    """The questions in the setting. Raises `Malformed` for anything but CARD:TRAIT."""
    questions = []
    for word in text.replace(",", " ").split():
        card, _, trait = word.partition(":")
        if not (card and trait):
            raise Malformed(
                "bad-setting",
                tr("“{word}” is no question. Write each as CARD:TRAIT, such as pig:flies.", word=word[:40]),
            )
        questions.append(Question(card, trait))
    if len(questions) > MOST_NAMED:
        raise Malformed(
            "bad-setting", tr("A quiz has {most} questions at most. Name fewer.", most=MOST_NAMED)
        )
    return tuple(questions)


def check(questions: Sequence[Question], deck: Deck, cards: Sequence[Card]) -> None:
    """Raises `Malformed` for a card that is not in this topic's deck, or a trait that it does not have."""
    check_cards(deck, [each.card for each in questions], [card.id for card in cards if card.in_deck])
    for question in questions:
        check_traits(deck, [question.trait])
