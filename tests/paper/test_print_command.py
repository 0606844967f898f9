import sys

import pytest
from pypdf import PdfReader

from pigasus.cli.main import main
from pigasus.paper.sheets import all_sheets, is_of_use
from pigasus.rig import load_rig
from pigasus.store import CardRow, Store

FOR_THE_BENCH = {"quiz-pads", "pigs-chips", "pigs-cards", "pigs-traits", "pigs-solutions", "address"}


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


def written(folder):
    return {file.stem for file in folder.glob("*.pdf")}


def test_a_bench_gets_the_sheets_that_it_can_use_and_no_data_is_made(pigasus_print, tmp_path):
    assert pigasus_print("--to", "new/folder", "--rig", "bench") == (0, "")
    assert written(tmp_path / "new/folder") == FOR_THE_BENCH
    assert not (tmp_path / "data").exists()


def test_only_a_whole_table_gets_chordatas_sheets():
    def of_use(rig):
        return {sheet.id for sheet in all_sheets() if is_of_use(sheet, len(load_rig(rig).readers))}

    assert of_use("six") == of_use("bench")
    assert of_use("pi") - of_use("six") == {"chordata-cards", "chordata-overlay"}


def test_a_sheet_that_cannot_be_made_is_named_and_the_others_are_written(pigasus_print, tmp_path):
    code, complaint = pigasus_print("chordata-overlay", "pigs-chips", "--rig", "bench")
    assert (code, written(tmp_path)) == (2, {"pigs-chips"})
    assert complaint.startswith("chordata-overlay: The overlay needs a rig with 18 readers")


def test_a_topics_sheets_are_named_after_it_and_hold_what_was_chosen(pigasus_print, tmp_path):
    chosen = "--cards", "number-7,Number-9", "--cards", "number-30", "--traits", "prime even"
    assert pigasus_print("--topic", "Numbers", *chosen) == (0, "")
    assert written(tmp_path) == {"numbers-cards", "numbers-traits", "numbers-solutions"}
    front, _back = PdfReader(tmp_path / "numbers-cards.pdf").pages
    assert front.extract_text().split()[:4] == ["Seven", "Nine", "Thirty", "Numbers"]
    front, _back = PdfReader(tmp_path / "numbers-traits.pdf").pages
    assert " ".join(front.extract_text().split()).startswith("Is even Is a prime number Numbers")


@pytest.mark.parametrize(
    ("args", "file"),
    [
        (["shapes-traits"], "shapes-traits"),
        (["traits", "--topic", "shapes"], "shapes-traits"),
        (["pigs-traits", "--topic", "shapes"], "shapes-traits"),
        (["traits", "--topic", "animals", "--traits", "fur"], "pigs-traits"),
    ],
)
def test_a_topics_sheet_can_be_named_in_several_ways(pigasus_print, tmp_path, args, file):
    assert pigasus_print(*args) == (0, "")
    assert written(tmp_path) == {file}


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
        (["--topic", "number"], "no topic “number”. Choose one of: animals, shapes, numbers."),
        (["--topic", "numbers", "--cards", "7"], "no card “7”. The nearest is number-7."),
        (["--cards", "number-7"], "no card “number-7”. Set the topic that has it"),
        (["--traits", "fur furr"], "no trait “furr”. The nearest is fur."),
        (["address", "--cards", "pig"], "need a sheet that shows a topic"),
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
