"""Past games."""

from typing import Annotated, Any

from fastapi import Path, Query, Response
from pydantic import BaseModel, Field

from pigasus.child_process import place_in_queue
from pigasus.games.kit.race_report import PastRace
from pigasus.games.registry import GAMES
from pigasus.report.aliases import Aliases
from pigasus.report.appendix import TableNow, appendix
from pigasus.report.as_played import as_played
from pigasus.report.writing import report_of
from pigasus.service.inventory import Inventory
from pigasus.service.labels import Label, Labels, topic_of
from pigasus.service.ring import Ring
from pigasus.service.service import Service
from pigasus.store import PastGame, Status, Store
from pigasus.store.journal import LARGEST_ID, Entry
from pigasus.web.deps import Backend
from pigasus.web.router import api_router
from pigasus.words import NotFound, Refused, Text, tr

router = api_router("/api/history")

Number = Annotated[int, Path(ge=0, le=LARGEST_ID)]

# iOS 12 would show plain text as a page, and offer to share its address in place of the file.
_DOWNLOAD = "application/octet-stream"
_CORRECTION = tr("A parent corrected something")
_THE_TABLES_OWN = {
    "place": tr("A piece was played from the tablet"),
    "abandon": tr("The game was abandoned"),
}


class Seated(BaseModel):
    """Who sat at one seat. `player_id` is null for a guest or the computer."""

    seat: str
    name: str
    face: str | None = None
    player_id: int | None = None
    computer: bool = False


class Past(BaseModel):
    """One game in the list. `scores` and `winners` go by seat."""

    id: int
    kind: str
    topic: str | None
    topic_label: Label | None
    started_at: float = Field(description="Seconds since 1970.")
    status: Status
    on_screen: bool
    players: list[Seated]
    scores: dict[str, int]
    winners: list[str]
    table_won: bool = Field(description="The players played together, and lost.")


class HistoryPage(BaseModel):
    """A part of the list of games."""

    games: list[Past]
    next: int | None = Field(description="The `before` of the next page, if there is one.")


class CorrectionEntry(BaseModel):
    """A command that a parent gave during a game, with its description in `names`."""

    at_ms: int = Field(description="Since the game began.")
    name: str
    names: Text
    args: dict[str, Any]


class Answer(BaseModel):
    """A player's claim that a card has a trait, or if it is `denied`, that it has not."""

    player_id: int
    card: str
    trait: str
    correct: bool
    denied: bool


class OtherAnswer(BaseModel):
    """A claim by a guest or the computer."""

    seat: str
    card: str
    trait: str
    correct: bool
    denied: bool


class DeletedCard(BaseModel):
    """A card that has been deleted since the game, and whose id may now be another's."""

    id: str
    names: Text


class Detail(Past):
    """One game with all that happened in it."""

    result: dict[str, Any] = Field(description="What `pigasus replay --json` adds for this kind of game.")
    answers: list[Answer]
    other_answers: list[OtherAnswer]
    races: list[PastRace]
    corrections: list[CorrectionEntry]
    deleted_cards: list[DeletedCard]
    card_labels: dict[str, Label]
    pad_labels: dict[str, Label]


@router.get("")
def games(
    backend: Backend,
    before: Annotated[int, Query(ge=0, le=LARGEST_ID)] = LARGEST_ID,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> HistoryPage:
    """Newest first, the game on the table included."""
    found = backend.store.journal.history(before, limit + 1)
    more = len(found) > limit
    inventory = backend.call(lambda service: service.inventory)
    page = [_past(backend.store, inventory, game) for game in found[:limit]]
    return HistoryPage(games=page, next=found[-2].id if more else None)


@router.get("/{id}")
def detail(backend: Backend, id: Number) -> Detail:
    """One game, with all answers, each race, and every correction by a parent."""
    game = _find(backend.store, id)
    inventory, denials = backend.call(lambda service: service.inventory), backend.store.journal.denials(id)
    answers = [
        Answer(
            player_id=player,
            card=card,
            trait=trait,
            correct=correct,
            denied=(player, card, trait, correct) in denials,
        )
        for player, card, trait, correct in backend.store.journal.lessons(id)
    ]
    others = [
        OtherAnswer(seat=seat, card=card, trait=trait, correct=correct, denied=any(denied))
        for seat, card, trait, correct, *denied in game.summary.get("other_answers", ())
    ]
    entries = backend.store.journal.entries(id)
    corrections = _corrections(game, entries)
    outcomes = [outcome for entry in entries for outcome in entry.outcomes]
    races = list(GAMES[game.kind].races(outcomes)) if game.kind in GAMES else []
    given: list[Answer | OtherAnswer] = [*answers, *others]
    corrected = {arg for each in corrections for arg in each.args.values() if isinstance(arg, str)}
    named = {each.card for each in given} | {race.card for race in races if race.card} | corrected
    pads = {each.trait for each in given} | {race.pad for race in races} | corrected
    labels = Labels.of_past(backend.store, inventory, game)
    deleted = backend.store.journal.deleted_cards(id)
    return Detail(
        **dict(_past(backend.store, inventory, game)),
        result=game.summary.get("result", {}),
        answers=answers,
        other_answers=others,
        races=races,
        corrections=corrections,
        deleted_cards=[DeletedCard(id=card, names=names) for card, names in deleted.items() if card in named],
        card_labels={id: labels.card(id) for id in named},
        pad_labels={id: labels.pad(id) for id in pads},
    )


@router.get("/{id}/report", response_class=Response, responses={200: {"content": {_DOWNLOAD: {}}}})
def report(backend: Backend, id: Number) -> Response:
    """The game as a table script with no names, with the doctor's findings and the latest wire traffic."""
    with place_in_queue():
        script = report_of(backend.store, id)
        table = backend.call(lambda service: _table_now(service, _find(service.store, id)))
        content = script + appendix(table)
    # Bug trackers take a file whose name ends in .txt.
    headers = {"Content-Disposition": f'attachment; filename="pigasus-game-{id}.table.txt"'}
    return Response(content, media_type=_DOWNLOAD, headers=headers)


@router.delete("/{id}", status_code=204)
def delete(backend: Backend, id: Number) -> None:
    """Its answers no longer count for the players."""

    def remove(service: Service) -> None:
        with service.change():
            _find(service.store, id)
            if service.game.match and service.game.match.number == id:
                if not service.game.match.standing.finished:
                    raise Refused(
                        "game-running", tr("This game is still being played. Finish or abandon it first.")
                    )
                service.game.put_away()
            service.store.journal.delete(id)
            service.publisher.mark_history_changed()

    backend.call(remove)


def _find(store: Store, id: int) -> PastGame:
    if game := store.journal.game(id):
        return game
    raise NotFound("no-such-game", tr("That game is not in the history."))


def _table_now(service: Service, game: PastGame) -> TableNow:
    links, match = service.checkup.links, service.game.match
    on_table = match if match and match.number == game.id else None
    # A ring of its own, since the table's would remember the layout of a topic as it no longer is.
    played, ring = as_played(game), Ring(service.store, len(service.ring.readers))
    alias = Aliases(played)
    return TableNow(
        findings=service.checkup.as_text(),
        rig=links.rig if links else None,
        pads={reader: alias.pad(pad) for reader, pad in ring.pads_by_reader(played).items()},
        pieces=service.inventory.tags,
        traffic=links.traffic.lines() if links else (),
        zero_us=-on_table.offset_us if on_table else service.now_us(),
        on_games_clock=on_table is not None,
    )


def _past(store: Store, inventory: Inventory, game: PastGame) -> Past:
    players = [Seated.model_validate(player) for player in game.setup["players"]]
    winners = game.summary.get("winners", [])
    topic = topic_of(game)
    return Past(
        id=game.id,
        kind=game.kind,
        topic=topic,
        topic_label=Labels.of_past(store, inventory, game).subject if topic else None,
        started_at=game.started_at,
        status=game.status,
        on_screen=game.setup["on_screen"],
        players=players,
        scores=game.summary.get("scores") or {player.seat: 0 for player in players},
        winners=winners,
        # In games from before this was stored, only the table's win left no winner.
        table_won=game.summary.get("table_won", game.status == "finished" and not winners),
    )


def _corrections(game: PastGame, entries: list[Entry]) -> list[CorrectionEntry]:
    specs = GAMES[game.kind].commands if game.kind in GAMES else ()
    names = {spec.name: spec.names or _CORRECTION for spec in specs if spec.parent} | _THE_TABLES_OWN
    return [
        CorrectionEntry(at_ms=entry.at_us // 1000, name=name, names=names[name], args=entry.event["args"])
        for entry in entries
        if entry.event["kind"] == "command" and (name := entry.event["name"]) in names
    ]
