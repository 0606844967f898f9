import io
from concurrent.futures import ThreadPoolExecutor, as_completed
from types import SimpleNamespace

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from pypdf import PdfReader

from pigasus import child_process
from pigasus.catalogues import LANGUAGES
from pigasus.pieces.animals import ANIMALS
from pigasus.rig import load_rig
from pigasus.store import Store
from pigasus.store.cards import CardRow
from pigasus.web.errors import handle_errors
from pigasus.web.routes import paper, pictures
from tests.cards.vehicles import add_vehicles


@pytest.fixture
def tablet():
    app = FastAPI()
    handle_errors(app)
    app.include_router(paper.router)
    app.include_router(pictures.router)
    with Store.open(None) as store, TestClient(app) as client:
        app.state.backend = SimpleNamespace(
            store=store, rig=load_rig("pi"), addresses=lambda: ["http://pi.test"], wifi=None
        )
        yield client


def test_each_listed_sheet_has_a_picture_and_its_link_opens_a_pdf(tablet):
    sheets = tablet.get("/api/paper").json()
    for sheet in sheets:
        assert tablet.get(sheet["picture"]).headers["content-type"] == "image/svg+xml"
    reply = tablet.get(sheets[-1]["url"], params={"size": "letter", "language": "de"})
    assert reply.headers["content-type"] == "application/pdf"
    (page,) = PdfReader(io.BytesIO(reply.content)).pages
    assert page.mediabox.width == 612
    assert "http://pi.test" in page.extract_text()
    assert sheets[-1]["names"]["de"] in page.extract_text()


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/api/paper/chess-cards.pdf", 404),
        ("/api/paper/topics/chess", 404),
        ("/api/paper/numbers-cards.pdf?cards=pig", 422),
        ("/api/paper/numbers-cards.pdf?cards=" + "number-1," * (paper.MOST_CHOSEN + 1), 422),
        ("/api/paper/address.pdf?size=a3", 422),
        ("/api/paper/address.pdf?language=xx", 422),
        ("/pictures/pigs/unicorn.svg", 404),
    ],
)
def test_what_does_not_exist_is_refused_in_all_languages(tablet, url, status):
    reply = tablet.get(url)
    assert reply.status_code == status
    assert reply.json()["message"].keys() == set(LANGUAGES)


def test_while_a_long_sheet_is_made_a_few_wait_and_the_next_is_turned_away(tablet):
    with ThreadPoolExecutor(child_process.MOST_IN_QUEUE + 1) as tablets:
        with child_process._running:
            asked = [
                tablets.submit(tablet.get, "/api/paper/address.pdf")
                for _ in range(child_process.MOST_IN_QUEUE + 1)
            ]
            assert next(as_completed(asked, timeout=60)).result().json()["error"] == "busy"
        assert sorted(each.result().status_code for each in asked) == [200] * child_process.MOST_IN_QUEUE + [
            409
        ]


def test_own_animals_are_printed_alone(tablet):
    assert tablet.get("/api/paper/pigs-own-cards.pdf").json()["error"] == "no-own-cards"
    tablet.app.state.backend.store.cards.put(
        "pigs", CardRow("bello", {"en": "Bello", "de": "Bello"}, frozenset(), True)
    )
    front, _back = PdfReader(io.BytesIO(tablet.get("/api/paper/pigs-own-cards.pdf").content)).pages
    assert "Bello" in front.extract_text()
    assert not any(card.names.en in front.extract_text() for card in ANIMALS.cards)


def test_an_own_topic_is_listed_without_its_answers_and_a_selection_of_it_prints(tablet):
    add_vehicles(tablet.app.state.backend.store)
    ids = [each["id"] for each in tablet.get("/api/paper/topics").json()]
    assert ids == ["animals", "shapes", "numbers", "vehicles"]
    topic = tablet.get("/api/paper/topics/vehicles").json()
    assert {key for card in topic["cards"] for key in card} == {"id", "names", "picture"}
    assert all(tablet.get(each["picture"]).is_success for each in (*topic["sheets"], *topic["cards"]))
    chosen = {"cards": topic["cards"][1]["id"], "traits": "wheels,floats"}
    (page,) = PdfReader(io.BytesIO(tablet.get(topic["sheets"][-1]["url"], params=chosen).content)).pages
    words = page.extract_text()
    assert [each in words for each in ("Bicycle", "Floats", "Bus", "Can fly")] == [True, True, False, False]


def test_printing_an_empty_deck_opens_a_page_in_words(tablet):
    for card in ANIMALS.cards:
        tablet.app.state.backend.store.cards.put("pigs", CardRow(card.id, in_deck=False))
    reply = tablet.get("/api/paper/pigs-cards.pdf", headers={"Accept": "text/html,application/xhtml+xml"})
    assert reply.headers["content-type"].startswith("text/html")
    assert "No card is in the deck." in reply.text
