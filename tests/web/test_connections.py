"""The limits on connections, with real sockets to a small server of the test's own."""

import socket
import threading
import time
from contextlib import ExitStack, suppress

import pytest
import uvicorn

from pigasus.web import connections

HEAD = b"POST / HTTP/1.1\r\nHost: table\r\nContent-Length: %d\r\n\r\n"
STALL_S = 0.3


async def app(scope, receive, send):
    while (await receive()).get("more_body"):
        pass
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


@pytest.fixture
def connect():
    config = uvicorn.Config(
        app, http=connections.LimitedConnection, timeout_keep_alive=60, lifespan="off", log_config=None
    )
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        with ExitStack() as lines:
            yield lambda: lines.enter_context(socket.create_connection(listener.getsockname(), timeout=8))
        server.should_exit = True
        thread.join()


def is_closed(line):
    with suppress(ConnectionResetError):
        return line.recv(1000) == b""
    return True


def is_answered(line):
    line.sendall(HEAD % 0)
    return b"204" in line.recv(1000)


def test_half_sent_requests_time_out_and_an_idle_connection_stays(connect, monkeypatch):
    monkeypatch.setattr(connections, "STALL_S", STALL_S)
    idle, second_request = connect(), connect()
    assert is_answered(idle)
    assert is_answered(second_request)
    silent, half_head, half_body = connect(), connect(), connect()
    half_head.sendall(HEAD[:20])
    second_request.sendall(HEAD[:20])
    half_body.sendall(HEAD % 100 + b"{")

    assert [is_closed(line) for line in (silent, half_head, second_request, half_body)] == [True] * 4
    assert is_answered(idle)


def test_a_trickle_times_out_and_a_long_upload_does_not(connect, monkeypatch):
    monkeypatch.setattr(connections, "STALL_S", STALL_S)
    trickle, upload, parts = connect(), connect(), 40
    trickle.sendall(HEAD % parts)
    upload.sendall(HEAD % (parts * connections.LEAST_BYTES))
    for _ in range(parts):
        time.sleep(STALL_S / 15)
        upload.sendall(b"x" * connections.LEAST_BYTES)
        with suppress(OSError):
            trickle.sendall(b"x")

    assert b"204" in upload.recv(1000)
    assert is_closed(trickle)


@pytest.mark.parametrize("limit", ["MOST_CONNECTIONS", "MOST_FROM_ONE_ADDRESS"])
def test_connections_over_a_limit_are_closed_at_once(connect, monkeypatch, limit):
    monkeypatch.setattr(connections, limit, 5)
    lines = [connect() for _ in range(8)]
    assert [is_closed(line) for line in lines[5:]] == [True] * 3
    assert [is_answered(line) for line in lines[:5]] == [True] * 5
