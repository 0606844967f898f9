"""Whatever a node says within the wire's form, the stage goes on and the table is told a consistent story."""

from random import Random

import pytest

from pigasus.table.referee import Span
from pigasus.table.sightings import (
    LevelReading,
    ReaderBlind,
    SignalLevels,
    TagArrived,
    TagMissing,
    TagsListed,
    threshold_db,
)
from tests.table.touch.scripted import BLUE, PAD, RED, Scripted


def babble(source, chance, ms):
    uid, at_us = chance.choice((RED, BLUE)), 1000 * ms
    heard_share, spread_us = chance.choice((0, 0.5, 0.9, 1)), chance.choice((1, 30_000, 650_000))
    readings = tuple(
        LevelReading(
            at_us + chance.randrange(spread_us),
            threshold_db(chance.choice((0, 0, 0, 7)), chance.choice((0, 1, 6, 9, 15, 15, 15))),
            chance.random() < heard_share,
        )
        for _ in range(chance.choice((0, 1, 2, 30)))
    )
    levels = SignalLevels(PAD, uid, readings, more=chance.random() < 0.9)
    arrived = TagArrived(PAD, uid, Span(at_us - chance.choice((600, 20_000, 10**9)), at_us - 60, at_us))
    others = [
        TagMissing(PAD, uid, at_us - 50_000, at_us),
        ReaderBlind(PAD, at_us),
        TagsListed(PAD, frozenset(), at_us),
    ]
    source.say(
        ms,
        *chance.choices([[levels], [levels, arrived], [arrived], [chance.choice(others)]], (8, 3, 1, 3))[0],
    )


@pytest.mark.parametrize("seed", range(4))
def test_no_report_upsets_it_and_every_tag_that_stays_arrives(seed):
    source, chance, horizon_us = Scripted(), Random(seed), 0
    for ms in range(10, 9000, 30):
        babble(source, chance, ms)
        assert source.until(ms).batch.horizon_us >= horizon_us
        horizon_us = source.batch.horizon_us
    source.say(9000, TagArrived(PAD, RED, Span(8_999_000, 8_999_900, 9_000_000)))
    source.say(9001, TagsListed(PAD, frozenset({RED}), 9_001_000))
    down = set()
    for sighting in source.until(11_000).seen:
        if isinstance(sighting, TagArrived):
            assert sighting.uid not in down
            assert sighting.span.after_us <= sighting.span.asked_us <= sighting.span.by_us
            down.add(sighting.uid)
        elif isinstance(sighting, TagMissing):
            down.remove(sighting.uid)
        elif isinstance(sighting, TagsListed):
            assert sighting.uids <= down
            down = set(sighting.uids)
    assert down == {RED}
    assert (source.batch.horizon_us, source.batch.undecided_us) == (11_000_000, None)
