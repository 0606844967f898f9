"""How the doctor reaches a table's hardware. The checks are the same for a real table and a simulated one."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from pigasus.diagnosis.findings import Finding
from pigasus.link.links import NodeLinks
from pigasus.rig import NodeConfig, Rig
from pigasus.table.source import Source
from pigasus_node.board import Board


class RunningNodes(Source, Protocol):
    """The table's nodes while they scan, as the service would have them."""

    @property
    def links(self) -> NodeLinks: ...

    def wait(self, timeout_s: float) -> None:
        """Lets time pass until a node has said something, or for this long."""


class TableAccess(Protocol):
    """Gives the doctor either a node's bare board or the scanning nodes, but never both at once."""

    @property
    def rig(self) -> Rig: ...

    @property
    def simulated(self) -> bool: ...

    @property
    def default_watch_s(self) -> float: ...

    @property
    def reached(self) -> list[NodeConfig]:
        """The nodes that `check_host` found usable."""

    def check_host(self) -> Iterator[Finding]: ...

    def board(self, node: NodeConfig) -> AbstractContextManager[Board]:
        """The node's hardware, while its scanner is stopped."""

    def scanning(self) -> AbstractContextManager[RunningNodes]:
        """Starts the nodes' scanners."""

    def stacks_on(self, pads: Sequence[int]) -> AbstractContextManager[int | None]:
        """Has a second sticker put on the one on each pad, and taken off afterwards.

        Gives the time by which all are down, or None where no hand can be asked.
        """
