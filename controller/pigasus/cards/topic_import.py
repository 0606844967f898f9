"""Makes an own topic from a sheet or a pack, or updates it: all of it, or nothing if a part is refused."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from pathlib import Path, PurePath

from pigasus import child_process
from pigasus.cards import packs, topic_traits
from pigasus.cards.editing import Editor, piece_ids
from pigasus.cards.in_use import is_being_played, let_go
from pigasus.cards.naming import LONGEST, free_id, name_key, spells_an_id, stem_of, tidy
from pigasus.cards.sheets import importing
from pigasus.cards.sheets.csv_files import Encoding
from pigasus.cards.sheets.importing import Report, import_entries, import_sheet, known_names
from pigasus.cards.sheets.topic_reading import BuiltInSheet, Expected, TopicContents, read_topic_sheet
from pigasus.cards.topic_editing import checked_topic_names, own_topic
from pigasus.cards.topics import is_own, own_deck, topics
from pigasus.catalogues import ENGLISH
from pigasus.games.registry import GAMES
from pigasus.pieces import Card, Deck, address_of
from pigasus.pieces.animals import ANIMALS
from pigasus.store import Store, TopicRow, TraitRow
from pigasus.words import Language, Malformed, Names, Refused, Text, joined, named, tr

MOST_BYTES = max(packs.MOST_BYTES, importing.MOST_BYTES)
MOST_TOPICS = 100

_PICTURE_FOLDERS = ("common", "openmoji", "photos")
_MOST_NAMED = 20


@dataclass(frozen=True, slots=True)
class ReportedTrait:
    """A trait as an import leaves it, or as it was before it is dropped."""

    id: str
    names: Text
    picture: str
    """The address of its OpenMoji or drawing. A pack's photo is not served before it is imported."""


@dataclass(frozen=True, slots=True)
class TopicReport(Report):
    """All that an import does to a topic. Whatever is lost by it is also a sentence in `notes`."""

    id: str
    names: Text
    is_new: bool
    traits: list[ReportedTrait]
    """All that it has afterwards, in order."""
    added_traits: list[str]
    changed_traits: list[str]
    """Those that get another name, picture or place in the order."""
    dropped_traits: list[ReportedTrait]
    changes_anything: bool


def import_topic(
    store: Store,
    data: bytes | Path,
    file_name: str,
    *,
    name: str | None = None,
    into: str | None = None,
    preview: bool = False,
    encoding: Encoding | None = None,
    language: Language | None = None,
) -> TopicReport:
    """Imports `into` the own topic of that id, or else one called `name`, or as the pack or the file is.

    One of that name is updated, and keeps its pictures, its tags and the cards that the file does not name.
    Names of no stated language are taken to be in `language`, or else in the table's.
    """
    language = language or store.settings.get("language") or ENGLISH
    given = None if name is None else checked_topic_names({language: name})
    with _in_scratch_folder(data) as (path, scratch):
        if packs.is_pack(path):
            pack = packs.read_in_child(path, store.cards.photo_names(), scratch)
            return _import_pack(store, pack, given, into, preview)
        with path.open("rb") as file:
            sheet = file.read(importing.MOST_BYTES + 1)
    wanted = _Wanted(given or checked_topic_names({language: _name_in(file_name)}), None, into)
    try:
        contents = _read_sheet(store, sheet, wanted, encoding, language, named_on_purpose=bool(given or into))
    except BuiltInSheet as found:
        deck = next(each for each in GAMES.decks if each.id == found.args[0])
        if deck is ANIMALS:
            raise _animals_sheet() from None
        return topic_report(
            import_sheet(Editor(store, deck), sheet, preview=preview, encoding=encoding), deck
        )
    # Reading may take seconds on a Pi, and play must not wait for it: only this holds the store.
    with store.transaction():
        return _import_own(store, wanted, contents, preview)


@contextmanager
def _in_scratch_folder(data: bytes | Path) -> Iterator[tuple[Path, Path]]:
    """The data as a file, and a temporary folder for a pack's photos."""
    try:
        with tempfile.TemporaryDirectory() as scratch:
            path = data if isinstance(data, Path) else Path(scratch, "file")
            if isinstance(data, bytes):
                path.write_bytes(data)
            yield path, Path(scratch)
    except OSError as error:
        raise Refused(
            "no-room",
            tr(
                "The table cannot unpack this file now ({reason}). Make room, and try again.",
                reason=error.strerror,
            ),
        ) from error


@dataclass(frozen=True, slots=True)
class _Wanted:
    """Says which topic a file is for."""

    names: Names
    packs_id: str | None
    into: str | None

    def among(self, decks: tuple[Deck, ...]) -> Deck | None:
        """The topic of this name, or else of the id that the name gives, which survives a renaming."""
        keys, name = set(map(name_key, self.names.values())), named(self.names).en
        id = self.packs_id if self.packs_id and spells_an_id(name) else stem_of(name) * spells_an_id(name)
        by_name = (deck for deck in decks if keys & set(map(name_key, deck.names.versions())))
        return next(by_name, None) or next((deck for deck in decks if deck.id in (id, f"our-{id}")), None)

    def stored(self, store: Store) -> TopicRow | None:
        """The own topic that is to be updated. A built-in one's name is refused."""
        if self.into:
            return own_topic(store, self.into)
        if (deck := self.among(topics(store))) and not is_own(deck):
            raise Refused(
                "name-taken",
                tr(
                    "The topic {topic} comes with Pigasus, and this file has other traits. "
                    "Give your topic another name. Nothing was changed.",
                    topic=deck.names,
                ),
            )
        return own_topic(store, deck.id) if deck else None

    def new_id(self, store: Store) -> str:
        """Pictures and pieces are found by the ids of games, sets and folders, so it is none of those."""
        stem = self.packs_id or stem_of(named(self.names).en) or "topic"
        stem = stem.replace("trait-cards", "cards")
        ours = {*GAMES, *(each.id for each in GAMES.piece_sets), *_PICTURE_FOLDERS}
        return free_id(f"our-{stem}" if stem in ours else stem, ours | store.topics.all().keys())


def _name_in(file_name: str) -> str:
    """Without what the table and a browser add to a download, as in "pigasus-road_signs (2).csv"."""
    stem = re.sub(r"^pigasus-| ?\(\d+\)$", "", PurePath(file_name).stem)
    name = tidy(re.sub("[_-]", " ", stem))[:LONGEST]
    return name[:1].title() + name[1:]


def _read_sheet(
    store: Store,
    data: bytes,
    wanted: _Wanted,
    encoding: Encoding | None,
    language: Language,
    *,
    named_on_purpose: bool,
) -> TopicContents:
    importing.check_size(data)
    built_in = None if wanted.into else wanted.among(GAMES.decks)
    row = None if built_in else wanted.stored(store)
    not_for = [built_in] if built_in else [] if named_on_purpose or row else [ANIMALS]
    expected = Expected(
        language=language,
        cards=known_names(Editor(store, own_deck(store, row))) if row else (),
        traits={
            name_key(each)
            for trait in (row.traits if row else ())
            for each in (trait.id, *trait.names.values())
        },
        not_for={deck.id: {trait.id: trait.names for trait in deck.traits} for deck in not_for},
    )
    return child_process.run(importing.READING, read_topic_sheet, data, expected, encoding)


def _import_pack(
    store: Store, pack: packs.Pack, name: Names | None, into: str | None, preview: bool
) -> TopicReport:
    """A commit is held in memory until it is whole, so each photo gets one, ahead of the topic's."""

    def run(preview: bool) -> TopicReport:
        with store.transaction():
            if not preview:
                # Another tablet's save may just have dropped them as unused.
                pack.store_photos(store)
            if pack.built_in:
                return _import_changes(store, pack, preview, renamed=bool(name or into))
            wanted = _Wanted(name or pack.names, None if name else pack.id, into)
            return _import_own(store, wanted, pack.contents, preview)

    # What will be refused is refused here, before any photo is stored.
    report = run(preview=True)
    if preview:
        return report
    try:
        pack.store_photos(store)
        return run(preview=False)
    finally:
        store.cards.drop_unused_photos()


def _import_changes(store: Store, pack: packs.Pack, preview: bool, *, renamed: bool) -> TopicReport:
    """A family's changes to a built-in topic go to the same topic here."""
    deck = next((each for each in GAMES.decks if each.id == pack.id), None)
    if deck is None or {each.id for each in deck.traits} != {each.id for each in pack.contents.traits}:
        raise packs.from_newer_version()
    if renamed:
        raise Refused(
            "built-in",
            tr(
                "This pack holds changes to the topic {topic}, and cannot become another topic. "
                "Import it without a name. Nothing was changed.",
                topic=deck.names,
            ),
        )
    report, _ = import_entries(Editor(store, deck), pack.contents, preview=preview, foreign_ids=True)
    return topic_report(report, deck)


def _import_own(store: Store, wanted: _Wanted, contents: TopicContents, preview: bool) -> TopicReport:
    old = wanted.stored(store)
    if old is None and len(store.topics.all()) >= MOST_TOPICS:
        raise Refused(
            "too-many",
            tr("The table holds {most} topics of your own at most. Delete one first.", most=MOST_TOPICS),
        )
    row = _with_traits(store, old or TopicRow(wanted.new_id(store), wanted.names, ()), contents)
    before, deck = old and own_deck(store, old), own_deck(store, row)
    ids = {entry.key: trait.id for entry, trait in zip(contents.traits, row.traits, strict=True)}
    entries = [
        replace(each, traits=frozenset(map(ids.__getitem__, each.traits))) for each in contents.entries
    ]
    other_traits = before is not None and [each.id for each in before.traits] != list(ids.values())
    if before and other_traits:
        _check_traits_may_change(store, before, deck, by_name=wanted.into is None)
    if not preview:
        store.topics.put(row)
    editor = Editor(store, deck)
    cards, left_out = import_entries(
        editor, replace(contents, entries=entries), preview=preview, foreign_ids=True
    )
    report = topic_report(cards, deck, (old, row))
    report.notes[:0] = _losses(report, left_out)
    if not preview:
        if before and other_traits:
            _let_traits_go(editor, before, left_out if report.added_traits else [])
        store.cards.drop_unused_photos()
    return report


def _with_traits(store: Store, row: TopicRow, contents: TopicContents) -> TopicRow:
    """A trait's card is a piece, so a new trait gets no id that would make its card another's."""
    pieces, prefix = piece_ids(store), f"{row.id}-trait-"
    taken = [id.removeprefix(prefix) for id in pieces if id.startswith(prefix)]
    return replace(row, traits=tuple(topic_traits.matched(contents.traits, row.traits, taken)))


def _check_traits_may_change(store: Store, before: Deck, after: Deck, *, by_name: bool) -> None:
    if by_name and not {each.id for each in before.traits} & {each.id for each in after.traits}:
        raise Refused(
            "name-taken",
            tr(
                "There is already a topic {topic}, with quite other traits. "
                "Give this one another name, or delete that one first. Nothing was changed.",
                topic=before.names,
            ),
        )
    if is_being_played(store, before):
        raise Refused(
            "game-running",
            tr("A topic's traits cannot change in the middle of a game on it. Finish the game first."),
        )


def _let_traits_go(editor: Editor, before: Deck, unanswered: list[Card]) -> None:
    """Nothing may go on naming a dropped trait, and no child may lose a pig to an answer that nobody gave."""
    store, kept = editor.store, {mat.id for mat in editor.deck.trait_cards.pieces()}
    let_go(store, before, for_good=False)
    for mat in before.trait_cards.pieces():
        if mat.id not in kept:
            store.tags.forget(mat.id)
    editor.save(editor.cards().values())
    editor.set_in_deck([card.id for card in unanswered], False)


def _losses(report: TopicReport, left_out: list[Card]) -> Iterator[Text]:
    for trait in report.dropped_traits:
        yield tr(
            "“{trait}” is no longer in the file. It is dropped, with its answers, its picture and its tag.",
            trait=trait.names,
        )
    cards = joined(
        [*(card.names for card in left_out[:_MOST_NAMED]), *["…"] * (len(left_out) > _MOST_NAMED)], ", "
    )
    if left_out and report.added_traits:
        yield tr(
            "Not in the file, and taken out of the deck until you answer the new traits for them: {cards}.",
            cards=cards,
        )
    elif left_out:
        yield tr("Not in the file, and kept as they are: {cards}.", cards=cards)


def topic_report(
    cards: Report, deck: Deck, rows: tuple[TopicRow | None, TopicRow] | None = None
) -> TopicReport:
    """`rows` are an own topic before and after."""
    old, row = rows or (None, None)
    had = {trait.id: trait for trait in old.traits} if old else {}
    has = {trait.id: trait for trait in row.traits} if row else {}
    kept = zip(
        (each for id, each in had.items() if id in has),
        (each for id, each in has.items() if id in had),
        strict=True,
    )

    def reported(trait: TraitRow) -> ReportedTrait:
        return ReportedTrait(trait.id, named(trait.names), address_of(trait.picture or deck.blank_picture))

    built_in = [ReportedTrait(each.id, each.names, address_of(each.picture)) for each in deck.traits]
    return TopicReport(
        **{each.name: getattr(cards, each.name) for each in fields(cards)},
        id=deck.id,
        names=deck.names,
        is_new=row is not None and old is None,
        traits=list(map(reported, has.values())) or built_in,
        added_traits=[id for id in has if id not in had],
        changed_traits=[now.id for was, now in kept if was != now],
        dropped_traits=[reported(trait) for id, trait in had.items() if id not in has],
        changes_anything=bool(cards.added or cards.changed or old != row),
    )


def _animals_sheet() -> Malformed:
    return Malformed(
        "animals-sheet",
        tr(
            "This sheet has the animals' traits. Import it into the animals: on the tablet, or with "
            "“pigasus animals import”. To make it a topic of its own, give that a name. Nothing was changed."
        ),
    )
