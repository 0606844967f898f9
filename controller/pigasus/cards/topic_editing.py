"""Changing and deleting a family's own topics. Their cards are changed with an `Editor`, like any others.

Each function is one transaction, and refuses a topic that comes with Pigasus.
"""

from collections.abc import Callable
from dataclasses import replace

from pigasus.cards.editing import Editor, checked_picture
from pigasus.cards.in_use import is_being_played, let_go
from pigasus.cards.naming import checked_names, taken_name
from pigasus.cards.topics import is_own, own_deck, topic, topics
from pigasus.store import Store, TopicRow, TraitRow
from pigasus.words import Names, NotFound, Refused, named, tr


def own_topic(store: Store, id: str) -> TopicRow:
    """As it is stored, so with the names as they were typed."""
    if not is_own(deck := topic(store, id)):
        raise Refused(
            "built-in",
            tr(
                "The topic {topic} comes with Pigasus, and stays as it is. Only its cards can be changed.",
                topic=deck.names,
            ),
        )
    return store.topics.all()[id]


def rename_topic(store: Store, id: str, names: Names) -> None:
    """Its id stays."""
    with store.transaction():
        row = replace(own_topic(store, id), names=checked_topic_names(names))
        check_topic_name_is_free(store, row)
        store.topics.put(row)


def rename_trait(store: Store, topic_id: str, trait_id: str, names: Names) -> None:
    """Its id stays, and so do its answers and its tag."""
    checked = checked_trait_names(names)
    with store.transaction():
        others = (named(each.names) for each in own_topic(store, topic_id).traits if each.id != trait_id)
        if name := taken_name(checked.values(), others):
            raise Refused(
                "name-taken",
                tr("The topic already has a trait called “{name}”. Choose another name.", name=name),
            )
        _change_trait(store, topic_id, trait_id, lambda trait: replace(trait, names=checked))


def set_trait_photo(store: Store, topic_id: str, trait_id: str, jpeg: bytes | None) -> None:
    """Without a photo, the trait shows its OpenMoji again."""
    with store.transaction():
        photo = store.cards.add_photo(jpeg) if jpeg else None
        _change_trait(store, topic_id, trait_id, lambda trait: replace(trait, photo=photo))


def set_trait_picture(store: Store, topic_id: str, trait_id: str, picture: str) -> None:
    """An OpenMoji, such as "openmoji/1F68C". It replaces a photo."""
    checked = checked_picture(picture)
    _change_trait(store, topic_id, trait_id, lambda trait: replace(trait, photo=None, picture=checked))


def delete_topic(store: Store, id: str) -> None:
    """With its cards, photos, tags and tallies. Past games keep their answers, and all the names."""
    with store.transaction():
        row = own_topic(store, id)
        deck = own_deck(store, row)
        if is_being_played(store, deck):
            raise Refused(
                "game-running",
                tr("A topic cannot be deleted in the middle of a game on it. Finish the game first."),
            )
        let_go(store, deck, for_good=True)
        editor = Editor(store, deck)
        for card in editor.cards().values():
            editor.forget(card)
        for mat in deck.trait_cards.pieces():
            store.tags.forget(mat.id)
        store.topics.delete(row)
        store.cards.drop_unused_photos()


def checked_topic_names(names: Names) -> Names:
    return checked_names(names, tr("The topic needs a name. One language is enough."))


def checked_trait_names(names: Names) -> Names:
    return checked_names(names, tr("The trait needs a name. One language is enough."))


def check_topic_name_is_free(store: Store, row: TopicRow) -> None:
    if name := taken_name(row.names.values(), (deck.names for deck in topics(store) if deck.id != row.id)):
        raise Refused(
            "name-taken", tr("There is already a topic called “{name}”. Choose another name.", name=name)
        )


def _change_trait(store: Store, topic_id: str, trait_id: str, change: Callable[[TraitRow], TraitRow]) -> None:
    with store.transaction():
        row = own_topic(store, topic_id)
        if trait_id not in (trait.id for trait in row.traits):
            raise NotFound("no-trait", tr("That trait is no longer there. Load the page again."))
        traits = tuple(change(trait) if trait.id == trait_id else trait for trait in row.traits)
        store.topics.put(replace(row, traits=traits))
        store.cards.drop_unused_photos()
