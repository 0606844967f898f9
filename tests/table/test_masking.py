"""Tags that silence each other are not lifted."""

import pytest

from pigasus.table.sightings import ReaderBlind, TagNear, TagsListed


@pytest.fixture
def masked(resting):
    resting.goes("red", 3, 1100)
    resting.goes("card", 3, 1110)
    resting.until(2000)
    return resting


def test_a_chip_that_is_not_heard_when_the_mask_ends_is_lifted_from_then(masked):
    masked.arrives("card", 3, 3000)
    assert masked.until(3299) == ["card unmasked 3 at 3000"]
    assert masked.until(3300) == ["red lifted 3 at 3000"]


def test_a_mask_ends_when_its_last_chip_is_seen_elsewhere(masked):
    masked.arrives("red", 4, 3000)
    assert masked.until(3200)[1:] == [
        "red lifted 3 at 3000",
        "card unmasked 3 at 3200",
        "red rested 4 at 3000",
    ]


def test_a_mask_ends_when_its_card_is_seen_elsewhere(masked):
    masked.arrives("card", 4, 3000)
    assert "card unmasked 3 at 3200" in masked.until(3200)
    assert masked.until(3500) == ["red lifted 3 at 3200"]


def test_a_mask_lasts_while_one_of_its_chips_is_not_seen_elsewhere(resting):
    resting.arrives("blue", 3, 1010)
    for uid in ("red", "blue", "card"):
        resting.goes(uid, 3, 2000)
    resting.arrives("red", 4, 3000)
    assert not any("unmasked" in line or "blue lifted" in line for line in resting.until(9000))


@pytest.fixture
def racing(bench):
    """A round is on, and red has rested on reader 3, whose card has no tag."""
    bench.table.presence.expect_races({"red": "Rita", "red-2": "Rita", "blue": "Bea"})
    bench.arrives("red", 3, 100)
    bench.until(1000)
    return bench


@pytest.fixture
def stacked(racing):
    racing.sightings.append(TagNear(3, "blue", 2_000_000))
    racing.goes("red", 3, 2000)
    assert racing.until(3000) == ["red masked 3 at 2000"]
    return racing


@pytest.mark.parametrize(
    ("uid", "reader", "ms", "what"),
    [
        ("blue", 3, 1799, "lifted"),
        ("blue", 3, 1800, "masked"),
        ("blue", 3, 2050, "masked"),
        ("blue", 3, 2051, "lifted"),
        ("blue", 4, 2000, "lifted"),
        ("red-2", 3, 2000, "lifted"),
        ("phone", 3, 2000, "lifted"),
        ("", 3, 2000, "masked"),
    ],
)
def test_a_chip_that_falls_silent_just_as_a_rival_comes_down_is_stacked(racing, uid, reader, ms, what):
    racing.sightings.append(TagNear(reader, uid, ms * 1000))
    racing.goes("red", 3, 2000)
    assert racing.until(9000) == [f"red {what} 3 at 2000"]


def test_a_stranger_that_falls_silent_under_a_chip_is_lifted(racing):
    racing.arrives("phone", 5, 1100)
    racing.sightings.append(TagNear(5, "blue", 2_000_000))
    racing.goes("phone", 5, 2000)
    assert racing.until(9000)[-1] == "phone lifted 5 at 2000"


@pytest.mark.parametrize(("uid", "reader"), [("blue", 3), ("blue", 4), ("phone", 3), ("red", 4)])
def test_nothing_is_stacked_if_the_pad_still_hears_or_either_chip_is_heard_elsewhere(racing, uid, reader):
    racing.sightings.append(TagNear(3, "blue", 2_000_000))
    racing.goes("red", 3, 2000)
    racing.arrives(uid, reader, 2200)
    assert "red lifted 3 at 2000" in racing.until(9000)


def test_chips_are_stacked_although_the_card_and_other_pads_are_heard(racing):
    racing.arrives("card", 3, 1100)
    racing.arrives("red-2", 4, 1100)
    racing.sightings.append(TagNear(3, "blue", 2_000_000))
    racing.goes("red", 3, 2000)
    assert racing.until(9000)[-1] == "red masked 3 at 2000"


@pytest.mark.parametrize(("rival_last_seen", "what"), [(1920, "masked"), (1919, "lifted")])
def test_a_rival_that_had_landed_must_fall_silent_at_the_same_moment(racing, rival_last_seen, what):
    racing.arrives("blue", 3, 1900)
    racing.goes("blue", 3, rival_last_seen)
    racing.goes("red", 3, 2000)
    assert f"red {what} 3 at 2000" in racing.until(9000)


def test_a_chip_that_is_stacked_before_it_has_rested_rests(racing):
    racing.arrives("red-2", 5, 2000)
    racing.sightings.append(TagNear(5, "blue", 2_040_000))
    racing.goes("red-2", 5, 2030)
    assert racing.until(9000)[1:] == ["red-2 masked 5 at 2030", "red-2 rested 5 at 2000"]


def test_a_rival_that_a_survey_finds_again_has_not_just_come_down(racing):
    racing.arrives("blue", 3, 1100)
    racing.sightings += [ReaderBlind(3, 1_900_000), TagsListed(3, frozenset({"red", "blue"}), 2_000_000)]
    for uid in ("red", "blue"):
        racing.goes(uid, 3, 2010)
    assert racing.until(9000)[-2:] == ["red lifted 3 at 2010", "blue lifted 3 at 2010"]


def test_a_stack_that_is_moved_apart_has_lifted_nothing(stacked):
    stacked.arrives("red-2", 4, 3500)
    assert "red unmasked 3 at 3500" not in stacked.until(3900)
    stacked.arrives("blue", 4, 4000)
    stacked.arrives("red", 3, 4100)
    assert stacked.until(9000) == [
        "red unmasked 3 at 4000",
        "blue touched 4 at 4000",
        "blue rested 4 at 4000",
    ]


def test_a_stack_was_taken_away_if_its_upper_chip_turns_up_and_the_lower_does_not(stacked):
    stacked.arrives("blue", 4, 4000)
    assert stacked.until(9000)[-1] == "red lifted 3 at 4000"


def test_a_stack_is_believed_only_until_the_round_ends(stacked):
    stacked.table.presence.expect_races({})
    assert stacked.until(9000) == ["red unmasked 3 at 3000", "red lifted 3 at 3000"]


def test_a_stack_under_a_chip_that_was_never_named_ends_with_the_round_too(racing):
    racing.sightings.append(TagNear(3, "", 2_000_000))
    racing.goes("red", 3, 2000)
    racing.until(3000)
    racing.table.presence.expect_races({})
    assert racing.until(9000)[-1] == "red lifted 3 at 3000"


def test_a_silent_card_is_believed_beyond_the_round(masked):
    masked.table.presence.expect_races({})
    assert masked.until(9000) == []


def test_a_chip_that_falls_silent_with_its_card_is_masked_and_not_lifted(resting):
    resting.goes("red", 3, 1100)
    resting.goes("card", 3, 1110)
    assert resting.until(9000) == ["card masked 3 at 1160"]
    resting.arrives("card", 3, 9100)
    resting.arrives("red", 3, 9105)
    assert resting.until(12_000) == ["card unmasked 3 at 9100"]


def test_a_chip_that_is_masked_before_it_has_rested_rests(bench):
    bench.arrives("card", 3, 10)
    bench.arrives("red", 3, 500)
    bench.goes("red", 3, 510)
    bench.goes("card", 3, 520)
    assert bench.until(1000)[-2:] == ["card masked 3 at 570", "red rested 3 at 500"]


def test_a_card_that_is_lifted_alone_or_from_under_a_chip_masks_nothing(resting):
    resting.goes("card", 3, 1100)
    assert resting.until(2000) == ["card lifted 3 at 1150"]
    resting.arrives("card", 5, 2100)
    resting.goes("card", 5, 3000)
    assert resting.until(4000)[-1] == "card lifted 5 at 3050"


def test_a_card_that_only_passes_masks_nothing(bench):
    for uid in ("card", "red"):
        bench.arrives(uid, 3, 100)
        bench.goes(uid, 3, 110)
    assert bench.until(1000)[2:] == ["red passed 3 at 100", "card passed 3 at 100"]
