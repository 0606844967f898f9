"""The whole trial: its command, its verdict, its rig file, and the order in which steps are repeated."""

import json
import os
import pty
import select
import termios
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from pigasus.cli.main import app
from pigasus.doctor.run import DoctorRun
from pigasus.doctor.simulated import SimulatedAccess
from pigasus.games.seating import Seating
from pigasus.rig import load_rig
from pigasus.sim.stage import Stage
from pigasus.trial import guide as guide_module
from pigasus.trial import run
from pigasus.trial.builder import Answer
from pigasus.trial.guide import GainChanged, Quit, Repeated
from pigasus.trial.keyboard import Keyboard
from pigasus.trial.results import Outcome, Result
from pigasus.trial.settings import Settings
from pigasus.trial.steps import STEPS
from pigasus.words import Refused
from tests.stories.playing import PLAYERS
from tests.trial.benches import BRIEF, careless, guide_for, outcome_of

AWKWARD_PARTS = ("needs-quiet 0", "needs-quiet 1", "needs-idle 0", "no-broadcast 1 1", "stray 0 0.3")


@pytest.fixture
def command(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PIGASUS_RIG", raising=False)
    monkeypatch.setattr(guide_module, "Effort", lambda: BRIEF)
    return lambda *words: CliRunner().invoke(app, ["trial", *words])


def test_a_sound_bench_ends_in_buy_the_rest_and_keeps_an_earlier_file(command, tmp_path):
    (tmp_path / "mine.toml").write_text("mine")
    done = command("--simulated", "--json", "--to", "mine.toml")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["verdict"], report["simulated"]) == (0, "buy", True)
    assert {step["id"]: step["outcome"] for step in report["steps"]} == {step.id: "passed" for step in STEPS}
    assert report["carry_over"] == {"six": {}, "pico": {}}
    [node] = load_rig("bench").nodes
    assert load_rig(tmp_path / "mine.toml").nodes == (replace(node, broadcast=True),)
    assert (tmp_path / "mine.old-1.toml").read_text() == "mine"


def test_awkward_parts_get_a_rig_file_that_passes_the_doctor_and_plays(command, tmp_path):
    done = command(*(word for fault in (*AWKWARD_PARTS, "shadow 1") for word in ("--fault", fault)))
    assert done.exit_code == 0, done.output
    assert "On the simulated bench: Buy the rest." in done.stdout
    assert "Leave the trait cards without stickers" in done.stdout
    for line in ("broadcast = false", "three_writes = false", "quiet_field = true", "gain_db = 23"):
        assert done.stdout.count(f"  {line}  ") == 2, "It is to be set for six, and for pico."

    tried = tmp_path / "bench-tried.toml"
    assert Settings(quiet_field=True, gain_db=23).changes_to(load_rig(tried)) == {}
    for rig, healthy in ((tried, True), ("bench", False)):
        doctor = DoctorRun(SimulatedAccess.with_stickers(rig, AWKWARD_PARTS))
        doctor.run(1)
        assert doctor.healthy == healthy

    table = Stage(SimulatedAccess.with_stickers(tried, AWKWARD_PARTS).model)
    table.begin("pigs", Seating(PLAYERS, {}, 0), set_up=False)
    table.put("seal", "centre")
    table.land("red-1", "mammal", at_ms=700)
    table.wait(1300)
    table.press("end-round")
    table.wait(800)
    assert table.result()["scores"] == {"red": 1, "green": 0}


def test_a_wiring_fault_says_what_to_change_and_writes_nothing(command, tmp_path):
    done = command("--fault", "dead 0")
    assert done.exit_code == 1
    assert "Do not buy the rest yet" in done.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--rig", "six"), "two readers on a Raspberry Pi"),
        (("--simulated", "--to", "no/such/folder.toml"), "cannot be written"),
        (("--simulated", "--to", "."), "cannot be written"),
        (("--fault", "gremlin 1"), "There is no fault"),
        ((), "needs a terminal"),
    ],
)
def test_a_wrong_command_is_refused_before_the_builder_begins(command, words, cause):
    done = command(*words)
    assert isinstance(done.exception, Refused)
    assert (cause in done.exception.text.en, done.stdout) == (True, "")


def test_the_builder_can_skip_repeat_or_quit_in_any_wait():
    assert outcome_of("stickers", guide_for(builder=careless("", says=Answer.SKIP))).outcome == "skipped"
    for answer, raised in ((Answer.REPEAT, Repeated), (Answer.QUIT, Quit)):
        with pytest.raises(raised):
            outcome_of("stickers", guide_for(builder=careless("", says=answer)))


@pytest.fixture
def scripted(monkeypatch):
    """Runs a trial whose steps pass at once, but for those whose first results, or exceptions, are given."""

    def start(repeats=(), **scripts):
        def play(step):
            script = list(scripts.get(step.id.replace("-", "_"), ()))

            def once(guide):
                event = script.pop(0) if script else Outcome.PASSED
                if isinstance(event, BaseException):
                    raise event
                if step.id == "broadcast" and event is Outcome.PASSED:
                    guide.change(broadcast=True)
                return Result(event, "")

            return replace(step, run=once)

        monkeypatch.setattr(run, "STEPS", tuple(map(play, STEPS)))
        trial, choices = run.Trial(guide_for()), iter(repeats)
        monkeypatch.setattr(trial.guide.builder, "choose", lambda *_: next(choices, None))
        trial.run()
        return trial

    return start


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
def test_no_step_may_be_left_unsettled(scripted, step):
    ends = (Outcome.SKIPPED, Outcome.UNCLEAR, Quit(), KeyboardInterrupt(), Outcome.FAILED)
    trials = [scripted(**{step.id.replace("-", "_"): [end]}) for end in ends]
    assert [trial.verdict for trial in trials] == ["unfinished"] * 4 + ["change"]
    finds_no_setting = step.id in ("receiver-steps", "stacking", "tagged-cards")
    assert {trial.rig_file is not None for trial in trials} == {finds_no_setting}


def test_a_step_that_is_repeated_at_the_end_opens_the_way_for_those_that_need_it(scripted):
    trial = scripted(repeats=[8], stacking=[Repeated(), Outcome.FAILED])
    assert (trial.verdict, trial.guide.listener.steps[7:]) == ("buy", [8, 8, 8, 9])


def test_a_setting_is_forgotten_when_a_step_that_it_rests_on_is_repeated(scripted):
    trial = scripted(repeats=[2], stacking=[Outcome.FAILED], broadcast=[Outcome.PASSED, Outcome.MENDED])
    assert (trial.verdict, trial.guide.settings.broadcast) == ("buy", False)


def test_a_new_gain_must_also_pass_the_steps_that_passed_at_the_old_one(scripted):
    trial = scripted(stacking=[GainChanged()], neighbours=[Outcome.PASSED, Outcome.FAILED])
    assert (trial.verdict, trial.rig_file, trial.guide.listener.steps[7:]) == ("change", None, [8, 2, 3])


def test_keys_act_at_once_and_an_enter_that_comes_too_soon_is_no_answer():
    typing, terminal = pty.openpty()
    now_s = [0.0]
    keyboard, before = Keyboard(terminal, lambda: now_s[0]), termios.tcgetattr(terminal)

    def press(keys):
        os.write(typing, keys)
        assert select.select([terminal], [], [], 30)[0]

    def answer_to(keys):
        press(keys)
        return keyboard.answer()

    with keyboard.key_by_key():
        assert [answer_to(keys) for keys in (b"\r", b"S", b"r", b"q")] == [
            None,
            Answer.SKIP,
            Answer.REPEAT,
            Answer.QUIT,
        ]
        now_s[0] = 2
        assert [answer_to(keys) for keys in (b"\r", b"x", b"\x1bOS")] == [Answer.DONE, None, None]
        press(b"3")
        assert [keyboard.choose([1, 2, 3], 30), keyboard.choose([1, 2, 3], 0)] == [3, None]
    assert termios.tcgetattr(terminal) == before
    os.close(typing)
    assert keyboard.answer() is Answer.QUIT, "The connection has dropped."
    os.close(terminal)
