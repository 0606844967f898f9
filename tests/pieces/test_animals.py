"""The traits and animals of Pigs."""

import re
from dataclasses import replace

import pytest

from pigasus.cards.merging import merged
from pigasus.games.registry import GAMES
from pigasus.store import CardRow
from tests.needs import ROOT

PIGS = GAMES["pigs"]
ANIMALS = {card.id: card for card in PIGS.deck.cards}
TRAITS = [trait.id for trait in PIGS.traits]

# The printed solutions, trait by trait, so that this is no copy of the data's own rows.
WHALE, PECKER, TURTLE = "humpback-whale", "great-spotted-woodpecker", "hawksbill-sea-turtle"
SQUIRREL, TOAD, LOBSTER, PARROT = "red-squirrel", "common-toad", "european-lobster", "grey-parrot"
PRINTED = {
    "mammal": {WHALE, "badger", SQUIRREL, "giraffe", "gorilla", "hedgehog", "seal"},
    "threatened": {WHALE, TURTLE, TOAD, LOBSTER, "gorilla", PARROT, "seal"},
    "water": {WHALE, TURTLE, TOAD, LOBSTER, "seal"},
    "forest": {PECKER, "badger", SQUIRREL, TOAD, "gorilla", PARROT},
    "shell": {TURTLE, LOBSTER},
    "group": {WHALE, "badger", "giraffe", "gorilla", PARROT, "seal"},
    "eggs": {PECKER, TURTLE, TOAD, LOBSTER, PARROT},
    "europe": {WHALE, PECKER, "badger", SQUIRREL, TOAD, LOBSTER, "hedgehog", "seal"},
    "flies": {PECKER, PARROT},
    "fins": {WHALE, TURTLE, "seal"},
    "beak": {PECKER, TURTLE, PARROT},
    "hooves": {"giraffe"},
    "teeth": {"badger", SQUIRREL, "giraffe", "gorilla", "hedgehog", "seal"},
    "plants": {"giraffe", "gorilla", PARROT},
    "nocturnal": {"badger", TOAD, LOBSTER, "hedgehog"},
    "tail": {WHALE, PECKER, "badger", TURTLE, SQUIRREL, LOBSTER, "giraffe", PARROT, "hedgehog", "seal"},
    "fur": {"badger", SQUIRREL, "giraffe", "gorilla", "hedgehog", "seal"},
}


def test_the_twelve_printed_answers_are_exact():
    printed = [card for card in PIGS.deck.cards if card.origin == "rulebook"]
    assert (len(printed), len(ANIMALS)) == (12, 38)
    assert {trait: {card.id for card in printed if trait in card.traits} for trait in TRAITS} == PRINTED


@pytest.mark.parametrize(
    ("animal", "has", "lacks"),
    [
        ("pig", "hooves fur", "flies"),
        ("cow", "hooves group", ""),
        ("zebra", "tail", ""),
        ("rhinoceros", "", "hooves"),
        ("pelican", "water", ""),
        ("penguin", "eggs beak", "flies fins"),
        ("ostrich", "eggs beak", "flies"),
        ("platypus", "mammal eggs beak", "teeth"),
        ("octopus", "beak", "teeth"),
        ("catshark", "eggs teeth", "shell"),
        ("great-white-shark", "teeth", "eggs shell"),
        ("styracosaurus", "beak threatened", ""),
        ("honeybee", "shell", "fur teeth"),
        ("ladybird", "shell", "teeth"),
    ],
)
def test_the_others_agree_with_what_the_explanations_say_of_them(animal, has, lacks):
    assert ANIMALS[animal].traits & {*has.split(), *lacks.split()} == set(has.split())


def test_every_trait_is_right_for_at_least_three_animals_and_every_animal_has_a_why():
    assert min(sum(trait in card.traits for card in PIGS.deck.cards) for trait in TRAITS) >= 3
    for card in PIGS.deck.cards:
        assert card.why
        assert {*card.traits, *card.why} <= set(TRAITS)
        assert all(why.en != why.say("de") for why in card.why.values())


def close_calls(cards):
    return {(piece.id, trait) for piece in PIGS.deck.pieces(cards) for trait in piece.answers.close}


def test_the_close_calls_are_the_manuals():
    manual = (ROOT / "docs/pigs.md").read_text(encoding="utf-8").split("These are close calls:")[1]
    rows = re.findall(r"^\| `(\w+)` \|(.*)\|(.*)\|$", manual.lower(), re.MULTILINE)
    listed = {
        (card.id, trait)
        for trait, *sides in rows
        for card in PIGS.deck.cards
        if re.search(rf"\b{card.id.replace('-', ' ')}\b(?!'s)", sides[trait not in card.traits])
    }
    assert len(listed) == 24
    assert close_calls(PIGS.deck.cards) == listed


def test_an_answer_that_the_family_has_changed_is_no_close_call():
    cards = merged(PIGS.deck, {"swan": CardRow("swan", traits=ANIMALS["swan"].traits - {"group"})})
    assert close_calls([card for card in cards if card.id == "swan"]) == {("swan", "plants")}


def test_an_animal_that_is_out_of_the_deck_is_no_piece():
    pieces = PIGS.pieces([replace(ANIMALS["pig"], in_deck=False), ANIMALS["cow"]])
    assert [piece.id for piece in pieces if piece.kind == "card"] == ["cow"]


def test_it_is_playable_with_the_chips_of_one_colour():
    pieces = PIGS.pieces()
    assert PIGS.playable(pieces[:4])
    assert not PIGS.playable([*pieces[1:7], *pieces[16:]])
