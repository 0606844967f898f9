"""The wire traffic that the service remembers, and how a report shows it."""

from itertools import count

from pigasus.link import traffic
from pigasus.link.traffic import DAMAGED, FROM_NODE, TO_NODE, RecentTraffic
from pigasus.report.appendix import TableNow, appendix
from pigasus.rig import load_rig
from pigasus.sim import script
from tests.games.stories import seal


def test_the_oldest_lines_go_whole_and_routine_never_pushes_out_news(monkeypatch):
    monkeypatch.setattr(traffic, "NEWS_BYTES", 300)
    monkeypatch.setattr(traffic, "ROUTINE_BYTES", 200)
    recent = RecentTraffic(count().__next__)
    news = [f"pi {n} blind {'7' * (n % 9)}" for n in range(100)]
    for n, line in enumerate(news, 1):
        recent.note(FROM_NODE, line.encode())
        kept = [each.text for each in recent.lines()]
        assert kept == news[n - len(kept) : n]
        assert min(n, 8) <= len(kept) <= 20
    for _ in range(1000):
        recent.note(FROM_NODE, b"pi 1 beat 5 6")
    lines = list(recent.lines())
    assert [each.text for each in lines[: len(kept)]] == kept
    assert (lines[-1].at_us, len(lines) - len(kept) <= 10) == (1099, True)


def test_no_uid_and_no_own_cards_name_is_shown_and_any_bytes_stay_a_comment():
    recent = RecentTraffic(lambda: 2500)
    for direction, line in (
        (FROM_NODE, b"pi 7 1 arrived 3 04A1B2C3D4E5F6 12345678 12345679 12345680"),
        (FROM_NODE, b"pi 7 2 surveyed 3 12345690 04A1B2C3D4E5F6 08112233 04FFEEDDCCBBAA"),
        (TO_NODE, b"pi 2 down 3 08112233"),
        (DAMAGED, b"ived 3 08112233 \r0 put seal centre\x85\xff\x1b"),
    ):
        recent.note(direction, line)
    pieces = {"04A1B2C3D4E5F6": "red-1", "04FFEEDDCCBBAA": "our-cat-tibbles"}
    text = appendix(
        TableNow("One.\nTwo.", load_rig("bench"), {0: "centre"}, pieces, recent.lines(), 1000, True)
    )
    assert text.splitlines()[-4:] == [
        "# 1.5 < pi 7 1 arrived 3 red-1 12345678 12345679 12345680",
        "# 1.5 < pi 7 2 surveyed 3 12345690 red-1 tag-1 tag-2",
        "# 1.5 > pi 2 down 3 tag-1",
        r"# 1.5 ! ived 3 ... \r0 put seal centre\x85\xff\x1b",
    ]
    assert script.parse(f"game pigs{text}").cues == ()


def test_the_lines_of_a_running_node_are_kept_both_ways_and_none_shows_a_uid():
    stage = seal(
        "100 land red-1 fur; 200 put uid:08112233 tail; 400 lift red-1; 500 fault link-noise 1 0.3",
        head="game pigs; set tagged-traits on",
        rig="pi",
    ).stage
    links, tags = stage.rig.source.links, stage.service.inventory.tags
    text = appendix(TableNow("", links.rig, {}, tags, links.traffic.lines(), 0, False))
    assert [uid for uid in (*tags, "08112233") if uid in text] == []
    assert all(
        words in text for words in (" arrived 17 red-1 ", " missed 17 red-1 ", " > pi ", " ! ", " trait-fur")
    )
