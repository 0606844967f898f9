"""One connection to a broker, on which each message waits for the broker's receipt."""

import json
import socket
import ssl
import time
from collections.abc import Callable
from typing import Any

from paho.mqtt.client import Client, MQTTMessageInfo
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode
from paho.mqtt.reasoncodes import ReasonCode

from pigasus.show.mqtt.settings import MqttSettings
from pigasus.show.mqtt.status import Failure, Status

PATIENCE_S = 20.0
"""For any answer of the broker's."""
SLOW_S = 2.0

_CONNECT_S = 5.0
_KEEP_ALIVE_S = 30
"""After a pulled plug, the broker says "offline" within one and a half times this."""
_POLL_S = 0.05
_BAD_LOGIN = ("Bad user name or password", "Not authorized")


class Connection:
    """It is never opened twice, because paho would then repeat what it had no receipt for.

    Whatever goes wrong raises `Failure`. `on_slow` is called while a receipt is overdue.
    """

    def __init__(self, settings: MqttSettings, on_slow: Callable[[], None]) -> None:
        self._settings = settings
        self._on_slow = on_slow
        self._answer: ReasonCode | None = None
        # With the same id after a power cut, the broker ends the old connection before it takes this one.
        client_id = f"pigasus-{settings.name}"
        self._client = Client(CallbackAPIVersion.VERSION2, client_id, reconnect_on_failure=False)

    def open(self) -> None:
        client, broker = self._client, self._settings.broker
        client.on_connect = self._answered
        client.connect_timeout = _CONNECT_S
        client.will_set(self._settings.topic("availability"), "offline", qos=1, retain=True)
        if broker.user or broker.password:
            client.username_pw_set(broker.user, broker.password or None)
        if broker.tls:
            client.tls_set_context(ssl.create_default_context())
        try:
            client.connect(broker.host, broker.port, _KEEP_ALIVE_S)
        except ssl.SSLError as error:
            raise Failure("untrusted") from error
        except (socket.gaierror, UnicodeError) as error:
            raise Failure("unknown-host") from error
        except OSError as error:
            raise Failure("unreachable") from error
        self._wait_until(client.is_connected)

    def send(self, topic: str, payload: object, *, retain: bool = False) -> None:
        """A text goes as it is, and anything else as JSON. An empty text clears a retained topic."""
        text = payload if isinstance(payload, str) else json.dumps(payload)
        message: MQTTMessageInfo = self._client.publish(topic, text, qos=1, retain=retain)
        if message.rc != MQTTErrorCode.MQTT_ERR_SUCCESS:
            raise Failure("unreachable")
        self._wait_until(message.is_published)

    def idle(self) -> None:
        """Keeps the connection alive for a moment."""
        try:
            alive = self._client.loop(_POLL_S) == MQTTErrorCode.MQTT_ERR_SUCCESS
        except Exception:
            # paho raises whatever its parser meets, where the other end speaks something else.
            alive = False
        if not alive:
            raise Failure(self._why_closed())

    def leave(self) -> None:
        """The broker then drops the last will."""
        self._client.disconnect()

    def close(self) -> None:
        if open_socket := self._client.socket():
            open_socket.close()

    def _answered(self, client: Client, data: Any, flags: Any, reason: ReasonCode, properties: Any) -> None:
        self._answer = reason

    def _why_closed(self) -> Status:
        if self._answer is None:
            return "no-broker"
        if self._answer.getName() in _BAD_LOGIN:
            return "refused"
        return "unreachable"

    def _wait_until(self, done: Callable[[], bool]) -> None:
        began_s = time.monotonic()
        while not done():
            self.idle()
            waited_s = time.monotonic() - began_s
            if waited_s > SLOW_S:
                self._on_slow()
            if waited_s > PATIENCE_S:
                raise Failure("slow")
