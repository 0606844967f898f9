"""`pigasus animals`, `address`, `backup` and `restore`."""

import io
import json
import sys

import pytest
from pypdf import PdfReader

from pigasus.cli.main import main
from pigasus.store import Store, connections
from pigasus.store.files import STORE_NAME
from pigasus.web.access.code import current_code
from tests.cards.sheets import as_csv, row, table
from tests.store.furnishing import contents, furnish


@pytest.fixture
def pigasus(monkeypatch, capsys, tmp_path):
    """Returns the exit status, the output and the errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIGASUS_DATA", str(tmp_path / "data"))

    def run(command):
        monkeypatch.setattr(sys, "argv", ["pigasus", *command.split()])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, *capsys.readouterr()

    return run


def test_the_list_has_every_animal_with_its_origin_and_makes_no_data(pigasus, tmp_path):
    animals = {animal["id"]: animal for animal in json.loads(pigasus("animals list --json")[1])}
    assert [animal["origin"] for animal in animals.values()].count("rulebook") == 12
    assert len(animals) == 38
    assert animals["hedgehog"]["names"] == {"en": "Hedgehog", "de": "Igel", "fr": "Hérisson"}
    assert animals["hedgehog"]["traits"] == ["mammal", "europe", "teeth", "nocturnal", "tail", "fur"]
    assert "Eichhörnchen" in pigasus("animals list")[1]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["out.csv", "OUT.XLSX"])
def test_animals_travel_to_another_table_in_a_sheet(pigasus, tmp_path, name):
    (tmp_path / "in.csv").write_bytes(as_csv(table()))
    assert pigasus("animals import in.csv")[1].startswith("2 added, 0 changed, 0 unchanged.\n")
    assert pigasus(f"animals export {name}")[0] == 0
    assert pigasus(f"animals import {name} --data other")[1].startswith("2 added, 0 changed, 38 unchanged.\n")
    assert pigasus("animals list --json --data other") == pigasus("animals list --json")


def test_a_preview_says_all_that_would_change_and_makes_no_data(pigasus, tmp_path):
    hedgehog = row("hedgehog", "Porcupine", "", {"mammal", "teeth", "nocturnal", "tail", "fur", "plants"})
    (tmp_path / "in.csv").write_bytes(as_csv([*table()[:2], ["# Vögel"], hedgehog], "cp850"))
    assert pigasus("animals import in.csv --preview --encoding ms-dos")[1].splitlines() == [
        "1 added, 1 changed, 0 unchanged.",
        "Added brown-bear (Bear, brown / Braunbär): has mammal, forest, teeth, fur.",
        "Changed hedgehog (Porcupine / Igel / Hérisson): was called Hedgehog / Igel / Hérisson; "
        "gains plants; loses europe.",
        "Skipped: Row 3: “# Vögel” begins with #.",
        "Encoding: MS-DOS. Names with accents: Braunbär.",
        "If they look wrong, name another with --encoding: windows, macintosh, utf-8.",
        "This was a preview. Nothing was changed.",
    ]
    assert not (tmp_path / "data").exists()


def test_a_person_at_a_terminal_sees_a_guessed_encoding_before_it_is_used(pigasus, tmp_path, monkeypatch):
    (tmp_path / "in.csv").write_bytes(as_csv(table(), "cp1252"))
    monkeypatch.setattr(sys, "stdin", io.StringIO("n\n"))
    sys.stdin.isatty = lambda: True
    status, output, _ = pigasus("animals import in.csv")
    assert (status, "Braunbär, Weißstorch" in output, (tmp_path / "data").exists()) == (1, True, False)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("animals import bad.csv", "bad.csv: In row 2, column D (mammal)"),
        ("animals import missing.csv", "missing.csv cannot be read"),
        ("animals import .", "cannot be read"),
        ("animals export out.pdf", "must end in .csv or .xlsx"),
        ("animals export nowhere/out.csv", "cannot be written"),
        ("animals list --data bad.csv", "--data"),
        ("backup nowhere/out.pigasus", "cannot be written"),
        (f"backup data/{STORE_NAME}", "named like the store"),
        ("restore bad.csv", "not a Pigasus backup"),
        ("restore missing.pigasus", "cannot be read"),
    ],
)
def test_a_mistake_is_named_with_status_2(pigasus, tmp_path, command, message):
    (tmp_path / "bad.csv").write_bytes(as_csv(table("perhaps")))
    status, output, errors = pigasus(command)
    assert (status, output) == (2, "")
    assert message in errors


def test_a_backup_of_a_running_table_restores_but_not_under_a_running_table(pigasus, tmp_path, monkeypatch):
    monkeypatch.setattr(connections, "BUSY_TIMEOUT_S", 0)
    with Store.open(tmp_path / "data") as running:
        furnish(running)
        assert "1 tag, 1 player" in pigasus("backup")[1]
        (file,) = tmp_path.glob("pigasus-*.pigasus")
        status, _, errors = pigasus(f"restore {file.name}")
        assert (status, "Use the tablet" in errors) == (2, True)

        assert pigasus(f"restore {file.name} --data new")[0] == 0
        with Store.open(tmp_path / "new") as new:
            assert contents(new) == contents(running)


def test_after_damage_a_command_gives_the_line_that_brings_the_backup_back(pigasus, tmp_path):
    with Store.open(tmp_path / "data") as store:
        furnish(store)
        store.backups.after_change()
        before = contents(store)
    (tmp_path / "data" / STORE_NAME).write_bytes(b"noise" * 1000)
    errors = pigasus("animals list")[2]
    assert pigasus(errors.partition(": pigasus ")[2])[0] == 0
    with Store.open(tmp_path / "data") as store:
        assert (store.problem, contents(store)) == (None, before)


@pytest.mark.parametrize(("command", "name"), [("backup", "ours.pigasus"), ("animals export", "ours.csv")])
def test_a_file_that_would_be_replaced_is_kept_beside_and_named(pigasus, tmp_path, command, name):
    for n, content in enumerate(("first", "second"), 1):
        (tmp_path / name).write_text(content)
        kept = name.replace(".", f".old-{n}.")
        assert f"kept as {kept}" in pigasus(f"{command} {name}")[1]
        assert (tmp_path / kept).read_text() == content
    assert (tmp_path / name).stat().st_size > 1000


def test_the_address_is_shown_and_printed_with_the_tables_own_code(pigasus, tmp_path):
    status, _, complaint = pigasus("address")
    assert (status, "--data" in complaint, list(tmp_path.iterdir())) == (2, True, [])
    with Store.open(tmp_path / "data") as store:
        code = current_code(store)

    assert pigasus("address --port 8000")[1].split()[0].endswith(f".local:8000/?code={code}")
    assert pigasus("print address --address pigasus.local")[0] == 0
    assert f"http://pigasus.local/?code={code}" in PdfReader("address.pdf").pages[0].extract_text()


def test_a_sheet_becomes_a_topic_that_travels_in_a_pack(pigasus, tmp_path):
    (tmp_path / "vehicles.csv").write_text("Vehicle,wheels,floats\nBus,x,\nCanoe,,x\n")
    assert pigasus("topics import vehicles.csv")[1].splitlines()[:5] == [
        "New topic vehicles (Vehicles).",
        "Added the trait wheels (wheels).",
        "Added the trait floats (floats).",
        "2 added, 0 changed, 0 unchanged.",
        "Added bus (Bus): has wheels; gets the picture 1F68C.",
    ]
    listed = json.loads(pigasus("topics list --json")[1])
    assert listed[0]["cards"] == json.loads(pigasus("animals list --json")[1])
    assert (listed[-1]["id"], listed[-1]["traits"]) == ("vehicles", ["wheels", "floats"])
    for arguments in ("Vehicles", "vehicles a.zip", "b.zip vehicles", "c.zip"):
        assert pigasus(f"topics export {arguments}")[0] == 0
    assert (
        len(
            {(tmp_path / name).read_bytes() for name in ("vehicles.pigasus-topic", "a.zip", "b.zip", "c.zip")}
        )
        == 1
    )
    assert pigasus("topics import a.zip --data other")[0] == 0
    assert json.loads(pigasus("topics list --json --data other")[1]) == listed
    assert [pigasus(f"topics delete {id}")[0] for id in ("animals", "vehicles", "vehicles")] == [2, 0, 2]
    assert json.loads(pigasus("topics list --json")[1]) == listed[:-1]
