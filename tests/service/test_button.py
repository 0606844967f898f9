"""The table's button: a press ends the round, three seconds let a device in, and ten reset the PIN."""

import pytest

from pigasus.service import pin_reset
from pigasus.store import Store
from pigasus.web.access.asking import AskingDevices
from tests.service.tables import pigs, shown, told


@pytest.fixture
def stage():
    """A round of Pigs is open, with one right chip down."""
    stage = pigs("pi")
    stage.store.settings.set("pin", {"hash": "x"})
    stage.put("seal", "centre")
    stage.wait(400)
    stage.put("red-1", "fur")
    stage.wait(400)
    return stage


@pytest.fixture
def asking(stage):
    stage.service.button.listener = AskingDevices()
    return stage.service.button.listener


def hold(stage, ms, down=True):
    stage.rig.hold_button(down)
    stage.wait(ms)


def press(stage, ms):
    hold(stage, ms)
    hold(stage, 300, down=False)


def test_with_nobody_asking_the_round_ends_as_the_button_goes_down(stage, asking):
    hold(stage, 300)
    assert stage.result()["scores"]["red"] == 1
    with asking.ask() as latecomer:
        press(stage, 3200)
    assert not latecomer.let_in


def test_a_press_in_play_ends_the_round_and_lets_nobody_in(stage, asking):
    with asking.ask() as tablet:
        press(stage, 300)
    assert (tablet.let_in, stage.result()["scores"]["red"]) == (False, 1)


def test_three_seconds_let_the_device_in_and_no_hold_ends_the_round(stage, asking):
    with asking.ask() as tablet:
        press(stage, 1500)
        assert not tablet.let_in
        hold(stage, 3200)
        assert (asking.button, tablet.let_in) == ("held", False)
        hold(stage, 300, down=False)
    assert tablet.let_in
    assert shown(stage)["game"]["in_round"]


def test_a_second_device_that_asks_at_any_time_in_the_hold_keeps_both_out(stage, asking):
    with asking.ask() as tablet:
        hold(stage, 200)
        with asking.ask() as stranger:
            press(stage, 3000)
        assert (tablet.let_in, stranger.let_in) == (False, False)
    with asking.ask() as stranger:
        with asking.ask():
            hold(stage, 200)
        press(stage, 3000)
    assert not stranger.let_in
    assert shown(stage)["game"]["in_round"]


def test_ten_seconds_reset_the_pin_and_let_nobody_in(stage, asking):
    with asking.ask() as stranger:
        press(stage, 10_200)
    assert (shown(stage)["pin_set"], shown(stage)["pin_reset"], stranger.let_in) == (False, True, False)
    assert len(told(stage, "pin-reset")) == 1


def test_a_reset_that_nobody_uses_lapses_after_two_minutes():
    store = Store.open(None)
    store.settings.set("pin", {"hash": "x"})
    pin_reset.ask_for_reset(store)
    stage = pigs(store=store)
    stage.wait(119_000)
    assert not shown(stage)["pin_set"]
    stage.wait(2000)
    assert (shown(stage)["pin_set"], store.settings.get("pin")) == (True, {"hash": "x"})


def test_a_reset_does_not_outlast_a_pulled_plug():
    store = Store.open(None)
    store.settings.set("pin", {"hash": "x"})
    pin_reset.ask_for_reset(store)
    assert shown(pigs(store=store))["pin_reset"]
    assert shown(pigs(store=store))["pin_set"]
