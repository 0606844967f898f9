"""A deck's cards with the family's changes laid over them."""

from collections.abc import Mapping
from dataclasses import replace

from pigasus.cards.naming import completed
from pigasus.pieces import Card, Deck
from pigasus.store import CardRow, Store
from pigasus.words import verbatim


def catalogue(store: Store, deck: Deck) -> tuple[Card, ...]:
    """The deck's cards in its order, then the family's own, oldest first."""
    return merged(replace(deck, cards=originals(store, deck)), store.cards.all(deck.stored_as))


def originals(store: Store, deck: Deck) -> tuple[Card, ...]:
    """The deck's cards as they come with Pigasus.

    A family may have given an own card an id before a release came with a card of that id. Tags and past
    games go by it, so theirs keeps it. The deck's card gets the deck's id in front, and keeps that for good.
    """
    taken = store.cards.used_outside(deck.stored_as, (card.id for card in deck.cards)) if deck.cards else ()
    return tuple(
        replace(card, id=f"{deck.id}-{card.id}", picture=deck.picture_of(card)) if card.id in taken else card
        for card in deck.cards
    )


def merged(deck: Deck, rows: Mapping[str, CardRow]) -> tuple[Card, ...]:
    cards = {card.id: card for card in deck.cards}
    traits = frozenset(trait.id for trait in deck.traits)
    for id, row in rows.items():
        answers = row.traits if row.traits is None or row.traits <= traits else row.traits & traits
        card = cards.get(id)
        if card is None:
            names = completed(row.names) if row.names else verbatim(id)
            in_deck = row.in_deck is not False
            cards[id] = Card(
                id,
                names,
                answers or frozenset(),
                "own",
                in_deck=in_deck,
                photo=row.photo,
                picture=row.picture,
            )
            continue
        answers = card.traits if answers is None else answers
        cards[id] = replace(
            card,
            names=completed(row.names, card) if row.names else card.names,
            traits=answers,
            origin=card.origin if answers == card.traits else "own",
            # An answer that the family has changed is their own ruling, with no "why" and no close call.
            why={trait: why for trait, why in card.why.items() if trait not in answers ^ card.traits},
            close_calls=card.close_calls - (answers ^ card.traits),
            in_deck=card.in_deck if row.in_deck is None else row.in_deck,
            photo=row.photo,
            picture=row.picture or card.picture,
        )
    return tuple(cards.values())
