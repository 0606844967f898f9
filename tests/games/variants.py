"""The ways in which a game can be set up, for the tests that play every game at random."""

from dataclasses import dataclass

from pigasus.cards.editing import Editor
from pigasus.cards.topics import topic
from pigasus.games.dealing import TABLE_DEALS
from pigasus.games.topics import TOPIC, TRAITS
from pigasus.pieces.model import MOST_TRAITS
from pigasus.store import TopicRow, TraitRow

OWN_WORD = "zwirbel"
"""It is in each name and id of an own topic."""
OWN_CARDS = 12


@dataclass(frozen=True)
class Variant:
    """`topic` is the id of one that comes with Pigasus, or the number of traits of a family's own."""

    topic: str | int | None = None
    alone: bool = False
    chosen_traits: bool = False
    dealt: bool = False
    smallest_table: bool = False

    def readers(self, game):
        return game.fewest_readers if self.smallest_table else 1 + MOST_TRAITS

    def seats(self, game, chance):
        count = 1 if self.alone else chance.randint(max(2, game.fewest_players), len(game.seats))
        return chance.sample(list(game.seats), count)

    def settings(self, game, store, chance):
        """An own topic is put into the store."""
        if self.topic is None:
            return {}
        own = isinstance(self.topic, int)
        deck = add_own_topic(store, self.topic, chance) if own else topic(store, self.topic)
        traits = chance.sample([trait.id for trait in deck.traits], 4 * self.chosen_traits)
        return {TOPIC.id: deck.id, **({TRAITS.id: " ".join(traits)} if traits else {})}


def variants_of(game):
    """Each of its topics, and own ones with the fewest and the most traits. The rest is shared out."""
    if not game.topics:
        return [Variant()]
    first, *others = (deck.id for deck in game.topics)
    may_be_alone, deals = game.fewest_players == 1, TABLE_DEALS in game.settings
    return [
        Variant(first),
        *(Variant(id, chosen_traits=TRAITS in game.settings and n == 0) for n, id in enumerate(others)),
        Variant(1, alone=may_be_alone, dealt=deals),
        Variant(MOST_TRAITS),
        Variant(first, alone=may_be_alone, smallest_table=True),
    ]


def add_own_topic(store, trait_count, chance):
    """With random answers. Its first card has every trait, and its second has none."""
    traits = [TraitRow(f"{OWN_WORD}-trait-{n}", {"en": f"Has {OWN_WORD} {n}"}) for n in range(trait_count)]
    store.topics.put(TopicRow(f"{OWN_WORD}s", {"en": f"{OWN_WORD}s"}, tuple(traits)))
    editor = Editor(store, topic(store, f"{OWN_WORD}s"))
    for n in range(OWN_CARDS):
        share = {0: 1, 1: 0}.get(n, 0.6)
        editor.add({"en": f"{OWN_WORD} {n}"}, [trait.id for trait in traits if chance.random() < share])
    return topic(store, f"{OWN_WORD}s")
