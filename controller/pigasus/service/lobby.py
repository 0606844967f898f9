"""Seating players and starting a game, and remembering both for tomorrow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pigasus.games.base import Game
from pigasus.games.checks import check_seating, check_values
from pigasus.games.seating import Player, Seating, Value
from pigasus.service.draft import load_draft, save_draft
from pigasus.service.faces import name_in
from pigasus.service.house_rules import as_stored, changed, store_settings, stored_settings
from pigasus.service.play_check import refuse_unless_ready
from pigasus.service.players import add_player, player, player_named
from pigasus.service.service import Service
from pigasus.store import PlayerRow, Store
from pigasus.words import Malformed, Refused, tr

_COMPUTER_FACE = "1F916"


@dataclass(frozen=True, slots=True)
class SeatRequest:
    """A stored player by `player_id`, or somebody by name. Without `settings`, the remembered ones hold."""

    seat: str
    player_id: int | None = None
    name: str | None = None
    age: int | None = None
    face: str | None = None
    computer: bool = False
    settings: Mapping[str, Value] | None = None


@dataclass(frozen=True, slots=True)
class NewGameRequest:
    """A game that somebody wants to start. Settings that it leaves out are as they were last time."""

    game: Game[Any]
    seats: Sequence[SeatRequest]
    settings: Mapping[str, Value] = field(default_factory=dict)
    on_screen: bool = False
    by_parent: bool = False
    """Only then does it change a known player's age, face or handicaps. Otherwise they play as they are."""
    check: bool = False
    """It must pass the check before Play, as every game that the page starts."""


def changes_timings(store: Store, request: NewGameRequest) -> bool:
    """Anybody chooses house rules. The other settings are the parent's."""
    stored = as_stored(store, request.game)
    return any(
        request.settings[setting.id] != stored.get(setting.id, setting.default)
        for setting in request.game.settings
        if setting.id in request.settings and not setting.house_rule
    )


def start(service: Service, request: NewGameRequest, seed: int) -> None:
    _check_table(service, request)
    store, game = service.store, request.game
    with service.change():
        known = {row.id for row in store.players.all()}
        rows = _people(store, request)
        ids = [row.id for row in rows if row]
        if len(set(ids)) < len(ids):
            raise Malformed(
                "seated-twice", tr("One player sits at two seats. Give each seat a player of its own.")
            )
        players = tuple(
            _player(game, seat, row, unchanged=bool(row and row.id in known) and not request.by_parent)
            for seat, row in zip(request.seats, rows, strict=True)
        )
        language = store.settings.get("language")
        players = tuple(replace(each, name=name_in(language, each.name, each.face)) for each in players)
        settings = changed(stored_settings(service, game), check_values(game, request.settings))
        seating = check_seating(game, Seating(players, settings, seed, request.on_screen))
        game = service.inventory.game(game, seating.settings)
        if request.check:
            refuse_unless_ready(service, game, seating)
        for seated, row in zip(seating.players, rows, strict=True):
            if row:
                store.players.update(replace(row, settings={**row.settings, game.id: dict(seated.settings)}))
        store_settings(service, game, seating.settings)
        draft = load_draft(store)
        draft.follow(game, seating)
        save_draft(store, draft)
        service.begin(game, seating)


def _check_table(service: Service, request: NewGameRequest) -> None:
    if service.game.is_on:
        raise Refused("game-on", tr("A game is still on. Finish it, or ask a parent to abandon it."))
    settings = changed(stored_settings(service, request.game), check_values(request.game, request.settings))
    game, readers = service.inventory.game(request.game, settings), len(service.ring.readers)
    if not request.on_screen and not service.ring.fits(game):
        raise Refused(
            "too-few-readers",
            tr(
                "This game needs {fewest_readers} readers, and the table has {readers}. Play it on screen.",
                fewest_readers=game.fewest_readers,
                readers=readers,
            ),
        )
    if any(seat.computer for seat in request.seats) and not game.computer_plays:
        raise Refused("no-computer", tr("The computer cannot play this game. Seat people only."))
    if not request.on_screen and not service.inventory.playable[request.game.id]:
        raise Refused(
            "not-tagged",
            tr("This game's pieces have no tags yet. Tag them in the set-up, or play on screen."),
        )
    if any(seat.computer for seat in request.seats) and not (request.on_screen or service.simulator):
        raise Refused(
            "computer-has-no-hands",
            tr("The computer cannot move real chips. Play on screen, or with people only."),
        )


def _people(store: Store, request: NewGameRequest) -> list[PlayerRow | None]:
    """The stored player for each seat, or None for the computer's. Newcomers are added to the store."""
    rows = [None if seat.computer else _known(store, seat, request.by_parent) for seat in request.seats]
    for n, seat in enumerate(request.seats):
        if rows[n] is None and not seat.computer and seat.name:
            seated = {row.id for row in rows if row}
            twice = player_named(store, seat.name)
            rows[n] = twice or player(store, add_player(store, seat.name, seat.age, seat.face, keep=seated))
    return rows


def _known(store: Store, seat: SeatRequest, by_parent: bool) -> PlayerRow | None:
    if seat.player_id is not None:
        return player(store, seat.player_id)
    if seat.name is None:
        raise Malformed("no-name", tr("A seat has nobody on it. Give it a player_id or a name."))
    row = player_named(store, seat.name)
    if row and by_parent:
        return replace(row, age=row.age if seat.age is None else seat.age, face=seat.face or row.face)
    return row


def _player(game: Game[Any], seat: SeatRequest, row: PlayerRow | None, *, unchanged: bool) -> Player:
    if row is None:
        face = seat.face or _COMPUTER_FACE
        return Player(seat.seat, seat.name or "Computer", seat.age, seat.settings or {}, face, computer=True)
    settings = row.settings.get(game.id, {}) if unchanged or seat.settings is None else seat.settings
    return Player(seat.seat, row.name, row.age, settings, row.face, row.id)
