"""The retained messages by which Home Assistant finds the table, as one device with a few entities."""

from collections.abc import Iterable, Mapping

from pigasus import __version__
from pigasus.show.mqtt.settings import MqttSettings
from pigasus.words import Json, Language, Text, tr, tr_in

STATUSES = ("idle", "playing", "paused", "finished")

_WINNERS = (
    "{% for seat in value_json.winners %}{{ value_json.get('names', {}).get(seat, seat) }}"
    "{{ '' if loop.last else ', ' }}{% else %}none{% endfor %}"
)
_GAME = "{{ value_json.game or 'none' }}"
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
            # A state that is taken back is an empty message.
            "value_template": "{% if value_json is defined %}" + template + "{% endif %}",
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
        # An empty seat gives None, which a measurement shows as unknown.
        name, template = tr("Score {seat}", seat=seat), f"{{{{ value_json.scores.get('{seat}') }}}}"
        return entity(
            "sensor", f"score_{seat}", name, template, icon="mdi:counter", state_class="measurement"
        )

    status = {"device_class": "enum", "options": STATUSES, "json_attributes_topic": settings.topic("state")}
    return dict(
        [
            entity("sensor", "status", tr_in("entity", "Status"), "{{ value_json.status }}", **status),
            entity("sensor", "game", tr_in("entity", "Game"), _GAME, icon="mdi:cards"),
            entity("sensor", "winner", tr_in("entity", "Winner"), _WINNERS, icon="mdi:trophy"),
            entity("event", "event", tr_in("entity", "Event"), _EVENT, event_types=sorted(kinds)),
            *map(score, seats),
        ]
    )
