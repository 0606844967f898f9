"""Which trait card goes where in the next game: showing that, and letting a parent change it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pigasus.games.base import Game, Pad
from pigasus.games.seating import Seating
from pigasus.games.topics import TRAITS
from pigasus.pieces import address_of
from pigasus.service.draft import load_draft
from pigasus.service.drafting import drafting
from pigasus.service.house_rules import next_on_readers, next_settings
from pigasus.service.service import Service
from pigasus.words import Malformed, Text, listed, tr


@dataclass(frozen=True, slots=True)
class TraitEntry:
    """A trait card."""

    id: str
    names: Text
    caption: Text
    picture: str


@dataclass(frozen=True, slots=True)
class LayOut:
    """The trait cards by position, which the family has to lay out before it plays. `message` is spoken."""

    ring: Sequence[TraitEntry | None]
    message: Text


@dataclass(frozen=True, slots=True)
class LayoutView:
    """The trait cards by position, and the `spare` ones that a parent may put in their places."""

    topic: Text | None
    ring: Sequence[TraitEntry | None]
    spare: Sequence[TraitEntry]
    chosen_by: Literal["family", "table"] | None
    nothing_to_find: int
    """How many cards of the deck have none of the ring's traits."""


def to_lay_out(service: Service, game: Game[Any], seating: Seating) -> LayOut | None:
    """For a game with its traits. None if the cards lie as in the last game, or their tags show them."""
    if seating.on_screen or service.simulator or not game.traits:
        return None
    played = {pad.id for pad in game.traits}
    if service.ring.lies_as_last_time(game) or played <= service.game.pieces.mats.seen(game):
        return None
    if len(game.pads) > len(service.ring.readers):
        return None
    ring = _ring(service, game)
    message = tr(
        "Lay out the trait cards as the tablet shows them. Clockwise from the top: {traits}.",
        traits=listed([each.caption for each in ring if each]),
    )
    return LayOut(ring, message)


def layout_view(service: Service, game: Game[Any]) -> LayoutView:
    """Of the game that is on, or else of the next one."""
    game, draft = _laid_out(service, game), load_draft(service.store)
    ring = _ring(service, game)
    on_ring = {each.id for each in ring if each}
    spare = [] if _is_on(service, game) else [pad for pad in _whole(game).traits if pad.id not in on_ring]
    return LayoutView(
        topic=game.deck.names if game.deck else None,
        ring=ring,
        spare=[_entry(game, pad) for pad in spare],
        chosen_by=None
        if not spare
        else "family"
        if next_settings(service, game, draft).get(TRAITS.id)
        else "table",
        nothing_to_find=sum(card.in_deck and on_ring.isdisjoint(card.traits) for card in game.cards),
    )


def put_trait(service: Service, game: Game[Any], trait: str, position: int) -> None:
    """A trait of the ring changes places with what is there. A spare one takes its place in the game too."""
    game = _laid_out(service, game)
    ring = [each.id if each else None for each in _ring(service, game)]
    if trait in (each.id for each in layout_view(service, game).spare) and 0 < position < len(ring):
        service.ring.settle(game)
        ring[position] = trait
        with drafting(service) as now:
            now.set_rules(game, {TRAITS.id: " ".join(filter(None, ring))})
        game = _whole(game)
    service.set_up.lay_pad(game, trait, position)


def leave_traits_to_the_table(service: Service, game: Game[Any]) -> None:
    if not game.traits or not game.topics:
        raise Malformed("not-a-trait", tr("This game has no trait cards to lay out."))
    with drafting(service) as now:
        now.set_rules(game, {TRAITS.id: TRAITS.default})


def _is_on(service: Service, game: Game[Any]) -> bool:
    return service.game.is_on and service.game.playing().game.id == game.id


def _laid_out(service: Service, game: Game[Any]) -> Game[Any]:
    if _is_on(service, game):
        return service.game.playing().game
    return next_on_readers(service, game)


def _whole(game: Game[Any]) -> Game[Any]:
    """With all the traits of its topic."""
    return game.on(game.deck, game.cards) if game.deck and game.topics else game


def _ring(service: Service, game: Game[Any]) -> list[TraitEntry | None]:
    entries = {pad.id: _entry(game, pad) for pad in game.traits}
    positions = range(len(service.ring.readers))
    return [entries.get(service.ring.pad_at(game, position) or "") for position in positions]


def _entry(game: Game[Any], pad: Pad) -> TraitEntry:
    return TraitEntry(pad.id, pad.names, pad.caption or pad.names, address_of(game.picture_of(pad)))
