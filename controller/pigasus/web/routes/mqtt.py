"""The parent's settings for MQTT. The password goes in, and never comes out."""

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field

from pigasus.service.service import Service
from pigasus.show.mqtt.settings import USUAL_NAME, MqttSettings, broker_at, checked_name
from pigasus.web.deps import Backend
from pigasus.web.fields import Body
from pigasus.web.router import api_router
from pigasus.words import Malformed, tr

router = api_router("/api/mqtt")

_Typed = Annotated[str, Field(max_length=256, pattern=r"^[^\x00-\x1f]*$")]


class MqttBody(Body):
    """Without a `password`, the stored one stays, but only for the same broker and user."""

    broker: _Typed
    user: _Typed = ""
    password: _Typed | None = None
    name: _Typed = USUAL_NAME
    names: bool = False


class MqttReply(BaseModel):
    """`broker` is empty while MQTT is off."""

    broker: str = ""
    user: str = ""
    has_password: bool = False
    name: str = USUAL_NAME
    names: bool = False


@router.get("")
def settings(backend: Backend) -> MqttReply:
    now = backend.call(lambda service: service.mqtt.settings)
    if not now:
        return MqttReply()
    broker = now.broker
    return MqttReply(
        broker=broker.url,
        user=broker.user,
        has_password=bool(broker.password),
        name=now.name,
        names=now.names,
    )


@router.put("", status_code=204)
def switch_on(backend: Backend, body: MqttBody) -> None:
    given, name = broker_at(body.broker), checked_name(body.name)
    broker = replace(given, user=body.user.strip() or given.user, password=body.password or "")

    def work(service: Service) -> None:
        before = service.mqtt.settings.broker if service.mqtt.settings else None
        keeps = before and body.password is None and (before.url, before.user) == (broker.url, broker.user)
        service.mqtt.configure(MqttSettings(before if before and keeps else broker, name, body.names))

    if broker.password and not broker.user:
        raise Malformed("no-user", tr("A password needs a user. Type the user too."))
    backend.change(work)


@router.delete("", status_code=204)
def switch_off(backend: Backend) -> None:
    backend.change(lambda service: service.mqtt.configure(None))
