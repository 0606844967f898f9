"""The people who play here. Anybody may join; only a parent changes or deletes a player."""

from dataclasses import replace
from typing import Annotated

from fastapi import Path
from pydantic import BaseModel, Field

from pigasus.games.checks import check_values
from pigasus.games.registry import GAMES
from pigasus.games.seating import Value
from pigasus.service import players
from pigasus.service.service import Service
from pigasus.store.journal import LARGEST_ID
from pigasus.web.deps import Backend
from pigasus.web.fields import Age, Body, Face, Id, Name, Values
from pigasus.web.router import api_router
from pigasus.words import Refused, tr

router = api_router("/api/players")


class PlayerBody(Body):
    """No two players have the same name."""

    name: Name
    age: Age | None = None
    face: Face | None = None


class HandicapsBody(Body):
    """`settings` are handicaps, by the id of the game. Those of other games stay as they are."""

    settings: dict[Id, Values] = Field(default_factory=dict)

    def handicaps(self) -> dict[str, dict[str, Value]]:
        """Raises `Malformed` for one that its game does not have."""
        return {
            kind: check_values(GAMES.named(kind), values, per_player=True)
            for kind, values in self.settings.items()
        }


class ChangedPlayerBody(PlayerBody, HandicapsBody):
    """A player, with the handicaps that change."""


class AddedPlayer(BaseModel):
    """The id is never given to anybody else."""

    id: int


@router.post("", status_code=201)
def add(backend: Backend, body: PlayerBody) -> AddedPlayer:
    def work(service: Service) -> int:
        return players.add_player(service.store, body.name, body.age, body.face)

    return AddedPlayer(id=backend.change(work))


@router.put("/{player_id}", status_code=204)
def change(backend: Backend, player_id: int, body: ChangedPlayerBody) -> None:
    handicaps = body.handicaps()

    def work(service: Service) -> None:
        row = players.player(service.store, player_id)
        changed = replace(
            row, name=body.name, age=body.age, face=body.face, settings=row.settings | handicaps
        )
        players.change_player(service.store, changed)

    backend.change(work)


@router.delete("/{player_id}", status_code=204)
def delete(
    backend: Backend, player_id: Annotated[int, Path(ge=0, le=LARGEST_ID)], erase: bool = False
) -> None:
    """With `erase`, past games lose the name too. That also works for a player who was deleted earlier."""

    def put_their_game_away(service: Service) -> None:
        if (match := service.game.match) and match.seats_player(player_id):
            service.game.put_away()

    if backend.call(lambda service: service.game.is_on and service.game.playing().seats_player(player_id)):
        raise Refused("game-on", tr("This player is in the game that is on. Finish or abandon it first."))
    backend.change(put_their_game_away)
    if erase and backend.store.players.has_played(player_id):
        # On this thread, since a long history takes a while.
        backend.store.players.erase(player_id)
        backend.change(lambda service: service.publisher.mark_history_changed())
    else:
        backend.change(
            lambda service: service.store.players.delete(players.player(service.store, player_id).id)
        )
