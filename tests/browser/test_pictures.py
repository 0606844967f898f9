"""A teacher gives a topic's traits and cards their pictures, while a second tablet looks on."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.tablet import PHONE

SHEET = "Name,Has wheels,Can fly\nBus,x,\nGlider,,x\nAirplane,x,x\n"


def test_pictures_are_searched_browsed_and_photographed(demo, open_tablet, tmp_path):
    def choose_file(name):
        page.locator("input[type=file]").last.set_input_files(tmp_path / name)

    def shows(tablet, role, name, source):
        thing = tablet.page.get_by_role(role, name=name, exact=True)
        expect(thing.locator("img")).to_have_attribute("src", re.compile(source))

    (tmp_path / "vehicles.csv").write_text(SHEET)
    Image.new("RGB", (300, 200), "orange").save(tmp_path / "sky.jpg")
    demo.set_pin("2468")
    tablet = open_tablet(demo, "#/cards")
    page = tablet.page
    tablet.tap("Many at once")
    choose_file("vehicles.csv")
    tablet.enter_pin("2468")
    tablet.tap("Make it a new topic")
    tablet.tap("Import")
    shows(tablet, "link", "Bus", "1F68C")
    phone = open_tablet(demo, "#/cards/vehicles", language="de", size=PHONE)

    tablet.tap("Has wheels")
    tablet.tap("Picture")
    expect(page.get_by_role("button", name="wheel", exact=True, pressed=True)).to_be_visible()
    assert tablet.serious_findings() == []
    page.get_by_role("dialog").get_by_label("Search").fill("Fahrrad")
    tablet.tap("bicycle")
    tablet.tap("Save")
    shows(phone, "button", "Has wheels", "1F6B2")

    tablet.tap("Can fly")
    choose_file("sky.jpg")
    tablet.tap("Save")
    shows(phone, "button", "Can fly", "^/photos/")

    tablet.tap("Glider")
    tablet.tap("Picture")
    tablet.sees("No picture has that name")
    tablet.tap("Vehicles")
    tablet.tap("small airplane")
    page.get_by_role("button", name="Save").first.click()
    shows(phone, "link", "Glider", "1F6E9")
    shows(tablet, "link", "Glider", "1F6E9")
    assert "animal" not in tablet.page.locator(".screen").inner_text().lower()

    phone.tap("Has wheels")
    tablet.tap("Delete")
    tablet.tap("Delete")
    expect(page).to_have_url(re.compile("#/topics$"))
    expect(phone.page.get_by_role("dialog")).to_have_count(0)
    expect(phone.page.locator(".notice a[href='#/topics']")).to_be_visible()
