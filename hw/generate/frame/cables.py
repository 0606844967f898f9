"""The way that each cable takes through a frame, and so how long it must be."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise

import shapely
from shapely import LineString

from hw.generate.board.circuit import BoardCircuit
from hw.generate.board.layout import layout
from hw.generate.frame import things
from hw.generate.frame.designs import Fitting
from hw.generate.frame.pieces import PLY_MM, Frame
from hw.generate.frame.things import BUTTON, HUB, PI, SPEAKER, USB_HUB, ReaderPlace
from hw.generate.netlist import Part
from hw.generate.solids import Spot
from hw.generate.top import Point

METAL_MM = 50
"""How far metal stays from a coil."""
SLACK_MM = 30
PIXEL_PITCH_MM = 100


class CableKind(Enum):
    """A kind of cable, and the length that the guide says to buy."""

    RIBBON = "ribbon", 300
    BUTTON = "pair of wires", 300
    LIGHTS = "three wires", 300
    USB = "USB cable", 1000
    OWN = "its own lead", 400

    def __init__(self, words: str, bought_mm: int) -> None:
        self.words, self.bought_mm = words, bought_mm


@dataclass(frozen=True)
class CableRun:
    """One cable, and its route through the frame."""

    lead: CableKind
    start: str
    end: str
    route: tuple[Spot, ...]

    @property
    def needed_mm(self) -> float:
        return _length(self.route) + SLACK_MM


def _length(route: tuple[Spot, ...]) -> float:
    return sum(math.dist(*leg) for leg in pairwise(route))


class CableRoutes:
    """Finds the route of each cable: level, through the ribs' arches, and around any coil near that level."""

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._circuit = BoardCircuit(frame.rig)
        self._board = layout(self._circuit)
        self._level = frame.ceiling - frame.design.beam_mm - 10
        blocked = [pad.coil.buffer(10) for pad in frame.pads] if -PLY_MM - self._level < METAL_MM else []
        self._gates: list[Point] = []
        for rib in frame.ribs:
            start, end = rib.arch or (0, 0)
            blocked += [rib.strip(0, start, 10), rib.strip(end, rib.length, 10)]
            self._gates += [rib.pose.point(along) for along in (start + 20, (start + end) / 2, end - 20)]
        self._blocked = shapely.union_all(blocked)
        shapely.prepare(self._blocked)

    def cables(self) -> Iterator[CableRun]:
        frame, circuit = self._frame, self._circuit
        usb_hub, pi = frame.fitted(USB_HUB), frame.fitted(PI)
        for node in frame.rig.nodes:
            hub, pads = frame.fitted(HUB, node.id), self._pads_of(node.id)
            for pad, port in zip(pads, circuit.ports, strict=True):
                pins = (*pad.pins, -PLY_MM - 1.6 - things.PLUG_MM)
                yield self._cable(
                    CableKind.RIBBON,
                    f"{hub.name}, socket {pad.socket}",
                    f"pad {pad.reader.pad}",
                    self.socket(hub, port.socket),
                    pins,
                )
            first = (*pads[0].light, frame.ceiling)
            yield self._cable(
                CableKind.LIGHTS,
                f"{hub.name}, LIGHTS",
                f"the light of pad {pads[0].reader.pad}",
                self.socket(hub, circuit.lights.socket),
                first,
            )
            if node.button is not None:
                yield self._cable(
                    CableKind.BUTTON,
                    f"{hub.name}, BUTTON",
                    "the button",
                    self.socket(hub, circuit.button),
                    self._plug(frame.fitted(BUTTON)),
                )
            yield self._cable(CableKind.USB, hub.name, "the USB hub", self._plug(hub), self._plug(usb_hub))
        for fitting in (usb_hub, frame.fitted(SPEAKER)):
            yield self._cable(
                CableKind.OWN, f"the {fitting.name}", "the Pi", self._plug(fitting), self._plug(pi)
            )

    def string(self, node: str) -> tuple[list[Spot], list[int]]:
        """The way of a node's lights, and which pixel of the string, from 1, reaches each of its pads."""
        ceiling, lights = self._frame.ceiling, [pad.light for pad in self._pads_of(node)]
        route: list[Spot] = [(*lights[0], ceiling - 1)]
        pixels = [1]
        for start, end in pairwise(lights):
            straight = LineString([start, end])
            crossings = [straight & rib.strip(0, rib.length) for rib in self._frame.ribs]
            under = sorted((c.centroid for c in crossings if not c.is_empty), key=straight.project)
            leg = (
                *((at.x, at.y, ceiling - self._frame.design.beam_mm - 1) for at in under),
                (*end, ceiling - 1),
            )
            pixels.append(pixels[-1] + math.ceil(_length((route[-1], *leg)) / PIXEL_PITCH_MM))
            route += leg
        return route, pixels

    def socket(self, hub: Fitting, part: Part) -> Spot:
        """Where the wires leave a plug on the hub."""
        x, y = self._board.middle(part)
        return (*hub.pose.point(x - self._board.size[0] / 2, -y), self._frame.level(hub, hub.thing.height))

    def _pads_of(self, node: str) -> list[ReaderPlace]:
        return [pad for pad in self._frame.pads if pad.reader.node == node]

    def _plug(self, fitting: Fitting) -> Spot:
        at = (fitting.thing.plugs or (fitting.thing.body,))[0].centroid
        return (*fitting.pose.point(at.x, at.y), self._frame.level(fitting, fitting.thing.height * 0.75))

    def _cable(self, lead: CableKind, start_name: str, end_name: str, start: Spot, end: Spot) -> CableRun:
        level = ((x, y, self._level) for x, y in self._shortest(start[:2], end[:2]))
        return CableRun(lead, start_name, end_name, (start, *level, end))

    def _shortest(self, start: Point, end: Point) -> list[Point]:
        ways, reached = [(0.0, [start])], set()
        while ways:
            length, way = heapq.heappop(ways)
            if (last := way[-1]) == end:
                return way
            if last not in reached:
                reached.add(last)
                onward = [end, *self._gates]
                legs = shapely.linestrings([(last, to) for to in onward])
                for to, blocked in zip(onward, shapely.intersects(self._blocked, legs), strict=True):
                    if not blocked:
                        heapq.heappush(ways, (round(length + math.dist(last, to), 6), [*way, to]))
        raise ValueError(f"No cable can get from {start} to {end} in this frame.")
