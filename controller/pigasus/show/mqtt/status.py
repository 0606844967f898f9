"""How the table stands with its broker, as a code and in words."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from pigasus.words import Text, tr

Status: TypeAlias = Literal[
    "connecting", "connected", "slow", "unreachable", "unknown-host", "no-broker", "refused", "untrusted"
]

IN_WORDS: Mapping[Status, Text] = {
    "connecting": tr("The table is connecting to the broker."),
    "connected": tr("The table is connected to the broker."),
    "slow": tr("The broker is slow to answer, so news of the game reaches it late."),
    "unreachable": tr("The broker does not answer. Check that it is running, and its address and port."),
    "unknown-host": tr("The broker’s name is not known in this network. Check it, or give its IP address."),
    "no-broker": tr(
        "Something answers at this address, but not as a broker does. Check the port, which is usually 1883."
    ),
    "refused": tr("The broker refuses the user or the password. Type them again."),
    "untrusted": tr(
        "No secure connection to the broker could be made. Check its certificate, or use mqtt:// at home."
    ),
}


class Failure(Exception):
    """A connection could not be made, or is lost."""

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self.status = status
