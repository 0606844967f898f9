"""Finds and opens the ports on which a rig's nodes may be, as they come and go."""

import contextlib
import errno
import glob
import logging
import os
import socket
import termios
import time
from collections.abc import Callable
from pathlib import Path

from pigasus.link.node_socket import socket_path
from pigasus.rig import BoardKind, NodeConfig, Rig
from pigasus.table.state_log import StateLog

log = logging.getLogger(__name__)

RASPBERRY_PI_VENDOR = 0x2E8A
NODE_MARK = b"pigasus/"
# Long enough for a Pico that holds its firmware as source, which it compiles at every start.
FIRST_LISTEN_S = 15.0
LATER_LISTEN_S = 1.0
RETRY_SILENT_AFTER_S = 30.0


class OpenPort:
    """An open serial port or socket. It uses the descriptor, since pyserial's write spins
    on a stuck device.
    """

    def __init__(self, name: str, fd: int, close: Callable[[], None], deadline_s: float | None) -> None:
        """A port that no node has spoken on by `deadline_s` counts as gone."""
        self.name, self.fd, self.close = name, fd, close
        self.gone = False
        self.deadline_s = deadline_s
        self._tail = b""

    def read(self) -> bytes:
        data = b""
        if self.gone:
            raise OSError(errno.ENODEV, "gone")
        try:
            # A port that was unplugged reads as the end of a file.
            self.gone = not (data := os.read(self.fd, 4096))
        except BlockingIOError:
            pass
        except OSError:
            self.gone = True
        if self.deadline_s is not None:
            self._tail = self._tail[-len(NODE_MARK) :] + data
            if NODE_MARK in self._tail:
                self.deadline_s = None
            elif time.monotonic() > self.deadline_s:
                self.gone = True
        if self.gone:
            raise OSError(errno.ENODEV, "gone")
        return data

    def write(self, data: bytes) -> int:
        if self.gone:
            raise OSError(errno.ENODEV, "gone")
        try:
            return os.write(self.fd, data)
        except BlockingIOError:
            return 0
        except OSError:
            self.gone = True
            raise


def open_serial(path: str, listen_s: float) -> OpenPort:
    import serial

    # Never 1200 baud, which sends a Pico to its bootloader. pyserial turns the timeout into VMIN = 1,
    # without which an idle port and an unplugged one would read alike.
    device = serial.Serial(path, 115200, exclusive=True, inter_byte_timeout=0)

    def close() -> None:
        # Otherwise the kernel waits up to 30 s for a hung device to take what is left.
        with contextlib.suppress(OSError, termios.error):
            device.reset_output_buffer()
        device.close()

    return OpenPort(path, device.fileno(), close, time.monotonic() + listen_s)


def open_socket(path: str) -> OpenPort:
    line = socket.socket(socket.AF_UNIX)
    line.setblocking(False)
    try:
        line.connect(path)
    except OSError:
        line.close()
        raise
    return OpenPort(path, line.fileno(), line.close, None)


def pico_paths(rig: Rig) -> list[str]:
    """The serial ports that may be this rig's Picos. Other makers' are left out: opening
    restarts an Arduino.
    """
    picos = [node for node in rig.nodes if node.board is BoardKind.PICO]
    paths = [path for node in picos if node.port for path in glob.glob(node.port)]
    if any(not node.port for node in picos):
        paths += _usb_paths()
    return sorted({os.path.realpath(path) for path in paths if os.path.exists(path)} - other_paths(rig))


def paths_of(node: NodeConfig) -> set[str]:
    """The serial ports and sockets that match the node's `port` now."""
    return {os.path.realpath(path) for path in glob.glob(node.port or "") if os.path.exists(path)}


def other_paths(rig: Rig) -> set[str]:
    """The ports of the nodes on `other` boards."""
    return {path for node in rig.nodes if node.board is BoardKind.OTHER for path in paths_of(node)}


def _usb_paths() -> list[str]:
    from serial.tools import list_ports

    try:
        return [port.device for port in list_ports.comports() if port.vid == RASPBERRY_PI_VENDOR]
    except (TypeError, ValueError):
        # pyserial stumbles over a device that is unplugged while it reads its description.
        return []


def explain(path: str, error: Exception) -> str:
    """Why a port cannot be opened, and the remedy."""
    number = getattr(error, "errno", None)
    if number in (errno.EAGAIN, errno.EBUSY):
        return f"Another program has {path}. Close it, or: sudo systemctl stop pigasus"
    if number in (errno.EACCES, errno.EPERM):
        group = "pigasus" if path.endswith(".sock") else "dialout"
        return f"This user may not open {path}. Run: sudo usermod -aG {group} $USER, then log in again."
    if number in (errno.ENOENT, errno.ECONNREFUSED) and path.endswith(".sock"):
        return f"No node listens at {path}. Start it. A Pi's own starts with: pigasus node --rig FILE"
    return f"Cannot open {path}: {error}. Check the rig file's port, or plug the device in again."


class PortFinder:
    """Keeps `ports` up to date. Any thread may read that, but `look` can block and needs
    a thread of its own.
    """

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self.ports: tuple[OpenPort, ...] = ()
        self.troubles: dict[str, str] = {}
        """By path, why it could not be opened."""
        self._log = StateLog(log)
        self._plugged: dict[str, tuple[int, int]] = {}
        self._silent_until_s: dict[str, float] = {}

    def look(self) -> None:
        for port in [port for port in self.ports if port.gone]:
            self.ports = tuple(other for other in self.ports if other is not port)
            port.close()
            if port.deadline_s is not None:
                self._silent_until_s[port.name] = time.monotonic() + RETRY_SILENT_AFTER_S
        sockets = [str(socket_path(node)) for node in self._rig.nodes if node.board is BoardKind.PI]
        others = other_paths(self._rig)
        sockets += sorted(path for path in others if Path(path).is_socket())
        troubles = {}
        for path in sockets + self._serial_paths(pico_paths(self._rig) + sorted(others - set(sockets))):
            if any(port.name == path for port in self.ports):
                continue
            try:
                if port_ := open_socket(path) if path in sockets else self._open_serial(path):
                    self.ports = (*self.ports, port_)
                    self._log.recovered(f"Port {path}", "is open.")
            except (OSError, termios.error) as error:
                troubles[path] = explain(path, error)
                self._log.trouble(f"Port {path}", f"cannot be used. {troubles[path]}")
        self.troubles = troubles
        self._log.flush(round(time.monotonic() * 1e6))

    def close(self) -> None:
        ports, self.ports = self.ports, ()
        for port in ports:
            port.gone = True
            port.close()

    def _serial_paths(self, paths: list[str]) -> list[str]:
        plugged = {}
        for path in paths:
            with contextlib.suppress(OSError):
                status = os.stat(path)
                plugged[path] = status.st_ino, status.st_ctime_ns
        # A device that was plugged in anew, under any name, is listened to for the full time.
        self._silent_until_s = {
            path: until_s
            for path, until_s in self._silent_until_s.items()
            if path in plugged and plugged[path] == self._plugged.get(path)
        }
        self._plugged = plugged
        return list(plugged)

    def _open_serial(self, path: str) -> OpenPort | None:
        if path not in self._silent_until_s:
            return open_serial(path, FIRST_LISTEN_S)
        if time.monotonic() < self._silent_until_s[path]:
            return None
        del self._silent_until_s[path]
        return open_serial(path, LATER_LISTEN_S)
