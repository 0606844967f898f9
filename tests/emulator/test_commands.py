"""The real `pigasus flash`, `serve` and `doctor`, over a serial port to the emulated Pico."""

import json
import re
from dataclasses import replace

import httpx

from pigasus.games.registry import GAMES
from pigasus.pico.flash import INTERIM_MAIN
from pigasus.pico.image import files_for
from pigasus.pico.switch_over import READY
from pigasus.sim.hand import Hand
from pigasus.sim.stage import seeded_uid
from pigasus.sim.tags import SimTag
from pigasus.store import Store
from tests import needs

PLAYERS = [{"seat": "red", "name": "Ada", "age": 9}, {"seat": "blue", "name": "Ben", "age": 9}]
ANIMAL, TRAIT = "seal", "mammal"
CHIP = "04A1B2C3D4E5F6"
# Half of the heap is free afterwards, in pieces of less than 1 kB.
CRUMBLES_THE_HEAP = b"""
kept = [None] * 400
try:
    for place in range(400):
        kept[place] = bytearray(800)
except MemoryError:
    for place in range(0, 400, 2):
        kept[place] = None
"""


def tag(piece):
    return SimTag(bytes.fromhex(seeded_uid(piece, 0)))


def older_firmware(node):
    """It works, but has another id and a module that is no longer wanted."""
    files = files_for(node)
    settings = json.loads(files["pigasus.json"]) | {"firmware": "0123456789abcdef"}
    return files | {"pigasus.json": json.dumps(settings).encode(), "pigasus_node/old/gone.py": b""}


def speaks(pico):
    heard, until_us = b"", pico.clock.now_us + 1_000_000
    while pico.clock.now_us < until_us and b" beat " not in heard:
        pico.run_before(until_us)
        heard += pico.cable.read()
    return b" beat " in heard


def test_a_new_pico_is_flashed_and_the_service_scores_a_round_from_it(pico, tmp_path):
    pico.write_files({"main.py": b"blink = True\n"})
    pico.boot()
    status, output = pico.run("flash", "Pico-1")
    assert (status, "is now pico-1, for pads 0, 1, 2, 3, 4, 5" in output) == (0, True), output
    assert pico.read_files() == files_for(pico.node) | {"main.py.before-pigasus": b"blink = True\n"}
    pico.until(lambda: pico.boots == 2, "it restarts")

    game = GAMES["pigs"]
    with Store.open(tmp_path / "data") as store, store.transaction():
        for piece in game.pieces():
            if not piece.pad:
                store.tags.enrol(seeded_uid(piece.id, 0), piece.id)
    with pico.running("serve", "--data", tmp_path / "data", "--host", "127.0.0.1", "--port", "0") as output:
        address = pico.until(lambda: re.search(r"http://\S+(?=\s)", output.read_text()), "it serves")[0]
        with httpx.Client(base_url=address, headers={"X-Pigasus": "1"}, trust_env=False, timeout=None) as web:
            scores = play_a_round(pico, web)
    assert scores == {"red": 0, "blue": 1}
    assert pico.boots == 2


def play_a_round(pico, web):
    """Blue's chip touches a card that is right for the animal 60 ms before red's."""

    def until(condition, what):
        def holds():
            pico.wait(50)
            state = pico.during(lambda: web.get("/api/state").json())
            return condition(state) and state

        return pico.until(holds, what, limit_s=10)

    def post(path, **options):
        pico.during(lambda: web.post(path, **options)).raise_for_status()

    fields = [chip.field for chip in pico.hardware.chips]
    until(lambda state: state["readers_live"] and not state["health"]["readers"], "the readers are live")
    pico.wait(1000)
    post("/api/game", json={"kind": "pigs", "players": PLAYERS})
    fields[0].land(tag(ANIMAL), pico.clock.now_us + 100_000, Hand())
    ring = until(lambda state: state["game"]["view"]["animal"], "the round opens")["game"]["ring"]
    pico.wait(300)
    for piece, after_us in (("blue-1", 100_000), ("red-1", 160_000)):
        fields[ring.index(TRAIT)].land(tag(piece), pico.clock.now_us + after_us, Hand())
    until(lambda state: state["game"]["view"]["cards"].get(TRAIT, {}).get("holder"), "the card is held")
    pico.wait(500)
    post("/api/game/commands/end-round")
    return until(lambda state: any(state["game"]["scores"].values()), "it is scored")["game"]["scores"]


def test_a_running_node_outlives_a_cut_while_it_is_flashed_and_then_loses_its_stale_files(pico):
    pico.write_files(old := older_firmware(pico.node))
    pico.boot()
    pico.cut_power_after(flash_writes=40)
    status, output = pico.run("flash")
    assert (status, "Plug it in again and retry" in output) == (2, True), output
    assert pico.read_files().items() > old.items()
    assert speaks(pico)

    status, output = pico.run("flash")
    assert status == 0, output
    assert pico.read_files() == files_for(pico.node)
    assert pico.boots == 2, "the watchdog ran on"


def test_a_pico_is_flashed_although_its_program_has_left_the_heap_in_crumbs(pico):
    pico.write_files({"main.py": CRUMBLES_THE_HEAP})
    pico.boot()
    pico.wait(1000)
    status, output = pico.run("flash", "pico-1")
    assert status == 0, output
    assert pico.read_files().items() > files_for(pico.node).items()


def test_a_pico_that_loses_power_again_and_again_still_finishes_its_switch_over(pico):
    new = files_for(pico.node)
    ready = {f"{READY}/{name}": content for name, content in new.items()}
    pico.write_files(older_firmware(pico.node) | ready | {"main.py": INTERIM_MAIN})
    cuts = 0
    while pico.read_files()["main.py"] == INTERIM_MAIN:
        cuts += 1
        pico.cut_power_after(flash_writes=cuts)
        pico.boot()
        boots = pico.boots
        pico.until(lambda: pico.boots > boots, "it is cut off, or restarts")  # noqa: B023
    assert cuts > 5
    assert pico.read_files() == new
    assert speaks(pico)


def findings(pico):
    report = pico.folder / "report.json"
    pico.run("doctor", "--seconds", "1", "--report", report)
    return [finding for finding in json.loads(report.read_text())["findings"] if finding["level"] == "fault"]


def test_the_doctor_borrows_the_pins_and_finds_a_cut_wire(pico):
    needs.peer("mfrc522")
    pico.write_files(files_for(pico.node))
    pico.hardware.by_pad[4].field.put(SimTag(bytes.fromhex(CHIP)), 0)
    pico.hardware.line_of(2).cut(pico.hardware.by_pad[2], stuck_low=False)
    pico.boot()
    assert [(finding["code"], finding["pads"]) for finding in findings(pico)] == [("irq-cut", [2])]


def test_the_doctor_tells_old_firmware_from_another_rig_files_settings(pico):
    for files, cause in (
        (older_firmware(pico.node), "out-of-date firmware"),
        (files_for(replace(pico.node, button=28)), "another rig file"),
    ):
        pico.write_files(files)
        pico.boot()
        [finding] = findings(pico)
        assert cause in json.dumps(finding)
        assert "pigasus flash pico-1" in json.dumps(finding)
