"""The readers themselves, with the scanner stopped."""

import pytest

from pigasus.diagnosis.findings import ReaderResults
from pigasus.doctor import registers as r
from pigasus.doctor.wiring import WiringCheck
from pigasus.trial.probes import THREE_WRITES, answers_again
from tests.hil import experiments


@pytest.fixture
def node(table):
    return table.rig.node(table.rig.readers[0].node)


def test_every_wire_is_where_the_rig_file_says(table, record_property):
    charts = {reader.pad: ReaderResults(reader.pad, reader.node) for reader in table.rig.readers}
    found = []
    for node in table.rig.nodes:
        with table.board(node) as board:
            found += WiringCheck(node, board, charts).check()
    record_property("chip versions", " ".join(str(chart.version) for chart in charts.values()))
    assert [f"{each.text} {each.remedy}" for each in found if each.level == "fault"] == []


def test_three_writes_repeat_a_request_after_silence(table, node, record_property):
    table.lay(A=0)
    with table.board(node) as board:
        chip = r.switched_on(board, node)[0]
        answered = sum(answers_again(chip, THREE_WRITES) for _ in range(50))
    record_property("three-write requests answered", f"{answered} of 50")
    assert answered == 50, "These modules need three_writes = false in the rig file."


def test_one_broadcast_asks_two_readers(table, node):
    on_bus = [reader.pad for reader in node.readers if reader.spi == node.readers[0].spi]
    if not node.broadcast or len(on_bus) < 2:
        pytest.skip("It needs two readers on a bus, with 1 kΩ in each MISO and broadcast = true in the rig.")
    table.lay(A=on_bus[0], B=on_bus[1])
    with table.board(node) as board:
        chips = [chip for pad, chip in r.switched_on(board, node).items() if pad in on_bus]
        for pattern in (0x55, 0xAA, 0x0F, 0xF0):
            r.write(chips, [(r.T_RELOAD_LOW, pattern)])
            assert [chip[r.T_RELOAD_LOW] for chip in chips] == [pattern] * len(chips)
        r.write(chips, r.TIDY_UP + r.REQUEST)
        assert [r.heard(chip) for chip in chips] == [True, True] + [False] * (len(chips) - 2)


def test_coll_pos_with_three_tags_counts_in_a_way_that_the_driver_knows(table, node, record_property):
    table.lay(C=0, A=0, B=0)
    with table.board(node) as board:
        start = experiments.where_coll_pos_starts(r.switched_on(board, node)[0])
    if start is None:
        pytest.skip("It needs three NTAG stickers that the reader hears collide. Shift them a little.")
    record_property("CollPos counts from the start of the", start)
    assert start in ("frame", "buffer", "level")
