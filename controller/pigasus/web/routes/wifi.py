"""The table's Wi-Fi, for the parent's page."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from pigasus.network import hotspot, wifi
from pigasus.web.access.code import with_code
from pigasus.web.deps import Backend
from pigasus.web.fields import Body
from pigasus.web.router import api_router
from pigasus.words import Refused, tr

router = api_router("/api/wifi")

_Typed = Annotated[str, StringConstraints(max_length=128)]


class OwnHotspot(BaseModel):
    """The Wi-Fi that the table opens where it knows none."""

    name: str
    password: str
    address: str
    qr_code: str = Field(description="A data URL. A camera joins the hotspot by it.")
    is_open: bool


class WifiStatus(BaseModel):
    """`radio` is "unmanaged" in the demo, on a table that was not installed, and with no NetworkManager."""

    radio: wifi.Radio
    joined: str | None = None
    known: list[str] = Field(default=[], description="The networks that the table joins by itself.")
    hotspot: OwnHotspot | None = None
    address: str | None = Field(default=None, description="Where the table is on any network, with its code.")


class NetworkInReach(BaseModel):
    """A network that asks for a user name, or has WEP, is "unsupported"."""

    name: str
    signal_percent: int
    needs: Literal["password", "nothing", "unsupported"]


class NetworkBody(Body):
    """A network's name, exactly as it is on the air."""

    name: _Typed


class JoinBody(NetworkBody):
    """A name that the last GET /api/wifi/networks did not list is taken for a hidden network's."""

    password: _Typed = Field("", description="Leave it out for an open network, or one that is known.")


@router.get("")
def wifi_status(backend: Backend) -> WifiStatus:
    if backend.wifi is None or (radio := wifi.radio()) == "unmanaged":
        return WifiStatus(radio="unmanaged")
    stored = backend.wifi.stored()
    networks = [profile for profile in stored if not profile.is_hotspot]
    is_open = any(profile.is_hotspot and profile.is_active for profile in stored)
    return WifiStatus(
        radio=radio,
        joined=next((profile.name for profile in networks if profile.is_active), None),
        known=list(dict.fromkeys(profile.name for profile in networks if profile.joins_by_itself)),
        hotspot=_own_hotspot(is_open),
        address=with_code(backend.store, backend.addresses())[0],
    )


@router.get("/networks")
def networks_in_reach(backend: Backend) -> list[NetworkInReach]:
    """The 40 strongest. Looking for them may take 15 seconds."""
    return [
        NetworkInReach(name=each.name, signal_percent=each.signal_percent, needs=_NEEDS[each.security])
        for each in _wifi(backend).in_reach()
    ]


@router.post("/join", status_code=202)
def join_network(backend: Backend, body: JoinBody) -> wifi.Attempt:
    """The table answers, and then leaves its network. If the new one fails, it comes back."""
    _wifi(backend).join(body.name, body.password)
    return wifi.Attempt(body.name, "trying")


@router.get("/attempt")
def last_attempt(backend: Backend) -> wifi.Attempt | None:
    """How the last POST /api/wifi/join went."""
    return backend.wifi.attempt() if backend.wifi else None


@router.delete("/attempt", status_code=204)
def clear_attempt(backend: Backend) -> None:
    _wifi(backend).clear_attempt()


@router.post("/forget", status_code=204)
def forget_network(backend: Backend, body: NetworkBody) -> None:
    """Deletes a known network and its password. It must not be the one that the table is on."""
    _wifi(backend).forget(body.name)


_NEEDS: dict[str, Literal["password", "nothing", "unsupported"]] = {
    "none": "nothing",
    "owe": "nothing",
    "wpa-psk": "password",
    "sae": "password",
    "unsupported": "unsupported",
}


def _wifi(backend: Backend) -> wifi.Wifi:
    if backend.wifi is None:
        raise Refused(
            "wifi-unmanaged",
            tr("Only an installed table with NetworkManager can choose its Wi-Fi here."),
        )
    return backend.wifi


def _own_hotspot(is_open: bool) -> OwnHotspot | None:
    import segno

    if (found := hotspot.find_hotspot()) is None:
        return None
    qr_code = segno.make_qr(found.qr_text()).svg_data_uri(omitsize=True, light="white")
    return OwnHotspot(
        name=found.name, password=found.password, address=hotspot.ADDRESS, qr_code=qr_code, is_open=is_open
    )
