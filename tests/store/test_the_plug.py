"""The plug is pulled at every commit of a whole game, and the memory card does its worst."""

import random
import shutil
import sqlite3
from dataclasses import dataclass

import pytest

from pigasus.games.registry import GAMES
from pigasus.store import Store
from tests.service.tables import shown
from tests.store.evening import Evening
from tests.store.furnishing import files_in
from tests.store.sdcard import SdCard

PLAYED_TO_THE_END_EVERY = 40


@dataclass(frozen=True)
class Shown:
    tags: dict
    result: dict | None = None
    claims: dict | None = None


def shown_by(evening):
    tags, match = dict(evening.stage.service.inventory.tags), evening.match
    if match is None:
        return Shown(tags)
    cards = evening.stage.game_view()["cards"] if match.game.id == "pigs" else {}
    claims = {trait: card["holder"] for trait, card in cards.items() if card["holder"]}
    return Shown(tags, evening.stage.result(), claims)


def check_pigs(evening, before):
    """Every round that was paid stands, and the pigs are what the rounds add up to."""
    evening.stage.press("end-round")
    evening.stage.press("end-round")
    evening.stage.wait(1000)
    result = evening.stage.result()
    rounds = result["rounds"]
    assert rounds[: len(before["rounds"])] == before["rounds"]
    assert len({round["animal"] for round in rounds}) == len(rounds) <= 5
    for seat, score in result["scores"].items():
        pigs = 0
        for round in rounds:
            own = [claim["correct"] for claim in round["claims"].values() if claim["player"] == seat]
            pigs = max(0, pigs + own.count(True) - own.count(False))
        assert score == pigs
    # A right chip that lost its race is an answer too.
    assert answers_tallied(evening) >= sum(len(round["claims"]) for round in rounds)


def check_quiz(evening, before):
    """Every question that was scored stands, and the pigs are what the questions add up to."""
    result = evening.stage.result()
    questions = result["questions"]
    assert questions[: len(before["questions"])] == before["questions"]
    assert len({(each["card"], each["trait"]) for each in questions}) == len(questions) <= 10
    for seat, score in result["scores"].items():
        pigs = 0
        for each in questions:
            wrong = each["said"].get(seat, each["answer"]) != each["answer"]
            pigs = max(0, pigs + (each["winner"] == seat) - wrong)
        assert score == pigs
    assert answers_tallied(evening) == sum(len(each["said"]) for each in questions)


def answers_tallied(evening):
    """The players' tallies hold each of the game's answers once."""
    store, match = evening.stage.store, evening.match
    tallies = [tally for player in store.players.all() for tally in store.journal.tallies(player.id)]
    count = sum(tally.right + tally.wrong for tally in tallies)
    assert count == len(match.game.lessons(match.state))
    return count


def check_chordata(evening, before):
    """A card that still lies on its door is neither played again nor refused."""
    result = evening.stage.result()
    played = [card for line in result["lines"].values() for card in line]
    assert len(set(played)) == len(played)
    assert result["refused"] == before["refused"]


CHECKS = {"pigs": check_pigs, "chordata": check_chordata, "quiz": check_quiz}


class Cuts:
    """Keeps what the card would hold after each cut, and judges it when the step is over."""

    def __init__(self, card, evening, kind, scratch):
        self.card, self.evening, self.kind, self.scratch = card, evening, kind, scratch
        self.chance = random.Random(kind)
        self.shown = shown_by(evening)
        self.waiting = []
        self.count = self.undone = self.version = 0

    def cut(self):
        self.count += 1
        fate = ("lost", "garbled", "garbled", "kept")[self.count % 4]
        self.waiting.append(self.card.after_cut(self.scratch / f"cut-{self.count}", fate, self.chance))

    def judge(self):
        if not self.waiting and self.version == self.evening.stage.service.publisher.version:
            return
        self.version = self.evening.stage.service.publisher.version
        before, self.shown = self.shown, shown_by(self.evening)
        assert self.waiting or self.shown == before, "Something was shown, and nothing was synced."
        for directory in self.waiting:
            with SdCard(directory), Store.open(directory) as store:
                assert store.problem is None
                again = Evening(store, self.evening.lying)
                found = shown_by(again)
                assert found in (before, self.shown)
                self.undone += found != self.shown
                if again.match:
                    again.stage.wait(1000)
                    CHECKS[self.kind](again, found.result)
                    if self.count % PLAYED_TO_THE_END_EVERY == 0:
                        again.finish()
                        CHECKS[self.kind](again, found.result)
            shutil.rmtree(directory)
        self.waiting.clear()


@pytest.mark.parametrize("kind", GAMES)
def test_a_cut_at_any_commit_loses_nothing_that_was_shown_and_pays_nothing_twice(tmp_path, kind):
    with SdCard(tmp_path / "card") as card, Store.open(tmp_path / "card") as store:
        evening = Evening(store)
        cuts = Cuts(card, evening, kind, tmp_path)
        card.before_sync, evening.after_step = cuts.cut, cuts.judge
        evening.begin(kind)
        evening.finish()
        cuts.cut()
        cuts.judge()
    assert cuts.count > 50
    assert cuts.undone > 0


@pytest.mark.parametrize("kind", GAMES)
def test_a_full_disk_is_announced_and_the_game_is_played_to_its_end(tmp_path, kind):
    with SdCard(tmp_path) as card, Store.open(tmp_path) as store:
        evening = Evening(store)
        evening.begin(kind)
        evening.play_until(lambda: any(evening.match.standing.scores.values()))
        card.fails_with = sqlite3.SQLITE_FULL
        evening.finish()
        assert shown(evening.stage)["health"]["store"]["code"] == "disk-full"
        card.fails_with = None
    with Store.open(tmp_path) as store:
        assert Evening(store).stage.result() == evening.stage.result()


def test_an_idle_table_writes_nothing(tmp_path):
    with SdCard(tmp_path) as card, Store.open(tmp_path) as store:
        evening = Evening(store)
        evening.begin("pigs")
        evening.finish()
        evening.wait(30_000)
        store.backups.finish()
        assert [backup.manifest.counts.games for backup in store.backups.all()] == [1]
        before = card.writes, files_in(tmp_path / "backups")
        for _ in range(120):
            evening.stage.wait(60_000)
            evening.upkeep.tick()
        store.backups.finish()
        assert (card.writes, files_in(tmp_path / "backups")) == before
