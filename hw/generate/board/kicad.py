"""Has KiCad build, check and plot a board."""

import io
import json
import re
import subprocess
import tempfile
import zipfile
from dataclasses import asdict, dataclass
from pathlib import Path

from hw.generate.board.catalogue import Point
from hw.generate.board.circuit import BoardCircuit
from hw.generate.board.drawing import Drawing
from hw.generate.folder import stamp_of

PYTHON = "/usr/bin/python3"
INSTALL = "sudo apt-get install --no-install-recommends kicad kicad-footprints gerbv"
_SCRIPT = Path(__file__).with_name("in_kicad.py")

# In millimetres, and no finer than board houses make two layers without a surcharge.
_RULES = {
    "min_clearance": 0.2,
    "min_track_width": 0.2,
    "min_copper_edge_clearance": 0.5,
    "min_hole_clearance": 0.3,
    "min_hole_to_hole": 0.5,
    "min_through_hole_diameter": 0.3,
    "min_via_diameter": 0.6,
    "min_via_annular_width": 0.15,
}


@dataclass(frozen=True)
class SolderPad:
    """Where KiCad has put one pin of a part, and on which net."""

    ref: str
    pin: int
    net: str
    at: Point
    size: Point


@dataclass(frozen=True)
class Inspection:
    """What KiCad says of a finished board."""

    violations: list[str]
    """What KiCad's rule check found, with its warnings and whatever is unconnected."""
    pads: list[SolderPad]

    def faults(self, circuit: BoardCircuit) -> list[str]:
        """The violations, and each pin whose net on the board is not the circuit's."""
        wanted = {(part.ref, pin, net) for part in circuit.parts for pin, net in part.nets.items()}
        found = {(pad.ref, pad.pin, pad.net) for pad in self.pads if pad.net}
        return [
            *self.violations,
            *(f"{ref} pin {pin} should be on {net}" for ref, pin, net in sorted(wanted - found)),
            *(f"{ref} pin {pin} should not be on {net}" for ref, pin, net in sorted(found - wanted)),
        ]


def is_installed() -> bool:
    """KiCad 6, which Debian 12 has. Later versions changed the calls that `in_kicad.py` makes."""
    probe = "import pcbnew, sys; sys.exit(not pcbnew.Version().startswith('6.'))"
    return (
        Path(PYTHON).exists()
        and not subprocess.run([PYTHON, "-I", "-c", probe], capture_output=True).returncode
    )


def _run(*words: str | Path, given: str = "") -> str:
    return subprocess.run(
        [PYTHON, "-I", _SCRIPT, *words], input=given, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def project() -> bytes:
    """KiCad keeps a board's rules in this file beside it."""
    settings = {"board": {"design_settings": {"rules": _RULES}}, "meta": {"version": 1}}
    return (json.dumps(settings, indent=2) + "\n").encode()


def stamp(drawing: Drawing) -> str:
    """Written into the board, so that a test without KiCad can tell whether it is out of date."""
    return stamp_of(json.dumps(asdict(drawing)).encode())


def _laid_out(folder: str, board: bytes) -> Path:
    path = Path(folder, "hub.kicad_pcb")
    path.write_bytes(board)
    path.with_suffix(".kicad_pro").write_bytes(project())
    return path


def build(drawing: Drawing) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = _laid_out(folder, b"")
        _run("build", path, given=json.dumps(asdict(drawing) | {"stamp": stamp(drawing)}))
        return path.read_bytes()


def inspect(board: bytes) -> Inspection:
    with tempfile.TemporaryDirectory() as folder:
        report_path = Path(folder, "report.txt")
        pads = json.loads(_run("inspect", _laid_out(folder, board), report_path))
        report = report_path.read_text()
    violations = [" ".join(entry.split()) for entry in re.findall(r"^\[.*(?:\n +.*)*", report, re.MULTILINE)]
    counts = [int(count) for count in re.findall(r"^\*\* Found (\d+) ", report, re.MULTILINE)]
    if len(counts) != 3 or sum(counts) != len(violations):
        raise ValueError(f"KiCad's report has a form that is not known here:\n{report}")
    return Inspection(violations, [SolderPad(**pad) for pad in pads])


def gerbers(board: bytes) -> bytes:
    """A zip file, without the comments that say when it was made."""
    stream = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(stream, "w") as archive:
        plots = Path(folder, "plots")
        _run("plot", _laid_out(folder, board), plots)
        for path in sorted(plots.iterdir()):
            text = re.sub(r"(?m)^(G04|;).*\b(CreationDate|date)\b.*\n", "", path.read_text())
            archive.writestr(zipfile.ZipInfo(path.name), text, zipfile.ZIP_DEFLATED)
    return stream.getvalue()
