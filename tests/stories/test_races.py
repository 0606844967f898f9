"""Seeded races through the real driver: the first chip wins, and nothing else about it matters."""

from random import Random

import pytest

from pigasus.games.registry import GAMES
from pigasus.games.seating import Player
from tests.stories.playing import Pigs, assert_fair, assert_won, every_rig

TRAITS = [pad.id for pad in GAMES["pigs"].traits]
COLOURS = ("red", "green", "blue", "yellow")
NAMES = ("Ada", "Ben", "Cem", "Dot")
CHIPS = [(name, n) for name in NAMES for n in (1, 2, 3, 4)]


def any_uid(chance, twins):
    """Of any length. `twins`: often sharing its first cascade level with others."""
    size = chance.choice((4, 7, 7, 10))
    start = "11" if size == 4 else chance.choice(("04", "04A1B2" if twins else "04"))
    return (start + chance.randbytes(size).replace(b"\x88", b"\x89").hex().upper())[: 2 * size]


def races(rig, seed, leads_ms, traits, colours=COLOURS, swap_uids=False, tagged=False):
    """Eight races at a time. Gives for each the first player's colour, the lead and the verdict."""
    chance, seat = Random(seed), dict(zip(NAMES, colours, strict=True))
    # A node as slow as this one follows two chips at once, and twins then make a dead heat: see test_touches.
    uids = [any_uid(chance, twins=rig != "pi-plain") for _ in CHIPS]
    pieces = [f"{seat[name]}-{n}" for name, n in CHIPS]
    tags = dict(zip(pieces, uids[::-1] if swap_uids else uids, strict=True))
    players = tuple(Player(seat[name], name) for name in NAMES)
    table, begun = Pigs(rig, seed, tagged, players, tags), []
    for n, (trait, lead_ms) in enumerate(zip(traits, leads_ms, strict=True)):
        first, second = (seat[name] for name in chance.sample(NAMES[n % 2 * 2 :][:2], 2))
        chip, in_ms = n // 2 + 1, 10 + n * 20 + chance.randrange(15_000) / 1000
        table.race(trait, f"{first}-{chip}", f"{second}-{chip}", lead_ms, in_ms)
        begun.append((trait, first, lead_ms))
    return [(first, lead_ms, table.verdict(trait)) for trait, first, lead_ms in begun]


@every_rig
@pytest.mark.parametrize("seed", range(3))
def test_a_lead_of_8_ms_wins_on_every_pad_with_any_uids(rig, seed):
    traits = (TRAITS * 2)[8 * seed :][:8]
    for first, lead_ms, race in races(rig, seed, [8] * 8, traits, tagged=seed == 1):
        assert_won(race, first, lead_ms)


@every_rig
@pytest.mark.parametrize("seed", range(3, 6))
def test_a_closer_race_is_right_or_a_declared_dead_heat_and_its_margin_holds_the_gap(rig, seed):
    chance = Random(seed)
    leads_ms = [0, *(round(8 * chance.random() ** 3, 3) for _ in range(7))]
    ruled = races(rig, seed, leads_ms, chance.sample(TRAITS, 8), tagged=seed == 4)
    assert ruled[0][2]["dead_heat"]
    for first, lead_ms, race in ruled:
        assert_fair(race, first, lead_ms)


@every_rig
def test_swapping_colours_or_uids_changes_no_verdict(rig):
    def winners(colours, swap_uids):
        ruled = races(rig, 7, (0, 0, 0, 0, 8, 8, 9, 20), TRAITS[4:12], colours, swap_uids)
        return [(NAMES[colours.index(race["winner"])], race["dead_heat"]) for _, _, race in ruled]

    assert winners(COLOURS, False) == winners(COLOURS[::-1], False) == winners(COLOURS, True)
