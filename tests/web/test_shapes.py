"""The OpenAPI document says what the routes really answer."""

import re

import jsonschema_rs
import pytest

from pigasus.service.schemas import outcome_classes
from tests.needs import ROOT
from tests.web.served import PLAYERS, move, served, until


@pytest.fixture(scope="module")
def table():
    with served() as client:
        client.schema = client.get("/api/openapi.json").json()
        yield client


def shape_of(table, method, path, status):
    (content,) = table.schema["paths"][path][method]["responses"][status]["content"].values()
    return content["schema"]


def closed(node):
    """The schema, with no field allowed that it does not name."""
    if isinstance(node, list):
        return [closed(each) for each in node]
    if not isinstance(node, dict):
        return node
    named = node.get("type") == "object" and "properties" in node
    return {key: closed(value) for key, value in node.items()} | (
        {"additionalProperties": False} if named else {}
    )


def check(table, path, reply, method="get", status="200"):
    schema = {**shape_of(table, method, path, status), "components": table.schema["components"]}
    jsonschema_rs.validate(closed(schema), reply)


def test_every_answer_of_every_route_has_a_shape(table):
    vague = [
        (method, path, status)
        for path, methods in table.schema["paths"].items()
        for method, operation in methods.items()
        for status, response in operation["responses"].items()
        if (json := response.get("content", {}).get("application/json"))
        and not re.search(r"\$ref|'string'", str(json["schema"]))
    ]
    assert vague == []


def test_every_route_of_the_manual_is_in_the_schema(table):
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `(GET|POST|PUT|DELETE) (/api/[\w/]+)`", manual, re.MULTILINE)
    assert len(listed) >= 10
    for method, path in listed:
        route = path.replace("NAME", "{name}").replace("KIND", "{kind}").replace("ID", "{topic}")
        assert method.lower() in table.schema["paths"][route]
    assert "TableState" in str(table.schema["paths"]["/api/events"])


def test_every_outcome_is_documented_in_the_schema(table):
    documented = {shape.get("description") for shape in table.schema["components"]["schemas"].values()}
    outcomes = [each for each in outcome_classes() if each.__module__.startswith("pigasus.")]
    assert len(outcomes) > 30
    assert [each for each in outcomes if each.__doc__ not in documented or each.__doc__.endswith(")")] == []


def test_real_answers_fit_their_shapes(table):
    check(table, "/api/games", table.get("/api/games").json())
    check(table, "/api/game/commands/{name}", table.post("/api/game/commands/undo").json(), "post", "4XX")
    table.post("/api/game", json={"kind": "pigs", "players": PLAYERS})
    move(table, "seal", "centre")
    until(table, lambda state: state["game"]["view"]["animal"])
    for piece, pad in (("red-1", "fur"), ("blue-1", "fur")):
        move(table, piece, pad)
    check(table, "/api/state", until(table, lambda state: state["happenings"][-1]["kind"] == "race"))
    table.post("/api/game/commands/end-game")
    check(table, "/api/state", table.get("/api/state").json())
    table.post("/api/game", json={"kind": "chordata", "players": [{"seat": s, "name": s} for s in "ab"]})
    check(table, "/api/state", table.get("/api/state").json())
    for path in ("/api/history", "/api/animals"):
        check(table, path, table.get(path).json())
