"""The traits of the lobby's game: which there are, which are chosen, and where their cards would lie."""

from collections.abc import Sequence
from dataclasses import dataclass

from pigasus.games.seating import Seating
from pigasus.games.topics import TRAITS
from pigasus.pieces import address_of
from pigasus.service.drafting import Drafting
from pigasus.service.service import Service
from pigasus.words import NotFound, Text, tr


@dataclass(frozen=True, slots=True)
class TraitOption:
    """One of the topic's traits."""

    id: str
    names: Text
    picture: str


@dataclass(frozen=True, slots=True)
class TraitChoice:
    """There is `room` for so many of the `traits`. `ring` has those that would be played, by position."""

    traits: Sequence[TraitOption]
    room: int
    ring: Sequence[str | None]


def trait_choice(service: Service) -> TraitChoice:
    now = Drafting.of(service)
    game, on_screen = now.game_on_topic, bool(now.why_on_screen)
    if game.deck is None or TRAITS not in game.settings:
        raise NotFound("no-traits", tr("This game has no traits to choose."))
    traits = [TraitOption(each.id, each.names, address_of(each.picture)) for each in game.deck.traits]
    room = len(traits) if on_screen else min(len(traits), len(service.ring.readers) - 1)
    if now.settings.get(TRAITS.id) and len(game.traits) > room:
        return TraitChoice(traits, room, ())
    seating = Seating((), now.settings, on_screen=on_screen)
    played = service.preparing.with_its_traits(game, seating)
    return TraitChoice(traits, room, service.ring.pads(played))
