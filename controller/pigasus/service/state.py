"""The state of the table as it is published, for `GET /api/state` and the stream of events.

docs/api.md says which fields are public. The rest belongs to the page.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

from pigasus import __version__
from pigasus.games.seating import Player, Value
from pigasus.service.faces import name_in
from pigasus.service.game.match import Match
from pigasus.service.game.mats import MisplacedMat
from pigasus.service.mqtt import MqttView
from pigasus.service.next_game import LobbyView, lobby_view
from pigasus.service.pin_reset import is_reset
from pigasus.service.publisher import Happening
from pigasus.service.readers.health import (
    EntryTiming,
    SickReader,
    StaleFirmware,
    entry_timing,
    sick_readers,
    stale_firmware,
)
from pigasus.service.readers.remedies import not_walked
from pigasus.service.schemas import ANY_HAPPENING, ANY_VIEW
from pigasus.service.service import Service
from pigasus.service.set_up.session import StepName
from pigasus.service.set_up.tagging import TaggingView
from pigasus.service.set_up.unknown_tags import UnknownTag
from pigasus.service.set_up.walk import WalkView
from pigasus.service.show.player import ShowView
from pigasus.service.speaker import SpeakerView
from pigasus.service.virtual_table import VirtualTableView
from pigasus.store import PlayerRow
from pigasus.words import Language, Text

Somebody = TypeVar("Somebody", Player, PlayerRow)


@dataclass(frozen=True, slots=True)
class GameOnTable:
    """The game that is being played, or has finished and not been put away."""

    id: int
    kind: str
    players: Sequence[Player]
    settings: Mapping[str, Value]
    on_screen: bool
    ring: Sequence[str | None]
    scores: Mapping[str, int]
    in_round: bool
    finished: bool
    winners: Sequence[str]
    now_us: int
    moment: str
    paused: bool
    view: Annotated[object, ANY_VIEW]


@dataclass(frozen=True, slots=True)
class StoreHealth:
    """Why the store cannot keep what is played or back it up, or what it has lost."""

    code: str
    message: Text


@dataclass(frozen=True, slots=True)
class Health:
    """All that is wrong with the table."""

    readers: Sequence[SickReader]
    firmware: StaleFirmware | None
    timing: EntryTiming | None
    store: StoreHealth | None
    trait_cards: Sequence[MisplacedMat]
    """Those that lie wrong in the game that is on."""
    wiring: Text | None
    """The game that is on was begun before the table was rebuilt, and the ring has not been walked since."""


@dataclass(frozen=True, slots=True)
class TableState:
    """The whole state. `run` changes when the service restarts, and `version` rises with every change."""

    run: str
    version: int
    release: str
    readers: int
    readers_live: bool
    simulated: bool
    walked: bool
    language: Language | None
    pin_set: bool
    pin_reset: bool
    backup_downloaded_at: float | None
    playable: Mapping[str, bool]
    catalogue: int
    history: int
    game: GameOnTable | None
    health: Health
    show: ShowView
    speaker: SpeakerView
    mqtt: MqttView | None
    players: Sequence[PlayerRow]
    lobby: LobbyView | None
    setup: StepName | None
    """The step of the set-up that holds readers now."""
    walk: WalkView | None
    tagging: TaggingView | None
    unknown_tags: Sequence[UnknownTag]
    virtual_table: VirtualTableView | None
    happenings: Sequence[Annotated[object, ANY_HAPPENING]]


def table_state(service: Service) -> TableState:
    publisher, settings, match = service.publisher, service.store.settings, service.game.match
    virtual_table = service.virtual_table.view() if service.virtual_table else None
    pin_reset, language, set_up = is_reset(service.store), settings.get("language"), service.set_up
    return TableState(
        run=publisher.run,
        version=publisher.version,
        release=__version__,
        readers=len(service.ring.readers),
        readers_live=service.readers.any_reads,
        simulated=service.simulator is not None,
        walked=service.ring.walked,
        language=language,
        pin_set=settings.get("pin") is not None and not pin_reset,
        pin_reset=pin_reset,
        backup_downloaded_at=service.store.backups.downloaded_at,
        playable=service.inventory.playable,
        catalogue=publisher.catalogue_version,
        history=publisher.history_version,
        game=_game(service, match, language) if match else None,
        health=_health(service),
        show=service.show.view(),
        speaker=service.speaker.view(),
        mqtt=service.mqtt.view(),
        players=[_named(row, language) for row in service.store.players.all()],
        lobby=None if service.game.is_on else lobby_view(service),
        setup=set_up.step_name,
        walk=set_up.walk.view() if set_up.walk else None,
        tagging=set_up.tagging.view() if set_up.tagging else None,
        unknown_tags=set_up.unknown_tags.view(),
        virtual_table=virtual_table,
        happenings=[_flattened(happening) for happening in publisher.happenings],
    )


def _named(player: Somebody, language: Language | None) -> Somebody:
    return replace(player, name=name_in(language, player.name, player.face))


def _game(service: Service, match: Match, language: Language | None) -> GameOnTable:
    secret = {setting.id for setting in match.game.settings if setting.secret}
    return GameOnTable(
        id=match.number,
        kind=match.game.id,
        players=[_named(player, language) for player in match.seating.players],
        settings={id: value for id, value in match.seating.settings.items() if id not in secret},
        on_screen=match.seating.on_screen,
        ring=service.ring.pads(match.game),
        scores=match.standing.scores,
        in_round=match.in_round,
        finished=match.standing.finished,
        winners=match.standing.winners,
        now_us=service.now_us() + match.offset_us,
        moment=match.moment,
        paused=service.game.paused,
        view=match.game.view(match.state),
    )


def _health(service: Service) -> Health:
    readers, match, problem = service.readers.health.values(), service.game.match, service.store.problem
    game = match.game if match and not match.seating.on_screen else None
    return Health(
        readers=sick_readers(service.readers.in_trouble(match), service.ring, game),
        firmware=stale_firmware(readers),
        timing=entry_timing(readers, service.ring, game),
        store=StoreHealth(problem.code, problem.text) if problem else None,
        trait_cards=service.game.pieces.mats.misplaced_in(match),
        wiring=not_walked(service.ring) if game and service.game.is_on and service.ring.rebuilt else None,
    )


def _flattened(happening: Happening) -> object:
    """The outcome's fields, with `n` and `game` beside them."""
    return {"n": happening.n, "game": happening.game, **vars(happening.outcome)}
