"""Schemathesis sends every route what its schema allows, and what it does not, in the middle of a game."""

import subprocess
import sys

from tests.browser.demo import Demo
from tests.web.served import PLAYERS

# The stream never ends; abandoning would end the game that the other routes are to meet; a PDF is slow.
# Asking to be let in waits for the button. The table would connect to any broker that was made up here.
LEFT_OUT = r"/api/(events|access|game/abandon|paper/.+|mqtt)"
CONFIG = """
# A method that a route does not have never reaches any code of ours.
[phases.coverage]
unexpected-methods = []

[parameters]
"path.kind" = "pigs"

[[operations]]
include-path-regex = "^/api/cards/"
parameters = { "path.kind" = "animals" }
"""
WITHOUT_CHILD = """
import runpy
from pigasus import child_process

child_process.run = lambda task, function, *args: function(*args)
runpy.run_module("pigasus", run_name="__main__")
"""


class DemoWithoutChild(Demo):
    """A child gives way to every other test, and so takes many seconds. `test_family_data` uses real ones."""

    def program(self):
        return ["-c", WITHOUT_CHILD, "demo", "--seed", "1", *self.flags]


def test_no_request_causes_a_server_error(tmp_path):
    demo = DemoWithoutChild(tmp_path / "table")
    demo.start()
    try:
        demo.api("POST", "/api/game", {"kind": "pigs", "players": PLAYERS})
        demo.move("seal", "centre")
        (tmp_path / "schemathesis.toml").write_text(CONFIG)
        # With no PIN the demo lets everybody in, so the parent's routes are reached while none is set.
        run = subprocess.run(
            [
                *(sys.executable, "-m", "schemathesis.cli", "run", "--checks=not_a_server_error"),
                *("--seed=1", "--max-examples=10", "--phases=coverage,fuzzing", "--header=X-Pigasus: 1"),
                *(f"--exclude-path-regex=^({LEFT_OUT}|/api/pin)$", "--suppress-health-check=all"),
                f"http://127.0.0.1:{demo.port}/api/openapi.json",
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert run.returncode == 0, run.stdout + run.stderr
        assert demo.state()["version"] > 20
    finally:
        demo.stop()
    assert "Traceback" not in (tmp_path / "table.log").read_text()
