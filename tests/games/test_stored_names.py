"""The store's names are those of stored_names.toml, whatever the code calls its classes and fields."""

import json
import sqlite3
import tomllib
import zipfile
from collections import deque
from pathlib import Path
from typing import get_args

import pytest
from pydantic import TypeAdapter

from pigasus.games.events import Event
from pigasus.games.registry import GAMES
from pigasus.games.seating import Seating
from pigasus.service.draft import Draft, LastSeating
from pigasus.service.schemas import outcome_classes
from pigasus.service.set_up.session import StoredSetUp
from tests.needs import ROOT

LISTED = tomllib.loads(Path(__file__).with_name("stored_names.toml").read_text())


def names_in(shape, path):
    """The field names or enum values of each type inside `shape`, by the shortest stored path to it."""
    schema, found, seen = TypeAdapter(shape).json_schema(by_alias=True), {}, set()
    queue = deque([(schema, path)])
    while queue:
        node, path = queue.popleft()
        if not isinstance(node, dict) or node.get("$ref") in seen:
            continue
        if "$ref" in node:
            seen.add(node["$ref"])
            node = schema["$defs"][node["$ref"].rpartition("/")[2]]
        if names := node.get("enum") or list(node.get("properties", ())):
            found[path] = {*found.get(path, ()), *names} - {"kind"}
        queue.extend((inner, f"{path}.{name}") for name, inner in node.get("properties", {}).items())
        same_path = (*node.get("anyOf", ()), node.get("items"), node.get("additionalProperties"))
        queue.extendleft((inner, path) for inner in same_path)
    return found


def stored_names():
    shapes = {"seating": Seating, "last-seating": LastSeating, "lobby": Draft, "set-up": StoredSetUp}
    shapes |= {f"event.{event.kind}": event for event in get_args(Event)}
    shapes |= {f"{game.id}.state": game.state_type for game in GAMES.values()}
    for outcome in outcome_classes():
        if outcome.__module__.startswith("pigasus.games."):
            shapes[f"{outcome.__module__.split('.')[2]}.outcome.{outcome.kind}"] = outcome
    return {path: names for root, shape in shapes.items() for path, names in names_in(shape, root).items()}


def test_no_stored_name_has_changed_and_every_new_one_is_listed():
    """After a rename, give the field `stored_as` with its old name. List a new name; never remove one."""
    owners = {path.partition(".")[0] for path in LISTED}
    in_code = {path: names for path, names in stored_names().items() if path.partition(".")[0] in owners}
    assert in_code == {path: set(names.split()) for path, names in LISTED.items()}


def holds(new, old):
    """Whether `new` has all that `old` has. It may have more fields."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize(
    "backup", sorted(ROOT.glob("tests/store/samples/version-1/*.pigasus")), ids=lambda path: path.stem
)
def test_a_released_state_is_written_back_with_nothing_lost(backup, tmp_path):
    with zipfile.ZipFile(backup) as archive:
        connection = sqlite3.connect(archive.extract("pigasus.sqlite3", tmp_path))
    ((kind, stored),) = connection.execute("SELECT kind, state FROM on_table JOIN games ON id = game")
    connection.close()
    game = GAMES[kind]
    assert holds(json.loads(game.dump(game.load(stored.decode()))), json.loads(stored))
