"""What moves tags for tests/hil, and that suite itself with `--rig`, on a node that is only simulated."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest

from pigasus.rig import BoardKind, load_rig
from pigasus.rig.file import as_toml, parse_rig
from pigasus.rig.model import HandsConfig
from pigasus.words import Malformed
from tests.hil.ears import until
from tests.hil.hands import Command, HandsFailed, Move, NoHands, Person
from tests.needs import ROOT

PUT = [Move(("put", "A", 1), "Put tag A on pad 1.")]
RELAYS = ROOT / "examples/hands/relays.toml"


def python(code, *words, limit_s=60):
    return HandsConfig((sys.executable, "-S", "-c", code, *words), limit_s)


@contextmanager
def live_rig(folder, hands=True):
    """The rig file of a running simulated node. To the suite it is a real one, on another board."""
    six = load_rig("six")
    node = replace(six.nodes[0], port=str(folder / "node.tty"), readers=six.readers[:2], broadcast=True)
    (folder / "model.toml").write_text(as_toml(replace(six, nodes=(node,))))
    hook = HandsConfig((sys.executable, "-S", str(ROOT / "tests/hil/live_hands.py"), "."), 60)
    rig = replace(six, nodes=(replace(node, board=BoardKind.OTHER),), hands=hook)
    (folder / "rig.toml").write_text(as_toml(rig, with_hands=hands))
    command = [sys.executable, "-m", "tests.live_node", "--rig", folder / "model.toml"]
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | {"PIGASUS_RUN": str(folder)}) as process:
        try:
            (folder / f"{node.id}.pid").write_text(str(process.pid))
            until((folder / "node.tty").exists, "the node has its port")
            yield folder / "rig.toml"
        finally:
            process.kill()


def suite(*words):
    """In a session of its own, which has no terminal."""
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *map(str, words)]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "pytest_timeout"}
    return subprocess.run(
        command,
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
        timeout=900,
        start_new_session=True,
    )


def test_a_named_script_is_played_on_a_rig_by_its_hands_and_a_failed_expect_gives_its_line(tmp_path):
    script = tmp_path / "mine.table"
    script.write_text(
        "game quiz\nplayer red Mia\nset questions pig:flies seal:fur\n0 put red-1 no\n1 wait\n"
        "2 expect holder no red\n3 expect score red 1\n4 press undo\n5 expect score red 7\n"
    )
    with live_rig(tmp_path) as rig:
        run = suite("tests/hil/test_game.py", "--rig", rig, "--script", script)
    assert run.returncode == 1, run.stdout
    assert {line for line in run.stdout.splitlines() if line.startswith(str(script))} == {
        f"{script}:9: expected the score of red to be 7, but found 0."
    }


@pytest.mark.parametrize(
    ("flags", "status", "said"), [([], 1, "1 error"), (["--allow-no-hands"], 0, "1 skipped")]
)
def test_a_rig_with_nobody_at_it_fails_unless_that_is_allowed(flags, status, said, tmp_path):
    (tmp_path / "rig.toml").write_text(
        'version = 1\npads = 1\n[[node]]\nid = "mine"\nboard = "other"\nport = "none.tty"\n'
        "readers = [{ pad = 0, x_mm = 0, y_mm = 0 }]"
    )
    run = suite("tests/hil/test_pads.py", "-k", "every_pad", "--rig", tmp_path / "rig.toml", *flags)
    assert (run.returncode, said in run.stdout, "No person answers" in run.stdout) == (status, True, True)


def test_the_command_gets_its_words_as_they_are_in_the_rig_files_folder(tmp_path):
    odd = "a b; $HOME `id` 'ü' *"
    Command(python("import sys, json; json.dump(sys.argv[1:], open('got', 'w'))", odd), tmp_path).make(PUT)
    assert json.loads((tmp_path / "got").read_text()) == [odd, "put", "A", "1"]


@pytest.mark.parametrize(
    ("config", "error", "message"),
    [
        (
            python("raise SystemExit('Arm jammed')"),
            HandsFailed,
            '"put A 1", ended with status 1.*\nArm jammed',
        ),
        (python("import time; time.sleep(600)", limit_s=0.2), HandsFailed, "more than 0.2 s.*raise limit_s"),
        (HandsConfig(("./no-robot",), 1), HandsFailed, "could not be started: No such file"),
        (python("raise SystemExit(3)"), NoHands, 'cannot "put A 1"'),
    ],
)
def test_a_command_that_fails_is_named_with_its_move_and_the_cause(config, error, message, tmp_path):
    with pytest.raises(error, match=message):
        Command(config, tmp_path).make(PUT)


def test_a_person_is_prompted_and_is_not_waited_for_again_after_walking_away():
    keyboard, terminal = os.openpty()
    person = Person(os.ttyname(terminal), limit_s=60)
    os.write(keyboard, b"\ns\n")
    person.make(PUT)
    with pytest.raises(NoHands, match="skipped: Put tag A on pad 1"):
        person.make(PUT)
    absent = Person(os.ttyname(terminal), limit_s=0.01)
    for _ in range(2):
        with pytest.raises(NoHands, match="No person answers"):
            absent.make(PUT)
        os.write(keyboard, b"\n")
    os.close(keyboard)
    os.close(terminal)


def test_the_example_switches_a_tag_from_one_coil_to_the_other(tmp_path, monkeypatch):
    (tmp_path / "pinctrl").write_text(f'#!/bin/sh\necho "$*" >> "{tmp_path}/pins"\n')
    (tmp_path / "pinctrl").chmod(0o755)
    monkeypatch.setenv("PATH", os.pathsep.join([str(tmp_path), os.path.dirname(sys.executable)]))
    hands = Command(load_rig(RELAYS).hands, RELAYS.parent)
    hands.make(PUT)
    assert (tmp_path / "pins").read_text().splitlines() == ["set 12 op dl", "set 13 op dl", "set 13 op dh"]
    with pytest.raises(NoHands):
        hands.make([Move(("put", "D", 1), "")])


def test_the_command_is_kept_out_of_a_rig_that_is_written_for_others():
    rig = replace(load_rig("bench"), hands=HandsConfig(("robot", 'pass"wörd\\'), 5))
    assert "robot" not in as_toml(rig)
    assert parse_rig(ROOT / "bench.toml", as_toml(rig, with_hands=True)) == rig


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ('"robot"', "hands must be a table"),
        ('{ command = "robot --fast" }', "command must be a list of words"),
        ("{ command = [] }", "command must be a list of words"),
        ('{ command = ["robot"], limit = 5 }', "Did you mean limit_s"),
        ('{ command = ["robot"], limit_s = 0 }', "from 1 to 600"),
    ],
)
def test_wrong_hands_in_a_rig_file_get_their_line(hands, cause):
    with pytest.raises(Malformed, match=f"line 1: .*{cause}"):
        parse_rig(RELAYS, f"hands = {hands}\n{as_toml(load_rig('bench'))}")
