"""A parent chooses who speaks, and gives a broker. Real ALSA and a real mosquitto are at the other end."""

from contextlib import closing

from tests.show.mqtt.mosquitto import PASSWORD, USER, Mosquitto
from tests.show.speaker.ears import Ears, espeak
from tests.web.served import PLAYERS

SAMPLE = "Hello! This is how I sound. Who wants to play?"


def test_a_parent_sets_up_the_sound_and_a_broker(start_demo, open_tablet, tmp_path):
    ears = Ears(tmp_path / "sound")
    demo = start_demo("--speaker", ears.device)
    demo.until(lambda state: state["speaker"]["speaks"])
    tablet = open_tablet(demo, "#/parent/sound")
    tablet.sees("every tablet is silent")
    tablet.tap("Volume: more")
    demo.until(lambda state: state["speaker"]["volume"] == 9)
    tablet.tap("Try it")
    ears.hears(espeak(SAMPLE), at_least=0.9)
    demo.api("POST", "/api/game", {"kind": "pigs", "players": PLAYERS})
    demo.move("elephant", "centre")
    ears.hears(espeak("African elephant!"), at_least=0.7)
    assert (tablet.said(), tablet.page.evaluate("notes")) == ([], 0)
    assert tablet.serious_findings() == []

    tablet.tap("The tablet speaks", exact=False)
    tablet.sees("the table is silent")
    tablet.tap("Try it")
    tablet.hears(SAMPLE)
    assert tablet.page.evaluate("notes") >= 2

    with closing(Mosquitto(tmp_path)) as broker:
        tablet.tap("Back")
        tablet.tap("Smart home")
        field = tablet.page.get_by_label
        field("The broker’s address").fill(f"127.0.0.1:{broker.port}")
        field("User").fill(USER)
        field("Password").fill("wrong")
        tablet.tap("Connect")
        tablet.sees("refuses the user or the password")
        field("Password").fill(PASSWORD)
        tablet.tap("Save")
        tablet.sees("is connected to the broker")
        listener = broker.listen()
        field("Send the players’ names too").click()
        listener.until(lambda: "names" in listener.on("pigasus/table/state")[-1])
        assert tablet.serious_findings() == []
        tablet.tap("Switch off")
        tablet.tap("Yes")
        tablet.sees("Nothing is sent")
        listener.until(lambda: listener.on("pigasus/table/state")[-1] == "")
