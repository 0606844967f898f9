"""Installing on a stand-in for a Pico's prompt, which is quick enough to be cut off at every step."""

import builtins
import hashlib
import itertools
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from pigasus.pico import console, flash
from pigasus.rig import load_rig
from pigasus.words import Refused

NODE = load_rig("pico").nodes[0]
OLD = {"main.py": b"old", "pigasus.json": b"old", "pico/a.py": b"old", "pigasus_node/gone/b.py": b"old"}
NEW = {"pigasus.json": b"new", "pico/a.mpy": b"new", "pigasus_node/scan/c.mpy": b"new", "main.py": b"new"}
OWNERS = {"main.py": b"blink", "pico/mine.py": b"mine", "notes.txt": b"notes"}


class PowerCut(BaseException):
    pass


class Prompt:
    """What `pigasus flash` uses of mpremote's transport. CPython runs the code, in the working directory."""

    device_name = "port"

    def __init__(self, files, chip="RP2040", version=(1, 29), mpy=0x1306):
        self.steps_left = -1
        self.registers = {}
        self.serial = SimpleNamespace(close=lambda: None)
        changes = {name: self._counted(getattr(os, name)) for name in ("mkdir", "remove", "rename", "rmdir")}
        board = SimpleNamespace(machine=f"A board with {chip}")
        self._modules = {
            "os": SimpleNamespace(stat=os.stat, listdir=os.listdir, uname=lambda: board, **changes),
            "sys": SimpleNamespace(implementation=SimpleNamespace(version=version, _mpy=mpy)),
            "machine": SimpleNamespace(mem32=self.registers, reset=lambda: None),
        }
        self.enter_raw_repl(soft_reset=True)
        self.fs_exists, self.fs_mkdir = os.path.exists, changes["mkdir"]
        self.exec_raw_no_follow = lambda code: None
        for name, content in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)

    def enter_raw_repl(self, soft_reset, **_):
        if soft_reset:
            importer = {"__import__": lambda name, *_: self._modules[name]}
            self._names = {"__builtins__": vars(builtins) | importer}

    def exec(self, code):
        exec(code, self._names)

    def eval(self, code):
        return eval(code, self._names)

    def fs_writefile(self, name, content, chunk_size):
        for part in (b"", content):
            self._counted(Path(name).write_bytes)(part)

    def fs_hashfile(self, name, _):
        return hashlib.sha256(Path(name).read_bytes()).digest()

    def power_up(self):
        self.steps_left = -1
        if files().get("main.py") == flash.INTERIM_MAIN:
            self.exec(flash.INTERIM_MAIN)

    def _counted(self, change):
        def counted(*words):
            if self.steps_left == 0:
                raise PowerCut
            self.steps_left -= 1
            change(*words)

        return counted


def files():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def plug_in(monkeypatch, tmp_path):
    monkeypatch.setattr(flash, "files_for", lambda node, processor: NEW)
    numbers = itertools.count()

    def plug_in(*words, **options):
        (folder := tmp_path / str(next(numbers))).mkdir()
        monkeypatch.chdir(folder)
        pico = Prompt(*words, **options)
        monkeypatch.setattr(console, "SerialTransport", lambda path, timeout: pico)
        return pico

    return plug_in


def is_cut_off(pico, steps):
    pico.steps_left = steps
    try:
        flash.install(NODE, "port")
    except PowerCut:
        return True
    return False


def test_after_a_cut_at_any_step_a_node_starts_all_old_or_all_new(plug_in):
    outcomes = []
    while is_cut_off(pico := plug_in(OLD), len(outcomes)):
        pico.power_up()
        outcomes.append({name: data for name, data in files().items() if name in OLD | NEW})
        flash.install(NODE, "port")
        assert files() == NEW
    old = outcomes.count(OLD)
    assert outcomes == [OLD] * old + [NEW] * (len(outcomes) - old)
    assert 5 < old < len(outcomes) - 5


def test_a_second_try_may_stop_the_switch_over_and_be_cut_off_too(plug_in):
    first = 0
    while is_cut_off(pico := plug_in(OLD), first):
        for second in (1, 2, 4, 8):
            is_cut_off(pico, second)
        pico.power_up()
        assert {name: data for name, data in files().items() if name in OLD | NEW} in (OLD, NEW)
        first += 1


def test_the_owners_files_outlive_any_cut(plug_in):
    kept = {"main.py.before-pigasus": b"blink", "pico.before-pigasus/mine.py": b"mine", "notes.txt": b"notes"}
    steps = 0
    while is_cut_off(pico := plug_in(OWNERS), steps):
        pico.power_up()
        flash.install(NODE, "port")
        assert files() == NEW | kept
        steps += 1
    assert files() == NEW | kept


@pytest.mark.parametrize(("chip", "control"), [("RP2040", 0x40058000), ("RP2350", 0x400D8000)])
def test_each_chips_own_watchdog_is_stopped(plug_in, chip, control):
    pico = plug_in(OLD, chip)
    flash.install(NODE, "port")
    assert pico.registers == {control + 0x3000: 1 << 30}


@pytest.mark.parametrize(
    ("board", "reason"),
    [({"chip": "ESP32"}, "not a Pico"), ({"version": (1, 22)}, "needs 1.23"), ({"mpy": 0x1007}, "too new")],
)
def test_a_board_that_cannot_be_served_is_left_as_it_is(plug_in, board, reason):
    plug_in(OWNERS, **board)
    with pytest.raises(Refused, match=reason):
        flash.install(NODE, "port")
    assert files() == OWNERS


def test_a_damaged_copy_is_never_started(plug_in):
    plug_in(OLD).fs_hashfile = lambda name, _: b"wrong"
    with pytest.raises(Refused, match="another cable"):
        flash.install(NODE, "port")
    assert files().items() >= OLD.items()
