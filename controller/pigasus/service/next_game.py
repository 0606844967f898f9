"""The draft as a game: what the lobby shows of it, and starting it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pigasus.games.seating import Player, Seating, Value
from pigasus.service import lobby
from pigasus.service.draft import Sitter
from pigasus.service.drafting import Drafting, WhyOnScreen, drafting
from pigasus.service.faces import ROBOTS, name_in, names_of
from pigasus.service.laying_out import LayOut, to_lay_out
from pigasus.service.play_check import Dealing, Finding, dealing, findings
from pigasus.service.players import add_player, player
from pigasus.service.service import Service
from pigasus.words import Language, Text, verbatim


@dataclass(frozen=True, slots=True)
class SeatView:
    """Who sits on a seat, with their handicaps for the chosen game."""

    seat: str
    player_id: int | None
    newcomer: int | None
    names: Text
    age: int | None
    face: str | None
    settings: Mapping[str, Value]
    computer: bool = False


@dataclass(frozen=True, slots=True)
class NewcomerView:
    """Somebody who has a seat in one of the games, and has not played yet."""

    id: int
    names: Text
    face: str | None


@dataclass(frozen=True, slots=True)
class LobbyView:
    """The game that Play would start, and the `findings` that stand in its way."""

    kind: str
    seats: Sequence[SeatView]
    newcomers: Sequence[NewcomerView]
    house_rules: Mapping[str, Value]
    on_screen: WhyOnScreen | None
    computers_may_play: bool
    findings: Sequence[Finding]
    dealing: Dealing | None
    """Why the table will deal the cards, if it will."""
    lay_out: LayOut | None
    """Where the trait cards have to go, unless they lie there already."""


def lobby_view(service: Service) -> LobbyView:
    now, language = Drafting.of(service), service.store.settings.get("language")
    seats, rules = _seats(now), _house_rules(now)
    players = tuple(
        Player(each.seat, name_in(language, each.names.en, each.face), settings=each.settings)
        for each in seats
    )
    game, seating = now.game_on_topic, Seating(players, rules, on_screen=bool(now.why_on_screen))
    game = service.preparing.with_its_traits(game, seating)
    checked = (
        findings(service, game, seating),
        dealing(service, game, seating),
        to_lay_out(service, game, seating),
    )
    newcomers = [
        NewcomerView(id, each.names, each.face) for id, each in now.draft.newcomers.items() if each.names
    ]
    return LobbyView(
        now.game.id, seats, newcomers, rules, now.why_on_screen, now.computers_may_play, *checked
    )


def play(service: Service, language: Language, seed: int) -> None:
    """Starts the draft's game if it passes the check. Its newcomers become stored players."""
    with service.change():
        with drafting(service) as now:
            for seat in _seats(now):
                if seat.newcomer is not None and not seat.computer:
                    _store_newcomer(now, seat.newcomer, seat.names.say(language))
        seats = [
            lobby.SeatRequest(
                each.seat, name=each.names.en, face=each.face, computer=True, settings=each.settings
            )
            if each.computer
            else lobby.SeatRequest(each.seat, each.player_id)
            for each in _seats(now)
        ]
        on_screen = bool(now.why_on_screen)
        lobby.start(
            service, lobby.NewGameRequest(now.game, seats, _house_rules(now), on_screen, check=True), seed
        )


def seat_names(now: Drafting) -> dict[str, Text]:
    return {each.seat: each.names for each in _seats(now)}


def _store_newcomer(now: Drafting, id: int, name: str) -> None:
    newcomer, store = now.draft.newcomers[id], now.service.store
    seated = {each.player_id for each in now.seated.values()}
    player_id = add_player(store, name, newcomer.age, newcomer.face, seated, newcomer.settings)
    now.draft.replace(Sitter(newcomer=id), Sitter(player_id))


def _seats(now: Drafting) -> list[SeatView]:
    return [_seat(now, seat, sitter) for seat, sitter in now.seated.items()]


def _seat(now: Drafting, seat: str, sitter: Sitter) -> SeatView:
    kind = now.game.id
    if sitter.newcomer is None:
        row = player(now.service.store, sitter.player_id or 0)
        names = names_of(row.name, row.face)
        return SeatView(seat, row.id, None, names, row.age, row.face, row.settings.get(kind, {}))
    newcomer = now.draft.newcomers[sitter.newcomer]
    settings = newcomer.settings.get(kind, {})
    if newcomer.names:
        return SeatView(seat, None, sitter.newcomer, newcomer.names, newcomer.age, newcomer.face, settings)
    name, face = ROBOTS[list(now.game.seats).index(seat) % len(ROBOTS)]
    return SeatView(seat, None, sitter.newcomer, verbatim(name), None, face, settings, computer=True)


def _house_rules(now: Drafting) -> dict[str, Value]:
    values = now.settings
    return {each.id: values.get(each.id, each.default) for each in now.game.settings if each.house_rule}
