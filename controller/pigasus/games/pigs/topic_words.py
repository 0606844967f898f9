"""All that Pigs says in one way on the animals, and in another on any other topic.

On the animals, an *animal* lies on the centre and *cards* lie round it. On other topics a *card* lies on the
centre, so what lies round it is called by its trait. Each sentence is whole, since the words have different
genders in other languages. The page's own sentences are in static/topic-words.js.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pigasus.pieces import Deck
from pigasus.pieces.animals import ANIMALS
from pigasus.words import Text, tr


class Nouns(NamedTuple):
    """For the account that `pigasus replay` prints, which is in English."""

    centre: str
    ring: str


@dataclass(frozen=True, slots=True)
class TopicWords:
    """A sentence that is a function takes a player's name or colour."""

    nouns: Nouns
    face_down: str
    """The picture for a card that is yet to be turned."""
    turn_one: Text
    turn_one_by: Callable[[Text], Text]
    what_is_true: Text
    put_your_chips: Text
    chip_astray: Callable[[Text], Text]
    two_at_once: Text
    lying_already: Text
    lift_it: Text
    had_it: Text
    take_it_away: Text
    press_or_take_it_away: Text
    cannot_see_all: Text
    gets_trait: Callable[[Text], Text]
    loses_trait: Callable[[Text], Text]
    as_it_was: Text
    refusals: Mapping[str, Text]
    """By code, in place of those in refusals.py."""


ON_ANIMALS = TopicWords(
    nouns=Nouns("animal", "card"),
    face_down="/pictures/common/unknown-animal.svg",
    turn_one=tr("Turn an animal!"),
    turn_one_by=lambda name: tr("{name}, turn an animal!", name=name),
    what_is_true=tr("What is true of this animal?"),
    put_your_chips=tr("Put your chips on the pictures!"),
    chip_astray=lambda who: tr("{who}, a chip goes on one of the pictures in the ring.", who=who),
    two_at_once=tr("Two animals at once! Take one away."),
    lying_already=tr("An animal is lying here already."),
    lift_it=tr("Lift it and put it down again, or turn another."),
    had_it=tr("We have had this animal. Take another."),
    take_it_away=tr("Finished? Then take the animal away."),
    press_or_take_it_away=tr("Then press again. Or take the animal away, and they count as they lay."),
    cannot_see_all=tr("I cannot see every card, so I am waiting."),
    gets_trait=lambda who: tr("{who} gets this card.", who=who),
    loses_trait=lambda who: tr("{who} no longer holds this card.", who=who),
    as_it_was=tr("This card is as it was before."),
    refusals={
        "no-animal": tr("Turn an animal first."),
        "belongs-on-centre": tr("An animal goes in the middle."),
        "belongs-on-trait": tr("A chip goes on one of the pictures in the ring."),
        "card-free": tr("Nobody holds that card. Add a chip to it instead."),
        "card-held": tr("That card is held. Overrule the race, or remove its chip first."),
        "no-chip-left": tr("All of that player's chips are on cards. Remove one of them first."),
    },
)

ON_OTHER_TOPICS = TopicWords(
    nouns=Nouns("card", "trait"),
    face_down="/pictures/common/unknown-card.svg",
    turn_one=tr("Turn a card!"),
    turn_one_by=lambda name: tr("{name}, turn a card!", name=name),
    what_is_true=tr("What is true of this one?"),
    put_your_chips=tr("Put your chips on all that fits!"),
    chip_astray=lambda who: tr("{who}, a chip goes on one of the places in the ring.", who=who),
    two_at_once=tr("Two cards at once! Take one away."),
    lying_already=tr("A card is lying in the middle already."),
    lift_it=tr("Lift the card and put it down again, or turn another."),
    had_it=tr("We have had this card. Take another."),
    take_it_away=tr("Finished? Then take the card out of the middle."),
    press_or_take_it_away=tr("Then press again. Or empty the middle, and the chips count as they lay."),
    cannot_see_all=tr("I cannot see every place, so I am waiting."),
    gets_trait=lambda who: tr("{who} gets this place.", who=who),
    loses_trait=lambda who: tr("{who} no longer holds this place.", who=who),
    as_it_was=tr("This place is as it was before."),
    refusals={},
)


def words_for(deck: Deck | None) -> TopicWords:
    return ON_ANIMALS if deck and deck.id == ANIMALS.id else ON_OTHER_TOPICS
