"""An old tablet on plain HTTP: it sleeps, its socket dies, and the table's plug is pulled."""

import signal
import time

from playwright.sync_api import expect

from tests.browser.pigs_table import begin, end_round, expect_holder, expect_phase, expect_pigs, put, turn


def test_a_tablet_sleeps_through_a_round_and_catches_up_in_silence(demo, open_tablet):
    begin(demo)
    demo.until_said("next-animal")
    tablet = open_tablet(demo)
    expect_phase(tablet, "waiting")
    assert tablet.page.evaluate("isSecureContext") is False
    said, notes = tablet.said(), tablet.page.evaluate("notes")

    # Its scripts stand still while its socket fills up, and nothing tells it so afterwards.
    tablet.page.evaluate("clock.mayLeap = true")
    debugger = tablet.context.new_cdp_session(tablet.page)
    debugger.send("Debugger.enable")
    with_pause = []
    debugger.on("Debugger.paused", with_pause.append)
    debugger.send("Debugger.pause")
    while not with_pause:
        debugger.send("Runtime.getIsolateId")
    turn(demo, "seal")
    put(demo, "red-1", "fur")
    put(demo, "blue-1", "fur")
    put(demo, "red-2", "fins")
    end_round(demo)
    time.sleep(4)
    demo.api("POST", "/api/game/skip")
    demo.until_said("next-animal")
    debugger.send("Debugger.resume")

    tablet.sees("Round 2 of 5")
    expect_pigs(tablet, red=2, blue=0)
    assert (tablet.said(), tablet.page.evaluate("notes")) == (said, notes)

    turn(demo, "badger")
    tablet.hears("Badger")
    assert tablet.page.evaluate("notes") > notes


def test_the_tablet_tells_of_a_silent_socket_a_pulled_plug_and_a_damaged_memory(demo, open_tablet):
    begin(demo)
    turn(demo, "seal")
    put(demo, "red-1", "fur")
    tablet = open_tablet(demo)
    expect_holder(tablet, "fur", "red")
    offline = tablet.page.get_by_role("alert").filter(has_text="Not connected")

    demo.process.send_signal(signal.SIGSTOP)
    expect(offline).to_be_visible()
    demo.process.send_signal(signal.SIGCONT)
    expect(offline).to_be_hidden()

    demo.stop()
    expect(offline).to_be_visible()
    # The Wi-Fi comes back later than the table, which has long said its sentence by then.
    tablet.context.set_offline(True)
    demo.start()
    demo.until_said("held-up")
    tablet.context.set_offline(False)
    expect(offline).to_be_hidden()
    tablet.hears("I am back.")
    expect_holder(tablet, "fur", "red")
    tablet.tap("Go on")
    put(demo, "blue-1", "fins")
    expect_holder(tablet, "fins", "blue")

    demo.stop()
    for file in demo.data.glob("*.sqlite3*"):
        file.write_bytes(b"worn out" * 1000)
    demo.start()
    remedy = demo.state()["health"]["store"]["message"]["en"]
    tablet.sees(remedy)
    tablet.hears(remedy)


def test_sound_waits_for_a_tap_shows_when_it_may_have_died_and_can_be_switched_off(demo, open_tablet):
    begin(demo)
    tablet = open_tablet(demo, start=False)
    tablet.sees("Tap to start")
    assert tablet.said() == []
    tablet.start()
    speaker = tablet.page.get_by_role("button", name="Switch the sound")
    expect(speaker).to_have_accessible_name("Switch the sound off")

    tablet.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(speaker).to_have_accessible_name("Switch the sound on")
    speaker.click()
    tablet.hears("The sound is on.")

    tablet.tap("Switch the sound off")
    said = tablet.said()
    turn(demo, "seal")
    expect_phase(tablet, "round")
    assert tablet.said() == said


def test_a_seventh_window_of_one_browser_plays_and_a_tap_on_a_closing_connection_is_sent_again(
    demo, open_tablet
):
    begin(demo)
    tablet = open_tablet(demo, "api/access", start=False)
    # This window stands in for six others, each with its stream.
    tablet.page.evaluate(
        """() => {
            localStorage.setItem("pigasus.1.browser", "7");
            window.streams = Array.from({ length: 6 }, () => new EventSource("/api/events?browser=7"));
            const answered = (each) => new Promise((done) => (each.onopen = each.onerror = done));
            return Promise.all(streams.map(answered));
        }"""
    )
    tablet.page = tablet.context.new_page()
    tablet.open()
    turn(demo, "seal")
    put(demo, "red-1", "fur")
    expect_holder(tablet, "fur", "red")

    sent = []

    def drop_the_first(route):
        sent.append(route.request.post_data_json["once"])
        return route.abort() if len(sent) == 1 else route.continue_()

    tablet.page.route("**/api/game/commands/*", drop_the_first)
    tablet.tap("End round")
    tablet.hears("Let’s see!")
    assert sent == [sent[0]] * 2
