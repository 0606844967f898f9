"""What an import does to the animals that are there, and what it says about itself."""

import pytest

from pigasus import words
from pigasus.cards.sheets import CardChange, Encoding, export_sheet, import_sheet
from pigasus.words import Malformed
from tests.cards.sheets import HEADINGS, TRAITS, as_csv, as_xlsx, changed, own, row, table

pytestmark = pytest.mark.usefixtures("without_child")

GERMAN = ["Tier", *(trait.names.say("de") for trait in TRAITS)]


def named(name, traits=(), **signs):
    return row("", "", name, traits, **signs)[2:]


def test_a_sheet_corrects_what_it_names_and_leaves_the_rest(editor):
    cat = editor.add({"en": "Cat", "de": "Katze"}, ["fur"])
    editor.set_photo("seal", b"photo")
    editor.set_in_deck(["seal"], False)
    badger = editor.cards()["badger"]
    rows = [HEADINGS, row("Seal", "", "Robbe", {"fins"}), row("badger", "Badger", "Dachs", badger.traits)]

    report = import_sheet(editor, as_csv(rows))

    cards = editor.cards()
    assert (report.added, [change.id for change in report.changed], report.unchanged) == ([], ["seal"], 1)
    assert (cards["seal"].names.versions(), cards["seal"].traits) == (["Seal", "Robbe", "Phoque"], {"fins"})
    assert (bool(cards["seal"].photo), cards["seal"].in_deck) == (True, False)
    assert (cards["badger"], cards[cat].traits) == (badger, {"fur"})


def test_the_report_has_old_and_new_names_and_the_traits_gained_and_lost(editor):
    hedgehog, cow = editor.cards()["hedgehog"], editor.cards()["cow"]
    answers = hedgehog.traits ^ {"europe", "plants"}
    rows = [HEADINGS, row("hedgehog", "Porcupine", "", answers), row("cow", "", "")]

    report = import_sheet(editor, as_csv(rows), preview=True)

    assert report.changed == [
        CardChange(
            "hedgehog",
            words.named({"en": "Porcupine", "de": "Igel", "fr": "Hérisson"}),
            editor.originals["hedgehog"].names,
            ["plants"],
            ["europe"],
        ),
        CardChange("cow", cow.names, None, [], [trait.id for trait in TRAITS if trait.id in cow.traits]),
    ]
    assert own(editor) == []


def test_rows_without_ids_are_found_by_name(editor):
    rows = [["", *GERMAN[1:]], named("igel", {"fur"}), named("Möwe", {"beak"})]
    for _ in range(2):
        import_sheet(editor, as_csv(rows))
        assert own(editor) == [("hedgehog", "Hedgehog", "Igel", {"fur"}), ("moewe", "Möwe", "Möwe", {"beak"})]


def test_all_that_is_skipped_is_named(editor):
    rows = [
        ["Unsere Tiere"],
        [*GERMAN, "Notiz"],
        ["Pinguin"],
        [*named("Wolf", {"fur"}), "Seite 3", "ohne Überschrift"],
        named("Vögel", no=False),
        named("# Möwe", {"beak"}),
        named("Dodo", {"beak"}),
        named("", no=False),
        named("Summe", {"fur"}, yes=1, no=0),
        ["x", "= trifft zu"],
        ["Die Antworten stammen aus dem Heft, das dem Spiel beiliegt, und aus dem Lexikon."],
        ["Legende:", "x", "ja"],
    ]
    explained = [[trait.names.say("de"), "Erklärung"] for trait in TRAITS]
    sheet = as_xlsx(rows, table()[1:], table(), explained, merge=["A3:R3"], strike=["A7"], hide=[2])

    report = import_sheet(editor, sheet)

    assert own(editor) == [("wolf", "Wolf", "Wolf", {"fur"})]
    no_headings = "It has no headings. If it lists animals, copy the headings to its top."
    assert [sentence.en.removeprefix("Sheet “Blatt 1”, ") for sentence in report.skipped] == [
        "row 1: “Unsere Tiere” stands before the headings.",
        "row 3: “Pinguin” has no answers.",
        "row 5: “Vögel” has no answers.",
        "row 6: “# Möwe” begins with #.",
        "row 7: “Dodo” is struck out.",
        "row 9: “Summe” is a total.",
        "row 10: “= trifft zu” has no answers.",
        "row 11: “Die Antworten stammen aus dem…” has no answers.",
        "row 12: “Legende:” is a legend.",
        "column S (Notiz): It is not a name or a trait.",
        "column T: It is not a name or a trait.",
        f"Sheet “Blatt 2”: {no_headings}",
        "Sheet “Blatt 3”: It is hidden.",
        f"Sheet “Blatt 4”: {no_headings}",
    ]


def test_a_merged_mark_counts_for_all_that_it_covers(editor):
    rows = [GERMAN, named("Amsel", {"eggs"}), named("Fink"), named("Star"), named("Wolf", {"fur"})]
    import_sheet(editor, as_xlsx(rows, merge=["H2:J4"]))
    assert [traits for *_, traits in own(editor)] == [{"eggs", "europe", "flies"}] * 3 + [{"fur"}]


def test_crosses_that_were_read_as_no_and_a_second_penguin_are_noted(editor):
    report = import_sheet(editor, as_csv(changed(2, "name_de", "Pinguin", table("✓", "x"))))
    crosses, penguin = (note.en for note in report.notes)
    assert "a cross was read as no" in crosses
    assert penguin == "Row 3, column A (id): “white-stork” has the same name as another animal, “penguin”."


def test_a_name_in_one_language_is_followed_by_the_other_when_an_export_is_corrected(editor):
    import_sheet(editor, as_csv([GERMAN, named("Möve", {"beak"})]))
    import_sheet(editor, export_sheet(editor, "csv").replace("Möve".encode(), "Möwe".encode()))
    assert (own(editor), editor.typed_names()["moeve"]) == (
        [("moeve", "Möwe", "Möwe", {"beak"})],
        {"de": "Möwe"},
    )


def test_a_sheet_that_is_not_unicode_names_its_encoding_and_its_accents(editor):
    report = import_sheet(editor, as_csv([HEADINGS, row("", "Galápagos tortoise", "", {"shell"})], "cp1252"))
    assert (report.encoding, report.accented) == (Encoding.WINDOWS, ["Galápagos tortoise"])
    report = import_sheet(editor, as_csv(table()))
    assert (report.encoding, report.accented) == (None, [])


def test_a_chosen_encoding_goes_before_the_guess(editor):
    sheet = as_csv([HEADINGS, row("", "Ñandú", "", {"beak"})], "cp1252")
    readings = {
        each: import_sheet(editor, sheet, preview=True, encoding=each).accented for each in list(Encoding)[:3]
    }
    assert readings == {"cp1252": ["Ñandú"], "mac-roman": ["—and˙"], "cp850": ["Ðand·"]}
    with pytest.raises(Malformed, match=r"row 2, column B .* garbled .* read as UTF-8") as refusal:
        import_sheet(editor, sheet, encoding=Encoding.UTF_8)
    assert refusal.value.code == "bad-sheet-or-encoding"
