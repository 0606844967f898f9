import re
import tomllib
from xml.etree import ElementTree

import pytest

from pigasus import pictures
from pigasus.games.registry import GAMES
from pigasus.words import NotFound

COMMON = pictures.path("common", "logo").parent
NAMED = [*GAMES, *(deck.id for deck in GAMES.decks)]
FOLDERS = {COMMON, *(folder for name in NAMED for folder in pictures.directories(name))}
DRAWINGS = sorted(file for folder in FOLDERS for file in folder.glob("*.svg"))

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@each_game
def test_every_piece_pad_and_seat_has_a_picture(game):
    names = [piece.picture or piece.id for piece in game.pieces()] + [pad.picture for pad in game.pads if pad]
    files = [pictures.path(*f"{game.id}/{name}".split("/")[-2:]) for name in (*names, "cover")]
    files += [pictures.path(*seat.picture.split("/")) for seat in game.seats.values()]
    assert set(files) <= set(DRAWINGS)


@each_game
def test_pieces_look_alike_only_where_they_are_alike(game):
    looks = {}
    for piece in game.pieces():
        drawing = pictures.path(game.id, piece.id).read_bytes()
        looks.setdefault(drawing, set()).add(piece.seat or piece.names.en)
    assert [names for names in looks.values() if len(names) > 1] == []


@pytest.mark.parametrize(
    "pieces",
    [each for each in GAMES.piece_sets if (each.folder / "pictures/index.toml").exists()],
    ids=lambda each: each.id,
)
def test_an_index_neither_hides_a_drawing_nor_points_nowhere(pieces):
    folder = pieces.folder / "pictures"
    index = tomllib.loads((folder / "index.toml").read_text(encoding="utf-8"))
    assert not index.keys() & {file.stem for file in folder.glob("*.svg")}
    assert all(pictures.path(pieces.id, name).is_file() for name in index)


def test_every_colour_has_a_shape_of_its_own():
    seats = {seat for game in GAMES.values() for seat in game.seats.values()}
    drawings = [pictures.path(*seat.picture.split("/")).read_text() for seat in seats]
    assert len({re.sub("#[0-9A-F]+", "", drawing) for drawing in drawings}) == len(seats)


def test_drawings_use_only_what_an_old_ipad_and_the_pdfs_can_draw():
    shapes = {"svg", "g", "path", "circle", "ellipse", "rect"}
    allowed = re.compile(r"viewBox|width|height|transform|fill|stroke(-[a-z]+)?|d|[cr]?[xy]|r")
    for file in DRAWINGS:
        root = ElementTree.parse(file).getroot()
        assert root.get("viewBox") == "0 0 72 72", file
        assert {element.tag.partition("}")[2] for element in root.iter()} <= shapes, file
        assert all(allowed.fullmatch(name) for element in root.iter() for name in element.attrib), file


def test_any_openmoji_can_be_a_face():
    assert "<svg" in pictures.path("openmoji", "1F416").read_text()


@pytest.mark.parametrize(
    ("folder", "name"),
    [("pigs", "unicorn"), ("chess", "cover"), ("pigs", ""), ("pigs", "../../chordata/pictures/cover")],
)
def test_a_name_without_a_picture_is_not_found(folder, name):
    with pytest.raises(NotFound):
        pictures.path(folder, name)
