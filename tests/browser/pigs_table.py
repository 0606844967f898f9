"""Playing Pigs in a test: with other hands at the table, and by looking at the tablet."""

from playwright.sync_api import expect

ADA = {"seat": "red", "name": "Ada", "age": 9, "face": "1F98A"}
BEN = {"seat": "blue", "name": "Ben", "age": 5, "face": "1F43C"}


def begin(table, players=(ADA, BEN), **settings):
    """Rounds do not close by themselves unless the test says so: a busy machine would end them early."""
    game = next(game for game in table.api("GET", "/api/games") if game["id"] == "pigs")
    patient = {s["id"]: s["most"] for s in game["settings"] if s["id"] in ("quiet-ms", "all-placed-ms")}
    settings = patient | {name.replace("_", "-"): value for name, value in settings.items()}
    table.api("POST", "/api/game", {"kind": "pigs", "players": list(players), "settings": settings})


def turn(table, animal):
    table.move(animal, "centre")
    table.until(lambda state: state["game"]["view"]["animal"] == animal)


def put(table, chip, trait):
    """Waits until the chip rests."""
    table.move(chip, trait)

    def rests(state):
        chips = state["game"]["view"]["cards"].get(trait, {"chips": []})["chips"]
        return any(each["piece"] == chip and each["status"] != "touching" for each in chips)

    table.until(rests)


def end_round(table):
    table.api("POST", "/api/game/commands/end-round", {})


def end_round_and_skip(tablet, end="End round", skip="Skip"):
    tablet.tap(end)
    tablet.tap(skip)


def card(tablet, trait):
    return tablet.page.locator(f'.pigs-board [data-pad="{trait}"]')


def expect_phase(tablet, phase):
    expect(tablet.page.locator(".pigs")).to_have_attribute("data-phase", phase)


def expect_holder(tablet, trait, seat):
    expect(card(tablet, trait)).to_contain_class("held")
    expect(card(tablet, trait)).to_have_attribute("data-owner", seat)


def expect_pigs(tablet, **pigs):
    for seat, count in pigs.items():
        pen = tablet.page.locator(f'.pigs-pen[data-seat="{seat}"]')
        expect(pen.locator(".pigs-total")).to_have_text(str(count))
        expect(pen.locator(".pigs-five img")).to_have_count(count)
