"""The files that make a Pico a node: the compiled firmware, its settings and `main.py`."""

import json
import shutil
import subprocess
from itertools import accumulate
from pathlib import Path, PurePosixPath

import mpy_cross

from pigasus.firmware import sources
from pigasus.pico.console import GET_MICROPYTHON, refuse
from pigasus.pico.inlining import inlined
from pigasus.pico.processor import Processor
from pigasus.rig import NodeConfig

SETTINGS, BUNDLE, MAIN = "pigasus.json", "pico/bundle.bin", "main.py"
MOST_READERS = 8
"""The tables in `firmware/pico/bus.py` and `beat.py` have room for this many."""
MPY_VERSION = (6, 3)
"""The format that our mpy-cross writes. MicroPython has read it since 1.23."""


def processor_for(mpy: int, path: str) -> Processor:
    """`mpy` is the `sys.implementation._mpy` of the board at `path`."""
    version, architecture = (mpy & 0xFF, mpy >> 8 & 3), mpy >> 10 & 0xF
    if version > MPY_VERSION:
        raise refuse(
            "new-micropython",
            f"The MicroPython at {path} is too new: its .mpy version is {version[0]}.{version[1]}. "
            "Update Pigasus, or copy MicroPython 1.29 from micropython.org onto it, with BOOTSEL held down.",
        )
    for processor in Processor:
        if (version, architecture) == (MPY_VERSION, processor.number):
            return processor
    raise refuse("old-micropython", f"The MicroPython at {path} cannot run compiled code. {GET_MICROPYTHON}")


def settings_file(node: NodeConfig) -> bytes:
    return json.dumps(node.settings()).encode()


def files_for(node: NodeConfig, processor: Processor = Processor.PICO) -> dict[str, bytes]:
    """By their names on the Pico. `main.py` is last, since it starts the others."""
    if len(node.readers) > MOST_READERS:
        raise refuse(
            "too-many-readers",
            f"{node.id} has {len(node.readers)} readers, and a Pico can scan {MOST_READERS} at most. "
            "Move some to another Pico in the rig file.",
        )
    modules = sources()
    main = modules.pop(f"pico/{MAIN}")
    compiled = {
        name.removesuffix(".py") + ".mpy": _compile(name, source, processor)
        for name, source in modules.items()
    }
    return {SETTINGS: settings_file(node), **compiled, BUNDLE: _bundle(compiled), MAIN: main.read_bytes()}


def write_folder(files: dict[str, bytes], folder: Path) -> None:
    """Replaces an earlier image in that folder, and leaves all else in it."""
    ours = [folder / name for name in sorted({name.partition("/")[0] for name in files})]
    try:
        if not (folder / SETTINGS).exists() and (foreign := [path.name for path in ours if path.exists()]):
            raise refuse(
                "folder-in-use",
                f"{folder} has a {foreign[0]} that pigasus flash did not write. Name a new or empty folder.",
            )
        (folder / MAIN).unlink(missing_ok=True)
        for path in filter(Path.is_dir, ours):
            shutil.rmtree(path)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise refuse(
            "folder-unwritable", f"Cannot write to {folder}: {error.strerror or error}. Name another folder."
        ) from None


def _bundle(modules: dict[str, bytes]) -> bytes:
    """All the modules once more, in the form that `firmware/pico/bundle.py` describes."""
    offsets = dict(zip(modules, accumulate(map(len, modules.values()), initial=0), strict=False))
    packages = {str(package): -1 for name in modules for package in PurePosixPath(name).parents[:-1]}
    index = json.dumps(offsets | packages, separators=(",", ":")).encode()
    return len(index).to_bytes(2, "little") + index + b"".join(modules.values())


def _compile(name: str, source: Path, processor: Processor) -> bytes:
    command = [mpy_cross.mpy_cross, f"-march={processor.architecture}", "-s", name, "-o", "-", "-"]
    done = subprocess.run(
        command, input=inlined(source.read_text("utf-8")).encode(), capture_output=True, check=False
    )
    if done.returncode:
        complaint = " ".join(done.stderr.decode(errors="replace").split())
        raise refuse("bad-firmware", f"{name} does not compile for {processor.architecture}: {complaint}")
    return done.stdout
