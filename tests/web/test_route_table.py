"""Routes that are loaded on demand answer, and are guarded, from the very first request."""

from concurrent.futures import ThreadPoolExecutor

from pigasus.web.route_table import named_routes
from pigasus.web.routes import loaded_on_demand
from tests.web.served import as_parent, served


def names(table):
    return [name for name, _, _ in named_routes(table.app.routes)]


def test_the_page_and_the_state_load_no_further_route():
    with served() as table:
        for path in ("/", "/favicon.ico", "/photos/none", "/api/access", "/api/state", "/api/games"):
            table.get(path)
        assert "GET /api/history" not in names(table)


def test_a_route_outside_the_api_would_never_be_loaded_on_demand():
    assert [route.path for route in loaded_on_demand() if not route.path.startswith("/api/")] == []


def test_the_first_requests_are_answered_and_load_each_route_once():
    with served() as table, ThreadPoolExecutor() as pool:
        replies = pool.map(table.get, ["/api/history", "/api/paper", "/api/cards"])
        assert [reply.status_code for reply in replies] == [200] * 3
        assert names(table).count("GET /api/history") == 1


def test_the_schema_is_whole_when_it_is_asked_for_first():
    with served() as table:
        assert "/api/history" in table.get("/api/openapi.json").json()["paths"]


def test_a_child_gets_no_link_to_a_parents_route_that_is_not_loaded_yet():
    with served() as table:
        as_parent(table)
        assert "GET /api/backups/now" not in names(table)
        assert table.post("/api/links", json={"path": "/api/backups/now"}).json()["error"] == "pin-needed"
