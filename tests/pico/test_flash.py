"""`pigasus flash`, as far as it needs no Pico. tests/emulator has the rest."""

import json
import re

import pytest
from typer.testing import CliRunner

from pigasus import firmware
from pigasus.cli.main import app
from pigasus.pico import flash
from pigasus.pico.image import processor_for
from pigasus.pico.inlining import inlined
from pigasus.pico.processor import Processor
from pigasus.rig import load_rig
from pigasus.words import Refused


def run_flash(*words):
    return CliRunner().invoke(app, ["flash", *map(str, words)])


def files_in(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def small_firmware(monkeypatch, tmp_path):
    """A viper function in a sub-package."""
    source = tmp_path / "beat.py"
    source.write_text("@micropython.viper\ndef twice(x: int) -> int:\n    return 2 * x\n")
    sources = {"pigasus_node/scan/beat.py": source, "pico/main.py": source}
    monkeypatch.setattr("pigasus.pico.image.sources", sources.copy)
    return source


@pytest.mark.parametrize("board", Processor)
def test_a_folder_gets_every_module_compiled_and_loses_stale_ones(tmp_path, board):
    (tmp_path / "pigasus_node").mkdir()
    for name in ("pigasus.json", "pigasus_node/node.py", "notes.txt"):
        (tmp_path / name).write_text("old")

    done = run_flash("Pico-2", "--rig", "pico", "--to", tmp_path, "--board", board)

    assert done.exit_code == 0, done.exception
    files = files_in(tmp_path)
    modules = {name.removesuffix("py") + "mpy" for name in firmware.sources()} - {"pico/main.mpy"}
    assert files.keys() == modules | {"main.py", "pigasus.json", "pico/bundle.bin", "notes.txt"}
    assert all(files[name].startswith(b"M\x06") for name in modules)
    settings = json.loads(files["pigasus.json"])
    assert (settings["id"], settings["firmware"]) == ("pico-2", firmware.firmware_id())


@pytest.mark.parametrize(
    ("mpy", "board"), [(0x1306, "pico"), (0x1F06, "pico2"), (0x2F06, "pico2-riscv"), (0x32F06, "pico2-riscv")]
)
def test_machine_code_is_what_the_board_asks_for(small_firmware, tmp_path, mpy, board):
    assert processor_for(mpy, "port") == board
    run_flash("pico-1", "--to", tmp_path / "out", "--board", board)
    # The third byte of the header holds the architecture and the format's minor version.
    assert files_in(tmp_path / "out")["pigasus_node/scan/beat.mpy"][1:3] == mpy.to_bytes(4, "little")[:2]


@pytest.mark.parametrize(
    ("mpy", "remedy"),
    [(0x1206, "newest UF2"), (0x0306, "newest UF2"), (0, "newest UF2"), (0x1007, "Update Pigasus")],
)
def test_a_micropython_that_cannot_run_the_code_is_refused(mpy, remedy):
    with pytest.raises(Refused, match=remedy):
        processor_for(mpy, "port")


def test_a_folder_with_other_peoples_files_of_the_same_names_is_left_alone(small_firmware, tmp_path):
    (tmp_path / "main.py").write_text("mine")
    before = files_in(tmp_path)
    assert "new or empty folder" in str(run_flash("pico-1", "--to", tmp_path).exception)
    assert "Cannot write" in str(run_flash("pico-1", "--to", tmp_path / "main.py").exception)
    assert files_in(tmp_path) == before


def test_a_source_that_does_not_compile_is_named(small_firmware, tmp_path):
    small_firmware.write_text("@micropython.viper\ndef half(x: float): pass\n")
    assert "scan/beat.py does not compile" in str(run_flash("pico-1", "--to", tmp_path / "out").exception)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        ("--to out", "pigasus flash pico-1 --to out"),
        ("pico-2 --to out --port x", "pigasus flash pico-2 --to out"),
        ("pico-2 --board pico2", "goes with --to"),
    ],
)
def test_options_that_do_not_go_together_are_refused(words, remedy):
    assert remedy in str(run_flash(*words.split()).exception)


@pytest.mark.parametrize(
    ("source", "compiled"),
    [
        ("_A_US = 1_000  # why\nx = _A_US", "_A_US = const(1000)\nx = _A_US"),
        ("_A, _B = 1, 0x10", "_A = const(1); _B = const(16)"),
        ("TYPE_CHECKING = False\nif TYPE_CHECKING:\n    import a", "False\nif False:\n    import a"),
        ("PUBLIC = 1\n_A, b = 1, 2\n_C = _D = 1\n_E = 0.5\n_F = True\n_G = (1,)\n_H = (\n1)", None),
        ("def early():\n    return _A\n_A = 1", None),
        ("_A = 1\ndef count():\n    global _A\n    _A += 1", None),
    ],
)
def test_only_private_numbers_that_never_change_are_inlined(source, compiled):
    assert inlined(source) == (compiled or source)


def test_no_module_reaches_for_another_ones_private_constant():
    """It would not be there on a Pico."""
    reaching = re.compile(r"import [^\n]*\b_[A-Z]|import \([^)]*\b_[A-Z]|\w\._[A-Z]")
    assert [name for name, path in firmware.sources().items() if reaching.search(path.read_text())] == []


def test_the_id_follows_the_names_and_contents_of_the_sources(monkeypatch, tmp_path):
    def id_of(name, text):
        (tmp_path / "file").write_text(text)
        monkeypatch.setattr(firmware, "sources", lambda: {name: tmp_path / "file"})
        return firmware.firmware_id.__wrapped__()

    assert id_of("a.py", "1") == id_of("a.py", "1")
    assert len({id_of("a.py", "1"), id_of("a.py", "2"), id_of("b.py", "1")}) == 3


@pytest.mark.parametrize(
    ("wanted", "heard", "outcome"),
    [
        (None, {"a": "pico-2", "b": None, "c": "pico-1"}, [("pico-2", "a"), ("pico-1", "c")]),
        ("pico-3", {"a": "pico-2", "b": None}, [("pico-3", "b")]),
        ("pico-2", {"a": "pico-2", "b": None}, [("pico-2", "a")]),
        ("pico-3", {"a": None, "b": None}, "one new Pico at a time"),
        ("pico-3", {"a": "pico-2"}, "give --port"),
        (None, {"a": None}, "pigasus flash pico-1 or pico-2"),
        ("pico-1", {}, "BOOTSEL"),
        ("pico1", {"a": None}, "Did you mean pico-1"),
    ],
)
def test_which_pico_is_flashed(monkeypatch, wanted, heard, outcome):
    monkeypatch.setattr(flash, "pico_paths", lambda rig: list(heard))
    monkeypatch.setattr(flash, "nodes_on_ports", lambda paths: heard)
    if isinstance(outcome, str):
        with pytest.raises(Refused, match=outcome):
            flash.choose(load_rig("pico"), wanted, None)
    else:
        assert [(node.id, path) for node, path in flash.choose(load_rig("pico"), wanted, None)] == outcome
