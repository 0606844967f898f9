"""Where a table publishes, and under which name."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from pigasus.words import Malformed, tr

USUAL_NAME = "table"

_PORTS = {"mqtt": 1883, "mqtts": 8883}
_HOST = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?|[0-9a-f]*:[0-9a-f:.]+(%\w+)?")
_NAME = re.compile(r"[A-Za-z0-9_-]{1,32}")


@dataclass(frozen=True, slots=True)
class Broker:
    """A broker, and how to log in to it."""

    host: str
    port: int
    tls: bool = False
    user: str = ""
    password: str = field(default="", repr=False)

    @property
    def url(self) -> str:
        """Without user and password."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{'mqtts' if self.tls else 'mqtt'}://{host}:{self.port}"


@dataclass(frozen=True, slots=True)
class MqttSettings:
    """The table's `name` is part of each topic. With `names`, the players' names are published too."""

    broker: Broker
    name: str = USUAL_NAME
    names: bool = False

    def topic(self, leaf: str) -> str:
        return f"pigasus/{self.name}/{leaf}"


def broker_at(address: str) -> Broker:
    """From mqtt://USER@HOST:PORT, of which only the host is needed. No refusal quotes the address."""
    address = address.strip()
    try:
        parts = urlsplit(address if "://" in address else f"mqtt://{address}")
        port = _PORTS[parts.scheme] if parts.port is None else parts.port
    except (ValueError, KeyError):
        raise _no_address() from None
    if parts.password is not None:
        raise Malformed(
            "password-in-address",
            tr("The broker’s address must not hold the password. Give that separately."),
        )
    more = parts.path.strip("/") or parts.query or parts.fragment
    if more or parts.scheme not in _PORTS or not port or not _HOST.fullmatch(parts.hostname or ""):
        raise _no_address()
    return Broker(parts.hostname or "", port, parts.scheme == "mqtts", unquote(parts.username or ""))


def checked_name(name: str) -> str:
    """A name that is one level of a topic, and that Home Assistant takes as an id."""
    if not _NAME.fullmatch(name := name.strip()):
        raise Malformed(
            "bad-table-name",
            tr("The table’s name has 1 to 32 characters: letters without accents, digits, - and _."),
        )
    return name


def _no_address() -> Malformed:
    return Malformed(
        "bad-broker", tr("That is no broker’s address. Write it like this: mqtt://homeassistant.local:1883")
    )
