"""Whose sentence has the voice: the show's, or a page's."""

import pytest

from pigasus.show.speaker.announcer import MOST_ASIDES, STALE_S, Announcer
from pigasus.show.speaker.mixer import Mixer
from pigasus.show.speaker.sentence import Sentence


class Voice:
    """Each sentence sounds as its own two letters."""

    def __init__(self):
        self.now_s = 0
        self.mixer = Mixer()
        self.announcer = Announcer(self.mixer, lambda sentence: sentence.words.encode(), lambda: self.now_s)

    def show(self, words):
        self.announcer.say(Sentence(words, "en", 1000))

    def page(self, words, after=False):
        self.announcer.say_aside(Sentence(words, "en", 30_000), after)

    def heard_at(self, now_s):
        self.now_s, heard = now_s, []
        for _ in range(10):
            self.announcer.tick()
            if maker := self.announcer._maker:
                maker.join()
            heard.append(self.mixer.take(1).strip(b"\0").decode())
        return [words for words in heard if words]


@pytest.fixture
def voice():
    return Voice()


def test_a_pages_sentence_waits_for_the_whole_time_of_the_shows(voice):
    voice.show("v1")
    voice.page("p1")
    voice.page("p2")
    assert (voice.heard_at(1), voice.heard_at(2)) == (["v1"], ["p2"])


def test_the_shows_next_sentence_drops_what_a_page_had_asked_for(voice):
    voice.page("p1")
    voice.page("p2", after=True)
    voice.show("v1")
    assert (voice.heard_at(0), voice.heard_at(2)) == (["v1"], [])


def test_a_pages_sentences_replace_or_follow_each_other(voice):
    voice.page("p1")
    voice.page("p2")
    voice.page("p3", after=True)
    assert voice.heard_at(0) == ["p2", "p3"]


def test_few_sentences_wait_and_none_for_long(voice):
    voice.show("v1")
    for n in range(9):
        voice.page(f"p{n}", after=True)
    assert len(voice.heard_at(2)) == 1 + MOST_ASIDES
    voice.show("v2")
    voice.page("p1")
    assert voice.heard_at(2 + STALE_S) == ["v2"]
