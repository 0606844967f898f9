"""Starts the node on a Pico, under the hardware watchdog."""

import random

import machine

from pico.board import PicoBoard, read_settings
from pigasus_node.node import Node

# Ctrl-C and errors end the program but not the watchdog, so the node comes back by itself.
# `pigasus flash` has this long to switch the watchdog off.
WATCHDOG_MS = 3000


def start() -> None:
    settings = read_settings()
    board = PicoBoard(settings)
    try:
        node = Node(board, settings, random.getrandbits(30) or 1)
        node.run(machine.WDT(timeout=WATCHDOG_MS).feed)
    finally:
        # Whoever has the prompt next must find the buses free.
        board.stop_beat()
        board.darken()
