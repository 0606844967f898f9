"""The settings of Pigs, and what they come to for one game."""

from dataclasses import dataclass

from pigasus.games.dealing import TABLE_DEALS
from pigasus.games.seating import Seating, Value
from pigasus.games.settings import LIFT, REST, Setting
from pigasus.games.topics import TOPIC, TRAITS
from pigasus.pieces.animals import TRAIT_IDS
from pigasus.pieces.chips import CHIPS_EACH
from pigasus.words import Text, tr


def _house(id: str, names: Text, default: Value, *limits: int, per_player: bool = False) -> Setting:
    least, most = limits or (0, 0)
    return Setting(id, names, default, least, most, per_player=per_player, house_rule=True)


def _timing(id: str, names: Text, default: int, least: int, most: int) -> Setting:
    return Setting(id, names, default, least, most)


SETTINGS = (
    TOPIC,
    TRAITS,
    TABLE_DEALS,
    _house("rounds", tr("Rounds"), 5, 1, 20),
    _house("practice", tr("Practice round first"), False),
    _house("take-turns", tr("Take turns, no race"), False),
    _house("together", tr("All together against the table"), False),
    _house("head-start-s", tr("Head start"), 0.0, 0, 30, per_player=True),
    _house("chips", tr("Chips"), CHIPS_EACH, 1, CHIPS_EACH, per_player=True),
    _house("minus-points", tr("Minus points"), True, per_player=True),
    _timing("dead-heat-ms", tr("Dead heat up to a lead of"), 0, 0, 1000),
    _timing("keep-place-ms", tr("A lifted chip keeps its place"), 2000, 0, 60_000),
    _timing("all-placed-ms", tr("Scoring after the last chip"), 2000, 0, 600_000),
    _timing("quiet-ms", tr("Scoring when nobody moves"), 13_000, 1000, 600_000),
    _timing("countdown-ms", tr("Countdown aloud"), 5000, 0, 10_000),
    REST,
    LIFT,
)
_BY_ID = {setting.id: setting for setting in SETTINGS}


@dataclass(frozen=True, slots=True)
class SeatRules:
    """A player, and their handicaps."""

    name: str
    age: int | None
    chips: int
    minus_points: bool
    head_start_us: int


@dataclass(frozen=True, slots=True)
class Rules:
    """The settings of one game. They are kept in its state, so that it ends as it began."""

    seats: dict[str, SeatRules]
    """Clockwise."""
    seed: int
    rounds: int
    practice: bool
    take_turns: bool
    together: bool
    dead_heat_us: int
    keep_place_us: int
    all_placed_us: int
    quiet_us: int
    countdown_us: int
    rest_us: int
    lift_us: int = 300_000
    traits: tuple[str, ...] = TRAIT_IDS
    """Those that are played, in the topic's order."""
    table_deals: bool = False


def rules_of(seating: Seating) -> Rules:
    def number(id: str, seat: str | None = None, times: int = 1) -> int:
        return round(float(_BY_ID[id].value(seating, seat)) * times)

    return Rules(
        seats={
            player.seat: SeatRules(
                player.name,
                player.age,
                chips=number("chips", player.seat),
                minus_points=bool(number("minus-points", player.seat)),
                head_start_us=number("head-start-s", player.seat, times=1_000_000),
            )
            for player in seating.players
        },
        seed=seating.seed,
        rounds=number("rounds"),
        practice=bool(number("practice")),
        take_turns=bool(number("take-turns")) and len(seating.players) > 1,
        together=bool(number("together")),
        dead_heat_us=number("dead-heat-ms", times=1000),
        keep_place_us=number("keep-place-ms", times=1000),
        all_placed_us=number("all-placed-ms", times=1000),
        quiet_us=number("quiet-ms", times=1000),
        countdown_us=number("countdown-ms", times=1000),
        rest_us=number("rest-ms", times=1000),
        lift_us=number("lift-ms", times=1000),
        table_deals=bool(TABLE_DEALS.value(seating)),
    )
