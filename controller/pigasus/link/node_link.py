"""The host's link to one node, which lasts through that node's restarts and absences."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from pigasus.link.lights import Picture
from pigasus.link.lines import LineChannel, NodeLine
from pigasus.link.reports import ReportDecoder, number
from pigasus.link.session import NodeSession
from pigasus.table.sightings import Sighting
from pigasus.table.source import ReaderTrouble, ScanSettings
from pigasus_node.host import wire

_MISSING_AFTER_US = 1_500_000
"""Until then a late node holds up the whole table, so that nothing is ruled without its evidence."""
_OVERFLOW_SHOWN_US = 10_000_000


@dataclass(frozen=True, slots=True)
class NodeStatus:
    """What the doctor shows of a node. The node measures over one second; the periods are
    from its last race.
    """

    id: str
    live: bool
    version: int | None = None
    """Of the protocol that it speaks."""
    broadcast: bool | None = None
    probe_period_us: int | None = None
    longest_period_us: int | None = None
    transfer_us: int | None = None
    awake_percent: int | None = None
    slack_us: int | None = None
    """How far its clock may be from the table's."""
    bad_lines: int = 0
    lines: int = 0
    """All that have come on its port since that was opened, the bad ones too."""


class NodeLink:
    """One node of the rig, whether or not it is connected. It starts a new `NodeSession` for each boot."""

    def __init__(self, node: str, readers: list[int], sightings: list[Sighting], now_us: int) -> None:
        self.decoder = ReportDecoder(node, readers, sightings, now_us)
        self.session: NodeSession | None = None
        self.live = False
        """The host has the node's full state, and its reports are recent."""
        self.trouble: ReaderTrouble | None = None
        self.changed = False
        """Its health may have changed. `NodeLinks` clears this."""
        self._node = node
        self._settings: ScanSettings | None = None
        self._picture: Picture = {}
        self.version: int | None = None
        self._heard_us = self._awaited_us = self._reached_us = now_us
        self._overflow_us: int | None = None
        self._periods_us: tuple[int | None, int | None] = (None, None)

    def receive(self, channel: LineChannel, line: NodeLine, now_us: int) -> None:
        session = self.session
        if session and session.channel is not channel and now_us - self._heard_us < _MISSING_AFTER_US:
            if not session.channel.gone:
                return
            self._end_session(now_us)
        self.version, self._heard_us = line.version, now_us
        if line.version != wire.VERSION:
            self._end_session(now_us)
            return
        try:
            boot, sequence, *words = line.rest.split(" ")
            session = self._session_for(channel, number(boot), now_us)
            session.receive(number(sequence), words, now_us)
        except ValueError:
            channel.bad_lines += 1
            return
        self.changed = self.changed or words[:1] != ["beat"]
        if session.load and session.load.probe_period_us:
            self._periods_us = session.load.probe_period_us, session.load.longest_period_us
        self._update_horizon(session, now_us)

    def configure(self, settings: ScanSettings, now_us: int) -> None:
        self._settings = settings
        if self.session:
            self.session.configure(settings)
            self.session.send_due(now_us)
            self.session.channel.flush()

    def shine(self, picture: Picture) -> None:
        self._picture = picture
        if self.session:
            self.session.lights.want(picture)
            self.session.send_lights()
            self.session.channel.flush()

    def poll(self, channels: Mapping[int, LineChannel], now_us: int) -> int:
        """Sends what is due, notices a silence, and returns the time up to which this node has reported."""
        if session := self.session:
            if channels.get(id(session.channel.port)) is not session.channel:
                session.channel.gone = True
            session.send_due(now_us)
            session.channel.flush()
            if session.channel.gone:
                self._end_session(now_us)
                self._awaited_us = now_us - _MISSING_AFTER_US
            elif self.live and now_us - self._reached_us > _MISSING_AFTER_US:
                self._mark_lost(now_us)
                self._awaited_us = now_us - _MISSING_AFTER_US
        trouble = self._trouble(now_us)
        if trouble is not self.trouble:
            self.trouble, self.changed = trouble, True
        return self._reached_us if self.live else now_us

    def status(self) -> NodeStatus:
        status = NodeStatus(self._node, self.live, self.version)
        if not self.session:
            return status
        clock, load = self.session.clock, self.session.load
        channel, slack_us = self.session.channel, clock.slack_us if clock else None
        status = replace(status, bad_lines=channel.bad_lines, lines=channel.lines, slack_us=slack_us)
        if not load:
            return status
        return replace(
            status,
            broadcast=load.broadcast,
            probe_period_us=self._periods_us[0],
            longest_period_us=self._periods_us[1],
            transfer_us=load.transfer_us,
            awake_percent=load.awake_percent,
        )

    def _session_for(self, channel: LineChannel, boot: int, now_us: int) -> NodeSession:
        if not self.session or self.session.boot != boot or self.session.channel is not channel:
            self._end_session(now_us)
            self.session = NodeSession(channel, self._node, boot, self.decoder, now_us)
            self.session.lights.want(self._picture)
            if self._settings:
                self.session.configure(self._settings)
        return self.session

    def _update_horizon(self, session: NodeSession, now_us: int) -> None:
        if session.horizon_us is None:
            if session.overflowed:
                self._overflow_us = now_us
            if self.live:
                self._mark_lost(now_us)
        elif self.live or now_us - session.horizon_us < _MISSING_AFTER_US // 3:
            # After a stall, the first lines to come are the oldest: they do not say how things stand now.
            if not self.live:
                self.decoder.regain(session.horizon_us)
                self.changed = True
                self.live, self._reached_us, session.overflowed = True, session.horizon_us, False
            self._reached_us = max(self._reached_us, session.horizon_us)

    def _end_session(self, now_us: int) -> None:
        self._mark_lost(now_us)
        self.session = None

    def _mark_lost(self, now_us: int) -> None:
        if self.live:
            self._awaited_us, self.changed = now_us, True
        self.live = False
        self.decoder.lose(self._reached_us)

    def _trouble(self, now_us: int) -> ReaderTrouble | None:
        if self.version not in (None, wire.VERSION) and now_us - self._heard_us < _MISSING_AFTER_US:
            return ReaderTrouble.NODE_VERSION
        if self._overflow_us is not None and now_us - self._overflow_us < _OVERFLOW_SHOWN_US and self.session:
            return ReaderTrouble.NODE_OVERFLOW
        return (
            ReaderTrouble.NODE_MISSING
            if not self.live and now_us - self._awaited_us >= _MISSING_AFTER_US
            else None
        )
