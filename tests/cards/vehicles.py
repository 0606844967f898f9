"""An own topic, put straight into a store."""

from pigasus.cards.editing import Editor
from pigasus.cards.topic_editing import set_trait_photo
from pigasus.cards.topics import topic
from pigasus.store import TopicRow, TraitRow

TRAITS = (
    TraitRow("wheels", {"en": "Has wheels", "de": "Hat Räder"}, picture="openmoji/1F6DE"),
    TraitRow("engine", {"en": "Has an engine"}, picture="openmoji/2699"),
    TraitRow("flies", {"en": "Can fly"}, picture="openmoji/2601"),
    TraitRow("floats", {"en": "Floats"}, picture="openmoji/1F30A"),
)
CARDS = {
    "Bus": "wheels engine",
    "Bicycle": "wheels",
    "Airplane": "wheels engine flies",
    "Canoe": "floats",
    "Ferry": "engine floats",
    "Helicopter": "engine flies",
}


def add_vehicles(store, id="vehicles", photo=None):
    """Returns its editor. The bus has an OpenMoji, and the ferry and "Floats" have the photo, if any."""
    store.topics.put(TopicRow(id, {"en": id.capitalize()}, TRAITS))
    editor = Editor(store, topic(store, id))
    ids = {name: editor.add({"en": name}, traits.split()) for name, traits in CARDS.items()}
    editor.set_picture(ids["Bus"], "openmoji/1F68C")
    editor.set_photo(ids["Ferry"], photo)
    set_trait_photo(store, id, "floats", photo)
    return editor
