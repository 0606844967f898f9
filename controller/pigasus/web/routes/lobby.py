"""The lobby: the game that is being got ready, which is the same on every tablet."""

from collections.abc import Callable

from pigasus.games.registry import GAMES
from pigasus.service import next_game
from pigasus.service.draft import Newcomer, Sitter
from pigasus.service.drafting import Drafting, drafting
from pigasus.service.faces import FACES
from pigasus.service.service import Service
from pigasus.service.trait_choice import TraitChoice, trait_choice
from pigasus.web.deps import Backend
from pigasus.web.fields import Age, Body, Face, Id, Name, Values
from pigasus.web.router import api_router
from pigasus.web.routes.players import HandicapsBody
from pigasus.words import Language, Malformed, Text, tr

router = api_router("/api/lobby")


class ChoiceBody(Body):
    """The game to play, and whether to leave the real table unused. What is left out stays."""

    kind: Id | None = None
    on_screen: bool | None = None


class SitterBody(Body):
    """One of: a stored player, a seated `newcomer`, the `computer`, or somebody new with `face` and `age`."""

    player_id: int | None = None
    newcomer: int | None = None
    computer: bool = False
    face: Face | None = None
    age: Age | None = None


class NewcomerBody(HandicapsBody):
    """A name that is left out stays."""

    name: Name | None = None
    age: Age | None = None


class PlayBody(Body):
    """The language in which faces lend their names to newcomers."""

    language: Language


@router.get("/faces")
def faces() -> dict[str, Text]:
    """The name that each face lends, by its OpenMoji code."""
    return FACES


@router.get("/traits")
def traits(backend: Backend) -> TraitChoice:
    """For the game and topic that are chosen."""
    return backend.call(trait_choice)


@router.put("", status_code=204)
def choose(backend: Backend, body: ChoiceBody) -> None:
    def work(now: Drafting) -> None:
        if body.kind is not None:
            now.choose(GAMES.named(body.kind))
        if body.on_screen is not None:
            now.draft.wants_screen = body.on_screen

    _change(backend, work)


@router.put("/games/{kind}/seats/{seat}", status_code=204)
def sit(backend: Backend, kind: str, seat: str, body: SitterBody) -> None:
    """Somebody who has another seat swaps with whoever sits here."""
    if [body.player_id, body.newcomer, body.face, body.computer or None].count(None) != 3:
        raise Malformed("no-name", tr("Give a seat one of player_id, newcomer, computer and face."))

    def work(now: Drafting) -> None:
        if body.face:
            sitter = now.join(body.face, body.age)
        else:
            sitter = now.draft.add(Newcomer()) if body.computer else Sitter(body.player_id, body.newcomer)
        now.sit(GAMES.named(kind), seat, sitter)

    _change(backend, work)


@router.delete("/games/{kind}/seats/{seat}", status_code=204)
def leave(backend: Backend, kind: str, seat: str) -> None:
    _change(backend, lambda now: now.leave(GAMES.named(kind), seat))


@router.put("/games/{kind}/rules", status_code=204)
def house_rules(backend: Backend, kind: str, body: Values) -> None:
    """Those that are left out stay."""
    _change(backend, lambda now: now.set_rules(GAMES.named(kind), body))


@router.put("/newcomers/{id}", status_code=204)
def change_newcomer(backend: Backend, id: int, body: NewcomerBody) -> None:
    """Until their first game, this needs no PIN."""
    _change(backend, lambda now: now.change_newcomer(id, body.name, body.age, body.handicaps()))


@router.post("/play", status_code=204)
def play(backend: Backend, body: PlayBody) -> None:
    """Starts the game, unless the check before Play has a finding."""
    backend.change(lambda service: next_game.play(service, body.language, backend.new_seed()))


def _change(backend: Backend, work: Callable[[Drafting], None]) -> None:
    def change(service: Service) -> None:
        with drafting(service) as now:
            work(now)

    backend.call(change)
