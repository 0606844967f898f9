"""The host's end of the wire, against a node that is written from `docs/wire.md` and shares no code."""

import re
import tracemalloc
from dataclasses import replace
from random import Random

import pytest

from pigasus.firmware import firmware_id
from pigasus.rig import load_rig
from pigasus.table.sightings import ReaderBlind, SignalLevels, TagArrived, TagMissing, TagNear, TagsListed
from pigasus.table.source import Pace, ReaderTrouble, ScanSettings
from tests.link.paper_node import NODE, Host, PaperNode, checksum
from tests.needs import ROOT

UID = "04A1B2C3D4E5F6"


@pytest.fixture
def node():
    return PaperNode()


@pytest.fixture
def host(node):
    return Host(node)


def arrival(node):
    return node.report(f"arrived 1 {UID} {node.ticks - 900} {node.ticks - 300} {node.ticks - 240}")


def test_every_line_in_the_manual_has_the_right_checksum():
    page = (ROOT / "docs/wire.md").read_text()
    lines = re.findall(r"^(node|host) +(.*)\*(\w{4})$", page, re.MULTILINE)
    head = re.match(r"(\S+ ){3}", lines[0][1])[0]
    assert len(lines) > 10
    for who, text, check in lines:
        assert checksum(text if who == "node" else head + text) == check


def test_readers_are_blind_until_their_node_has_given_its_state(host):
    assert [(type(s), s.reader) for s in host.first] == [
        (ReaderBlind, 0),
        (ReaderBlind, 1),
        (TagsListed, 0),
        (TagsListed, 1),
    ]
    assert host.trouble() is None


def test_reports_count_once_and_in_order_and_the_horizon_waits_for_a_lost_one(host, node):
    lost, later = arrival(node), node.report(f"missed 1 {UID} {node.ticks} {node.ticks}")
    before_us = host.horizon_us
    node.out += later + lost[:20]
    assert (host.wait(100), host.horizon_us) == ([], before_us)
    node.out += lost + lost + later
    arrived, missed = host.wait(20)
    assert (type(arrived), type(missed)) == (TagArrived, TagMissing)
    assert arrived.span.by_us - arrived.span.after_us in (659, 660, 661)
    assert host.horizon_us > before_us + 100_000
    assert node.heard[-1].startswith(f"{node.sequence} ")


def test_a_report_that_never_comes_leads_to_the_full_state(host, node):
    arrival(node)
    assert [type(s) for s in host.wait(3000)] == [ReaderBlind, ReaderBlind, TagsListed, TagsListed]
    assert host.trouble() is ReaderTrouble.NODE_OVERFLOW


def test_orders_are_repeated_until_confirmed_and_again_after_a_restart(host, node):
    node.mute = True
    host.links.configure(ScanSettings((Pace.WATCHING, Pace.RACING), frozenset({UID}), in_round=True))
    host.wait(100)
    node.mute = False
    host.wait(100)
    assert sum(line.endswith("pace 1 1 wr") for line in node.heard) > 2
    node.heard.clear()
    host.wait(500)
    assert {line.split()[1] for line in node.heard} == {"ping"}
    host.ports = [again := PaperNode(boot=10)]
    host.wait(500)
    assert {f"0 mats 1 {UID}", "0 pace 1 1 wr"} <= set(again.heard)


def test_a_silent_node_holds_the_table_up_for_less_than_two_seconds(host, node):
    node.mute, before_us = True, host.horizon_us
    assert (host.wait(1000), host.horizon_us) == ([], before_us)
    assert [type(s) for s in host.wait(800)] == [ReaderBlind, ReaderBlind]
    assert (host.trouble(), host.horizon_us) == (ReaderTrouble.NODE_MISSING, host.now_us)
    node.mute = False
    assert [type(s) for s in host.wait(20)] == [TagsListed, TagsListed]
    assert host.trouble() is None


def test_a_port_that_vanishes_is_noticed_at_once(host, node):
    node.gone = True
    assert [type(s) for s in host.wait(5)] == [ReaderBlind, ReaderBlind]
    assert host.trouble() is ReaderTrouble.NODE_MISSING


def test_a_node_of_another_version_is_named_and_not_written_to():
    host = Host(node := PaperNode(version=2))
    assert (host.trouble(), host.links.nodes()[NODE].version) == (ReaderTrouble.NODE_VERSION, 2)
    assert node.heard == []


def test_a_reader_that_its_node_was_not_flashed_with_is_named():
    host = Host(PaperNode(readers=(0, 5)))
    assert [health.trouble for health in host.links.health().values()] == [None, ReaderTrouble.NODE_VERSION]


def test_a_pico_is_stale_while_it_names_no_firmware_or_another_and_plays_on():
    host = Host(rig=load_rig("pico"))
    for boot, (firmware, stale) in enumerate(
        [("0123456789abcdef", True), (firmware_id(), False), (None, True)]
    ):
        host.ports = [PaperNode("pico-1", boot=boot + 1, readers=range(6), firmware=firmware)]
        host.wait(500)
        assert (host.links.health()[1].stale_firmware, host.trouble()) == (stale, None)
        assert not host.links.health()[6].stale_firmware, "a Pico that is not there is not called stale"


def test_a_pis_node_needs_no_firmware_id(host):
    assert not host.links.health()[1].stale_firmware


def test_a_stranger_and_a_device_that_is_no_node_are_not_written_to():
    modem, stranger = PaperNode(), PaperNode("kitchen")
    modem.mute, modem.out = True, b"AT+OK\r\n$GPGGA,1*5C\r\n"
    host = Host(modem, stranger)
    assert (modem.heard, stranger.heard, host.links.unknown_nodes()) == ([], [], {"kitchen"})


def test_a_second_node_with_the_same_id_does_not_take_over(host):
    host.ports.append(twin := PaperNode(boot=10))
    assert (host.wait(2000), twin.heard) == ([], [])


def test_words_that_a_later_node_may_add_are_passed_over(host, node):
    node.out += node.report("temperature 41") + arrival(node).replace(b"\n", b"\r\n")
    assert [type(s) for s in host.wait(10)] == [TagArrived]


def nonsense(chance, node):
    verb = chance.choice(
        ["arrived", "missed", "faint", "blind", "surveyed", "button", "health"] * 3
        + ["beat", "pong", "load", "state"]
    )
    words = [
        "0",
        "1",
        "1",
        "17",
        "-",
        "",
        "²",
        "9" * 12,
        "down",
        "dead",
        str(node.ticks),
        str(chance.randrange(2**30)),
    ]
    text = " ".join(
        [verb, *chance.choices([*words, chance.randbytes(7).hex().upper()], k=chance.randrange(7))]
    )
    match chance.randrange(8):
        case 0:
            return chance.randbytes(chance.choice((10, 3000)))
        case 1:
            return node.line(text, chance.randrange(2**30))
        case 2:
            return PaperNode(f"n{chance.random()}").line(text)
        case 3:
            return node.report(f"arrived 1 {chance.randbytes(7).hex().upper()} - {node.ticks} {node.ticks}")
    return node.report(text)


def test_no_input_stops_the_host_or_makes_it_grow(host, node):
    chance, sizes = Random(0), []
    tracemalloc.start()
    for _ in range(3):
        for _ in range(100):
            before_us = host.horizon_us
            node.out += b"".join(nonsense(chance, node) for _ in range(10))
            host.wait(10)
            assert before_us <= host.horizon_us <= host.now_us
            node.heard.clear()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[2] - sizes[0] < 150_000
    host.ports = [PaperNode(boot=11)]
    assert [type(s) for s in host.wait(500)][-2:] == [TagsListed, TagsListed]


ORDERS = ScanSettings((Pace.RACING,) * 18, frozenset(), in_round=True)


def said(node, verb):
    return [text.split()[2:] for text in node.heard if text.split()[1] == verb]


def test_a_node_is_asked_to_measure_until_it_says_so_and_again_after_a_new_state(host, node):
    host.links.configure(replace(ORDERS, measure=True))
    host.wait(1000)
    assert 5 < len(said(node, "measure")) < 10
    node.out += node.report("measuring")
    host.wait(10)
    node.heard.clear()
    host.wait(1000)
    assert said(node, "measure") == []
    node.session = 0
    host.wait(1000)
    assert said(node, "measure")


def test_levels_come_with_their_times_and_thresholds(host, node):
    node.out += node.report(f"levels 1 {UID} 1 {node.ticks} 000086" + "008C0F")
    node.out += node.report(f"levels 1 {UID} 0 {node.ticks} -")
    node.out += node.report(f"levels 1 {UID} 0 {node.ticks} 0000")
    some, last = host.wait(10)
    first, second = some.readings
    assert second.at_us - first.at_us == 1400
    assert [(round(each.threshold_db, 1), each.heard) for each in some.readings] == [
        (12.5, True),
        (20.5, False),
    ]
    assert (some.more, last) == (True, SignalLevels(1, UID, (), more=False))
    assert host.links.nodes()[NODE].bad_lines == 1


def test_down_is_said_once_for_each_request_and_only_of_the_nodes_own_readers(host, node):
    down = frozenset({(1, UID), (9, UID)})
    for orders in (ORDERS, *(replace(ORDERS, down=(serial, down)) for serial in (1, 1, 2))):
        host.links.configure(orders)
    assert said(node, "down") == [["1", UID]] * 2


@pytest.mark.parametrize("knows_it", [True, False])
def test_a_recheck_is_repeated_until_it_is_obeyed_unless_the_node_knows_none(host, node, knows_it):
    node.rechecked = "0" if knows_it else ""
    host.links.configure(ORDERS)
    host.links.configure(replace(ORDERS, recheck=(1, frozenset({1, 9}))))
    host.wait(100)
    (serial, *readers), *repeats = said(node, "recheck")
    assert (readers, bool(repeats)) == (["1"], knows_it)
    node.rechecked = serial
    host.wait(100)
    node.heard.clear()
    host.wait(1000)
    assert said(node, "recheck") == []


def test_a_tag_that_was_never_named_has_neared_without_a_uid(host, node):
    node.out += node.report(f"neared 1 {node.ticks}")
    (neared,) = host.wait(10)
    assert (type(neared), neared.reader, neared.uid) == (TagNear, 1, "")
