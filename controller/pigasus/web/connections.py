"""Limits on connections that uvicorn lacks, so that no device can use up the table's sockets."""

import asyncio

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 400
MOST_FROM_ONE_ADDRESS = 100
STALL_S = 10.0
LEAST_BYTES = 10_000
"""An unfinished request must bring this many bytes in each `STALL_S`, or its connection is closed."""


class LimitedConnection(H11Protocol):
    """An HTTP connection that is closed if it is one too many, or if a request on it stalls half-sent."""

    _timer: asyncio.TimerHandle | None = None
    _received_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        clients = [other.client for other in self.connections if isinstance(other, H11Protocol)]
        addresses = [client and client[0] for client in clients]
        own_address = self.client and self.client[0]
        if len(addresses) > MOST_CONNECTIONS or addresses.count(own_address) > MOST_FROM_ONE_ADDRESS:
            self.connections.discard(self)
            transport.abort()
        else:
            self._start_timer()

    def data_received(self, data: bytes) -> None:
        self._received_bytes += len(data)
        super().data_received(data)
        if self.conn.their_state not in (h11.IDLE, h11.SEND_BODY):
            self._stop_timer()
        elif self._timer is None:
            self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def _start_timer(self) -> None:
        self._received_bytes = 0
        self._timer = self.loop.call_later(STALL_S, self._check_progress)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _check_progress(self) -> None:
        # While reading is paused it is the table that is slow, and not the sender.
        if self._received_bytes >= LEAST_BYTES or self.flow.read_paused:
            self._start_timer()
        else:
            self.transport.abort()
