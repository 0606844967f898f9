"""The doctor's report, as `docs/doctor.md` describes it."""

import contextlib
import platform
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from importlib import metadata
from pathlib import Path

from pigasus.diagnosis.findings import Finding, ReaderResults, healthy
from pigasus.link.node_link import NodeStatus
from pigasus.rig import Rig
from pigasus.rig.file import as_toml
from pigasus.words import Json

REPORT_VERSION = 1


def report(
    rig: Rig,
    findings: Sequence[Finding],
    nodes: Iterable[NodeStatus],
    readers: Iterable[ReaderResults],
    *,
    simulated: bool,
) -> Json:
    return {
        "format": "pigasus-doctor",
        "version": REPORT_VERSION,
        "simulated": simulated,
        "healthy": healthy(findings),
        "findings": [finding.json() for finding in findings],
        "nodes": [asdict(status) for status in nodes],
        "readers": [asdict(results) for results in readers],
        "machine": {
            "model": pi_model() or platform.machine(),
            "system": platform.platform(),
            "python": platform.python_version(),
            **dict(_versions()),
        },
        "rig": as_toml(rig),
    }


def pi_model() -> str | None:
    """The name of a Raspberry Pi, or None on another machine."""
    try:
        name = Path("/proc/device-tree/model").read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
    return name if "Raspberry Pi" in name else None


def _versions() -> Iterator[tuple[str, str]]:
    for name in ("pigasus", "gpiozero", "lgpio", "spidev", "pyserial", "mpremote"):
        with contextlib.suppress(metadata.PackageNotFoundError):
            yield name, metadata.version(name)
