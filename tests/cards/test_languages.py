"""The family's names and sheets in a third language."""

import csv
import io

import openpyxl
import pytest

from pigasus.cards.sheets import export_sheet, import_sheet
from pigasus.catalogues import LANGUAGES
from tests.cards.sheets import TRAITS

pytestmark = pytest.mark.usefixtures("without_child")


def test_a_corrected_animal_keeps_its_other_names_unless_it_has_become_another(editor):
    editor.correct("seal", {"en": "Seal", "de": "Robbe"}, [])
    assert editor.cards()["seal"].names.say("fr") == "Phoque"
    editor.correct("seal", {"de": "Walross"}, [])
    assert editor.cards()["seal"].names.versions() == ["Walross"]


def test_a_french_sheet_is_read_by_its_own_headings_and_words(editor):
    answers = {"eggs": "Oui", "flies": "VRAI", "fur": "FAUX"}
    headings = [trait.names.say("fr").replace("œ", "oe").replace("’", "'") for trait in TRAITS]
    rows = [
        ["Nom", *headings],
        ["Mouette", *(answers.get(trait.id, "non") for trait in TRAITS)],
        ["Somme", *("1" for _ in TRAITS)],
    ]
    report = import_sheet(editor, "\n".join(map(";".join, rows)).encode())
    assert editor.typed_names()["mouette"] == {"fr": "Mouette"}
    assert editor.cards()["mouette"].traits == {"eggs", "flies"}
    assert [each.say("fr") for each in report.skipped] == ["Ligne 3\xa0: «\xa0Somme\xa0» est un total."]


def test_a_space_after_each_separator_does_not_become_the_separator(editor):
    headings = ["Nom français", "Nom anglais", *(trait.names.say("fr") for trait in TRAITS)]
    import_sheet(editor, f"{'; '.join(headings)}\nMouette; Gull; oui".encode())
    assert editor.typed_names()["gull"] == {"en": "Gull", "fr": "Mouette"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_workbook_in_any_language_brings_every_name_back(editor, language):
    names = {each: f"Gull {each}" for each in LANGUAGES}
    id = editor.add(names, ["eggs"])
    sheet = export_sheet(editor, "xlsx", language)
    editor.remove(id)
    report = import_sheet(editor, sheet)
    assert (editor.typed_names()[id], report.changed, report.skipped) == (names, [], [])


def test_a_french_export_has_french_headings_and_semicolons(editor):
    sheet = openpyxl.load_workbook(io.BytesIO(export_sheet(editor, "xlsx", "fr")))["Animaux"]
    assert [cell.value for cell in sheet[1][3:5]] == ["Nom en français", "Est un mammifère"]
    rows = list(csv.DictReader(io.StringIO(export_sheet(editor, "csv", "fr").decode()), delimiter=";"))
    assert rows[0]["name_fr"] == "Hérisson"
