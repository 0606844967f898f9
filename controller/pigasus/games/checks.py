"""Checks that a game can be played as it was asked for. Each check raises `Malformed` with the cause."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pigasus.games.base import Game
from pigasus.games.seating import Player, Seating, Value
from pigasus.words import Malformed, tr, tr_plural

OLDEST = 120


def check_values(game: Game[Any], values: Mapping[str, object], per_player: bool = False) -> dict[str, Value]:
    """The settings by id, each in its own type."""
    known = {setting.id: setting for setting in game.settings}
    for id in values:
        if id not in known:
            nearest = difflib.get_close_matches(id[:40], known, 1, 0)[0]
            raise Malformed(
                "unknown-setting",
                tr("This game has no setting “{id}”. The nearest is {nearest}.", id=id[:40], nearest=nearest),
            )
        if per_player and not known[id].per_player:
            raise Malformed(
                "bad-setting", tr("The setting {id} holds for the whole table, not for one player.", id=id)
            )
    return {id: known[id].checked(raw) for id, raw in values.items()}


def check_seating(game: Game[Any], seating: Seating) -> Seating:
    """The seating with every value in its setting's type, if the game can be played so."""
    fewest, most = game.fewest_players, len(game.seats)
    if not fewest <= len(seating.players) <= most:
        raise Malformed(
            "player-count",
            tr("This game is for {fewest} to {most} players.", fewest=fewest, most=most)
            if fewest < most
            else tr_plural("This game is for {n} player.", "This game is for {n} players.", most),
        )
    players = tuple(
        check_player(game, player, seating.players[:n]) for n, player in enumerate(seating.players)
    )
    return replace(seating, players=players, settings=check_values(game, seating.settings))


def check_player(game: Game[Any], player: Player, seated: Sequence[Player]) -> Player:
    """The player with checked settings, if they can join those who are seated already."""
    if player.seat not in game.seats:
        seats = ", ".join(game.seats)
        raise Malformed("unknown-seat", tr("There is no such seat. Choose from {seats}.", seats=seats))
    if any(other.seat == player.seat for other in seated):
        raise Malformed(
            "seat-taken", tr("Two players have the seat {seat}. Give each their own.", seat=player.seat)
        )
    if player.age is not None and not 0 <= player.age <= OLDEST:
        raise Malformed("bad-age", tr("An age is a whole number from 0 to {oldest}.", oldest=OLDEST))
    return replace(player, settings=check_values(game, player.settings, per_player=True))
