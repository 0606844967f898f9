"""Streams of events, called at the ASGI level, since the test client waits for a reply's end."""

import asyncio

from pigasus.web.streams import MOST_FOR_ONE_BROWSER, MOST_STREAMS
from tests.web.served import as_parent, client_of, served


class Watcher:
    """A client of /api/events that stays until it hangs up, or the table does."""

    def __init__(self, app, query="", address="127.0.0.1", token=""):
        self.status = asyncio.get_running_loop().create_future()
        self.hung_up = asyncio.Event()
        scope = {"type": "http", "method": "GET", "path": "/api/events", "query_string": query.encode()}
        scope["headers"] = [(b"host", b"pigasus.local"), (b"authorization", f"Bearer {token}".encode())]
        scope |= {"client": (address, 50000), "server": ("192.168.1.7", 80)}
        self.ended = asyncio.ensure_future(app(scope, self.receive, self.send))

    async def receive(self):
        await self.hung_up.wait()
        return {"type": "http.disconnect"}

    async def send(self, message):
        if "status" in message:
            self.status.set_result(message["status"])


async def accepted(watchers):
    """How many got a stream. Then all hang up."""
    statuses = [await watcher.status for watcher in watchers]
    assert set(statuses) <= {200, 429}
    for watcher in watchers:
        watcher.hung_up.set()
        await watcher.ended
    return statuses.count(200)


def test_the_limits_hold_when_all_ask_at_once_and_a_closed_stream_frees_its_place():
    async def story(app):
        assert await accepted([Watcher(app) for _ in range(80)]) == MOST_STREAMS
        windows = [Watcher(app, "browser=1") for _ in range(6)]
        assert await accepted([*windows, Watcher(app, "browser=2")]) == MOST_FOR_ONE_BROWSER + 1

    with served(real=True) as table:
        asyncio.run(asyncio.wait_for(story(table.app), 30))


def test_the_stream_of_a_removed_device_ends():
    async def story(table):
        parent = as_parent(table)
        token = client_of(table.app, "192.168.1.50").post("/api/access", json={"pin": "2468"}).json()["token"]
        tablet, other = Watcher(table.app, address="192.168.1.50", token=token), Watcher(table.app)
        assert (await tablet.status, await other.status) == (200, 200)
        table.delete(
            f"/api/devices/{table.get('/api/devices', headers=parent).json()[0]['id']}", headers=parent
        )
        await tablet.ended
        assert not other.ended.done()

    with served(real=True) as table:
        asyncio.run(asyncio.wait_for(story(table), 30))
