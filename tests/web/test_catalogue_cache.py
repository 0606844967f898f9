import asyncio
from types import SimpleNamespace

import pytest

from pigasus.web import catalogue_cache
from pigasus.web.catalogue_cache import MOST_REPLIES_A_SECOND, CatalogueCache


@pytest.fixture
def service():
    return SimpleNamespace(store=["seal"], publisher=SimpleNamespace(run="first", catalogue_version=0))


@pytest.fixture
def cache(service):
    return CatalogueCache(SimpleNamespace(engine=SimpleNamespace(service=service)))


def test_a_list_is_built_again_only_when_the_catalogue_has_changed(service, cache):
    assert cache.listing(list) == b'["seal"]'
    service.store.append("cat")
    assert cache.listing(list) == b'["seal"]'
    service.publisher.catalogue_version += 1
    assert cache.listing(list) == b'["seal","cat"]'


def test_replies_wait_only_when_they_come_in_a_crowd(cache, monkeypatch):
    waits_s, clock_s = [], iter([100, 100, 100, 101])

    async def sleep(seconds):
        waits_s.append(seconds)

    monkeypatch.setattr(catalogue_cache, "time", SimpleNamespace(monotonic=lambda: next(clock_s)))
    monkeypatch.setattr(catalogue_cache, "asyncio", SimpleNamespace(sleep=sleep))
    for _ in range(4):
        asyncio.run(cache.wait_for_turn())
    assert [wait_s * MOST_REPLIES_A_SECOND for wait_s in waits_s] == pytest.approx([0, 1, 2, 0])
