#!/usr/bin/env python3
"""Joins a room, and plays every round by letter frequency until the room closes.

    python3 examples/bot.py 127.0.0.1:2323 CODE NAME words/words.txt

It needs only the standard library. docs/bots.md explains it.
"""

from __future__ import annotations

import argparse
import json
import socket
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path
from typing import Any

Message = dict[str, Any]

#: The seconds of silence after which the bot checks that the server is still there.
SILENCE = 15
#: The seconds that it waits before each new try at connecting.
WAITS = (0.1, 0.5, 1, 2, *repeat(5, 24))
#: The codes for what may be over by the next try.
PASSING = {"shutdown", "cut_off", "idle", "server_full", "address_full", "unreachable"}
#: The errors of a guess that arrived after its round or its turn.
OVERTAKEN = {"too_late", "waiting", "not_your_turn"}


class RefusedError(Exception):
    """The server has said no, and would say it again."""


class Connection:
    """Lines out, and JSON objects in. A drop raises OSError."""

    def __init__(self, link: socket.socket) -> None:
        self.link = link
        self.unanswered = 0
        self.lines = self.read_lines()

    def send(self, line: str) -> None:
        """Sends a line, which will get exactly one reply."""
        self.link.sendall(f"{line}\n".encode())
        self.unanswered += 1

    def read_lines(self) -> Iterator[bytes]:
        """The server's lines. A silent link is tested, since it may have died unannounced."""
        rest = b""
        while True:
            try:
                data = self.link.recv(65536)
            except socket.timeout:
                if self.unanswered:
                    raise
                self.send("/ping")
                continue
            if not data:
                raise ConnectionError("the server closed the connection")
            *lines, rest = (rest + data).split(b"\n")
            yield from lines

    def receive(self) -> Message:
        """The next reply or notice. The greeting, which is plain text, is passed over."""
        message: Message = json.loads(next(line for line in self.lines if line.startswith(b"{")))
        if message["type"] == "reply":
            self.unanswered -= 1
        if message["event"] in ("error", "goodbye") and message["code"] not in OVERTAKEN:
            error = ConnectionError if message["code"] in PASSING else RefusedError
            raise error(message["message"])
        return message

    def ask(self, line: str) -> Message:
        """Sends a line and returns its reply, which has the board as any earlier notice left it."""
        self.send(line)
        while True:
            message = self.receive()
            if not self.unanswered:
                return message


def choose_letter(board: Message, words: list[str]) -> str:
    """The available letter that is in most of the words that fit the board, or else in most words."""
    mask: list[str | None] = board["mask"]
    available: list[str] = board["available"]
    fitting = [
        word
        for word in words
        if len(word) == len(mask)
        and all(
            letter == shown.lower() if shown else letter in available for letter, shown in zip(word, mask)
        )
    ]
    counts = Counter(chain.from_iterable(set(word) for word in fitting or words))
    return max(available, key=lambda letter: counts[letter])


class Bot:
    """A player whose place in the room outlasts any one connection."""

    def __init__(self, code: str, name: str, words: list[str]) -> None:
        self.code, self.name, self.words = code, name, words
        self.token: str | None = None

    def enter(self, server: Connection) -> Message:
        """Joins the room, or returns to the bot's place in it. The reply has the board."""
        server.ask("/json")
        if self.token:
            reply = server.ask(f"/resume {self.token}")
        else:
            server.ask(f"/name {self.name}")
            server.ask(f"/join {self.code}")
            reply = server.ask("/resume")
        print("Resumed." if self.token else "Joined.", flush=True)
        self.token = self.token or reply["token"]
        return reply

    def play(self, server: Connection, message: Message) -> None:
        """Follows the room from `message` on, with one guess in flight at most, until it closes."""
        while message["event"] not in ("closed", "removed"):
            if message["event"] == "finished":
                print(f"Round {message['round']}: {message['solution']}", flush=True)
            if message["expect"] == "guess" and message["available"] and not server.unanswered:
                server.send(f"/at {message['step']} {choose_letter(message, self.words)}")
            message = server.receive()

    def run(self, host: str, port: int) -> None:
        """Plays, and comes back after each drop."""
        waits = iter(WAITS)
        while True:
            try:
                with socket.create_connection((host, port), timeout=SILENCE) as link:
                    server = Connection(link)
                    board = self.enter(server)
                    waits = iter(WAITS)
                    self.play(server, board)
                    return
            except OSError:
                wait = next(waits, None)
                if wait is None or not self.token:
                    raise
                time.sleep(wait)


def main() -> None:
    """Reads the arguments, and plays."""
    parser = argparse.ArgumentParser(description="Plays in a room by letter frequency.")
    parser.add_argument("address", help="the server, such as 127.0.0.1:2323")
    parser.add_argument("code", help="the room's code")
    parser.add_argument("name", help="the bot's name")
    parser.add_argument("words", type=Path, help="the words that it knows, one a line, in UTF-8")
    arguments = parser.parse_args()
    host, _, port = arguments.address.rpartition(":")
    if not host or not port.isdecimal():
        parser.error("the address needs a host and a port, such as 127.0.0.1:2323")
    try:
        lines = arguments.words.read_text(encoding="utf-8-sig").lower().splitlines()
        Bot(arguments.code, arguments.name, [line.strip() for line in lines]).run(host.strip("[]"), int(port))
    except (OSError, UnicodeError, RefusedError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
