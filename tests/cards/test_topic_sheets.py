"""A sheet whose headings are new traits becomes a topic."""

import io
from dataclasses import replace

import openpyxl
import pytest

from pigasus.cards import topic_import
from pigasus.cards.editing import Editor
from pigasus.cards.sheets import export_sheet, import_sheet
from pigasus.cards.topic_editing import rename_topic, rename_trait, set_trait_photo
from pigasus.cards.topic_import import import_topic
from pigasus.cards.topic_listing import topic_entries
from pigasus.cards.topics import topic
from pigasus.pictures import lookup, path
from pigasus.pieces.animals import ANIMALS
from pigasus.store import Store
from pigasus.words import Refused
from tests.cards.sheets import as_csv, as_xlsx, table

pytestmark = pytest.mark.usefixtures("without_child")

HEAD, BODY = "Vehicle,Wheels,Floats", "Bus,x,|Canoe,,x|Duck boat,x,x"
READ = (["wheels", "floats"], {"Bus": "wheels", "Canoe": "floats", "Duck boat": "wheels floats"})


def rows(text):
    return [line.split(",") for line in text.split("|")]


@pytest.fixture
def store(request, monkeypatch):
    """Guessing pictures takes a tenth of a second, so only the tests of pictures do it."""
    if "pictures" not in request.node.originalname:
        for guessing in ("for_cards", "for_traits"):
            monkeypatch.setattr(lookup, guessing, lambda things: [None] * len(things))
    with Store.open(None) as store:
        yield store


def imported(store, sheet, file="vehicles.csv", **options):
    return import_topic(store, as_csv(rows(sheet)) if isinstance(sheet, str) else sheet, file, **options)


def last_topic(store):
    entry = topic_entries(store)[-1]
    return entry.traits, {card.names.en: " ".join(card.traits) for card in entry.cards}


def said(sentences):
    return " ".join(each.en for each in sentences)


SAME = {
    "no heading over the names": f",Wheels,Floats|{BODY}",
    "titles and blank rows": f"Vehicles||Class 2b,Mrs Lee,2026||{HEAD}||{BODY}||Source: a book",
    "words for marks": "Name,Wheels,Floats|Land|Bus,yes,no|Water|Canoe,0,1|Duck boat,ja,TRUE",
    "ticks and crosses": f"{HEAD}|Bus,✓,x|Canoe,x,✓|Duck boat,✓,✓",
    "names last": "Wheels,Floats,Name|1,0,Bus|0,1,Canoe|1,1,Duck boat",
    "numbered rows": "No.,Vehicle,Wheels,Floats|1,Bus,x,|2,Canoe,,x|3,Duck boat,x,x",
    "groups before the names": "Kind,Name,Wheels,Floats|Land,Bus,x,|Water,Canoe,,x|Both,Duck boat,x,x",
    "notes and numbers": f"{HEAD},Colour,Seats,Notes|Bus,x,,red,40,|Canoe,,x,green,1,|Duck boat,x,x,-,1,",
    "a total and a legend": f"{HEAD}|{BODY}|Source: a book|Total,2,2|Key:,x|# Tram,x,",
    "headings twice": f"{HEAD}|Bus,x,||{HEAD}|Canoe,,x|Duck boat,x,x",
    "groups over the traits": f"Name,Body|,Wheels,Floats|{BODY}",
    "semicolons": lambda: as_csv(rows(f"{HEAD}|{BODY}"), delimiter=";"),
    "worksheets": lambda: as_xlsx(
        [["Read me"]],
        rows(f"{HEAD}|Bus,x,|Canoe,,x"),
        rows("Name,Floats,Wheels|Duck boat,x,x"),
        rows("A,B|C,x"),
    ),
}


@pytest.mark.parametrize("form", SAME)
def test_each_form_gives_the_same_topic(store, form):
    report = imported(store, SAME[form]() if callable(SAME[form]) else SAME[form])
    assert (report.id, report.names.en, report.is_new, report.encoding) == (
        "vehicles",
        "Vehicles",
        True,
        None,
    )
    assert last_topic(store) == READ


@pytest.mark.parametrize(
    ("sheet", "traits", "cards"),
    [
        (",Red|Rose,x|Red|Sky", ["red"], {"Rose": "red", "Red": "", "Sky": ""}),
        ("n,> 1,< 1,2|0,,x,|1,,,|2,x,,x", ["trait-1", "trait-1-no-2", "trait-2"], None),
        ("Letter,Vowel|A,x|X,|N,|Y,x", ["vowel"], {"A": "vowel", "X": "", "N": "", "Y": "vowel"}),
        ("Cheese,French,Name,centre|Brie,x,x,x", ["french", "name", "trait-centre"], None),
        ("Имя,Летает,🔴,has_wheels|Ил,x,x,", ["trait-1", "trait-2", "has_wheels"], {"Ил": "trait-1 trait-2"}),
    ],
)
def test_odd_headings_and_names_are_read(store, sheet, traits, cards):
    imported(store, sheet)
    assert last_topic(store)[0] == traits
    assert cards in (None, last_topic(store)[1])
    assert not imported(store, sheet).changes_anything


REFUSED = {
    r"column S \(t17\): A topic has 17 traits at most": f"Name,{','.join(f't{n}' for n in range(18))}|Bus,x",
    "No column has a heading with marks": "Name,Colour|Bus,red",
    "a trait at the top of each further column": BODY,
    "Put the cards' names in the first column": "Wheels,Floats|1,0|1,1",
    "column C .wheels.: The heading in row 1, column B .Wheels. means the same": f"Name,Wheels,wheels|{BODY}",
    "column C: This column has marks, but no heading": f"Name,Wheels|{BODY}",
    "row 5, column B .Wheels.: “maybe” is neither": f"{HEAD}|{BODY}|Sled,maybe,",
    "row 6: “Fruit Red Sweet” looks like the headings of a second": f"{HEAD}|{BODY}||Fruit,Red,Sweet|Plum,,x",
    "“bus” is already in row 2": f"{HEAD}|{BODY}|bus,,x",
    "These answers have no card's name": f"{HEAD}|{BODY}|,x,",
    "60 letters at most": f"Name,{'w' * 61}|Bus,x",
    "“pigasus animals import”": lambda: as_csv(table()),
    "is empty": lambda: b"",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_sheet_is_refused_with_its_cause_and_changes_nothing(store, cause):
    with pytest.raises(Refused, match=cause):
        imported(store, REFUSED[cause]() if callable(REFUSED[cause]) else REFUSED[cause])
    assert (store.topics.all(), store.cards.ids()) == ({}, set())


@pytest.mark.parametrize("sheet", [f"{HEAD}|{BODY}", "name;flies;water;wheels;engine|Bus;;;x;x"])
def test_the_animals_point_to_topics_for_another_topics_sheet(store, sheet):
    with pytest.raises(Refused, match="“pigasus topics import”"):
        import_sheet(Editor(store, ANIMALS), as_csv(rows(sheet)))


def test_a_topic_is_named_after_its_file_and_takes_no_id_that_is_in_use(store, monkeypatch):
    files = ["pigasus-road_signs (2).CSV", "Pigs.csv", "openmoji.csv", "Еда 2.csv", "Вода 2.csv", "Еда.csv"]
    ids = ["road-signs", "our-pigs", "our-openmoji", "2", "2-no-2", "topic"]
    for _ in range(2):
        assert [imported(store, f"{HEAD}|{BODY}", file).id for file in files] == ids
    for file in ("animals.csv", "Zahlen.xlsx"):
        with pytest.raises(Refused, match=r"comes with Pigasus.*another name"):
            imported(store, f"{HEAD}|{BODY}", file)
    with pytest.raises(Refused, match="quite other traits"):
        imported(store, "Name,Red|Rose,x", "road signs.csv")
    assert imported(store, as_csv(table()), "animals.csv", name="Our zoo").id == "our-zoo"
    numbers = export_sheet(Editor(store, topic(store, "numbers")), "csv").replace(b"One", b"Uno")
    assert [change.id for change in imported(store, numbers, "numbers.csv").changed] == ["number-1"]
    monkeypatch.setattr(topic_import, "MOST_TOPICS", 7)
    with pytest.raises(Refused, match="7 topics"):
        imported(store, f"{HEAD}|{BODY}")


def test_pictures_come_from_an_emoji_or_the_name_and_no_two_traits_share_one(store):
    others = ",".join(f"Quux {n}q" for n in range(15))
    report = imported(
        store, f"Name,Deutsch,Bild,Wheels,Has wheels,{others}|Bus,,,x|Pig,Sau,❤️,x|Zug,,z.png,,x"
    )
    cards = Editor(store, deck := topic(store, "vehicles")).cards()
    assert {id: card.picture for id, card in cards.items()}.items() >= {
        ("bus", "openmoji/1F68C"),
        ("vehicles-pig", "openmoji/2764"),
    }
    assert cards["vehicles-pig"].names.versions() == ["Pig", "Sau"]
    assert "column C (Bild): “z.png” is not an emoji" in said(report.skipped)
    assert deck.traits[0].picture == "openmoji/1F6DE"
    assert len({path(*trait.picture.split("/")) for trait in deck.traits}) == 17


def test_an_empty_column_is_pointed_out_unless_the_topic_has_that_trait_already(store):
    assert "No card has this trait" in said(imported(store, f"{HEAD}|Bus,x,", preview=True).notes)
    imported(store, f"{HEAD}|{BODY}")
    assert "No card has this trait" not in said(imported(store, f"{HEAD}|Tram,x,").notes)


def test_importing_again_keeps_what_the_family_added_and_says_what_it_drops(store):
    imported(store, f"{HEAD}|{BODY}")
    rename_topic(store, "vehicles", {"en": "Traffic"})
    rename_trait(store, "vehicles", "wheels", {"en": "Rolls"})
    set_trait_photo(store, "vehicles", "wheels", b"a wheel")
    set_trait_photo(store, "vehicles", "floats", b"a wave")
    Editor(store, topic(store, "vehicles")).set_picture("bus", "openmoji/1F68E")
    for uid, piece in enumerate(("bus", "vehicles-trait-wheels", "vehicles-trait-floats")):
        store.tags.enrol(str(uid), piece)
    assert "kept as they are: Canoe, Duck boat." in said(imported(store, f"{HEAD}|Bus,x,").notes)
    before, sheet = topic_entries(store), "Vehicle,Wheels,Flies|Bus,x,|Duck boat,x,|Kite,,x"

    preview = imported(store, sheet, preview=True)
    assert topic_entries(store) == before
    assert (preview.added_traits, [each.id for each in preview.dropped_traits]) == (["flies"], ["floats"])
    assert "“Floats” is no longer in the file" in said(preview.notes)
    assert "until you answer the new traits for them: Canoe." in said(preview.notes)

    assert imported(store, sheet) == preview
    cards = Editor(store, deck := topic(store, "vehicles")).cards()
    assert (deck.names.en, deck.traits[0].names.en) == ("Traffic", "Rolls")
    assert [store.cards.photo(name) for name in store.cards.photo_names()] == [b"a wheel"]
    assert (cards["bus"].picture, cards["canoe"].in_deck) == ("openmoji/1F68E", False)
    assert list(store.tags.all().values()) == ["bus", "vehicles-trait-wheels"]


def test_answers_may_change_in_mid_game_and_traits_may_not(store):
    imported(store, f"{HEAD}|{BODY}")
    game = store.journal.begin("pigs", {"settings": {"topic": "vehicles"}}, "", 0)
    assert len(imported(store, f"{HEAD}|Bus,x,x").changed) == 1
    with pytest.raises(Refused, match="middle of a game"):
        imported(store, "Name,Wheels|Bus,x")
    store.journal.conclude(game, "finished", {}, [])
    imported(store, "Name,Wheels|Bus,x")
    assert (store.journal.current(), list(store.topics.deleted_traits(game, "vehicles"))) == (
        None,
        ["floats"],
    )


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_an_exported_sheet_runs_no_formula_and_reads_back(store, format):
    imported(store, "Name,Emoji,=1+1,Notes,Name ,Unused|@SUM(A1),🚌,x,x,x,|-,,-,-,-,-", name="a/b: [c]")
    editor = Editor(store, topic(store, "a-b-c"))
    sheet = export_sheet(editor, format)
    if format == "csv":
        assert b",'=1+1," in sheet
        assert b",'@SUM(A1)," in sheet
    else:
        assert "f" not in {
            cell.data_type for row in openpyxl.load_workbook(io.BytesIO(sheet)).active for cell in row
        }
    assert not imported(store, sheet, into="a-b-c").changes_anything
    imported(store, sheet, name="Copy")
    copied = Editor(store, topic(store, "copy")).cards().values()
    assert [replace(card, id=card.id.removeprefix("copy-")) for card in copied] == list(
        editor.cards().values()
    )
