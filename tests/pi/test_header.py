import os
import sys
import types

import pytest

from pigasus.pi import header
from pigasus.pi.process import run_node
from pigasus.rig import load_rig
from pigasus.words import Refused


def test_a_refusal_of_real_time_priority_is_no_error(monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "sched_setscheduler", refuse)
    assert header.ask_for_real_time() is False


@pytest.mark.parametrize("installed", [None, types.ModuleType("lgpio")], ids=["absent", "empty"])
def test_without_a_real_lgpio_the_package_to_install_is_named(monkeypatch, installed):
    monkeypatch.setitem(sys.modules, "lgpio", installed)
    monkeypatch.setenv("LG_WD", "")
    with pytest.raises(Refused, match="sudo apt install python3-lgpio"):
        header.import_lgpio.__wrapped__()


def test_a_rig_of_picos_has_no_node_to_run_on_the_pi():
    with pytest.raises(Refused, match="pigasus flash"):
        run_node(load_rig("pico"))
