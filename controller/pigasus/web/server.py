"""Serves the scoreboard for a table until the process is told to stop."""

import contextlib
import errno
import gc
import ipaddress
import signal
import socket

import uvicorn

from pigasus.notify import Notifier
from pigasus.rig import Rig
from pigasus.service.outputs import Outputs
from pigasus.service.runner import Engine, Runner
from pigasus.web.access.code import with_code
from pigasus.web.app import create_app
from pigasus.web.backend import Backend
from pigasus.web.connections import LimitedConnection
from pigasus.words import Refused, verbatim

KEEP_ALIVE_S = 120
"""Long, because a tap that is sent just as an idle connection closes has to be sent again."""


class _Server(uvicorn.Server):
    def __init__(self, backend: Backend, *, for_other_devices: bool) -> None:
        config = uvicorn.Config(
            create_app(backend),
            log_level="error",
            access_log=False,
            lifespan="off",
            http=LimitedConnection,
            timeout_keep_alive=KEEP_ALIVE_S,
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._backend = backend
        self._invitations = with_code(backend.store, backend.addresses()) if for_other_devices else []

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # No later collection then stops a game to look through the code's own objects.
        gc.freeze()
        gc.enable()
        print(f"Pigasus is ready. Open {' or '.join(self._backend.addresses())}", flush=True)
        # What an installed table prints is its log, which is kept, and copied into bug reports.
        if self._invitations and self._backend.wifi is None:
            print(f"To let a tablet in, open {' or '.join(self._invitations)}", flush=True)
        Notifier().ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._backend.close()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=128)
    except OSError as error:
        cause = {errno.EADDRINUSE: "another program uses it", errno.EACCES: "it is reserved for root"}.get(
            error.errno or 0, "this machine has no such address"
        )
        reason = f"Cannot listen on {host} port {port}: {cause}. Choose another with --port or --host."
        raise Refused("cannot-listen", verbatim(reason)) from error
    # A first mark is one small packet, which must not wait for an acknowledgement of the last.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(
    engine: Engine,
    rig: Rig,
    listener: socket.socket,
    seed: int | None = None,
    outputs: Outputs | None = None,
    *,
    own_network: bool = False,
) -> None:
    """Exits with status 1 if the service's loop fails, so that systemd starts a fresh one."""
    runner = Runner(engine, outputs)
    host, port = listener.getsockname()[:2]
    backend = Backend(runner, rig, (host, port), seed, own_network=own_network)
    server = _Server(backend, for_other_devices=not ipaddress.ip_address(host).is_loopback)
    runner.on_failure = lambda: setattr(server, "should_exit", True)
    # uvicorn raises the signal again when it has stopped; as an exception it lets the store be closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    runner.start()
    with contextlib.suppress(KeyboardInterrupt):
        server.run([listener])
    runner.stop()
    if runner.failed:
        raise SystemExit(1)
