"""The show's output to the lights at the pads."""

from collections.abc import Mapping
from typing import Protocol

from pigasus.link.lights import PadColour
from pigasus.rig import Rig
from pigasus.service.light_layout import layout_after_walk, layout_during_walk
from pigasus.service.service import Service
from pigasus.service.set_up.walk import Walk
from pigasus.show.cues import RHYTHMS_MS, Light


class LitNodes(Protocol):
    """The nodes of a rig, as far as their lights go."""

    @property
    def rig(self) -> Rig: ...

    def shine(self, by_pad: Mapping[int, PadColour], /) -> None: ...


def attach_lights(service: Service, nodes: LitNodes) -> None:
    """Has the show played to the nodes' lights, if their rig has any."""
    if any(node.lit_pads for node in nodes.rig.nodes):
        service.show.lights.append(PadLights(service, nodes))


class PadLights:
    """Turns positions into pads, and a screen's colours into an LED's."""

    def __init__(self, service: Service, nodes: LitNodes) -> None:
        self._service, self._nodes = service, nodes
        self._picture: Mapping[int, Light] = {}
        self._wiring: object = None
        self._layout: list[int] = []
        # A walk or a restored backup can move the lights under a picture that stays the same.
        service.publisher.subscribe(self._follow_wiring)

    def shine(self, by_position: Mapping[int, Light]) -> None:
        self._picture = dict(by_position)
        self._update_layout()
        self._send()

    def _follow_wiring(self, _happenings: object) -> None:
        if self._update_layout():
            self._send()

    def _update_layout(self) -> bool:
        """Returns whether what is known of the readers has changed."""
        readers, step = self._service.ring.readers, self._service.set_up.step
        found = list(step.progress.found) if isinstance(step, Walk) and not step.done else None
        if (readers, found) == self._wiring:
            return False
        self._wiring = readers, found
        self._layout = (
            layout_after_walk(self._nodes.rig, readers)
            if found is None
            else layout_during_walk(len(readers), found)
        )
        return True

    def _send(self) -> None:
        """A game may have more positions than the table."""
        lit = ((pad, self._picture.get(position)) for position, pad in enumerate(self._layout))
        self._nodes.shine({pad: pad_colour(light) for pad, light in lit if light})


def pad_colour(light: Light) -> PadColour:
    """An LED's light is in proportion to its number, and a screen's is not. Sent as they are, a screen's
    colours would all be pale.
    """
    red, green, blue = (round(255 * _linear(byte / 255)) for byte in bytes.fromhex(light.colour[1:]))
    return PadColour((red, green, blue), RHYTHMS_MS[light.rhythm])


def _linear(srgb: float) -> float:
    """The sRGB transfer function, backwards."""
    return srgb / 12.92 if srgb <= 0.04045 else float(((srgb + 0.055) / 1.055) ** 2.4)
