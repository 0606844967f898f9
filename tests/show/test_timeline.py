"""The order in which lines get the voice. Every sentence here takes two seconds."""

import re
from itertools import accumulate
from pathlib import Path

import pigasus
from pigasus.show.cues import RHYTHMS_MS, RIGHT, WRONG, Sound
from pigasus.show.lines import Line, Message, Order, Scene
from pigasus.show.timeline import CALM_MS, Show, advance, repeated, skipped
from pigasus.words import joined


def line(words, order=Order.NEWS, **more):
    return Line(words, joined([words]), order, **more)


def run(*batches, scene=lambda now_ms: Scene(), show=None):
    """Each batch is a time and its lines. The show is also advanced whenever it asks to be."""
    show, cues, batches = show or Show(), [], list(batches)
    while batches or show.due_ms is not None:
        comes = batches and (show.due_ms is None or batches[0][0] <= show.due_ms)
        now_ms, *lines = batches.pop(0) if comes else (show.due_ms,)
        show, begun = advance(show, now_ms, lines, scene(now_ms), lambda text: 2000)
        cues += begun
    return cues


def said(cues):
    return [(cue.at_ms, cue.say.en) for cue in cues if cue.say]


def test_news_sounds_and_shines_at_once_but_waits_for_the_voice():
    race = line("race", sound=Sound("click"), lights={"fur": RIGHT})
    cues = run((0, line("animal")), (500, race))
    assert said(cues) == [(0, "animal"), (2000, "race")]
    assert [(cue.at_ms, cue.lights) for cue in cues if cue.sound] == [(500, {"fur": RIGHT})]
    assert cues[-1].lights == {}


def test_a_heap_of_news_is_said_in_brief_and_what_has_gone_stale_not_at_all():
    heap = [line(f"long {n}", brief=joined([f"brief {n}"])) for n in range(8)]
    assert [words for _, words in said(run((0, *heap)))] == ["long 0", *(f"brief {n}" for n in range(1, 5))]


def test_later_news_on_a_topic_takes_the_place_of_what_was_waiting():
    cues = run((0, line("animal")), (10, line("blue", topic="fur")), (20, line("both", topic="fur")))
    assert said(cues) == [(0, "animal"), (2000, "both")]


def test_only_an_interruption_cuts_a_sentence_and_nothing_drops_a_kept_line():
    opening = (0, line("one"), line("two", Order.FOLLOWS), line("winner", Order.FOLLOWS, kept=True))
    replaced = run(opening, (500, line("scoring", Order.REPLACES)))
    assert said(replaced) == [(0, "one"), (2000, "winner"), (4000, "scoring")]
    cut = run(opening, (500, line("animal", Order.INTERRUPTS)), (600, line("other", Order.INTERRUPTS)))
    assert said(cut) == [(0, "one"), (500, "winner"), (2500, "other")]
    assert [cue.at_ms for cue in cut if cue.interrupts] == [500]


def test_a_timed_line_that_finds_the_voice_busy_only_sounds():
    count = line("three", Order.TIMED, sound=Sound("tick"))
    cues = run((0, line("race")), (1000, count), (3000, count))
    assert said(cues) == [(0, "race"), (3000, "three")]
    assert [cue.at_ms for cue in cues if cue.sound] == [1000, 3000]


def test_a_prompt_is_said_once_in_a_calm_moment_and_never_after_the_scene_has_lost_it():
    asking = Scene(lines={"next": line("turn one", Order.PROMPT)})
    assert said(run((0,), (9000,), scene=lambda _: asking)) == [(CALM_MS, "turn one")]
    gone = run((0, line("score")), (1000,), scene=lambda now_ms: asking if now_ms < 1000 else Scene())
    assert said(gone) == [(0, "score")]
    again = repeated(Show(told=frozenset({"next"}), scene=asking))
    assert said(run((50,), scene=lambda _: asking, show=again)) == [(50, "turn one")]


def test_a_presentation_owns_lights_and_bubble_before_it_gets_the_voice_and_can_be_skipped():
    message = Message([], joined(["counting"]))
    steps = [
        line("step", Order.FOLLOWS, step={"n": n}, lights={"fur": RIGHT}, message=message) for n in (0, 1)
    ]
    lines = [line("race"), *steps, line("winner", Order.FOLLOWS, kept=True)]
    show, _ = advance(Show(), 0, lines, Scene(lights={"eggs": WRONG}), lambda text: 2000)
    assert (show.presenting.step, show.lights, show.notice) == ({"n": 0}, {"fur": RIGHT}, message)
    show, cue = skipped(show, 100)
    assert cue.interrupts
    assert said(run((100,), show=show)) == [(100, "winner")]


def test_no_rhythm_flashes_more_than_three_times_in_any_second():
    for rhythm in filter(None, RHYTHMS_MS.values()):
        ons = list(accumulate(rhythm * 8, initial=0))[::2]
        assert all(sum(start <= on < start + 1000 for on in ons) <= 3 for start in ons)


def test_the_demo_shines_in_the_same_rhythms():
    css = (Path(pigasus.__file__).parent / "web/static/css/lights.css").read_text()
    for name, rhythm in RHYTHMS_MS.items():
        if rhythm:
            assert f"animation: light-{name} {sum(rhythm)}ms" in css
            frames = re.search(rf"@keyframes light-{name} {{(.*?)\n}}", css, re.DOTALL)[1]
            changes = sorted(
                round(float(each) * sum(rhythm) / 100) for each in re.findall(r"([\d.]+)%", frames)
            )
            assert changes == list(accumulate(rhythm))
