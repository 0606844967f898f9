"""Every route, and who may call it. A route that is missing here needs the PIN, and fails a test."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import TypeAlias

from pigasus.paper.sheets import Kind, is_kind


class Who(Enum):
    """Each asks for all that the one before it does, and more."""

    ANYONE = auto()
    """Any device on the network. Such a route gives away nothing of the family's."""
    FAMILY = auto()
    """A device that was let in, or the table's own computer."""
    PARENT_IN_ROUND = auto()
    """The route gives answers away, so it needs the PIN while a round is open."""
    PARENT = auto()
    """It needs the PIN."""


Rule: TypeAlias = Who | Callable[[Mapping[str, str]], Who]
"""A function decides from the parameters in the path."""


def _by_sheet(parameters: Mapping[str, str]) -> Who:
    # The address sheet carries the code that lets devices in, and the hotspot's password.
    secret = {Kind.SOLUTIONS: Who.PARENT_IN_ROUND, Kind.ADDRESS: Who.PARENT}
    return next((who for kind, who in secret.items() if is_kind(parameters["sheet_id"], kind)), Who.FAMILY)


RULES: Mapping[str, Rule] = {
    # The page itself, which shows a new device how to get in
    "GET /": Who.ANYONE,
    "GET /static/{path}": Who.ANYONE,
    "GET /games/{path}": Who.ANYONE,
    "GET /pictures/{folder}/{name}.svg": Who.ANYONE,
    "GET /api/languages": Who.ANYONE,
    "GET /locale/{code}.json": Who.ANYONE,
    "GET /api/openapi.json": Who.ANYONE,
    # Getting in
    "GET /api/access": Who.ANYONE,
    "POST /api/access": Who.ANYONE,
    "POST /api/unlock": Who.ANYONE,
    "POST /api/lock": Who.FAMILY,
    "POST /api/pin": Who.FAMILY,  # The request carries the old PIN, if there is one.
    "POST /api/links": Who.FAMILY,  # Only for what the caller may fetch.
    "GET /api/address": Who.FAMILY,
    "GET /api/parent": Who.PARENT,
    "GET /api/invitation": Who.PARENT,
    "DELETE /api/invitation": Who.PARENT,
    "GET /api/host-names": Who.PARENT,
    "PUT /api/host-names": Who.PARENT,
    "GET /api/devices": Who.PARENT,
    "DELETE /api/devices/{device_id}": Who.PARENT,
    # Watching
    "GET /api/state": Who.FAMILY,
    "GET /api/events": Who.FAMILY,
    "GET /api/games": Who.FAMILY,  # In a round it leaves the answers out, but for a parent.
    "GET /photos/{name}": Who.FAMILY,
    "PUT /api/language": Who.FAMILY,
    "PUT /api/date": Who.FAMILY,
    # The lobby
    "GET /api/lobby/faces": Who.FAMILY,
    "GET /api/lobby/traits": Who.FAMILY,
    "PUT /api/lobby": Who.FAMILY,
    "PUT /api/lobby/games/{kind}/seats/{seat}": Who.FAMILY,
    "DELETE /api/lobby/games/{kind}/seats/{seat}": Who.FAMILY,
    "PUT /api/lobby/games/{kind}/rules": Who.FAMILY,
    "PUT /api/lobby/newcomers/{id}": Who.FAMILY,
    "POST /api/lobby/play": Who.FAMILY,
    # Playing
    "POST /api/game": Who.FAMILY,  # A setting that is no house rule needs the PIN.
    "DELETE /api/game": Who.FAMILY,
    "POST /api/game/commands/{name}": Who.FAMILY,  # The game says which commands need the PIN.
    "PUT /api/game/pauses/{page}": Who.FAMILY,  # Without the PIN it lasts a minute.
    "DELETE /api/game/pauses/{page}": Who.FAMILY,
    "POST /api/game/skip": Who.FAMILY,
    "POST /api/game/abandon": Who.PARENT,
    "POST /api/game/place": Who.PARENT,
    "PUT /api/games/{kind}/rules": Who.PARENT,
    "POST /api/screen/move": Who.FAMILY,
    "POST /api/screen/seats/{seat}": Who.FAMILY,
    "POST /api/screen/seats/{seat}/free": Who.FAMILY,  # Another tablet's seat needs the PIN.
    "GET /api/screen/trays": Who.FAMILY,
    "POST /api/sim/move": Who.FAMILY,
    "POST /api/sim/seats/{seat}": Who.FAMILY,
    "POST /api/sim/seats/{seat}/free": Who.FAMILY,  # Another tablet's seat needs the PIN.
    "GET /api/sim/trays": Who.FAMILY,
    # Players
    "POST /api/players": Who.FAMILY,
    "PUT /api/players/{player_id}": Who.PARENT,
    "DELETE /api/players/{player_id}": Who.PARENT,
    # Set-up
    "PUT /api/setup/pages/{page}": Who.FAMILY,  # Only a page that began a step with the PIN knows its id.
    "DELETE /api/setup/pages/{page}": Who.FAMILY,
    "PUT /api/setup/unknown-tags/{uid}": Who.PARENT,
    "POST /api/setup/walk": Who.PARENT,
    "POST /api/setup/walk/{action}": Who.PARENT,
    "POST /api/setup/tag": Who.PARENT,
    "PUT /api/setup/tag": Who.PARENT,
    "POST /api/setup/tag/{action}": Who.PARENT,
    "GET /api/setup/pieces": Who.FAMILY,
    "GET /api/setup/layout/{kind}": Who.FAMILY,
    "POST /api/setup/layout": Who.PARENT,
    "DELETE /api/setup/layout/{kind}": Who.PARENT,
    # The doctor
    "PUT /api/doctor/pages/{page}": Who.PARENT,
    "POST /api/doctor/again": Who.PARENT,
    "PUT /api/doctor/fitted": Who.PARENT,
    "GET /api/doctor/report": Who.PARENT,
    # The family's cards
    "GET /api/animals": Who.PARENT_IN_ROUND,
    "GET /api/games/{kind}/topic": Who.PARENT_IN_ROUND,
    "GET /api/cards": Who.PARENT_IN_ROUND,
    "GET /api/cards/{kind}/sheet.{format}": Who.PARENT_IN_ROUND,
    "POST /api/cards/{kind}/sheet": Who.PARENT,
    "POST /api/cards/{kind}/cards": Who.PARENT,
    "PUT /api/cards/{kind}/cards/{id}": Who.PARENT,
    "DELETE /api/cards/{kind}/cards/{id}": Who.PARENT,
    "POST /api/cards/{kind}/photos": Who.PARENT,
    "PUT /api/cards/{kind}/deck": Who.PARENT,
    "GET /api/openmoji": Who.PARENT,
    "GET /api/openmoji/groups": Who.PARENT,
    "GET /api/openmoji/groups/{id}": Who.PARENT,
    # The family's topics
    "GET /api/topics": Who.PARENT_IN_ROUND,
    "POST /api/topics": Who.PARENT,
    "GET /api/topics/example.csv": Who.PARENT,
    "GET /api/topics/{topic}/pack": Who.PARENT,
    "PUT /api/topics/{topic}": Who.PARENT,
    "PUT /api/topics/{topic}/traits/{id}": Who.PARENT,
    "DELETE /api/topics/{topic}": Who.PARENT,
    # History. What was right in an earlier game is right in this one.
    "GET /api/history": Who.FAMILY,
    "GET /api/history/{id}": Who.PARENT_IN_ROUND,
    "GET /api/history/players/{id}": Who.PARENT_IN_ROUND,
    "GET /api/history/answers/sheet.csv": Who.PARENT,
    "GET /api/history/{id}/report": Who.PARENT,
    "DELETE /api/history/{id}": Who.PARENT,
    # Backups
    "GET /api/backups": Who.PARENT,
    "POST /api/backups/downloads": Who.PARENT,
    "GET /api/backups/downloads/{token}": Who.PARENT,
    "GET /api/backups/now": Who.PARENT,
    "GET /api/backups/{number}": Who.PARENT,
    "DELETE /api/backups/{number}": Who.PARENT,
    "POST /api/backups/restore": Who.PARENT,
    "POST /api/backups/{number}/restore": Who.PARENT,
    "POST /api/backups/decline": Who.PARENT,
    # The speaker and MQTT
    "GET /api/speaker/tunes": Who.FAMILY,
    "POST /api/speaker/tunes": Who.FAMILY,
    "POST /api/speaker/sentences": Who.FAMILY,
    "PUT /api/speaker": Who.PARENT,
    "GET /api/mqtt": Who.PARENT,
    "PUT /api/mqtt": Who.PARENT,
    "DELETE /api/mqtt": Who.PARENT,
    # Wi-Fi
    "GET /api/wifi": Who.PARENT,
    "GET /api/wifi/networks": Who.PARENT,
    "POST /api/wifi/join": Who.PARENT,
    "GET /api/wifi/attempt": Who.PARENT,
    "DELETE /api/wifi/attempt": Who.PARENT,
    "POST /api/wifi/forget": Who.PARENT,
    # Printing
    "GET /api/paper": Who.FAMILY,
    "GET /api/paper/topics": Who.FAMILY,
    "GET /api/paper/topics/{id}": Who.FAMILY,
    "GET /api/paper/{sheet_id}.pdf": _by_sheet,
}
