import io

import pytest
from PIL import Image
from pypdf import PdfReader

from pigasus.paper.order import order_for
from pigasus.paper.press import make_pdf_in_child
from pigasus.paper.sheets import find
from pigasus.rig import load_rig
from pigasus.store import CardRow, Store
from pigasus.words import Refused


@pytest.fixture
def order():
    photo = io.BytesIO()
    Image.new("RGB", (64, 64), "orange").save(photo, "JPEG")
    with Store.open(None) as store:
        name = store.cards.add_photo(photo.getvalue())
        store.cards.put("pigs", CardRow("abby", {"en": "Abby", "de": "Abby"}, frozenset({"fur"}), True, name))
        yield order_for(store, "a4", "en", load_rig("bench"), ["http://pi.test"])


def test_the_other_process_gets_the_familys_animals_and_photos(order):
    page = PdfReader(io.BytesIO(make_pdf_in_child(find("pigs-solutions"), order))).pages[0]
    assert "Abby" in page.extract_text()
    (photo,) = page.images
    assert photo.image.getpixel((9, 9)) == pytest.approx((255, 165, 0), abs=5)


def test_its_refusal_comes_back_with_the_reason(order):
    with pytest.raises(Refused, match="needs a rig with 18 readers"):
        make_pdf_in_child(find("chordata-overlay"), order)
