"""The publisher's output to an MQTT broker, and the parent's settings for it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from pigasus.service import mqtt_payloads as payloads
from pigasus.service.game.session import GameSession
from pigasus.service.publisher import Happening, Publisher
from pigasus.show.mqtt import discovery
from pigasus.show.mqtt.link import MqttLink
from pigasus.show.mqtt.settings import Broker, MqttSettings
from pigasus.show.mqtt.status import IN_WORDS, Status
from pigasus.store import Store
from pigasus.store.settings_keys import MQTT_KEY
from pigasus.words import Json, Text


@dataclass(frozen=True, slots=True)
class MqttView:
    """How the table stands with its broker. `lost` counts the events that may not have reached it."""

    status: Status
    message: Text
    lost: int


class MqttControl:
    """It does nothing until `start`, and nothing without a broker."""

    def __init__(self, store: Store, game: GameSession, publisher: Publisher) -> None:
        self.settings: MqttSettings | None = None
        self._store = store
        self._game = game
        self._publisher = publisher
        self._link: MqttLink | None = None
        self._shown: tuple[Status, int] = ("connecting", 0)
        self._discovery: tuple[object, Mapping[str, Json]] = (None, {})

    def start(self, broker: Broker | None) -> None:
        """A `broker` stands in for the stored one, until a parent saves other settings or the run ends."""
        if stored := self._store.settings.get(MQTT_KEY):
            self.settings = MqttSettings(**stored | {"broker": Broker(**stored["broker"])})
        if broker and not self.settings:
            self.settings = MqttSettings(broker)
        elif broker and self.settings and (broker.user or broker.url != self.settings.broker.url):
            # A parent allowed names for their own broker, and not for any other.
            names = self.settings.names and broker.url == self.settings.broker.url
            self.settings = replace(self.settings, broker=broker, names=names)
        self._publisher.subscribe(self._publish)
        self._publish(())

    def close(self) -> None:
        if self._link:
            self._link.close()

    def configure(self, settings: MqttSettings | None) -> None:
        """None switches it off, and forgets the password. Call it inside a change."""
        self._store.settings.set(MQTT_KEY, asdict(settings) if settings else None)
        self.settings = settings
        if self._link and not settings:
            self._link.switch_off()

    def tick(self) -> None:
        if self._link and (now := (self._link.status, self._link.lost)) != self._shown:
            self._shown = now
            self._publisher.mark_changed()

    def view(self) -> MqttView | None:
        if not (self.settings and self._link):
            return None
        status = self._link.status
        return MqttView(status, IN_WORDS[status], self._link.lost)

    def _publish(self, happenings: Sequence[Happening]) -> None:
        if not (settings := self.settings):
            return
        match, language = self._game.match, self._store.settings.get("language")
        names = {"names": payloads.names_of(match, language)} if settings.names else {}
        state = payloads.state_of(match, paused=self._game.paused) | names
        events = [payloads.event_of(each, self._publisher.run, match) | names for each in happenings]
        if self._discovery[0] != (settings.name, language):
            found = discovery.messages(
                settings, payloads.all_seats(), payloads.event_kinds(), language or "en"
            )
            self._discovery = (settings.name, language), found
        self._link = self._link or MqttLink()
        self._link.publish(settings, {**self._discovery[1], settings.topic("state"): state}, events)
