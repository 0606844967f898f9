"""Checks that a game can be played as it was asked for. Each check raises `Malformed` with the cause."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pigasus.games.base import Game
from pigasus.games.seating import Player, Seating, Value
from pigasus.words import Malformed

OLDEST = 120


def check_values(game: Game[Any], values: Mapping[str, object], per_player: bool = False) -> dict[str, Value]:
    """The settings by id, each in its own type."""
    known = {setting.id: setting for setting in game.settings}
    for id in values:
        if id not in known:
            nearest = difflib.get_close_matches(id[:40], known, 1, 0)[0]
            raise Malformed(
                "unknown-setting",
                f"This game has no setting “{id[:40]}”. The nearest is {nearest}.",
                f"Dieses Spiel hat keine Einstellung „{id[:40]}“. Am ähnlichsten ist {nearest}.",
            )
        if per_player and not known[id].per_player:
            raise Malformed(
                "bad-setting",
                f"The setting {id} holds for the whole table, not for one player.",
                f"„{known[id].names.de}“ gilt für den ganzen Tisch, nicht für eine Person.",
            )
    return {id: known[id].checked(raw) for id, raw in values.items()}


def check_seating(game: Game[Any], seating: Seating) -> Seating:
    """The seating with every value in its setting's type, if the game can be played so."""
    fewest, most = game.fewest_players, len(game.seats)
    if not fewest <= len(seating.players) <= most:
        en, de = (f"{fewest} to {most}", f"{fewest} bis {most}") if fewest < most else (most, most)
        raise Malformed(
            "player-count", f"This game is for {en} players.", f"Dieses Spiel ist für {de} Personen."
        )
    players = tuple(
        check_player(game, player, seating.players[:n]) for n, player in enumerate(seating.players)
    )
    return replace(seating, players=players, settings=check_values(game, seating.settings))


def check_player(game: Game[Any], player: Player, seated: Sequence[Player]) -> Player:
    """The player with checked settings, if they can join those who are seated already."""
    if player.seat not in game.seats:
        seats = ", ".join(game.seats)
        raise Malformed(
            "unknown-seat",
            f"There is no such seat. Choose from {seats}.",
            f"Diesen Platz gibt es nicht. Zur Wahl stehen {seats}.",
        )
    if any(other.seat == player.seat for other in seated):
        raise Malformed(
            "seat-taken",
            f"Two players have the seat {player.seat}. Give each their own.",
            "Zwei Personen haben denselben Platz. Gib jeder einen eigenen.",
        )
    if player.age is not None and not 0 <= player.age <= OLDEST:
        raise Malformed(
            "bad-age",
            f"An age is a whole number from 0 to {OLDEST}.",
            f"Das Alter ist eine ganze Zahl von 0 bis {OLDEST}.",
        )
    return replace(player, settings=check_values(game, player.settings, per_player=True))
