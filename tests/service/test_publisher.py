"""Outputs hear of a change once it is stored, and never of one that was not."""

import sqlite3

import pytest

from pigasus.service.notices import PinReset, WalkDone
from pigasus.service.publisher import Publisher
from pigasus.store import Store
from pigasus.store.files import STORE_NAME
from tests.service.tables import pigs


@pytest.fixture
def publisher():
    publisher = Publisher(Store.open(None), lambda: 0)
    publisher.heard = []
    publisher.subscribe(lambda new: publisher.heard.append([(each.n, each.outcome.kind) for each in new]))
    return publisher


def test_an_outcome_is_on_the_disk_when_an_output_gets_it(tmp_path):
    def output(happenings):
        other_process = sqlite3.connect(tmp_path / STORE_NAME)
        journal = str(other_process.execute("SELECT entry FROM entries").fetchall())
        other_process.close()
        kinds = [each.outcome.kind for each in happenings]
        on_disk.update({kind: f'"kind":"{kind}"}}' in journal for kind in kinds})

    with Store.open(tmp_path) as store:
        stage, on_disk = pigs(store=store), {}
        stage.service.publisher.subscribe(output)
        stage.put("seal", "centre")
        stage.put("red-1", "fur", at_ms=500)
        stage.wait(1000)
        stage.press("end-round")
        stage.wait(1000)
    assert on_disk == {"opened": True, "touched": False, "claimed": True, "scored": True}


def test_nested_commits_are_published_together_after_the_outermost(publisher):
    with publisher.commit():
        with publisher.commit():
            publisher.announce(PinReset())
        publisher.announce(WalkDone(True))
        assert publisher.heard == []
    assert publisher.heard == [[(1, "pin-reset"), (2, "walk-done")]]


def test_what_a_failed_commit_announced_is_never_published(publisher):
    def fail():
        with publisher.commit():
            publisher.announce(PinReset())
            raise KeyError

    with pytest.raises(KeyError):
        fail()
    publisher.announce(WalkDone(True))
    assert publisher.heard == [[(1, "walk-done")]]


def test_an_idle_table_publishes_nothing():
    stage = pigs()
    version = stage.service.publisher.version
    for _ in range(10):
        stage.wait(1000)
    assert stage.service.publisher.version == version
