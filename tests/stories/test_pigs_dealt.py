"""Pigs with only the chips tagged: the table deals."""

import pytest

from pigasus.cards.editing import Editor
from pigasus.games.registry import GAMES
from pigasus.games.seating import Player, Seating
from pigasus.pieces.animals import ANIMALS
from pigasus.pieces.chips import SEAT_OF
from pigasus.report.writing import report_of
from pigasus.service import play_check
from pigasus.sim import replay, script
from pigasus.sim.stage import Stage, seeded_uid

TWO = (Player("red", "Ada", 9), Player("blue", "Ben", 5))
TRAITS_OF = {card.id: sorted(card.traits) for card in ANIMALS.cards}


class Table:
    def __init__(self, cards=(), deck=None, watched=False):
        self.stage = Stage("ideal")
        if deck is not None:
            Editor(self.stage.store, ANIMALS).set_in_deck([id for id in TRAITS_OF if id not in deck], False)
            self.stage.service.reload()
        self.stage.service.inventory.retag({id: seeded_uid(id, 0) for id in (*SEAT_OF, *cards)})
        if watched:
            self.stage.watch("en")

    def begin(self, players=TWO, seed=1, **settings):
        settings = {id.replace("_", "-"): value for id, value in settings.items()}
        self.stage.service.begin(GAMES["pigs"], Seating(players, settings, seed))
        return self

    def checked(self, check, **settings):
        service = self.stage.service
        service.ring.learn(service.ring.readers)
        return check(service, service.inventory.game(GAMES["pigs"], settings), Seating(TWO, settings))

    @property
    def view(self):
        return self.stage.game_view()

    def wait(self, ms):
        # The dealer needs no finer steps than these to keep the times that are tested here.
        for _ in range(ms // 50):
            self.stage.rig.run_until(self.stage.rig.now_us + 50_000)
            self.stage.service.tick()

    def card(self):
        for _ in range(200):
            if self.stage.service.game.in_round:
                return self.view["animal"]
            self.wait(200)
        return None

    def press(self, name):
        answer = self.stage.press(name)
        self.wait(700)
        return answer.exception(0)

    def put(self, piece, pad):
        self.stage.put(piece, pad)
        self.wait(300)

    def play(self, *chips):
        """Each chip is right, and is taken back after the scoring."""
        card = self.card()
        for chip, trait in zip(chips, TRAITS_OF[card], strict=False):
            self.put(chip, trait)
        self.press("end-round")
        for chip in chips:
            self.stage.lift(chip)
        return card

    def said(self):
        said, self.stage.cues[:] = [cue.say.en for cue in self.stage.cues if cue.say], []
        return said


def test_a_game_with_practice_and_a_tie_break_deals_each_card_once_and_its_report_replays():
    table = Table().begin(rounds=1, practice=True)
    cards = [table.play("red-1"), table.play("red-1", "blue-1")]
    table.wait(3000)
    assert (table.view["phase"], table.view["offer_tie_break"]) == ("finished", True)
    table.press("tie-break")
    cards.append(table.play("blue-1"))
    result = table.stage.result()
    assert (len(set(cards)), result["winners"]) == (3, ["blue"])
    assert replay.play(script.parse(report_of(table.stage.store))).result() == result


def test_the_seed_shuffles_and_a_report_keeps_the_open_answers_to_itself():
    tables = [Table().begin(seed=seed) for seed in (1, 1, 2)]
    first, same, other = (table.card() for table in tables)
    assert first == same != other
    (line,) = [line for line in report_of(tables[0].stage.store).splitlines() if " dealt " in line]
    assert line.split()[2] == first
    assert "has" not in line.split()


def test_the_next_card_waits_for_the_scoring_and_the_chips_but_not_for_one_on_the_centre():
    table = Table(deck=["seal", "pig"], watched=True).begin(rounds=2)
    table.put("blue-1", "centre")
    first = table.card()
    assert table.said() == ["I deal the cards. Here comes the first!", f"{first.title()}!"]
    table.put("red-1", "fur")
    table.press("end-round")
    assert table.card() is None
    assert table.said()[-2:] == [
        "Ada has 1, Ben has 0.",
        "Everybody, take your chips back. Then the next card comes.",
    ]
    table.stage.lift("red-1")
    second = table.card()
    assert table.said() == ["Here comes the next card!", f"{second.title()}!"]


def test_chips_that_are_cleared_at_once_do_not_cut_the_scoring_short():
    table = Table(watched=True).begin()
    table.play("red-1")
    table.card()
    assert table.said()[-3:-1] == ["Ada has 1, Ben has 0.", "Here comes the next card!"]


def test_the_button_deals_at_once_but_a_double_press_does_nothing_more():
    table = Table().begin()
    table.put("red-1", TRAITS_OF[table.card()][0])
    table.press("ask-to-end")
    table.press("ask-to-end")
    table.wait(2000)
    assert table.view["phase"] == "waiting"
    for _ in range(3):
        table.press("ask-to-end")
    assert (table.view["phase"], table.view["round"]) == ("round", 2)
    assert [each["chips"][0]["status"] for each in table.view["cards"].values()] == ["early"]


def test_a_head_start_runs_from_when_the_card_is_both_heard_and_seen():
    table = Table().begin((TWO[0], Player("blue", "Ben", 5, {"head-start-s": 2})))
    table.stage.press("deal")
    table.wait(100)
    view = table.view
    assert view["started_us"] + 300_000 < view["shown_us"] == view["waits"]["red"] - 2_000_000
    table.put("blue-1", "fur")
    table.wait(1700)
    table.put("red-1", "eggs")
    assert {pad: each["holder"] for pad, each in table.view["cards"].items()} == {"fur": "blue", "eggs": None}


def test_the_first_turn_goes_round_although_nobody_turns_a_card():
    table = Table().begin(take_turns=True)
    assert table.view["turner"] is None
    table.play("red-1")
    table.card()
    assert (table.view["pigs"]["red"], table.view["turn"]) == (1, "blue")


def test_nothing_is_dealt_while_a_parent_corrects_and_a_card_that_undo_dropped_is_not_the_next():
    table = Table().begin()
    first = table.play("red-1")
    table.stage.service.correcting.renew("page", 60_000_000)
    table.wait(100)
    table.press("deal")
    table.wait(3000)
    table.stage.service.correcting.end("page")
    table.wait(1000)
    assert table.view["phase"] == "waiting"
    dropped = table.card()
    table.press("undo")
    assert table.view["animal"] == first
    table.press("end-round")
    assert table.card() not in (first, dropped, None)


def test_after_a_power_cut_the_card_is_named_again_and_tags_given_meanwhile_change_nothing():
    table = Table(deck=["seal", "pig"], watched=True).begin(rounds=2)
    card = table.card()
    table.put("red-1", "fur")
    table.said()
    table.stage.enrol("pigs")
    table.stage.fault("power-cut")
    table.wait(2000)
    assert table.said() == [f"The card is: {card.title()}. I am back. Is everybody ready?"]
    table.press("end-round")
    table.stage.lift("red-1")
    assert table.card() not in (card, None)
    assert table.view["pigs"]["red"] == 1


def test_a_tagged_card_that_is_put_down_anyway_is_the_next_card():
    table = Table(cards=["seal"]).begin()
    dealt = table.card()
    table.put("red-1", TRAITS_OF[dealt][0])
    table.put("seal", "centre")
    table.wait(1500)
    assert (table.view["scored"], table.view["animal"], table.view["pigs"]["red"]) == ([dealt], "seal", 1)
    table.stage.lift("red-1")
    table.play("blue-1")
    assert table.card() not in (dealt, "seal", None)


def test_chips_that_are_cleared_away_before_the_scoring_count_as_they_lay():
    table = Table().begin()
    for chip, trait in zip(("red-1", "blue-1"), TRAITS_OF[table.card()], strict=False):
        table.put(chip, trait)
    table.stage.lift("red-1")
    table.stage.lift("blue-1")
    table.wait(14_000)
    assert table.view["pigs"] == {"red": 1, "blue": 1}


def test_only_cards_with_something_to_find_are_dealt_and_the_game_ends_with_the_last():
    table = Table(deck=["seal", "pig", "swan"]).begin(traits="fur")
    for _ in range(2):
        table.card()
        table.press("end-round")
    table.wait(3000)
    assert (sorted(table.view["scored"]), table.view["phase"]) == (["pig", "seal"], "finished")


@pytest.mark.parametrize(("tagged", "deals"), [(0, True), (4, True), (5, False)])
def test_the_lobby_knows_beforehand_whether_the_table_will_deal(tagged, deals):
    table = Table(cards=list(TRAITS_OF)[:tagged])
    dealing = table.checked(play_check.dealing)
    assert table.checked(play_check.findings) == []
    assert (dealing and (dealing.tagged, dealing.needed)) == ((tagged, 5) if deals else None)
    assert table.begin().view["table_deals"] is deals
    assert (table.press("deal") is None) is deals


@pytest.mark.parametrize(("cards", "rounds"), [(1, 1), (2, 1), (4, 3)])
def test_a_small_deck_has_a_finding_with_the_rules_that_fit_it(cards, rounds):
    table = Table(deck=list(TRAITS_OF)[:cards])
    (finding,) = table.checked(play_check.findings, practice=True)
    assert ("Play fewer rounds" in finding.message.en, finding.instead["rounds"]) == (True, rounds)
    assert table.checked(play_check.findings, **finding.instead) == []


@pytest.mark.parametrize("language", [None, "de"])
def test_a_script_has_the_table_deal_with_or_without_the_show(language):
    lines = (
        "game pigs\nset table-deals on\nset traits fur\n0 press deal\n900 put red-1 fur\n1500 press end-round"
    )
    stage = replay.play(script.parse(f"{lines}\n2000 lift red-1\n6000 wait"), "ideal", language=language)
    assert stage.result()["scores"]["red"] == 1
    assert stage.game_view()["phase"] == ("waiting" if language else "round")
