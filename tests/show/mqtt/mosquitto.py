"""A real mosquitto on loopback, and a listener that is a client of its own."""

import json
import signal
import socket
import subprocess
import time

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests import needs

USER, PASSWORD = "family", "öink 4:@/ secret"
PATIENCE_S = 60


def until(condition, meanwhile=lambda: time.sleep(0.02)):
    deadline_s = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline_s, "It never came about."
        meanwhile()
    return result


class Mosquitto:
    """It wants USER and PASSWORD, and keeps its retained messages across a restart."""

    def __init__(self, folder):
        self._program = needs.program("mosquitto", "sudo apt-get install mosquitto", "/usr/sbin/mosquitto")
        self._folder = folder
        # Bound but not listening: the port stays this test's, and refuses callers while the broker is down.
        self._held = socket.socket()
        self._held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._held.bind(("127.0.0.1", 0))
        self.port = self._held.getsockname()[1]
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self._listeners = []
        subprocess.run(["mosquitto_passwd", "-b", "-c", folder / "passwords", USER, PASSWORD], check=True)
        (folder / "mosquitto.conf").write_text(
            f"listener {self.port} 127.0.0.1\npassword_file {folder}/passwords\n"
            f"persistence true\npersistence_location {folder}/\nset_tcp_nodelay true\n"
            # Started by root, it would otherwise become a user who cannot read this folder.
            "user root\n"
        )
        self.start()

    def start(self):
        command = [self._program, "-c", self._folder / "mosquitto.conf"]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE)
        assert any(b" running" in line for line in self.process.stderr), "mosquitto did not start."

    def stop(self):
        self.process.send_signal(signal.SIGCONT)
        self.process.terminate()
        self.process.communicate()

    def close(self):
        for listener in self._listeners:
            listener.client.disconnect()
        if self.process.poll() is None:
            self.stop()
        self._held.close()

    def listen(self):
        self._listeners.append(Listener(self.port))
        return self._listeners[-1]

    def retained(self):
        """What a client that connects now is told, by topic."""
        listener = self.listen()
        return {message.topic: decoded(message) for message in listener.messages if message.retain}


def decoded(message):
    text = message.payload.decode()
    return json.loads(text) if text.startswith("{") else text


class Listener:
    """It hears every topic, but only while it is asked to wait."""

    def __init__(self, port):
        self.messages = []
        self.client = Client(CallbackAPIVersion.VERSION2)
        self.client.username_pw_set(USER, PASSWORD)
        self.client.on_message = lambda _, __, message: self.messages.append(message)
        self.client.connect("127.0.0.1", port)
        self.client.subscribe("#", qos=1)
        self.client.publish(mark := f"mark/{id(self)}", "", qos=1)
        self.until(lambda: self.on(mark))

    def until(self, condition):
        return until(condition, lambda: self.client.loop(0.05))

    def on(self, topic):
        return [decoded(message) for message in self.messages if message.topic == topic]

    def events(self, up_to, name="table"):
        topic = f"pigasus/{name}/event"
        self.until(lambda: any(event["kind"] == up_to for event in self.on(topic)))
        return self.on(topic)
