"""The sheets of topics other than the animals, and the quiz's cards."""

import io
import re

import pytest
from PIL import Image
from pypdf import PdfReader

from pigasus import pictures
from pigasus.cards.topics import topic
from pigasus.paper.page import Pages
from pigasus.paper.press import make_pdf_in_child
from pigasus.paper.sheets import topic_sheets
from pigasus.pieces.numbers import NUMBERS
from pigasus.store import CardRow, Store, TopicRow, TraitRow
from tests.cards.vehicles import add_vehicles
from tests.paper.printed import pdf_of, printed

LONG_NAME = "Is allowed to drive on the motorway with a trailer at night"


@pytest.fixture
def store():
    photo = io.BytesIO()
    Image.new("RGB", (64, 64), "orange").save(photo, "JPEG")
    with Store.open(None) as store:
        add_vehicles(store, photo=photo.getvalue())
        yield store


def add_topic(store, traits, names):
    """With no pictures. Its first card has every trait, and the others none."""
    row = TopicRow(
        "plain", {"en": "Plain"}, tuple(TraitRow(f"t{n}", {"en": LONG_NAME}) for n in range(traits))
    )
    store.topics.put(row)
    for n, name in enumerate(names):
        answers = frozenset(trait.id for trait in row.traits if n == 0)
        store.cards.put(row.kind, CardRow(f"plain-{n}", {"en": name}, answers))


@pytest.mark.parametrize("topic_id", ["numbers", "shapes", "vehicles"])
def test_no_word_or_picture_of_animals_is_on_another_topics_sheets(store, topic_id, monkeypatch):
    drawn, draw = set(), Pages.picture
    monkeypatch.setattr(
        Pages, "picture", lambda pages, svg, *at: (drawn.add(svg.parent), draw(pages, svg, *at))
    )
    for sheet in topic_sheets(topic(store, topic_id)):
        text = " ".join(page.text for page in printed(sheet.id, store=store))
        assert sheet.names.en in text
        assert re.findall(r"(?i)animal|pig|rulebook|booklet", text) == []
    assert drawn == set(pictures.directories("openmoji" if topic_id == "vehicles" else topic_id))


def test_all_of_a_topics_cards_have_one_colour_and_one_back():
    pages = PdfReader(io.BytesIO(pdf_of("shapes-cards"))).pages
    colours = [re.findall(rb"[\d. ]+ RG", page.get_contents().get_data()) for page in pages]
    assert len(pages) == 6
    assert colours[0] == colours[2] == colours[4]
    backs = [re.findall(rb"/\S+ Do", page.get_contents().get_data()) for page in pages[1::2]]
    assert len({picture for page in backs for picture in page}) == 1


def test_the_numbers_solutions_run_from_1_to_30_with_a_mark_for_each_true_answer():
    pages = printed("numbers-solutions", traits=["prime"])
    names = [card.names.en for card in NUMBERS.cards]
    rows = [
        (words.text, any(mark.width < 11 and abs(mark.y - words.y) < 5 for mark in page.drawings))
        for page in pages
        for words in page.words
        if words.text in names
    ]
    assert [name for name, _ in rows] == names
    assert [n for n, (_, marked) in enumerate(rows, 1) if marked] == [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]


@pytest.mark.parametrize("traits", [1, 17])
def test_without_pictures_names_and_ticks_are_printed_and_stay_on_the_paper(store, traits):
    add_topic(store, traits, ["All", "None"])
    (page,) = printed("plain-solutions", store=store)
    assert page.drawings == []
    assert page.text.count(LONG_NAME) == traits
    assert len([line for line in page.lines if line.height > 3]) == traits
    assert all(6.35 < mark.x < page.width - 6.35 for mark in (*page.lines, *page.words))
    front, _ = printed("plain-cards", store=store)
    assert (front.drawings, [words.text for words in front.words[:2]]) == ([], ["All", "None"])


def test_a_page_credits_openmoji_and_explains_its_question_marks_only_where_it_has_them(store):
    add_topic(store, 1, ["自転車", "Why?"])

    def notes(sheet_id, **chosen):
        text = printed(sheet_id, store=store, **chosen)[0].text
        return [word for word in ("OpenMoji", "typeface") if word in text]

    assert notes("vehicles-cards") == ["OpenMoji"]
    assert notes("plain-cards") == ["typeface"]
    assert notes("plain-cards", cards=["plain-1"]) == []


def test_a_card_that_is_put_aside_is_printed_only_when_it_is_named(store):
    store.cards.put("numbers", CardRow("number-2", in_deck=False))
    assert "Two" not in printed("numbers-cards", store=store)[0].text
    assert "Two" in printed("numbers-cards", store=store, cards=["number-2"])[0].text


def test_the_other_process_gets_the_photos_of_the_traits(store):
    pdf = pdf_of("vehicles-traits", store=store, traits=["floats"], make=make_pdf_in_child)
    (photo,) = PdfReader(io.BytesIO(pdf)).pages[0].images
    assert photo.image.getpixel((9, 9)) == pytest.approx((255, 165, 0), abs=5)


def test_the_quiz_has_a_card_with_a_landing_circle_for_yes_and_one_for_no():
    (page,) = printed("quiz-pads", language="de")
    assert [words.text for words in page.words[:2]] == ["Ja", "Nein"]
    assert len(page.circles(40)) == len(page.drawings) == 2
