"""What a real broker gets from a table on the virtual clock."""

import json
import signal
import socket
from dataclasses import dataclass, replace
from random import Random

import pytest

from pigasus.games.registry import GAMES
from pigasus.service import mqtt_payloads
from pigasus.service.notices import DeviceLetIn, GamePutAway
from pigasus.service.publisher import Happening
from pigasus.show.mqtt import connection, link
from pigasus.show.mqtt.settings import Broker, MqttSettings
from pigasus.sim import replay, script
from pigasus.sim.stage import Stage
from tests.games.variants import OWN_WORD, add_own_topic
from tests.needs import ROOT
from tests.service.tables import TWO, shown
from tests.show.mqtt.mosquitto import PASSWORD, USER, until

STATE, AVAILABILITY = "pigasus/table/state", "pigasus/table/availability"


class Table:
    def __init__(self, broker):
        self.stage = Stage("ideal")
        self.service = self.stage.service
        self.settings = MqttSettings(Broker("127.0.0.1", broker.port, False, USER, PASSWORD))
        self.service.mqtt.start(None)

    def configure(self, **changes):
        self.settings = replace(self.settings, **changes)
        with self.service.change():
            self.service.mqtt.configure(self.settings)

    def becomes(self, status):
        until(lambda: self.service.mqtt.view().status == status)

    def announce(self, count):
        for _ in range(count):
            self.service.publisher.announce(DeviceLetIn("Granny's phone"))
        self.service.publisher.announce(GamePutAway())


@pytest.fixture
def table(broker):
    table = Table(broker)
    yield table
    table.service.mqtt.close()


def test_a_whole_game_gives_each_outcome_once_and_no_name_or_answer(broker, table):
    listener, happenings = broker.listen(), []
    table.configure()
    table.service.publisher.subscribe(happenings.extend)
    table.announce(1)
    game = script.read(ROOT / "examples/whole-game.table")
    replay.begin(table.stage, game, 0)
    for cue in game.cues:
        table.stage.until(cue.begins_ms)
        replay.perform(table.stage, cue)
    table.stage.wait(3000)

    events = listener.events(up_to="winner")
    kinds = [each.outcome.kind for each in happenings]
    assert [event["n"] for event in events] == [each.n for each in happenings]
    assert [event["kind"] for event in events] == [*kinds[:-1], "winner"]
    standing = table.service.game.match.standing
    result = {"scores": dict(standing.scores), "winners": list(standing.winners)}
    assert result["winners"]
    assert result.items() <= events[-1].items()
    retained = broker.retained()
    assert retained[STATE] == {"status": "finished", "game": "pigs", "seats": ["red", "blue"], **result}
    assert retained[AVAILABILITY] == "online"
    assert "pigasus/table/event" not in retained
    everything = "".join(f"{message.topic} {message.payload.decode()}" for message in listener.messages)
    ids = [pad.id for pad in GAMES["pigs"].pads[1:]] + [piece.id for piece in GAMES.pieces]
    secrets = ["Mia", "Jonas", "Granny", '"correct"', "missed", *(f'"{id}"' for id in ids)]
    assert [secret for secret in secrets if secret in everything] == []


def test_a_quiz_on_an_own_topic_gives_its_outcomes_and_none_of_the_familys_words(broker, table):
    listener = broker.listen()
    deck = add_own_topic(table.stage.store, 1, Random(0))
    table.service.reload()
    table.configure()
    settings = {"topic": deck.id, "questions": f"{OWN_WORD}-0:{deck.traits[0].id}", "hear-out": False}
    table.stage.begin("quiz", replace(TWO, settings=settings))
    table.stage.put("blue-1", "yes", at_ms=500)
    table.stage.wait(1000)
    table.stage.wait(4000)

    events = listener.events(up_to="winner")
    for event in events:
        assert (event.pop("game"), event.pop("run"), event.pop("n") > 0) == (
            "quiz",
            table.service.publisher.run,
            True,
        )
    before, after = {"scores": {"red": 0, "blue": 0}}, {"scores": {"red": 0, "blue": 1}}
    assert events == [
        {"kind": "begun", **before},
        {"kind": "asked", "number": 1, **before},
        {"kind": "answered", "seat": "blue", **before},
        {"kind": "question-scored", "number": 1, "winner": "blue", **after},
        {"kind": "winner", "winners": ["blue"], "table_won": False, **after},
    ]
    assert {event["kind"] for event in events} <= mqtt_payloads.event_kinds()
    assert not [each for each in listener.messages if OWN_WORD in f"{each.topic} {each.payload}"]


def test_a_future_games_fields_stay_in_even_under_an_allowed_name():
    @dataclass
    class Dealt:
        hand: tuple = ("ace",)
        right: bool = True
        winner: str = "Ada"
        seats: tuple = ("red", "ace")
        round: str = "ace"
        seat: str = "red"
        kind: str = "dealt"

    event = mqtt_payloads.event_of(Happening(1, Dealt(), "pigs", 0), "run", None)
    assert event == {"kind": "dealt", "run": "run", "n": 1, "game": "pigs", "seat": "red"}


def test_home_assistant_is_told_of_entities_that_read_the_tables_topics(broker, table):
    table.configure(name="Kitchen-2")
    table.becomes("connected")
    retained = broker.retained()
    found = {topic: config for topic, config in retained.items() if topic.startswith("homeassistant/")}
    event = found.pop("homeassistant/event/pigasus_Kitchen-2/event/config")
    assert event["state_topic"] == "pigasus/Kitchen-2/event"
    assert {"winner", "scored", "played"} <= set(event["event_types"])
    assert "finished" not in event["event_types"]
    assert "homeassistant/sensor/pigasus_Kitchen-2/score_red/config" in found
    assert len({config["unique_id"] for config in found.values()}) == len(found)
    for config in found.values():
        assert retained[config["state_topic"]]["status"] == "idle"
        assert retained[config["availability_topic"]] == "online"
        assert config["device"] == event["device"]


def test_names_go_out_only_while_a_parent_allows_it_also_across_an_outage(broker, table):
    table.stage.begin("pigs", TWO)
    listener = broker.listen()
    table.configure(names=True)
    table.announce(0)
    assert listener.events(up_to="put-away")[0]["names"] == {"red": "Ada", "blue": "Ben"}
    assert broker.retained()[STATE]["names"] == {"red": "Ada", "blue": "Ben"}

    broker.stop()
    table.becomes("unreachable")
    table.announce(0)
    table.configure(names=False, broker=replace(table.settings.broker, password="wrong"))
    broker.start()
    listener = broker.listen()
    table.configure(broker=replace(table.settings.broker, password=PASSWORD))
    assert "Ada" not in json.dumps([listener.events(up_to="put-away"), broker.retained()])


def test_another_name_and_switching_off_take_the_retained_messages_back(broker, table):
    table.configure()
    table.becomes("connected")
    table.configure(name="attic")
    table.becomes("connected")
    assert [topic for topic in broker.retained() if "attic" not in topic] == []
    listener = broker.listen()
    with table.service.change():
        table.service.mqtt.configure(None)
    listener.until(lambda: "" in listener.on("pigasus/attic/availability"))
    assert broker.retained() == {}
    assert shown(table.stage)["mqtt"] is None


def test_a_table_that_is_stopped_says_that_it_is_offline(broker, table):
    table.configure()
    table.becomes("connected")
    listener = broker.listen()
    table.service.mqtt.close()
    listener.until(lambda: listener.on(AVAILABILITY)[-1] == "offline")


def test_a_refused_password_is_shown_and_only_the_latest_events_wait(broker, table, monkeypatch, caplog):
    monkeypatch.setattr(link, "MOST_WAITING", 5)
    listener, right = broker.listen(), table.settings.broker
    table.configure(broker=replace(right, password="wrong-guess"))
    table.becomes("refused")
    table.announce(7)
    version = table.service.publisher.version
    table.stage.wait(20)
    assert table.service.publisher.version > version
    assert "refuses the user or the password" in shown(table.stage)["mqtt"]["message"]["en"]
    table.configure(broker=right)
    assert [event["n"] for event in listener.events(up_to="put-away")] == [4, 5, 6, 7, 8]
    assert shown(table.stage)["mqtt"]["lost"] == 3
    assert "refuses" in caplog.text
    assert "wrong-guess" not in caplog.text + repr(table.settings)


def test_an_event_that_has_gone_stale_is_dropped(broker, table, monkeypatch):
    monkeypatch.setattr(link, "STALE_S", 0)
    listener = broker.listen()
    table.configure()
    table.announce(1)
    until(lambda: table.service.mqtt.view().lost == 2)
    monkeypatch.setattr(link, "STALE_S", 300)
    table.announce(0)
    assert [event["n"] for event in listener.events(up_to="put-away")] == [3]


def test_play_goes_on_while_the_broker_stands_still_and_nothing_comes_twice(broker, table, monkeypatch):
    monkeypatch.setattr(connection, "SLOW_S", 0.1)
    listener = broker.listen()
    table.configure()
    table.becomes("connected")
    broker.process.send_signal(signal.SIGSTOP)
    table.stage.begin("pigs", TWO)
    table.stage.put("seal", "centre")
    table.stage.wait(1500)
    table.becomes("slow")
    assert table.service.game.match.in_round
    table.announce(0)
    broker.process.send_signal(signal.SIGCONT)
    numbers = [event["n"] for event in listener.events(up_to="put-away")]
    assert numbers == [each.n for each in table.service.publisher.happenings]
    table.becomes("connected")


def test_a_web_server_in_place_of_a_broker_is_named_as_such(table):
    with socket.create_server(("127.0.0.1", 0)) as server:
        table.configure(broker=Broker("127.0.0.1", server.getsockname()[1]))
        with server.accept()[0] as other_end:
            other_end.recv(1000)
            other_end.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        table.becomes("no-broker")
