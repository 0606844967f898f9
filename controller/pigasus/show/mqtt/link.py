"""The thread that talks to the broker. The service only leaves messages for it, and never waits."""

import logging
import threading
import time
from collections import deque
from collections.abc import Mapping
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from pigasus.show.mqtt.settings import MqttSettings
from pigasus.show.mqtt.status import IN_WORDS, Failure, Status
from pigasus.words import Json

if TYPE_CHECKING:
    from pigasus.show.mqtt.connection import Connection

log = logging.getLogger(__name__)

MOST_WAITING = 500
STALE_S = 300.0
"""An event that has waited this long is dropped, so that no lamp cheers for yesterday's winner."""
FIRST_PAUSE_S = 1.0
"""Before another try. It doubles up to `LONGEST_PAUSE_S`."""
LONGEST_PAUSE_S = 15.0

_FAREWELL_S = 1.5
_GOOD_RUN_S = 30.0


class _Wanted(NamedTuple):
    settings: MqttSettings
    retained: Mapping[str, Json]


class MqttLink:
    """Events go out in order, and at most once. Of a retained topic only the latest message goes out."""

    def __init__(self) -> None:
        self.status: Status = "connecting"
        self.lost = 0
        """Events that were dropped, or for which no receipt came."""
        self._wanted: _Wanted | None = None
        self._events: deque[tuple[float, Json]] = deque()
        self._lock = threading.Lock()
        self._woken = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="mqtt", daemon=True)
        self._thread.start()

    def publish(self, settings: MqttSettings, retained: Mapping[str, Json], events: list[Json]) -> None:
        """`retained` is all that the broker is to keep, by topic. Other `settings` take effect at once."""
        with self._lock:
            before, self._wanted = self._wanted, _Wanted(settings, retained)
            if not before or _place(before.settings) != _place(settings):
                self._events.clear()
                self.lost = 0
            if not before or _login(before.settings) != _login(settings):
                self.status = "connecting"
                self._woken.set()
            self._events += ((time.monotonic(), event) for event in events)
            while len(self._events) > MOST_WAITING:
                self._events.popleft()
                self.lost += 1

    def switch_off(self) -> None:
        """Also takes the retained messages back, if the broker is connected."""
        with self._lock:
            self._wanted = None
            self._events.clear()

    def close(self) -> None:
        """Gives the broker a moment to take what is left."""
        self._closing = True
        self._woken.set()
        self._thread.join(_FAREWELL_S)

    def _run(self) -> None:
        pause_s = FIRST_PAUSE_S
        while not self._closing:
            self._woken.clear()
            if not (wanted := self._wanted):
                self._woken.wait(LONGEST_PAUSE_S)
                continue
            began_s = time.monotonic()
            try:
                self._serve(wanted.settings)
            except Exception as error:
                # The thread must go on trying, whatever has gone wrong.
                if not isinstance(error, Failure):
                    log.exception("The connection to the broker failed")
                self._report(wanted.settings, error.status if isinstance(error, Failure) else "unreachable")
                if time.monotonic() - began_s > _GOOD_RUN_S:
                    pause_s = FIRST_PAUSE_S
                pause_s = FIRST_PAUSE_S if self._woken.wait(pause_s) else min(2 * pause_s, LONGEST_PAUSE_S)

    def _serve(self, settings: MqttSettings) -> None:
        """One connection, until it fails or other settings need another."""
        from pigasus.show.mqtt.connection import Connection

        availability = settings.topic("availability")
        sent: dict[str, object] = {}
        with closing(Connection(settings, lambda: self._report(settings, "slow"))) as connection:
            connection.open()
            while (wanted := self._wanted) and _login(wanted.settings) == _login(settings):
                # An event finds the state that goes with it already there.
                due = {**wanted.retained, availability: "online"}
                if topic := next((topic for topic in due if sent.get(topic) != due[topic]), None):
                    connection.send(topic, due[topic], retain=True)
                    sent[topic] = due[topic]
                elif not self._send_event(connection, wanted):
                    self._report(settings, "connected")
                    if self._closing:
                        break
                    connection.idle()
            if wanted and _place(wanted.settings) == _place(settings):
                connection.send(availability, "offline", retain=True)
            else:
                for topic in sent:
                    connection.send(topic, "", retain=True)
            connection.leave()

    def _send_event(self, connection: "Connection", wanted: _Wanted) -> bool:
        """False if there is nothing more to do."""
        with self._lock:
            if wanted is not self._wanted:
                return True
            if not self._events:
                return False
            at_s, event = self._events.popleft()
        if not wanted.settings.names:
            # It may have been waiting since before the parent switched them off.
            event.pop("names", None)
        delivered = False
        try:
            if time.monotonic() - at_s < STALE_S:
                connection.send(wanted.settings.topic("event"), event)
                delivered = True
        finally:
            with self._lock:
                self.lost += not delivered
        return True

    def _report(self, settings: MqttSettings, status: Status) -> None:
        with self._lock:
            if status == self.status or not self._wanted or _login(self._wanted.settings) != _login(settings):
                return
            self.status = status
        level = logging.INFO if status == "connected" else logging.WARNING
        log.log(level, "%s: %s", settings.broker.url, IN_WORDS[status].en)


def _place(settings: MqttSettings) -> object:
    """Where the retained messages lie."""
    return settings.broker.url, settings.name


def _login(settings: MqttSettings) -> object:
    """All that a connection depends on."""
    return settings.broker, settings.name
