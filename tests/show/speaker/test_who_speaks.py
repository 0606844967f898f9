"""The table or the tablet, on a Pi whose sound cards are files."""

import os
import shutil

import pytest

from pigasus.service.speaker import MOST_ASIDES
from pigasus.show.cues import Sound
from pigasus.sim.stage import Stage
from pigasus.store import Store
from tests.service.tables import TWO, shown
from tests.show.speaker.ears import PI_SOCKETS, USB_SPEAKER, Ears, espeak, until
from tests.web.served import as_parent, served

CARDS = """pcm.plughw {{
    @args [ CARD DEV ]
    @args.CARD.type string
    @args.DEV.type integer
    type file
    slave.pcm.type null
    file {{ @func concat strings [ "{folder}/" $CARD ] }}
}}
"""


class Pi:
    """aplay is the real one, but for its list of cards."""

    def __init__(self, folder, monkeypatch):
        self.jack, self.usb = Ears(folder / "Headphones"), Ears(folder / "UACDemoV10")
        self.cards = folder / "cards"
        self.stage = Stage("ideal")
        self.speaker = self.stage.service.speaker
        (folder / "alsa.conf").write_text(CARDS.format(folder=folder))
        scripts = {
            "aplay": f'[ "$1" = --list-devices ] && exec cat {self.cards}; exec {shutil.which("aplay")} "$@"',
            "amixer": f'echo "$@" >> {folder}/mixed',
        }
        for name, text in scripts.items():
            (folder / name).write_text(f"#!/bin/sh\n{text}\n")
            (folder / name).chmod(0o755)
        monkeypatch.setenv("ALSA_CONFIG_PATH", str(folder / "alsa.conf"))
        monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")

    def start(self, cards, simulated=False):
        self.cards.write_text(cards)
        self.speaker.start(None, simulated=simulated)

    def status(self):
        until(lambda: self.speaker.tick() or self.speaker.view().status != "starting")
        speaker = shown(self.stage)["speaker"]
        assert speaker["speaks"] == (speaker["status"] == "speaks")
        return speaker["status"]


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = Pi(tmp_path, monkeypatch)
    yield pi
    pi.speaker.close()


def test_a_fresh_table_with_a_usb_speaker_talks_from_its_first_moment(pi, tmp_path):
    pi.start(PI_SOCKETS + USB_SPEAKER)
    pi.speaker.say("Hello", "en", 30_000)
    assert pi.status() == "speaks"
    pi.usb.hears(espeak("Hello"))
    assert "UACDemoV10" in (tmp_path / "mixed").read_text()
    pi.speaker.choose("tablet", None)
    assert pi.status() == "tablet"


def test_a_headphone_socket_speaks_only_once_a_parent_says_so(pi):
    pi.start(PI_SOCKETS)
    assert pi.status() == "socket"
    pi.speaker.play(Sound("fanfare"))
    pi.speaker.choose("table", 10)
    assert pi.status() == "speaks"
    pi.speaker.say_aside("Hello", "en", after=False)
    assert list(pi.jack.next_sound()) == list(espeak("Hello"))


def test_with_no_sound_device_the_tablet_speaks_and_the_game_goes_on(pi):
    pi.start("")
    pi.speaker.choose("table", None)
    assert pi.status() == "no-device"
    pi.stage.begin("pigs", TWO)
    pi.stage.put("seal", "centre")
    pi.stage.wait(1500)
    assert pi.stage.service.game.match.in_round


def test_the_demo_leaves_speaking_to_the_page_until_a_parent_chooses_the_table(pi):
    pi.start(USB_SPEAKER, simulated=True)
    assert pi.status() == "tablet"
    pi.speaker.choose("table", None)
    assert pi.status() == "speaks"


def test_the_pages_may_ask_for_only_so_much_and_two_tablets_count_as_one():
    stage = Stage("ideal")
    speaker = stage.service.speaker
    for n in [*range(MOST_ASIDES - 1)] * 2:
        speaker.say_aside(f"{n}", "en", after=True)
    assert speaker.takes_asides()
    speaker.play_aside(Sound("card"))
    assert not speaker.takes_asides()
    stage.wait(2000)
    assert speaker.takes_asides()


def test_the_routes_keep_a_parents_choice_and_refuse_what_is_over_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr("pigasus.service.speaker.ASIDES_US", 10**9)
    with served(directory=tmp_path) as table:
        parent = as_parent(table)
        assert table.put("/api/speaker", json={"who": "table"}, headers=parent).is_success
        assert table.put("/api/speaker", json={"volume": 3}, headers=parent).is_success
        assert table.put("/api/speaker", json={"volume": 11}, headers=parent).status_code == 422
        sentences = ["x" * 401, *map(str, range(MOST_ASIDES + 1))]
        replies = [
            table.post("/api/speaker/sentences", json={"words": s, "language": "de"}) for s in sentences
        ]
        assert [reply.status_code for reply in replies] == [422, *[204] * MOST_ASIDES, 429]
    with served(directory=tmp_path) as table:
        assert {"chosen": "table", "volume": 3}.items() <= table.get("/api/state").json()["speaker"].items()


def test_deleting_a_player_deletes_the_phrases_that_may_name_them(tmp_path):
    with Store.open(tmp_path, serving=True) as store:
        service = Stage("ideal", store=store).service
        service.speaker.start("off", simulated=False)
        (tmp_path / "phrases").mkdir()
        with service.change():
            ada = store.players.add("Ada", None, None)
        assert (tmp_path / "phrases").exists()
        with service.change():
            store.players.delete(ada)
        until(lambda: not (tmp_path / "phrases").exists())
