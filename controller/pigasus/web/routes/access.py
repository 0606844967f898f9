"""Letting devices in, and the parent's list of them."""

import asyncio
import re
from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from pigasus.service.notices import DeviceLetIn
from pigasus.web.access import code
from pigasus.web.access.devices import Way
from pigasus.web.access.gate import cookie_name
from pigasus.web.access.host_names import MOST_ALLOWED
from pigasus.web.access.links import LINK_LIFE_S
from pigasus.web.deps import Backend, Caller, Gate
from pigasus.web.fields import Body, Id, Name, PinDigits
from pigasus.web.pin import Locked
from pigasus.web.router import api_router
from pigasus.words import tr

router = api_router("/api")

ASK_S = 120
"""How long a request waits for the button."""
_LOOK_S = 0.1
# Browsers keep a cookie for 400 days at most. Opening the page renews it.
_COOKIE_S = 400 * 86_400


class Admission(BaseModel):
    """Whether the caller is in, and the ways in that this table offers."""

    let_in: bool
    language: str | None
    pin_set: bool
    has_button: bool
    asking: int = Field(description="How many devices are waiting for the button.")
    button: Literal["up", "down", "held"] = Field(description="For the one device that is waiting.")


class AccessBody(Body):
    """With neither `pin` nor `code`, the request waits for the table's button."""

    name: Name = Field("?", description="How the parent's list names this device.")
    pin: PinDigits | None = None
    code: Id | None = None


class DeviceToken(BaseModel):
    """It lasts until a parent removes the device."""

    token: str


class ListedDevice(BaseModel):
    """A device that was let in. Dates are seconds since 1970."""

    id: str
    name: str
    way: Way
    let_in_at: float
    seen_at: float
    is_caller: bool


class Invitation(BaseModel):
    """The table's addresses, each with the code that lets a device in."""

    addresses: list[str]
    qr_code: str = Field(description="A data URL. It has a numeric address, which works where names fail.")


class LinkBody(Body):
    """What a plain link is wanted for."""

    path: Annotated[str, StringConstraints(max_length=200, pattern=r"^/api/[A-Za-z0-9./_-]+$")]


class Link(BaseModel):
    """Add it to the path as `?link=KEY`."""

    key: str = Field(description=f"It works for {LINK_LIFE_S} seconds.")


def _host_name(text: str) -> str:
    if not re.fullmatch(r"([a-zA-Z0-9-]{1,63}\.){1,6}[a-zA-Z0-9-]{1,63}\.?", text):
        raise ValueError("a name has letters, digits and hyphens between dots, as in pigasus.station")
    return text


class AllowedNames(Body):
    """Host names that the table answers to besides those of any home network."""

    names: Annotated[list[Annotated[str, AfterValidator(_host_name)]], Field(max_length=MOST_ALLOWED)]


@router.get("/access")
def admission(
    backend: Backend, gate: Gate, caller: Caller, request: Request, response: Response
) -> Admission:
    if caller.device:
        gate.devices.note_seen(caller.device, _today_s(backend))
        if gate.devices.find(token := request.cookies.get(cookie_name(request), "")):
            _set_cookie(request, response, token)
    return Admission(
        let_in=gate.is_in(caller),
        language=backend.store.settings.get("language"),
        pin_set=backend.pin.exists,
        has_button=not backend.simulated and any(node.button is not None for node in backend.rig.nodes),
        asking=len(gate.asking),
        button=gate.asking.button,
    )


@router.post("/access", status_code=201)
async def let_in(
    backend: Backend, gate: Gate, request: Request, response: Response, body: AccessBody | None = None
) -> DeviceToken:
    """Lets a device in for good: by the PIN, by the printed code, or by a hold of the table's button."""
    given = body or AccessBody.model_validate({})
    way: Way
    if given.pin is not None:
        way = "pin"
        await run_in_threadpool(backend.pin.verify, given.pin, stranger=True)
    elif given.code is not None:
        way = "code"
        await run_in_threadpool(code.check_code, backend.store, given.code)
    else:
        way = "button"
        await _wait_for_button(backend, gate, request)
    token = await run_in_threadpool(lambda: gate.devices.let_in(given.name, way, _today_s(backend)))
    await run_in_threadpool(
        backend.change, lambda service: service.publisher.announce(DeviceLetIn(given.name))
    )
    _set_cookie(request, response, token)
    return DeviceToken(token=token)


@router.get("/devices")
def devices(gate: Gate, caller: Caller) -> list[ListedDevice]:
    """The most recently used comes first."""
    return [
        ListedDevice(**asdict(device), is_caller=device == caller.device)
        for device in reversed(gate.devices.all())
    ]


@router.delete("/devices/{device_id}", status_code=204)
def remove_device(backend: Backend, gate: Gate, caller: Caller, device_id: str) -> None:
    """Every other unlocked tablet is locked too, since the removed one may be among them."""
    gate.devices.remove(device_id)
    gate.links.forget_all()
    backend.pin.lock_all_but(caller.token)
    backend.streams.wake()


@router.get("/invitation")
def invitation(backend: Backend) -> Invitation:
    import segno

    addresses = code.with_code(backend.store, backend.addresses())
    qr_code = segno.make_qr(addresses[min(1, len(addresses) - 1)])
    return Invitation(addresses=addresses, qr_code=qr_code.svg_data_uri(omitsize=True, light="white"))


@router.delete("/invitation", status_code=204)
def renew_invitation(backend: Backend) -> None:
    """Replaces the code. Devices that are in stay in."""
    code.renew_code(backend.store)


@router.get("/host-names")
def host_names(gate: Gate) -> AllowedNames:
    return AllowedNames(names=gate.host_names.allowed)


@router.put("/host-names", status_code=204)
def allow_host_names(gate: Gate, body: AllowedNames) -> None:
    gate.host_names.allow(body.names)


@router.post("/links", status_code=201)
async def link(gate: Gate, caller: Caller, body: LinkBody) -> Link:
    """A key with which a plain link fetches what the caller may fetch now."""
    await gate.check(caller, await gate.who_may("GET", body.path))
    return Link(key=gate.links.key_for(body.path))


async def _wait_for_button(backend: Backend, gate: Gate, request: Request) -> None:
    with gate.asking.ask() as asker:
        for _ in range(round(ASK_S / _LOOK_S)):
            await asyncio.sleep(_LOOK_S)
            if asker.let_in:
                return
            if backend.closing or await request.is_disconnected():
                break
    raise Locked(
        "button-not-held",
        tr(
            "The table's button was not held for this device. "
            "Ask again, with no other device asking, then hold the button for three seconds and let go."
        ),
    )


def _today_s(backend: Backend) -> float:
    return backend.call(lambda service: service.calendar.now_s())


def _set_cookie(request: Request, response: Response, token: str) -> None:
    response.set_cookie(cookie_name(request), token, max_age=_COOKIE_S, httponly=True, samesite="lax")
