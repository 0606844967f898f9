"""The options for the speaker and for MQTT, which `serve` and `demo` share."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from pigasus.words import Refused, verbatim

if TYPE_CHECKING:
    from pigasus.service.outputs import Outputs

PASSWORD_VARIABLE = "PIGASUS_MQTT_PASSWORD"

SpeakerOption = Annotated[
    str | None,
    typer.Option(metavar="DEVICE", envvar="PIGASUS_SPEAKER", help="The ALSA device to speak on, or off."),
]
MqttOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help=f"Publish to mqtt://HOST:PORT. To log in, give USER@HOST and set ${PASSWORD_VARIABLE}.",
    ),
]


def outputs_from(speaker: str | None, mqtt: str | None) -> "Outputs":
    from pigasus.service.outputs import Outputs
    from pigasus.show.mqtt.settings import broker_at

    # Taken out, so that no child process inherits it.
    password = os.environ.pop(PASSWORD_VARIABLE, "")
    if mqtt is None:
        return Outputs(speaker)
    try:
        broker = broker_at(mqtt)
    except Refused as refusal:
        remedy = f" Put it in ${PASSWORD_VARIABLE}." if refusal.code == "password-in-address" else ""
        raise Refused(refusal.code, verbatim(f"--mqtt: {refusal.text.en}{remedy}")) from None
    return Outputs(speaker, replace(broker, password=password if broker.user else ""))
