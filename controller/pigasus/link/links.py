"""Joins all the nodes of a rig into one `Source` of sightings."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from pigasus.link.health_log import HealthLog
from pigasus.link.lights import PadColour
from pigasus.link.lines import HostPort, LineChannel
from pigasus.link.node_link import NodeLink, NodeStatus
from pigasus.link.traffic import RecentTraffic
from pigasus.rig import BoardKind, Rig
from pigasus.table.sightings import Sighting
from pigasus.table.source import Batch, ReaderHealth, ReaderTrouble, ScanSettings
from pigasus_node.scan.tag_tracker import PRESENCE_LAG_US

_MOST_UNKNOWN_NODES = 16


class NodeLinks:
    """Hands each line to the `NodeLink` of the node that sent it, and gathers their sightings and health.

    It opens no port and reads no clock itself, so it runs alike on real ports, in the simulator and in
    playback.
    """

    presence_lag_us = PRESENCE_LAG_US

    def __init__(self, rig: Rig, ports: Callable[[], Iterable[HostPort]], now_us: Callable[[], int]) -> None:
        """`ports` gives the ports that are open now. None is written to until a node has spoken on it."""
        self.rig = rig
        self.overhear: Callable[[HostPort, bytes], None] | None = None
        """Is given all that is read from a port, as it came."""
        self.traffic = RecentTraffic(now_us)
        self._ports = ports
        self._now_us = now_us
        self._horizon_us = now_us()
        self._sightings: list[Sighting] = []
        self._channels: dict[int, LineChannel] = {}
        self._links = {
            node.id: NodeLink(node.id, [reader.pad for reader in node.readers], self._sightings, now_us())
            for node in rig.nodes
        }
        self._firmwares = {node.id: node.firmware for node in rig.nodes}
        self._unknown_nodes: set[str] = set()
        self._health: dict[int, ReaderHealth] = {}
        self._log = HealthLog()
        self._gather_health()
        self.shine({})

    def now_us(self) -> int:
        return self._now_us()

    def poll(self) -> Batch:
        self._channels = {
            id(port): self._channels.get(id(port)) or LineChannel(port, self.traffic)
            for port in self._ports()
        }
        for channel in self._channels.values():
            lines = channel.read()
            now_us = self._now_us()
            if self.overhear and channel.last_read:
                self.overhear(channel.port, channel.last_read)
            for line in lines:
                if link := self._links.get(line.node):
                    link.receive(channel, line, now_us)
                elif len(self._unknown_nodes) < _MOST_UNKNOWN_NODES:
                    self._unknown_nodes.add(line.node)
                    self._log.unknown_node(line.node)
        horizon_us = now_us = self._now_us()
        for link in self._links.values():
            horizon_us = min(horizon_us, link.poll(self._channels, now_us))
        self._horizon_us = max(self._horizon_us, horizon_us)
        if any(link.changed for link in self._links.values()):
            self._gather_health()
        self._log.flush(now_us)
        sightings = tuple(self._sightings)
        self._sightings.clear()
        return Batch(sightings, self._horizon_us)

    def configure(self, settings: ScanSettings) -> None:
        for link in self._links.values():
            link.configure(settings, self._now_us())

    def shine(self, by_pad: Mapping[int, PadColour]) -> None:
        """The whole picture, by the rig's pads. One that is left out is dark. It is sent at once."""
        for node in self.rig.nodes:
            self._links[node.id].shine({pad: by_pad.get(pad) for pad in node.lit_pads})

    def has_lights(self, node: str) -> bool:
        """Whether that node is live, and has said that it has lights."""
        link = self._links[node]
        return link.live and link.session is not None and link.session.lights.node_has_lights

    def health(self) -> Mapping[int, ReaderHealth]:
        return self._health

    def nodes(self) -> Mapping[str, NodeStatus]:
        return {node: link.status() for node, link in self._links.items()}

    def unknown_nodes(self) -> frozenset[str]:
        """The ids of nodes that have spoken but are not in the rig."""
        return frozenset(self._unknown_nodes)

    def table_us(self, node: str, ticks: int) -> int | None:
        """The table's time at which a live node's counter showed `ticks`."""
        link = self._links[node]
        return (
            link.session.clock.table_us(ticks) if link.live and link.session and link.session.clock else None
        )

    def _gather_health(self) -> None:
        self._health = {}
        for node, link in self._links.items():
            link.changed = False
            stale = link.live and self._firmwares[node] not in (None, link.decoder.firmware)
            other = self.rig.node(node).board is BoardKind.OTHER
            self._log.node(node, link, stale, other)
            for reader, health in link.decoder.health.items():
                own = link.trouble is None or (link.trouble is ReaderTrouble.NODE_OVERFLOW and health.trouble)
                trouble = health.trouble if own else link.trouble
                self._health[reader] = replace(
                    health, trouble=trouble, stale_firmware=stale, other_board=other
                )
