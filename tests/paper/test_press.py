import io

import pytest
from PIL import Image
from pypdf import PdfReader

from pigasus.paper.press import make_pdf_in_child
from pigasus.rig import load_rig
from pigasus.store import CardRow, Store
from pigasus.words import Refused
from tests.paper.printed import pdf_of


@pytest.fixture
def store():
    photo = io.BytesIO()
    Image.new("RGB", (64, 64), "orange").save(photo, "JPEG")
    with Store.open(None) as store:
        name = store.cards.add_photo(photo.getvalue())
        store.cards.put("pigs", CardRow("abby", {"en": "Abby", "de": "Abby"}, frozenset({"fur"}), True, name))
        yield store


def test_the_other_process_gets_the_familys_animals_and_photos(store):
    page = PdfReader(io.BytesIO(pdf_of("pigs-solutions", store=store, make=make_pdf_in_child))).pages[0]
    assert "Abby" in page.extract_text()
    (photo,) = page.images
    assert photo.image.getpixel((9, 9)) == pytest.approx((255, 165, 0), abs=5)


def test_its_refusal_comes_back_with_the_reason():
    with pytest.raises(Refused, match="needs a rig with 18 readers"):
        pdf_of("chordata-overlay", rig=load_rig("bench"), make=make_pdf_in_child)
