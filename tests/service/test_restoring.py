"""A backup from a table that is wired differently."""

from pigasus.service.restoring import restore_from
from pigasus.sim.stage import Stage
from tests.service.tables import holders, pigs


def test_the_wiring_stays_and_a_chip_of_the_other_table_is_lifted_from_its_own_pad(tmp_path):
    theirs = pigs()
    theirs.put("penguin", "centre")
    theirs.wait(1000)
    theirs.put("red-1", "beak")
    theirs.wait(1000)
    assert holders(theirs).keys() == {"beak"}
    with (tmp_path / "theirs.pigasus").open("wb") as file:
        theirs.store.backups.write(file)

    ours, backwards = Stage("ideal"), list(reversed(range(18)))
    ours.service.ring.learn(backwards)
    restore_from(tmp_path / "theirs.pigasus", ours.store, ours.store.backups.put_back)
    ours.service.reload()
    assert (ours.service.ring.readers, ours.service.ring.walked) == (backwards, True)
    events = [entry.event for entry in ours.store.journal.entries(ours.service.game.match.number)]
    lifted = {event["piece"]: event["pad"] for event in events if event["kind"] == "lifted"}
    assert lifted == {"penguin": "centre", "red-1": "beak"}
