"""The topics that a family has."""

from pigasus.games.registry import GAMES
from pigasus.pieces import Deck, Trait
from pigasus.store import CardRow, Store, TopicRow, TraitRow
from pigasus.words import NotFound, named, tr

_BLANK_PICTURE = "common/unknown-card"
"""In its place the page draws the name of the card or trait."""


def topics(store: Store) -> tuple[Deck, ...]:
    """Those that come with Pigasus, and then the family's own, oldest first."""
    return (*GAMES.decks, *(own_deck(store, row) for row in store.topics.all().values()))


def topic(store: Store, id: str) -> Deck:
    """For an id that a user gave. Raises `NotFound`, with the choices."""
    decks = {deck.id: deck for deck in topics(store)}
    if id not in decks:
        raise NotFound(
            "no-such-topic",
            tr("There is no topic “{id}”. Choose one of: {known}.", id=id[:40], known=", ".join(decks)),
        )
    return decks[id]


def is_own(deck: Deck) -> bool:
    """Whether the family made it, and so may rename it, change its traits and delete it."""
    return deck.folder is None


def own_deck(store: Store, row: TopicRow) -> Deck:
    """Its cover is the picture of the first card that has one, or else its first trait's."""
    traits = tuple(
        Trait(each.id, named(each.names), _picture(each) or _BLANK_PICTURE, None, named(each.names))
        for each in row.traits
    )
    return Deck(
        row.id,
        named(row.names),
        None,
        traits=traits,
        cards=(),
        blank_picture=_BLANK_PICTURE,
        stored_as=row.kind,
        cover=next(filter(None, map(_picture, store.cards.all(row.kind).values())), traits[0].picture),
    )


def _picture(row: CardRow | TraitRow) -> str | None:
    return f"photos/{row.photo}" if row.photo else row.picture
