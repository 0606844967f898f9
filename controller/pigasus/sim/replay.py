"""Plays a table script on a stage, and tells what happened."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from pigasus.games.registry import GAMES
from pigasus.games.topics import TOPIC, TRAITS
from pigasus.rig import Rig
from pigasus.service.readers.health import sick_readers
from pigasus.sim.ideal import IdealRig
from pigasus.sim.script import Cue, Fault, Land, Press, Put, Script, blamed_on
from pigasus.sim.script_events import Tell
from pigasus.sim.script_expectations import Expect
from pigasus.sim.script_words import BadScript
from pigasus.sim.stage import Stage, rig_named
from pigasus.words import Json, Language

AFTERWARDS_MS = 1000
LATEST_ON_READERS_MS = 3_600_000
"""Modelled readers take about as long as real ones, also while nothing happens."""


def play(
    script: Script, rig: str | Rig | None = "pi", seed: int = 0, language: Language | None = None
) -> Stage:
    """Plays the whole script on a new stage. A recorded one needs no readers, whatever the rig.

    With a `language`, the show is played too, to its end.
    """
    model = rig_named(None if script.recorded else rig, seed)
    late = next((cue for cue in script.cues if cue.at_ms > LATEST_ON_READERS_MS), None)
    if late and not isinstance(model, IdealRig):
        raise BadScript(late.place, "on modelled readers a script may run for an hour. Use --rig ideal.")
    if late and language:
        raise BadScript(late.place, "with --cues a script may run for an hour. Shorten it.")
    stage = Stage(model, seed)
    begin(stage, script, seed)
    if late and stage.service.dealer.is_at_work:
        raise BadScript(late.place, "where the table deals, a script may run for an hour. Shorten it.")
    if language:
        stage.watch(language)
    for cue in script.cues:
        stage.until(cue.begins_ms)
        perform(stage, cue)
    stage.until(max((cue.at_ms for cue in script.cues), default=0) + AFTERWARDS_MS)
    stage.await_expectations()
    stage.await_show()
    return stage


def begin(stage: Stage, script: Script, seed: int) -> None:
    """Does what the head of the script says, and starts its game. Refuses what the rig is too small for."""
    service, at_game = stage.service, script.places["game"]
    if script.own.topics or script.own.cards:
        with blamed_on(at_game):
            script.own.put_into(stage.store)
        service.reload()
    game, ring = service.inventory.game(GAMES[script.game], script.seating.settings), service.ring
    if not script.recorded and not ring.fits(game):
        raise BadScript(
            at_game,
            f"the game {game.id} needs {game.fewest_readers} readers, and this rig has {len(ring.readers)}. "
            "Choose a larger rig, such as --rig pi.",
        )
    seating = replace(script.seating, seed=seed if script.seed is None else script.seed)
    with blamed_on(script.places.get("choice", at_game)):
        game = service.preparing.prepared(game, seating)[0]
    for pad, range_mm in script.ranges_mm.items():
        with blamed_on(script.places[f"range {pad}"]):
            stage.set_range(game, pad, range_mm)
    lead_in_ms = max(0, -script.cues[0].begins_ms) if script.cues else 0
    with blamed_on(at_game):
        stage.begin(
            game.id, seating, script.uids, script.tagged_traits, lead_in_ms, tagged_cards=script.tagged_cards
        )
    for cue in script.cues:
        if cue.pad:
            with blamed_on(cue.place):
                stage.reader(cue.pad)
    if script.recorded:
        stage.follow_recording()


def perform(stage: Stage, cue: Cue) -> None:
    """A button that the game refuses is part of the game, and no error."""
    with blamed_on(cue.place):
        match cue.action:
            case Put(piece, None):
                stage.lift(piece)
            case Put(piece, str(pad)):
                stage.put(piece, pad)
            case Land(piece, pad, hand):
                stage.bring(piece, stage.reader(pad), hand)
            case Press(name, args):
                stage.press(name, **args)
            case Fault(kind, where, _, True):
                stage.mend(kind, where)
            case Fault(kind, where, value):
                stage.fault(kind, where, value)
            case Tell(event, tosses):
                stage.tell(event, tosses)
            case Expect() as expect:
                stage.expect(cue.place, expect)


def cue_sheet(stage: Stage, language: Language) -> Iterator[Json]:
    """What `pigasus replay --cues` prints."""
    for cue in stage.cues:
        yield {
            "at_ms": max(cue.at_ms, 0),
            "kind": cue.kind,
            "say": cue.say.say(language) if cue.say else None,
            "for_ms": cue.for_ms,
            "interrupts": cue.interrupts,
            "sound": cue.sound.tune if cue.sound else None,
            "lights": {pad: asdict(light) for pad, light in cue.lights.items()},
        }


def account(stage: Stage) -> Iterator[str]:
    """The game in words, line by line."""
    match = stage.service.game.playing()
    names, narrator = match.seating.names, stage.service.show.telling.narrator(match)
    yield f"{match.game.names.en} " + "(" + ", ".join(f"{seat}: {name}" for seat, name in names.items()) + ")"
    if TOPIC.value(match.seating) != TOPIC.default:
        yield f"Topic: {TOPIC.value(match.seating)}"
    if TRAITS.value(match.seating):
        yield f"Traits: {', '.join(each.id for each in match.game.traits)}"
    for at_ms, outcome in stage.outcomes:
        for n, line in enumerate((narrator.describe(outcome, names) or "").splitlines()):
            yield f"{'' if n else f'{max(at_ms, 0) / 1000:.3f} s':>11}  {line}"
    if left_open := narrator.left_open():
        yield left_open
    sick = sick_readers(stage.service.readers.health.values(), stage.service.ring, match.game)
    yield from dict.fromkeys(f"The table says: {each.message.en}" for each in sick)
    standing = match.standing
    yield "Score: " + ", ".join(f"{names[seat]} {score}" for seat, score in standing.scores.items())
    if standing.winners and len(names) == 1:
        yield "Played alone, to the end"
    elif standing.winners:
        yield "Won by " + " and ".join(names[seat] for seat in standing.winners)
    elif standing.finished:
        yield "No player has won"
    else:
        yield "The game is not finished"
