import sys

import pytest
from pypdf import PdfReader

from pigasus.cli.main import main
from pigasus.paper.sheets import all_sheets
from pigasus.store import CardRow, Store


@pytest.fixture
def pigasus_print(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIGASUS_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("PIGASUS_RIG", raising=False)

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["pigasus", "print", *args])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, capsys.readouterr().err

    return run


def test_on_a_bench_every_sheet_but_the_overlay_is_written_and_no_data_is_made(pigasus_print, tmp_path):
    code, complaint = pigasus_print("--to", "new/folder", "--rig", "bench")
    assert code == 2
    assert complaint.startswith("chordata-overlay: The overlay needs a rig with 18 readers")
    written = {file.stem for file in (tmp_path / "new/folder").iterdir()}
    assert written == {sheet.id for sheet in all_sheets()} - {"chordata-overlay", "pigs-own-cards"}
    assert not (tmp_path / "data").exists()


def test_it_prints_the_familys_animals_in_the_tables_language(pigasus_print, tmp_path):
    with Store.open(tmp_path / "data") as store:
        store.settings.set("language", "de")
        store.cards.put("pigs", CardRow("adder", {"en": "Adder", "de": "Aalmutter"}, frozenset({"tail"})))
    assert pigasus_print("Pigs-Solutions.pdf", "--size", "Letter") == (0, "")
    page = PdfReader(tmp_path / "pigs-solutions.pdf").pages[0]
    assert "Aalmutter" in page.extract_text()
    assert (page.mediabox.width, page.mediabox.height) == (612, 792)


def test_an_address_may_be_typed_loosely(pigasus_print, tmp_path):
    assert pigasus_print("address", "--address", " Pigasus.local:8000/") == (0, "")
    assert "http://pigasus.local:8000\n" in PdfReader(tmp_path / "address.pdf").pages[0].extract_text()


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["address", "pig-card"], "no sheet 'pig-card'. Choose from: pigs-cards, "),
        (["address", "--address", "my table"], "'my table' is not an address"),
        (["address", *["--address", "pi"] * 5], "room for 4 addresses"),
        (["address", "--to", "taken"], "cannot be written"),
        (["chordata-overlay", "--rig", "nowhere.toml"], "nowhere.toml"),
    ],
)
def test_a_slip_is_named_and_nothing_is_written(pigasus_print, tmp_path, args, complaint):
    (tmp_path / "taken").write_text("a file")
    code, said = pigasus_print(*args)
    assert code == 2
    assert complaint in said
    assert [file.name for file in tmp_path.iterdir()] == ["taken"]
