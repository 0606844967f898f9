"""Makes the samples of a new store version: python -m tests.store.make_samples

Those of a version that has been released are never made again. They stand for what families have.
"""

import io
import json
import shutil
import tempfile
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

from PIL import Image

from pigasus.cards.editing import Editor
from pigasus.cards.topic_editing import delete_topic
from pigasus.cards.topics import is_own, topics
from pigasus.catalogues import LANGUAGES
from pigasus.pieces.animals import ANIMALS
from pigasus.store import Store, schema
from pigasus.store.files import STORE_NAME
from tests.cards.vehicles import add_vehicles
from tests.store.evening import Evening

SAMPLES = Path(__file__).parent / "samples"


def facts(store, languages=LANGUAGES):
    """What a family would miss, in a form that does not depend on how it is stored."""
    evening = Evening(store)
    cards = Editor(store, ANIMALS).cards().values()
    games = store.journal.history()
    view = evening.stage.game_view()
    return {
        "language": store.settings.get("language"),
        "tags": store.tags.all(),
        "players": [
            [player.name, player.age, player.face, [list(asdict(tally).values()) for tally in tallies]]
            for player in store.players.all()
            for tallies in [store.journal.tallies(player.id)]
        ],
        "own": [
            [card.id, {each: card.names.say(each) for each in languages}, sorted(card.traits)]
            for card in cards
            if card.origin == "own"
        ],
        "out of the deck": [card.id for card in cards if not card.in_deck],
        "photos": [sha256(store.cards.photo(card.photo)).hexdigest() for card in cards if card.photo],
        "games": [[game.kind, game.status, game.summary.get("scores")] for game in games],
        "past entries": [len(store.journal.entries(game.id)) for game in games[1:]],
        "claims": {pad: card["holder"] for pad, card in view.get("cards", {}).items() if card["holder"]},
        "result": evening.stage.result(),
    } | _of_topics(store)


def _of_topics(store):
    """Empty for the versions that had no own topics."""

    def shown(picture):
        folder, name = picture.split("/")
        return sha256(store.cards.photo(name)).hexdigest() if folder == "photos" else picture

    def described(deck):
        cards = Editor(store, deck).cards().values()
        return [
            deck.id,
            deck.names.versions(),
            [[trait.id, trait.names.versions(), shown(trait.picture)] for trait in deck.traits],
            [
                [card.id, card.names.versions(), sorted(card.traits), card.picture, card.photo]
                for card in cards
            ],
        ]

    if not (own := list(filter(is_own, topics(store)))):
        return {}
    deleted = store.topics.deleted_topics(1)
    return {
        "topics": list(map(described, own)),
        "chosen": {card.id: card.picture for card in Editor(store, ANIMALS).cards().values() if card.picture},
        "deleted": {
            id: [names.en, *(each.en for each in store.topics.deleted_traits(1, id).values())]
            for id, names in deleted.items()
        },
    }


def family(store):
    store.settings.set("language", "de")
    editor = Editor(store, ANIMALS)
    photo = io.BytesIO()
    Image.new("RGB", (40, 30), "orange").save(photo, "JPEG")
    cat = editor.add({"en": "Cat", "de": "Kätzchen", "fr": "Chaton"}, ["mammal", "teeth", "tail", "fur"])
    editor.set_photo(cat, photo.getvalue())
    editor.correct("pig", {"en": "Pig", "de": "Sau"}, editor.cards()["pig"].traits | {"flies"})
    editor.set_picture(editor.add({"fr": "Mouette"}, ["eggs", "flies", "beak", "tail"]), "openmoji/1F426")
    add_vehicles(store, photo=photo.getvalue())
    add_vehicles(store, "toys")
    editor.set_in_deck(["styracosaurus"], False)
    evening = Evening(store)
    evening.begin("pigs", seed=1, players=3)
    evening.play_until(lambda: evening.stage.result()["rounds"])
    evening.stage.press("undo")
    evening.stage.press("end-round")
    evening.finish()
    evening.begin("chordata", seed=2)
    evening.finish()
    delete_topic(store, "toys")
    evening.stage.service.reload()
    return evening


def keep(store, name):
    folder = SAMPLES / f"version-{schema.newest_version()}"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{name}.pigasus").open("xb") as file:
        store.backups.write(file)
    with Store.open(None) as copy, copy.backups.unpacked(folder / f"{name}.pigasus") as unpacked:
        copy.backups.put_back(unpacked)
        (folder / f"{name}.json").write_text(json.dumps(facts(copy)) + "\n")
    return folder


def main():
    with tempfile.TemporaryDirectory() as directory:
        with Store.open(Path(directory)) as store:
            evening = family(store)
            keep(store, "chordata-finished")
            evening.begin("chordata", seed=3)
            evening.play_until(lambda: min(evening.match.standing.scores.values()) > 5)
            keep(store, "chordata-in-play")
            evening.begin("pigs", seed=4)
            evening.finish()
            keep(store, "pigs-finished")
            evening.begin("pigs", seed=6, topic="vehicles", rounds=3)
            evening.play_until(lambda: evening.stage.result()["rounds"] and evening.match.in_round)
            keep(store, "vehicles-in-play")
            evening.finish()
            evening.begin("quiz", seed=7, topic="numbers")
            evening.play_until(lambda: max(evening.match.standing.scores.values()) > 1)
            evening.play_until(lambda: evening.match.in_round and not evening.lying)
            keep(store, "quiz-in-play")
            evening.finish()
            evening.begin("pigs", seed=5, players=4)
            evening.play_until(lambda: len(evening.stage.result()["rounds"]) == 2)
            evening.play_until(lambda: evening.match.in_round and len(evening.lying) > 5)
            evening.wait(500)
            folder = keep(store, "pigs-in-play")
        shutil.copy(Path(directory) / STORE_NAME, folder / "pigs-in-play.sqlite3")


if __name__ == "__main__":
    main()
