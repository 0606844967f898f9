"""A table with no button that has lost its store, PIN and devices still opens to its printed address."""

import pytest

from pigasus.store import Store
from pigasus.store.files import STORE_NAME
from pigasus.web.access import code
from tests.web.served import client_of, served


def test_the_newest_printed_address_still_lets_a_parent_in(tmp_path):
    with Store.open(tmp_path) as store:
        replaced, printed = code.current_code(store), code.renew_code(store)
    (tmp_path / STORE_NAME).write_bytes(b"rubbish" * 1000)

    with served(real=True, directory=tmp_path) as table:
        tablet = client_of(table.app, "192.0.2.7")
        assert tablet.post("/api/access", json={"code": replaced}).status_code == 401
        assert tablet.post("/api/access", json={"code": printed}).status_code == 201
        assert tablet.post("/api/pin", json={"pin": "1357"}).status_code == 200
    assert (tmp_path / code.SPARE_NAME).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("damage", [b"", b"abc", b"\xff" * 11])
def test_a_damaged_spare_is_never_taken_for_the_code(tmp_path, damage):
    (tmp_path / code.SPARE_NAME).write_bytes(damage)
    with Store.open(tmp_path) as store:
        assert len(made := code.current_code(store)) == 11
    assert (tmp_path / code.SPARE_NAME).read_text() == f"{made}\n"
