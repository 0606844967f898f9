"""The retained messages by which Home Assistant finds the table, as one device with a few entities."""

from collections.abc import Iterable, Mapping

from pigasus import __version__
from pigasus.show.mqtt.settings import MqttSettings
from pigasus.words import Json, Language, Text, tr, tr_in

STATUSES = ("idle", "playing", "paused", "finished")

# Home Assistant takes the word None for "unknown", and an empty text for "no news".
_WINNERS = (
    "{% for seat in value_json.winners %}{{ value_json.get('names', {}).get(seat, seat) }}"
    "{{ '' if loop.last else ', ' }}{% else %}None{% endfor %}"
)
_EVENT = "{{ dict(value_json, event_type=value_json.kind) | to_json }}"


def messages(
    settings: MqttSettings, seats: Iterable[str], kinds: Iterable[str], language: Language
) -> Mapping[str, Json]:
    """By topic. Each of the `seats` gets a sensor for its score, and `kinds` are those of the events."""
    device = f"pigasus_{settings.name}"

    def entity(platform: str, id: str, name: Text, template: str, **more: object) -> tuple[str, Json]:
        return f"homeassistant/{platform}/{device}/{id}/config", {
            "name": name.say(language),
            "unique_id": f"{device}_{id}",
            "state_topic": settings.topic("event" if platform == "event" else "state"),
            "value_template": template,
            "availability_topic": settings.topic("availability"),
            "device": {
                "identifiers": [device],
                "name": f"Pigasus {settings.name}",
                "model": "Pigasus",
                "sw_version": __version__,
            },
            "origin": {"name": "Pigasus", "sw_version": __version__},
            **more,
        }

    def score(seat: str) -> tuple[str, Json]:
        template = f"{{{{ value_json.scores.get('{seat}') }}}}"
        return entity("sensor", f"score_{seat}", tr("Score {seat}", seat=seat), template, icon="mdi:counter")

    status = {"device_class": "enum", "options": STATUSES, "json_attributes_topic": settings.topic("state")}
    return dict(
        [
            entity("sensor", "status", tr_in("entity", "Status"), "{{ value_json.status }}", **status),
            entity("sensor", "game", tr_in("entity", "Game"), "{{ value_json.game }}", icon="mdi:cards"),
            entity("sensor", "winner", tr_in("entity", "Winner"), _WINNERS, icon="mdi:trophy"),
            entity("event", "event", tr_in("entity", "Event"), _EVENT, event_types=sorted(kinds)),
            *map(score, seats),
        ]
    )
