"""Whether the table deals a game's cards, on screen and by voice, because too few of them have tags."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from enum import Enum, auto

from pigasus.games.needs import Need
from pigasus.games.seating import Seating
from pigasus.games.settings import Setting
from pigasus.words import tr

TABLE_DEALS = Setting("table-deals", tr("The table deals the cards"), False, remembered=False)
"""The table decides it as the game begins, unless a script or a program has."""


class CardWanted(Enum):
    """When a game wants its next card from the table."""

    SOON = auto()
    """Once the table has said all that it has to say."""
    NOW = auto()


def short_of_tags(seating: Seating, needs: Iterable[Need], tagged: Collection[str]) -> Need | None:
    """The need that makes the table deal: the largest that the deck could meet, and its tags cannot."""
    if seating.on_screen or TABLE_DEALS.id in seating.settings:
        return None
    possible = [
        replace(need, fewest=min(need.fewest, len(need.pieces))) for need in needs if need.may_be_dealt
    ]
    unmet = [need for need in possible if sum(each.id in tagged for each in need.pieces) < need.fewest]
    return max(unmet, key=lambda need: need.fewest, default=None)


def with_dealing_decided(seating: Seating, needs: Iterable[Need], tagged: Collection[str]) -> Seating:
    """The decision is stored with the game, so a card that is tagged meanwhile does not change it."""
    if short_of_tags(seating, needs, tagged):
        return replace(seating, settings={**seating.settings, TABLE_DEALS.id: True})
    return seating
