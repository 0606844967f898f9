"""What a player knows and misses, from all their answers in stored games."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pigasus.games.registry import GAMES
from pigasus.pieces import Card
from pigasus.service.inventory import Inventory
from pigasus.service.labels import Label, Labels
from pigasus.store import Store
from pigasus.words import Text

FEWEST_ANSWERS = 3
"""With fewer, a card or trait is called neither known nor tricky. One chip may be luck, or a slip."""
KNOWN_SHARE = 0.75
FEWEST_REPEATS = 2
"""From this many times on, the same wrong answer is a belief."""


@dataclass(frozen=True, slots=True)
class _Answers:
    """One player's answers about one card and trait. The `subject` is a topic, or a game that has none."""

    kind: str
    subject: str
    card: str
    trait: str
    right: int = 0
    wrong: int = 0
    has_trait: bool = False
    """The right answer, where any were wrong."""
    why: Text | None = None


@dataclass(frozen=True, slots=True)
class Count:
    """How often a player was right and wrong about one card, or one trait."""

    id: str
    label: Label
    right: int
    wrong: int
    verdict: Literal["known", "tricky", "too-few"]


@dataclass(frozen=True, slots=True)
class Mistake:
    """A wrong answer that a player keeps giving."""

    card: str
    trait: str
    has_trait: bool
    wrong: int
    why: Text | None


@dataclass(frozen=True, slots=True)
class Knowledge:
    """What one player knows of one topic, whatever the game, or in a game that has no topics.

    `kind` is the first game that has such answers. The best known cards and traits come first.
    """

    kind: str
    topic: str | None
    label: Label
    cards: Sequence[Count]
    traits: Sequence[Count]
    mistakes: Sequence[Mistake]


def knowledge(store: Store, inventory: Inventory, player_id: int) -> list[Knowledge]:
    answers = _answers(store, inventory, player_id)
    return [
        _of_subject(Labels.today(inventory, subject), [each for each in answers if each.subject == subject])
        for subject in dict.fromkeys(each.subject for each in answers)
    ]


def missed(store: Store, inventory: Inventory, player_ids: Iterable[int]) -> Counter[tuple[str, str]]:
    """By card and trait: how many of the players have been wrong about it, and not right more often."""
    return Counter(
        (each.card, each.trait)
        for id in player_ids
        for each in _answers(store, inventory, id)
        if each.wrong >= max(each.right, 1)
    )


def _answers(store: Store, inventory: Inventory, player_id: int) -> list[_Answers]:
    """Judged by the cards as they are today: where a card has been corrected, a child was right all along."""
    cards = {card.id: (topic, card) for topic, deck in inventory.cards.items() for card in deck}
    found: dict[tuple[str, str], _Answers] = {}
    for tally in store.journal.tallies(player_id):
        subject, right, wrong, has_trait = tally.game, tally.right, tally.wrong, tally.denied
        why = piece.about if (piece := inventory.pieces.get(tally.card)) else None
        if tally.card in cards:
            subject, card = cards[tally.card]
            has_trait, why = tally.trait in card.traits, card.why.get(tally.trait)
            right, wrong = _judged(card, tally.trait, not tally.denied, right + wrong)
        if right + wrong and (subject in inventory.topics or (piece and subject in GAMES)):
            key = tally.card, tally.trait
            old = found.get(key) or _Answers(tally.game, subject, *key, has_trait=has_trait, why=why)
            found[key] = replace(old, right=old.right + right, wrong=old.wrong + wrong)
    return list(found.values())


def _judged(card: Card, trait: str, said_yes: bool, times: int) -> tuple[int, int]:
    if said_yes == (trait in card.traits):
        return times, 0
    return 0, 0 if trait in card.close_calls else times


def _of_subject(labels: Labels, answers: Sequence[_Answers]) -> Knowledge:
    beliefs = [each for each in answers if each.wrong >= FEWEST_REPEATS and each.wrong > each.right]
    return Knowledge(
        answers[0].kind,
        None if answers[0].subject in GAMES else answers[0].subject,
        labels.subject,
        sorted(_counts(answers, lambda each: each.card, labels.card), key=_best_first),
        sorted(_counts(answers, lambda each: each.trait, labels.pad), key=_best_first),
        [
            Mistake(each.card, each.trait, each.has_trait, each.wrong, each.why)
            for each in sorted(beliefs, key=lambda each: -each.wrong)
        ],
    )


def _counts(
    answers: Sequence[_Answers], id_of: Callable[[_Answers], str], label_of: Callable[[str], Label]
) -> Iterator[Count]:
    right, wrong = Counter[str](), Counter[str]()
    for each in answers:
        right[id_of(each)] += each.right
        wrong[id_of(each)] += each.wrong
    for id in right:
        given = right[id] + wrong[id]
        if given < FEWEST_ANSWERS:
            yield Count(id, label_of(id), right[id], wrong[id], "too-few")
        else:
            known = right[id] >= KNOWN_SHARE * given
            yield Count(id, label_of(id), right[id], wrong[id], "known" if known else "tricky")


def _best_first(count: Count) -> int:
    return count.wrong - count.right
