"""The backup policy of docs/storage.md: as a property of random family lives, and rule by rule."""

import itertools
import random
from contextlib import suppress

import pytest

from pigasus.store import CardRow, Store, archive, policy
from pigasus.words import Refused
from tests.store.furnishing import changed, contents, contents_of, furnish, play, restore
from tests.store.small_card import RESERVE_BYTES, SmallCard

YEAR_S = 365 * 86_400


@pytest.fixture
def card(tmp_path, monkeypatch):
    with SmallCard(tmp_path, monkeypatch) as card:
        yield card


def numbers(store):
    return [backup.number for backup in store.backups.all()]


def game(store):
    with store.transaction():
        play(store, 1)
    changed(store)


def add_card(store, chance, photo_bytes):
    with store.transaction():
        photo = store.cards.add_photo(chance.randbytes(photo_bytes))
        store.cards.put("quiz", CardRow(photo, {"en": "Own", "de": "Eigen"}, frozenset(), True, photo))
    changed(store)


class Life:
    """Does what a family may do, in any order, and checks the promise after each step."""

    def __init__(self, card, chance):
        self.card, self.chance = card, chance
        self.saved = contents(card.store)
        self.replaced = []
        self.held = {}

    def step(self):
        card, chance = self.card, self.chance
        act = chance.choice([self.play, self.play, self.edit, self.restore, self.set_date, self.change_room])
        cut = chance.random() < 0.3
        card.cut_in = chance.randint(1, 7) if cut else None
        before, replacing = self.saved, contents(card.store)
        restored = act()
        after = contents(card.store)
        told = card.store.problem and card.store.problem.code in ("disk-full", "unwritable")
        if cut:
            card.restart()
            self.saved = contents(card.store)
            # What the card refused may be lost, but only after the parent was told.
            assert self.saved in (before, replacing, after)
            assert not list(card.directory.glob(".*")) + list(card.directory.glob("backups/.*"))
        elif not told:
            self.saved = after
        if restored and self.saved != replacing:
            self.replaced.append(replacing)
        self.check()

    def check(self):
        store = self.card.store
        for backup in store.backups.all():
            if backup.manifest.sha256 not in self.held:
                self.held[backup.manifest.sha256] = contents_of(backup.path)
        held = [self.held[backup.manifest.sha256] for backup in store.backups.all()]
        assert all(state in held for state in self.replaced)
        if store.problem:
            assert store.problem.code in ("disk-full", "nearly-full", "no-room")
            assert self.card.capacity_bytes < 10**9
        else:
            assert contents(store) in held

    def play(self):
        game(self.card.store)

    def edit(self):
        add_card(self.card.store, self.chance, self.chance.choice((1000, 150_000)))

    def restore(self):
        store = self.card.store
        with suppress(Refused):
            restore(store, self.chance.choice(store.backups.all()).path)
            store.backups.finish()
            return True
        assert self.card.capacity_bytes < 10**9
        return False

    def set_date(self):
        date_s = self.chance.uniform(0, 99 * YEAR_S)
        self.card.store.backups.now_s = lambda: date_s

    def change_room(self):
        if self.chance.random() < 0.6:
            self.card.fill(self.chance.choice((0, 0, 900_000)))
        else:
            self.card.capacity_bytes = 10**9
            self.card.store.must_be_saved()
            self.play()


@pytest.mark.parametrize("seed", range(4))
def test_the_last_good_state_is_kept_whatever_happens_and_a_failure_is_shown(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(policy, "MOST_KEPT", 5)
    monkeypatch.setattr(policy, "BYTES_PER_CHANGE", 10**9)
    with SmallCard(tmp_path, monkeypatch, chance) as card:
        furnish(card.store)
        changed(card.store)
        life = Life(card, chance)
        for _ in range(30):
            life.step()


def test_what_a_restore_replaced_outlives_further_restores_and_games(card, monkeypatch):
    monkeypatch.setattr(policy, "MOST_KEPT", 4)
    game(card.store)
    (older,) = card.store.backups.all()
    furnish(card.store)
    with_cards = contents(card.store)
    for _ in range(5):
        restore(card.store, older.path)
        game(card.store)
    assert with_cards in [contents_of(backup.path) for backup in card.store.backups.all()]


def test_the_date_has_no_say_in_which_backups_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(policy, "MOST_KEPT", 5)
    kept = []
    for name, step_s in (("still", 0), ("forwards", YEAR_S), ("backwards", -YEAR_S)):
        with Store.open(tmp_path / name) as store:
            store.backups.now_s = itertools.count(50 * YEAR_S, step_s).__next__
            for _ in range(8):
                game(store)
            kept.append(numbers(store))
    assert kept == [[8, 7, 6, 5, 1]] * 3


def test_the_kept_backups_thin_out_into_the_past():
    kept = []
    for number in range(1, 1001):
        kept.insert(0, number)
        while policy.is_too_many([1] * len(kept)):
            kept.remove(policy.next_to_go(kept))
        ages = [number - each for each in kept]
        assert ages[:3] == [0, 1, 2][:number]
        assert min(number - 1, policy.REACH) <= ages[-1] < 3 * policy.REACH
        assert all(older <= 4 * newer for newer, older in itertools.pairwise(ages[1:]))


def test_large_backups_are_fewer(card, monkeypatch):
    monkeypatch.setattr(policy, "MOST_KEPT_BYTES", 1)
    for _ in range(5):
        game(card.store)
    assert numbers(card.store) == [5, 4, 3]


def test_a_large_store_is_backed_up_less_often_but_daily_and_at_the_start(card, monkeypatch):
    monkeypatch.setattr(policy, "BYTES_PER_CHANGE", 100_000)
    add_card(card.store, random.Random(0), 260_000)
    made = []
    for _ in range(5):
        game(card.store)
        made.append(len(numbers(card.store)) - 1)
    assert made == [0, 0, 0, 1, 1]
    card.store.backups.schedule.running_s = lambda: 1e12
    game(card.store)
    game(card.store)
    assert numbers(card.store) == [3, 2, 1]
    for _ in range(2):
        card.restart()
        assert numbers(card.store) == [4, 3, 2, 1]
    assert contents_of(card.store.backups.all()[0].path) == contents(card.store)


def test_play_on_a_full_card_is_saved_in_the_reserve_and_the_parent_is_told(card):
    game(card.store)
    card.fill()
    game(card.store)
    game(card.store)
    played = contents(card.store)
    assert card.store.problem.code == "nearly-full"
    card.restart()
    assert (contents(card.store), card.store.problem.code) == (played, "nearly-full")
    card.capacity_bytes = 10**9
    game(card.store)
    assert (card.store.problem, (card.directory / "reserve").stat().st_size) == (None, RESERVE_BYTES)


def test_old_backups_give_way_to_play_but_the_newest_stays(card):
    add_card(card.store, random.Random(0), 100_000)
    game(card.store)
    game(card.store)
    while numbers(card.store) != [3]:
        card.fill()
        with card.store.transaction():
            play(card.store, 1)
        assert card.store.problem.code == "nearly-full"
    for _ in range(3):
        card.fill()
        with card.store.transaction():
            play(card.store, 1)
    assert (numbers(card.store), card.store.problem.code) == ([3], "disk-full")


def test_a_backup_without_room_is_shown_and_made_once_a_parent_deletes_one(card):
    add_card(card.store, random.Random(0), 300_000)
    restore(card.store, card.store.backups.all()[0].path)
    card.store.backups.finish()
    card.store.backups.delete(1)
    card.fill(RESERVE_BYTES + 600_000)
    game(card.store)
    assert (numbers(card.store), card.store.problem.code) == ([3, 2], "no-room")
    card.store.backups.delete(2)
    card.store.backups.finish()
    assert (numbers(card.store), card.store.problem) == ([4, 3], None)


def test_a_backup_that_does_not_read_back_is_shown_logged_and_tried_again(card, monkeypatch, caplog):
    pack = archive.pack
    with monkeypatch.context() as patch:
        patch.setattr(
            archive, "pack", lambda copy, file, date_s: (pack(copy, file, date_s), file.truncate(900))[0]
        )
        game(card.store)
    assert (numbers(card.store), card.store.problem.code) == ([], "backup-failed")
    assert "No backup was made" in caplog.text
    game(card.store)
    assert (numbers(card.store), card.store.problem) == ([1], None)


def test_the_work_of_another_process_is_not_swept_away(card):
    with Store.open(card.directory) as command, command.backups.scratch(0) as scratch:
        game(card.store)
        assert (scratch.is_dir(), numbers(card.store)) == (True, [1])
