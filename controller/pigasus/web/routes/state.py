"""Reading the table's state and its catalogue of games."""

from fastapi import Depends
from fastapi.responses import Response

from pigasus.games.registry import GAMES
from pigasus.service.catalogue import GameEntry, WholeTopic
from pigasus.service.state import TableState
from pigasus.web.access.gate import may_see_answers
from pigasus.web.deps import Backend, Token, paced
from pigasus.web.documented import Documented
from pigasus.web.router import api_router

router = api_router("/api")


class StateReply(Documented[TableState]):
    """The whole state of the table."""


class Games(Documented[list[GameEntry]]):
    """Every game that the table knows."""


class TopicReply(Documented[WholeTopic]):
    """The cards and traits of a game's topic."""


@router.get("/state", response_model=StateReply)
def state(backend: Backend) -> Response:
    """The whole state of the table."""
    return Response(backend.runner.fresh_state(), media_type="application/json")


@router.get("/games", response_model=Games, dependencies=[Depends(paced)])
def games(backend: Backend, token: Token) -> Response:
    """The games, with their pads, pieces, settings and commands. In a round, answers need the PIN."""
    content = backend.catalogue.games(with_answers=may_see_answers(backend, token))
    return Response(content, media_type="application/json")


@router.get("/games/{kind}/topic", response_model=TopicReply, dependencies=[Depends(paced)])
def topic(backend: Backend, kind: str) -> Response:
    """The topic that the game is on, with every trait and the answers."""
    return Response(backend.catalogue.topic_of(GAMES.named(kind)), media_type="application/json")
