import io
import math
import re
from dataclasses import replace
from functools import cache

import pytest
import segno
from PIL import Image
from pypdf import PdfReader

from pigasus.catalogues import LANGUAGES
from pigasus.games.registry import GAMES
from pigasus.network.hotspot import Hotspot
from pigasus.paper.lettering import printable, width_mm, wrapped
from pigasus.paper.sheets import all_sheets
from pigasus.rig import load_rig
from pigasus.store import CardRow, Store
from pigasus.words import Refused
from tests.paper.printed import pdf_of, printed

PIGS, CHORDATA = GAMES["pigs"], GAMES["chordata"]
PAPER_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}
RULER_MM = {"a4": 100, "letter": 4 * 25.4}
LANGUAGE = {"a4": "de", "letter": "en"}

both_papers = pytest.mark.parametrize("size", PAPER_MM)


@cache
def standard(sheet_id, size):
    return printed(sheet_id, size=size, language=LANGUAGE[size])


def text_of(pages):
    return " ".join(page.text for page in pages)


def on_card(page, x, y):
    """The words on the card whose middle is there. Cards lie on their sides."""
    return [words for words in page.words if abs(words.x - x) < 44 and abs(words.y - y) < 31.5]


@pytest.fixture
def store():
    with Store.open(None) as store:
        yield store


def add_animal(store, id, names, traits=("fur",), photo=None):
    store.cards.put(
        "pigs", CardRow(id, names, frozenset(traits), True, photo and store.cards.add_photo(photo))
    )


def keep_only_own_animals(store):
    for card in PIGS.deck.cards:
        store.cards.put("pigs", CardRow(card.id, in_deck=False))


@both_papers
@pytest.mark.parametrize(
    "sheet", [each for each in all_sheets() if each.kind != "own-cards"], ids=lambda sheet: sheet.id
)
def test_a_sheet_has_its_papers_size_and_a_true_ruler_where_size_matters(sheet, size):
    for page in standard(sheet.id, size):
        assert (page.width, page.height) == pytest.approx(PAPER_MM[size], abs=0.01)
        assert sheet.names.say(LANGUAGE[size]) in page.text
        if sheet.kind not in ("solutions", "address") and not {"A1", "A2"} <= set(page.text.split()):
            assert any(line.width == pytest.approx(RULER_MM[size], abs=0.01) for line in page.lines)


@pytest.mark.parametrize("sheet_id", ["pigs-cards", "pigs-chips", "pigs-solutions", "address"])
@both_papers
def test_nothing_lies_in_the_quarter_inch_that_printers_cannot_reach(sheet_id, size):
    for page in standard(sheet_id, size):
        for mark in (*page.lines, *page.boxes, *page.discs, *page.drawings):
            assert abs(mark.x - page.width / 2) + mark.width / 2 <= page.width / 2 - 6.35
            assert abs(mark.y - page.height / 2) + mark.height / 2 <= page.height / 2 - 6.35


@both_papers
@pytest.mark.parametrize("game", [PIGS, CHORDATA], ids=lambda game: game.id)
def test_every_card_is_63_by_88_and_has_its_sticker_spot_behind_its_middle(game, size):
    pages = standard(f"{game.id}-cards", size)
    names = []
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        xs = sorted(line.x for line in front.lines if line.height > 200)
        ys = sorted(line.y for line in front.lines if line.width > 150)
        assert [x - xs[0] for x in xs] == pytest.approx([0, 88, 176], abs=0.01)
        assert [y - ys[0] for y in ys] == pytest.approx([0, 63, 126, 189, 252], abs=0.01)
        for spot in back.circles(25):
            x = back.width - spot.x
            assert ((x - xs[0]) % 88, (spot.y - ys[0]) % 63) == pytest.approx((44, 31.5), abs=0.01)
            names.append(" ".join(words.text for words in on_card(front, x, spot.y)))
    cards = [piece for piece in game.pieces() if piece.kind == "card"]
    for card, words in zip(cards, names, strict=True):
        assert f"{card.facts.get('number', '')} {card.names.say(LANGUAGE[size])}".strip() in words


def test_no_back_gives_a_hand_away():
    backs = [
        tuple(words.text for words in on_card(page, spot.x, spot.y))
        for page in standard("chordata-cards", "letter")[1::2]
        for spot in page.circles(25)
    ]
    assert len(backs) == 50
    assert len(set(backs)) == 1


def test_the_animals_are_pink_in_front_and_blue_behind():
    pages = PdfReader(io.BytesIO(pdf_of("pigs-cards", cards=["pig"]))).pages
    front, back = (re.search(rb"([\d. ]+) RG\s+1.4 w", page.get_contents().get_data())[1] for page in pages)
    assert [bytes(round(float(part) * 255) for part in rgb.split()).hex() for rgb in (front, back)] == [
        "ee8ca6",
        "4fa8e0",
    ]


def test_no_animal_card_gives_an_answer_away():
    text = text_of(standard("pigs-cards", "letter"))
    assert not any(why.en[:20] in text for card in PIGS.deck.cards for why in card.why.values())


@both_papers
def test_a_trait_cards_sticker_is_off_its_landing_circle_and_its_back_is_the_same_way_up(size):
    pages, traits = standard("pigs-traits", size), iter(PIGS.traits)
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        for landing, spot in zip(front.circles(40), back.circles(25), strict=True):
            x, trait = back.width - spot.x, next(traits)
            assert 15 <= math.dist((x, spot.y), landing[:2]) < 20
            face, rear = on_card(front, x, spot.y), on_card(back, spot.x, spot.y)
            assert " ".join(words.text for words in face) == trait.names.say(LANGUAGE[size])
            assert trait.about.say(LANGUAGE[size]) in " ".join(words.text for words in rear)
            assert face[0].turn_degrees == -rear[0].turn_degrees
    assert next(traits, None) is None


def test_each_chip_has_a_label_of_28_mm_and_a_spare():
    (page,) = standard("pigs-chips", "a4")
    assert len(page.circles(28)) == len(page.drawings) == 32
    assert [words.text for words in page.words[:32]] == list("1234" * 8)


def with_readers_moved(move):
    rig = load_rig("pi")
    (node,) = rig.nodes
    return replace(rig, nodes=(replace(node, readers=tuple(map(move, node.readers))),))


@both_papers
def test_the_overlays_tiles_taped_together_have_a_circle_over_each_reader_of_a_lopsided_table(size):
    rig = with_readers_moved(lambda r: replace(r, x_mm=r.x_mm * 0.9 + 30, y_mm=r.y_mm + r.pad))
    _, *tiles = printed("chordata-overlay", size=size, rig=rig)
    circles, words = [], []
    for tile in tiles:
        row, column = tile.text.split("Tile ")[1][:2]
        frame = tile.boxes[-1]
        dx, dy = int(column) * frame.width - frame.x, -ord(row) * frame.height - frame.y

        def shown(mark, frame=frame):
            return abs(mark.x - frame.x) <= frame.width / 2 and abs(mark.y - frame.y) <= frame.height / 2

        circles += [(disc.x + dx, disc.y + dy) for disc in tile.circles(40) if shown(disc)]
        words += [(each.text, each.x + dx, each.y + dy) for each in tile.words if shown(each)]
    x0, y0 = next(
        (x, y) for x, y in circles if any(t == "Centre" and math.dist(at, (x, y)) < 44 for t, *at in words)
    )
    for reader, pad in zip(rig.readers, CHORDATA.pads, strict=True):
        place = (x0 + reader.x_mm - rig.readers[0].x_mm, y0 + reader.y_mm - rig.readers[0].y_mm)
        assert min(math.dist(place, circle) for circle in circles) < 0.05
        near = [text for text, *at in words if math.dist(at, place) < 44 and len(text) > 2]
        assert " ".join(near) == (pad.names.en if pad else "")


def test_a_bench_and_a_table_measured_in_the_wrong_unit_get_no_overlay():
    with pytest.raises(Refused, match="needs a rig with 18 readers, and this one has 2"):
        pdf_of("chordata-overlay", rig=load_rig("bench"))
    with pytest.raises(Refused, match="x_mm and y_mm"):
        pdf_of("chordata-overlay", rig=with_readers_moved(lambda r: replace(r, x_mm=r.x_mm * 10)))


def answers(pages, name):
    """The traits whose picture stands in this animal's row, and the origin under its name."""
    page, n = next((page, n) for page in pages for n, words in enumerate(page.words) if words.text == name)
    small = [drawing for drawing in page.drawings if drawing.width < 10]
    columns = {round(head.x): trait.id for head, trait in zip(small, PIGS.traits, strict=False)}
    row = {columns[round(drawing.x)] for drawing in small if abs(drawing.y - page.words[n].y) < 5}
    return row, page.words[n + 1].text


def test_the_solutions_give_the_answers_their_origin_and_why():
    pages = standard("pigs-solutions", "letter")
    assert answers(pages, "Hedgehog") == (
        {"mammal", "europe", "teeth", "nocturnal", "tail", "fur"},
        "from the rulebook",
    )
    assert answers(pages, "Tiger")[1] == "model-labelled"
    german = text_of(standard("pigs-solutions", "a4"))
    for card in PIGS.deck.cards:
        assert all(words.say("de") in german for words in (card.names, *card.why.values()))


def test_a_familys_corrections_animals_and_photos_are_printed(store):
    photo = io.BytesIO()
    Image.new("RGB", (1024, 512), "orange").save(photo, "JPEG")
    keep_only_own_animals(store)
    store.cards.put("pigs", CardRow("tiger", traits=frozenset({"flies"})))
    add_animal(store, "felix", {"en": "Felix", "de": "Felix"}, ["fur", "tail"], photo.getvalue())
    add_animal(store, "smudge", {"en": "Smudge", "de": "Klecks"}, photo=b"a damaged photo")

    solutions = printed("pigs-solutions", store=store)
    assert answers(solutions, "Tiger") == ({"flies"}, "your own answers")
    assert answers(solutions, "Felix") == ({"fur", "tail"}, "your own answers")
    assert "Hedgehog" not in text_of(solutions)
    assert len(solutions[0].photos) == 1

    front, _ = printed("pigs-cards", store=store)
    assert [words.text for words in front.words[:3]] == ["Tiger", "Felix", "Smudge"]
    assert len(front.drawings) == 2
    assert front.photos[0].height == pytest.approx(2 * front.photos[0].width, rel=0.01)


@pytest.mark.parametrize("sheet_id", ["pigs-cards", "pigs-solutions"])
def test_names_stay_text_in_any_european_alphabet(store, sheet_id):
    names = ["<b>Ö'=1+1", "a) \\ (&amp; %s", "Żółw Ğış Țânțar", "Χελώνα Ёжик", "ẞ ő þ ħ", "W" * 60]
    keep_only_own_animals(store)
    for n, name in enumerate(names):
        add_animal(store, f"own-{n}", {"en": name, "de": name})
    add_animal(store, "panda", {"en": "熊猫", "de": "Pandabär"})
    add_animal(store, "dog", {"en": "Rex 🐶", "de": "Hund"})
    text = text_of(printed(sheet_id, store=store)).replace("W W", "WW")
    assert [name for name in (*names, "Pandabär", "Rex ?") if name not in text] == []


def test_the_solutions_hold_2000_animals(store):
    keep_only_own_animals(store)
    with store.transaction():
        for n in range(2000):
            add_animal(store, f"own-{n}", {"en": f"Beast {n:04}", "de": "Tier"})
    pages = PdfReader(io.BytesIO(pdf_of("pigs-solutions", store=store))).pages
    assert len(pages) == math.ceil(2000 / pages[0].extract_text().count("Beast"))
    assert "Beast 1999" in pages[-1].extract_text()


@pytest.mark.parametrize("sheet_id", ["pigs-cards", "pigs-solutions"])
def test_an_empty_deck_is_refused_with_the_remedy(store, sheet_id):
    keep_only_own_animals(store)
    with pytest.raises(Refused, match="Choose some"):
        pdf_of(sheet_id, store=store)


def test_the_address_sheet_has_the_name_the_number_the_hotspot_and_a_code_for_each():
    addresses = ("http://pigasus.local/?code=abc", "http://192.168.1.20:8000")
    (page,) = printed("address", addresses=addresses, hotspot=Hotspot("a;b", "pass:word"))
    assert all(words in page.text for words in (*addresses, "a;b", "pass:word"))
    contents = *addresses, r"WIFI:T:WPA;S:a\;b;P:pass\:word;;", "http://10.42.0.1/?code=abc"
    for address, (x, y) in zip(contents, [(0, 39), (0, -38), (-72, -93), (72, -93)], strict=True):
        middle = page.width / 2 + x, page.height / 2 + y
        modules = [box for box in page.boxes if math.dist((box.x, box.y), middle) < 42]
        left, top = min(box.x for box in modules), max(box.y for box in modules)
        dark = {(round((top - box.y) / box.width), round((box.x - left) / box.width)) for box in modules}
        rows = segno.make_qr(address, error="m").matrix
        assert dark == {(y, x) for y, row in enumerate(rows) for x, bit in enumerate(row) if bit}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_font_has_every_letter_of_the_pieces_in_every_language(language):
    texts = [text for piece in GAMES.pieces for text in (piece.names, piece.about) if text]
    texts += [why for deck in GAMES.decks for card in deck.cards for why in card.why.values()]
    assert [text for text in texts if printable(text, language) != text.say(language)] == []


def test_no_line_begins_with_a_colon_that_french_sets_apart():
    room_mm = width_mm("sur ta porte", 4)
    assert wrapped("sur ta porte\xa0: oui", room_mm, 4) == ["sur ta", "porte\xa0: oui"]
