import pytest

from pigasus.cards.editing import version_of
from pigasus.games.registry import GAMES
from pigasus.words import Malformed, NotFound, Refused, named


def test_a_family_adds_an_animal_in_one_language(editor):
    id = editor.add({"de": "  Weißer   Löwe "}, ["fur", "mammal"])
    card = editor.cards()[id]
    assert (id, card.names, card.origin) == (
        "weisser-loewe",
        named({"en": "Weißer Löwe", "de": "Weißer Löwe"}),
        "own",
    )
    (piece,) = [piece for piece in editor.deck.pieces([card]) if piece.id == id]
    assert piece.names == card.names


def test_a_new_id_is_no_piece_of_any_game(editor):
    pieces = {piece.id for game in GAMES.values() for piece in game.pieces()}
    names = ["Seal!", "Seal?", "Red 1", "Fishes 7", "Trait fur", "Food 1", "Class birds", "猫", "🐈"]
    ids = {editor.add({"en": name, "de": name}, []) for name in names}
    assert len(ids - pieces) == len(names)


def test_a_corrected_answer_is_the_familys_and_loses_its_why(editor):
    card = next(card for card in editor.deck.cards if card.why)
    trait = next(iter(card.why))
    editor.correct(card.id, card.names.json(), card.traits ^ {trait})
    assert (editor.cards()[card.id].origin, trait in editor.cards()[card.id].why) == ("own", False)

    editor.correct(card.id, card.names.json(), card.traits)
    assert editor.cards()[card.id] == card
    assert editor.store.cards.all("pigs") == {}


def test_a_new_name_leaves_the_answers_the_rulebooks(editor):
    editor.correct("seal", {"en": "Seal", "de": "Robbe"}, editor.cards()["seal"].traits)
    assert editor.cards()["seal"].origin == "rulebook"


def test_removing_deletes_an_own_animal_with_tag_and_photo_and_resets_one_of_the_games(editor):
    seal, cat = editor.cards()["seal"], editor.add({"en": "Cat", "de": "Katze"}, [])
    editor.correct("seal", {"en": "Robbie"}, [])
    for uid, id in (("AA", "seal"), ("BB", cat)):
        editor.store.tags.enrol(uid, id)
        editor.set_photo(id, b"the same photo")
    photo = editor.cards()[cat].photo

    editor.remove("seal")
    assert (editor.cards()["seal"], editor.store.cards.photo(photo)) == (seal, b"the same photo")
    editor.remove(cat)
    assert (cat in editor.cards(), editor.store.cards.photo(photo)) == (False, None)
    assert editor.store.tags.all() == {"AA": "seal"}


def test_no_animal_is_taken_away_in_mid_game(editor):
    cat = editor.add({"en": "Cat", "de": "Katze"}, [])
    editor.store.journal.begin("pigs", {}, "state", 0)
    with pytest.raises(Refused, match="middle of a game"):
        editor.remove(cat)
    with pytest.raises(Refused, match="middle of a game"):
        editor.set_in_deck(["seal"], False)


def test_nonsense_is_refused(editor):
    for names, traits in (
        ({"en": " "}, []),
        ({"en": "\ud800"}, []),
        ({"en": "\u200b\u200d\u200e", "de": "\u3164\ufe0f"}, []),
        ({"en": "Cat"}, ["wings"]),
    ):
        with pytest.raises(Malformed):
            editor.add(names, traits)
    with pytest.raises(NotFound):
        editor.set_in_deck(["seal", "unicorn"], False)
    assert editor.store.cards.all("pigs") == {}


def test_a_name_given_in_one_language_is_followed_by_the_other_through_other_changes(editor):
    id = editor.add({"de": "Möve"}, [])
    editor.set_in_deck([id], False)
    editor.set_photo(id, b"photo")
    assert editor.typed_names()[id] == {"de": "Möve"}
    editor.correct(id, {"de": "Möwe"}, [])
    assert editor.cards()[id].names == named({"en": "Möwe", "de": "Möwe"})
    editor.correct(id, {"en": "Gull", "de": "Möwe"}, [])
    assert editor.cards()[id].names.json() == {"en": "Gull", "de": "Möwe", "fr": "Gull"}
    assert editor.typed_names()[id] == {"en": "Gull", "de": "Möwe"}


def test_the_same_animal_added_twice_is_one_and_a_namesake_is_refused(editor):
    cat = editor.add({"en": "Cat"}, ["fur"])
    assert editor.add({"en": "Cat"}, ["fur"]) == cat
    for change in (
        lambda: editor.add({"en": "cat"}, []),
        lambda: editor.add({"de": "Pinguin"}, editor.cards()["penguin"].traits),
        lambda: editor.correct(cat, {"en": "Cat", "de": "Igel"}, []),
    ):
        with pytest.raises(Refused, match="already an animal called"):
            change()
    assert list(editor.store.cards.all("pigs")) == [cat]


def test_a_save_does_not_undo_a_newer_one_but_may_be_repeated(editor):
    opened = version_of(editor.cards()["seal"])

    def save(name):
        with editor.unless_changed_since("seal", opened):
            editor.correct("seal", {"en": "Seal", "de": name}, [])

    save("Robbe")
    save("Robbe")
    with pytest.raises(Refused, match="another device"):
        save("Heuler")
    assert editor.cards()["seal"].names.say("de") == "Robbe"
