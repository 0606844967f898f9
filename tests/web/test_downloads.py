import os
import tempfile
import time

import pytest

from pigasus.web import downloads
from pigasus.words import NotFound


def test_two_fetches_at_once_are_both_whole_even_if_the_link_lapses_meanwhile():
    content, waiting = os.urandom(600_000), downloads.Downloads()
    with tempfile.TemporaryFile() as file:
        file.write(content)
        file.flush()
        token = waiting.offer(downloads.Download(file, "family.pigasus"), wait_s=0.5)
        first, second = waiting.fetch(token), waiting.fetch(token)
        deadline_s = time.monotonic() + 30
        while not file.closed:
            assert time.monotonic() < deadline_s
            time.sleep(0.01)
    in_turns = list(zip(first.chunks(), second.chunks(), strict=True))
    assert [b"".join(chunks) for chunks in zip(*in_turns, strict=True)] == [content, content]
    with pytest.raises(NotFound, match="too old"):
        waiting.fetch(token)
