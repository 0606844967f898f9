"""The readers' troubles as the tablet shows them: by position, each with its remedy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pigasus.games.base import CENTRE_PAD, Game
from pigasus.games.registry import GAMES
from pigasus.service.readers import remedies
from pigasus.service.ring import Ring
from pigasus.table.sightings import CENTRE
from pigasus.table.source import ReaderHealth, ReaderTrouble
from pigasus.words import Text, tr, tr_in


@dataclass(frozen=True, slots=True)
class SickReader:
    """A reader in trouble."""

    position: int
    trouble: ReaderTrouble
    error_rate: float
    message: Text


@dataclass(frozen=True, slots=True)
class StaleFirmware:
    """The nodes whose firmware is out of date. Their readers still play."""

    nodes: Sequence[str]
    message: Text


@dataclass(frozen=True, slots=True)
class EntryTiming:
    """The positions whose readers time a chip by its entry into the field, and not by its touch."""

    positions: Sequence[int]
    message: Text


def sick_readers(readers: Iterable[ReaderHealth], ring: Ring, game: Game[Any] | None) -> list[SickReader]:
    sick = []
    for health in readers:
        if health.trouble:
            position = ring.position(health.reader)
            message = remedies.remedy(health, health.trouble, _place_name(position, ring, game))
            sick.append(SickReader(position, health.trouble, health.error_rate, message))
    return sick


def stale_firmware(readers: Iterable[ReaderHealth]) -> StaleFirmware | None:
    nodes = sorted({health.node for health in readers if health.stale_firmware})
    return StaleFirmware(nodes, remedies.stale_firmware(nodes)) if nodes else None


def entry_timing(readers: Iterable[ReaderHealth], ring: Ring, game: Game[Any] | None) -> EntryTiming | None:
    positions = sorted(ring.position(health.reader) for health in readers if health.by_entry)
    names = [_place_name(position, ring, game) for position in positions]
    return EntryTiming(positions, remedies.by_entry(names)) if positions else None


def _place_name(position: int, ring: Ring, game: Game[Any] | None) -> Text:
    """`game` is the one that is played on the readers. The bench is named by its one game."""
    if game is None and ring.is_bench:
        game = next(filter(ring.fits, GAMES.values()), None)
    for pad in game.pads if game else ():
        if game and pad and pad != CENTRE_PAD and pad.id == ring.pad_at(game, position):
            return tr("“{name}”", name=pad.names)
    if position == CENTRE:
        return tr_in("after under, on or at", "the centre")
    return tr_in("after under, on or at", "place {position}", position=position)
