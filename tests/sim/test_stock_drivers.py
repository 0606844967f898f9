"""The model is not a mirror of our own driver: other people's drivers work on it, unmodified."""

import pytest

from pigasus.bench.stock import stock_driver
from pigasus.sim.clock import Clock
from pigasus.sim.costs import PI_4
from pigasus.sim.rc522 import SimRc522
from pigasus.sim.tags import IsoState, SimTag
from tests import needs

FOB = SimTag(bytes.fromhex("DEADBEEF"))
STICKER = SimTag(bytes.fromhex("04A1B2C3D4E5F6"))


def reader_with(*tags, package="mfrc522"):
    reader = SimRc522(Clock())
    visits = [reader.field.put(tag, 0) for tag in tags]
    driver = stock_driver(needs.peer(package), reader, PI_4)
    reader.clock.spend(5000)
    return reader, driver, visits


def test_mfrc522_reads_and_selects_a_fob():
    _, driver, (visit,) = reader_with(FOB)
    assert driver.MFRC522_Request(driver.PICC_REQIDL) == (driver.MI_OK, 16)
    status, serial = driver.MFRC522_Anticoll()
    assert (status, bytes(serial[:4])) == (driver.MI_OK, FOB.uid)
    assert driver.MFRC522_SelectTag(serial) == 0x08
    assert visit.state is IsoState.ACTIVE


def test_mfrc522_selects_the_first_level_of_a_sticker_and_reads_its_memory():
    _, driver, _ = reader_with(STICKER)
    driver.MFRC522_Request(driver.PICC_REQIDL)
    _, serial = driver.MFRC522_Anticoll()
    assert bytes(serial[:4]) == b"\x88" + STICKER.uid[:3]
    assert driver.MFRC522_SelectTag(serial) == 0x04
    pages = bytes(driver.MFRC522_Read(0))
    assert pages[:3] + pages[4:8] == STICKER.uid


def test_mfrc522_sees_a_resting_tag_every_other_time_as_its_users_report():
    _, driver, _ = reader_with(FOB)
    seen = [driver.MFRC522_Request(driver.PICC_REQIDL)[0] == driver.MI_OK for _ in range(4)]
    assert seen == [True, False, True, False]


def test_mfrc522_takes_two_tags_for_an_error():
    _, driver, _ = reader_with(FOB, SimTag(bytes.fromhex("DE000001")))
    driver.MFRC522_Request(driver.PICC_REQIDL)
    assert driver.MFRC522_Anticoll()[0] == driver.MI_ERR


def test_mfrc522_spends_2013_transfers_on_an_empty_reader():
    reader, driver, _ = reader_with()
    began_us = reader.clock.now_us
    driver.MFRC522_Request(driver.PICC_REQIDL)
    assert reader.clock.now_us - began_us == 2013 * 62


def test_mfrc522_python_selects_and_halts_a_fob():
    _, driver, _ = reader_with(FOB, package="mfrc522-python")
    driver.Request(driver.PICC_REQIDL)
    assert driver.SelectTag(driver.Anticoll()[1]) == 0x08
    driver.Halt()
    assert driver.Request(driver.PICC_REQIDL)[0] == driver.MI_ERR
    assert driver.Request(driver.PICC_REQALL)[0] == driver.MI_OK


@pytest.mark.parametrize("left_out", [(0x14, 0x80), (0x15, 0x00)], ids=["field", "100 % ASK"])
def test_no_tag_answers_without_the_set_up(left_out):
    _, driver, _ = reader_with(FOB)
    driver.Write_MFRC522(*left_out)
    assert driver.MFRC522_Request(driver.PICC_REQIDL)[0] == driver.MI_ERR
