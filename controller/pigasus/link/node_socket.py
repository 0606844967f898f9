"""The Unix socket between the service and the node on the same Pi. The node listens."""

import contextlib
import fcntl
import os
import socket
import tempfile
from pathlib import Path

from pigasus.rig import NodeConfig
from pigasus.words import Refused, tr

_INSTALLED = Path("/run/pigasus")


def run_directory() -> Path:
    """The folder for the node's socket."""
    if named := os.environ.get("PIGASUS_RUN"):
        return Path(named)
    if _INSTALLED.is_dir():
        return _INSTALLED
    return Path(os.environ.get("XDG_RUNTIME_DIR") or tempfile.gettempdir()) / f"pigasus-{os.getuid()}"


def socket_path(node: NodeConfig) -> Path:
    return Path(node.port) if node.port else run_directory() / "node.sock"


class NodeSocket:
    """The node's end of the socket. It serves one host at a time, and drops what is sent
    while there is none.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._host: socket.socket | None = None
        with contextlib.ExitStack() as opened:
            try:
                path.parent.mkdir(mode=0o750, parents=True, exist_ok=True)
                # A killed node leaves its socket behind, so a lock tells whether one still runs.
                lock = opened.enter_context(path.with_name(path.name + ".lock").open("a"))
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if path.is_socket():
                    path.unlink()
                self._door = opened.enter_context(socket.socket(socket.AF_UNIX))
                self._door.bind(str(path))
                path.chmod(0o660)
            except BlockingIOError:
                raise Refused(
                    "node-running",
                    tr(
                        "A node already runs at {path}. Stop it with: sudo systemctl stop pigasus-node",
                        path=path,
                    ),
                ) from None
            except OSError as error:
                raise Refused(
                    "no-socket",
                    tr(
                        "Cannot listen at {path}: {error}. Set PIGASUS_RUN to a folder of your own.",
                        path=path,
                        error=error,
                    ),
                ) from None
            self._opened = opened.pop_all()
        self._door.setblocking(False)
        self._door.listen(1)

    def send(self, data: bytes | bytearray, start: int, end: int) -> int:
        if self._host:
            try:
                return self._host.send(data[start:end], socket.MSG_NOSIGNAL)
            except BlockingIOError:
                return 0
            except OSError:
                self._hang_up()
        return end - start

    def receive(self, into: bytearray) -> int:
        try:
            if not self._host:
                self._host = self._door.accept()[0]
                self._host.setblocking(False)
            if count := self._host.recv_into(into):
                return count
        except BlockingIOError:
            return 0
        except OSError:
            pass
        self._hang_up()
        return 0

    def close(self) -> None:
        self._hang_up()
        self._path.unlink(missing_ok=True)
        self._opened.close()

    def _hang_up(self) -> None:
        if self._host:
            self._host.close()
            self._host = None
