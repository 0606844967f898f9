"""What moves things on a real table: a person who follows prompts, or the rig file's `hands` command."""

import contextlib
import os
import select
import shlex
import signal
import subprocess
import tempfile
from dataclasses import dataclass

PROMPT_LIMIT_S = 300
CANNOT = 3
"""The exit status by which a command says that it has no means to make this move."""


class NoHands(Exception):
    """Nobody and nothing is there to make a move."""


class HandsFailed(Exception):
    """The command broke down."""


@dataclass(frozen=True)
class Move:
    """One thing to do, as the arguments of a command and as a sentence for a person."""

    words: tuple
    sentence: str


class Person:
    def __init__(self, terminal="/dev/tty", limit_s=PROMPT_LIMIT_S):
        self._terminal, self._limit_s = terminal, limit_s
        self._gone = None

    def make(self, moves):
        """Once a prompt has gone unanswered, nobody is waited for again."""
        if self._gone:
            raise NoHands(self._gone)
        request = " ".join(move.sentence for move in moves)
        answer = self._ask(f"\n>>> {request} Then press Enter (or s and Enter to skip). ")
        if not answer:
            self._gone = (
                f"No person answers at a terminal within {self._limit_s:g} s, and the rig names no hands."
            )
            raise NoHands(self._gone)
        if answer.strip().lower() == b"s":
            raise NoHands(f"The person at the table skipped: {request}")

    def _ask(self, prompt):
        # Not standard input and output, which pytest captures.
        with (
            contextlib.suppress(OSError),
            open(self._terminal, "r+b", 0, opener=_without_adopting) as terminal,
        ):
            terminal.write(prompt.encode())
            return terminal.read(1000) if select.select([terminal], [], [], self._limit_s)[0] else None
        return None


class Command:
    """Is run once for each move, in the rig file's folder and with no shell."""

    def __init__(self, config, folder):
        self._config, self._folder = config, folder

    def make(self, moves):
        for move in moves:
            words = [str(word) for word in move.words]
            status, said = self._run(words)
            if status == CANNOT:
                raise NoHands(f'The rig\'s hands cannot "{shlex.join(words)}".')
            if status is None:
                remedy = "It was stopped. If it needs longer, raise limit_s in the rig file."
                self._fail(words, f"took more than {self._config.limit_s} s. {remedy}", said)
            if status:
                self._fail(words, f"ended with status {status}.", said)

    def _run(self, words):
        """The exit status, or None if time ran out, and the end of its output."""
        # Into a file, since a pipe would stay open in any daemon that the command leaves running.
        with tempfile.TemporaryFile() as output:
            try:
                process = subprocess.Popen(
                    [*self._config.command, *words],
                    cwd=self._folder,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    process_group=0,
                )
            except OSError as error:
                self._fail(
                    words, f"could not be started: {error.strerror}. Check command in the rig file.", ""
                )
            try:
                status = process.wait(self._config.limit_s)
            except subprocess.TimeoutExpired:
                status = None
            finally:
                # Also on Ctrl-C: a robot must not go on moving.
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)
                    process.wait(self._config.limit_s)
            output.seek(max(0, output.seek(0, os.SEEK_END) - 2000))
            return status, output.read().decode(errors="replace").strip()

    def _fail(self, words, cause, said):
        # Its other arguments are left out, since they may hold a password.
        message = f'The rig\'s hands ({self._config.command[0]}), told to "{shlex.join(words)}", {cause}'
        raise HandsFailed(f"{message} They said:\n{said}" if said else message)


def _without_adopting(path, flags):
    return os.open(path, flags | os.O_NOCTTY)
