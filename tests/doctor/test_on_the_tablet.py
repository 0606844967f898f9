"""The doctor inside the running service."""

import json

import pytest

from pigasus.diagnosis import power
from pigasus.sim.hand import Hand
from pigasus.sim.stage import Stage
from pigasus.table.source import Pace
from tests.service.tables import holders, pigs, shown
from tests.web.served import as_parent, served

STICKER, OTHER = "uid:04A1B2C3D4E5F6", "uid:04A1F0112233C4"


def opened(rig):
    stage = Stage(rig)
    stage.wait(500)
    stage.service.checkup.look("page")
    return stage


def look(stage, ms=0, **how):
    stage.wait(ms)
    return stage.service.checkup.look("page", **how)


def faults(view):
    return {each.code: each for each in view.findings if each.level == "fault"}


def test_a_chip_shows_on_its_place_of_the_ring_while_it_lies_there():
    stage = opened("bench")
    stage.service.ring.learn([1, 0])
    stage.move(STICKER, 1)
    assert [(pad.tags, pad.tried) for pad in look(stage, 200).pads] == [(1, True), (0, False)]
    stage.move(STICKER, None)
    view = look(stage, 400)
    assert ([(pad.tags, pad.tried) for pad in view.pads], faults(view)) == ([(0, True), (0, False)], {})
    stage.service.checkup.start_again()
    assert not look(stage).pads[0].tried


def test_faults_have_their_hub_socket_and_remedy_in_each_language_and_go_when_mended():
    stage = opened("six")
    stage.service.ring.learn([0, 2, 1, 3, 4, 5])
    for fault in (("dead", 1), ("dead", 3), ("dead", 4), ("dead", 5), ("link-noise", 1, 0.3)):
        stage.fault(*fault)
    stage.service.checkup.set_fitted([0, 1, 3, 4, 5])
    assert faults(look(stage, 2000)).keys() == {"bus-dead", "cable"}
    for pad in (3, 4, 5):
        stage.mend("dead", pad)
    stage.service.checkup.set_fitted(range(6))
    found = faults(look(stage, 1500))
    assert (found.keys(), found["dead"].positions) == ({"dead", "cable"}, [2])
    assert found["dead"].text.json() == {
        "en": "The reader of pad 2 (hub pico-1, socket 2) does not answer.",
        "de": "Der Leser an Platz 2 (Hub pico-1, Buchse 2) antwortet nicht.",
        "fr": "Le lecteur sous l’emplacement 2 (hub pico-1, prise 2) ne répond pas.",
    }
    assert "FAULT dead: The reader of pad 1 (hub pico-1, socket 2)" in stage.service.checkup.as_text()


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        (("irq-cut", 1, 0), "irq-cut"),
        (("weak", 1, 0.3), "weak"),
        (("stray", 0, 0.3), "stray"),
        (("drag", 1, 0.05), "bus"),
        (("unplug", 1), "node-missing"),
    ],
)
def test_it_finds_what_the_terminals_doctor_finds(fault, code):
    stage = opened("bench")
    stage.fault(*fault)
    stage.move(STICKER, 1)
    assert faults(look(stage, 1800)).keys() == {code}


@pytest.mark.parametrize("masks", [False, True])
def test_a_chip_that_silences_the_one_below_is_a_fault_and_a_stack_that_is_lifted_is_none(masks):
    stage = opened("bench")
    if masks:
        stage.fault("mask", 1)
    stage.move(STICKER, 1)
    stage.wait(400)
    stage.bring(OTHER, 1, Hand(on_top=True))
    assert look(stage, 500).pads[1].tags == (0 if masks else 2)
    stage.move(STICKER, None), stage.move(OTHER, None)
    assert list(faults(look(stage, 400))) == ["stack"] * masks


def test_in_a_round_it_only_watches_even_if_the_page_asks_for_more():
    stage = pigs()
    stage.put("tiger", "centre")
    stage.wait(500)
    before = stage.service.readers._sent
    stage.service.correcting.renew("page", 10**8)
    assert look(stage, 10, pausing=True).play == "round"
    stage.put("red-1", "fur")
    assert sum(pad.tags for pad in look(stage, 500, pausing=True).pads) == 2
    assert (holders(stage), stage.service.readers._sent) == ({"fur": "red"}, before)


def test_between_rounds_a_piece_is_a_move_unless_the_page_has_paused_the_game():
    stage = pigs()
    assert look(stage).play == "game"
    assert Pace.RACING not in stage.service.readers._sent.paces[1:]
    stage.service.correcting.renew("page", 10**8)
    assert look(stage, 10, pausing=True).play == "paused"
    stage.put("tiger", "centre")
    assert look(stage, 500, pausing=True).pads[0].tags == 1
    assert not shown(stage)["game"]["in_round"]
    stage.lift("tiger")

    # The parent's tablet falls asleep.
    stage.wait(9000)
    stage.put("tiger", "centre")
    stage.wait(500)
    assert shown(stage)["game"]["in_round"]


def test_dips_of_the_pis_supply_are_remembered_after_the_kernel_has_forgotten(tmp_path, monkeypatch):
    for number, name in enumerate(["cpu_thermal", "rpi_volt"]):
        (tmp_path / f"hwmon{number}").mkdir()
        (tmp_path / f"hwmon{number}/name").write_text(f"{name}\n")
    monkeypatch.setattr(power, "SENSORS", tmp_path)
    stage, told = Stage("ideal"), []
    for flag in "011010":
        (tmp_path / "hwmon1/in0_lcrit_alarm").write_text(f"{flag}\n")
        stage.wait(1100)
        told += [each.text.en for each in look(stage).findings if "supply" in each.text.en]
    assert [text.removeprefix("The Raspberry Pi’s supply ") for text in told] == [
        "has held.",
        *["is too low now."] * 2,
        "has fallen too low once.",
        "is too low now.",
        "has fallen too low 2 times.",
    ]


def test_the_report_needs_the_pin_and_holds_no_tags_number_and_no_name():
    with served() as client:
        client.post("/api/players", json={"name": "Wilhelmina"})
        client.post("/api/sim/move", json={"piece": "red-1", "position": 3})
        parent = as_parent(client)
        assert client.get("/api/doctor/report").status_code == 401
        while not client.put("/api/doctor/pages/a", json={}, headers=parent).json()["pads"][3]["tags"]:
            pass
        for positions, status in (([], 422), ([18], 422), ([0, 3], 204)):
            reply = client.put("/api/doctor/fitted", json={"positions": positions}, headers=parent)
            assert reply.status_code == status
        key = client.post("/api/links", json={"path": "/api/doctor/report"}, headers=parent).json()["key"]
        reply = client.get(f"/api/doctor/report?link={key}")
    readers = json.loads(reply.text)["readers"]
    assert reply.headers["content-disposition"].startswith("attachment")
    assert [(each["pad"], each["lying"]) for each in readers if each["fitted"]] == [(0, []), (3, ["tag-1"])]
    assert (readers[3]["seen"], "Wilhelmina" in reply.text) == (["tag-1"], False)
