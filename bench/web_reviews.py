#!/usr/bin/env python3
"""Times moves against the engine in torres-web, idle and while ten reviews are under way.

It starts its own torres-web on loopback. The two conditions alternate, so that other load on the
machine falls on both.
"""

import argparse
import contextlib
import http.client
import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from typing import Any

REVIEWS = 10
ROUNDS = 3
MOVES_PER_ROUND = 20
OPENING = ["e4", "Nf3", "Nc3", "d3"]


class Client:
    def __init__(self, port: int) -> None:
        self.port = port

    def request(self, path: str, body: object = None, token: str = "") -> http.client.HTTPResponse:
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, f"/api/games{path}", data, headers | {"Connection": "close"})
        response = connection.getresponse()
        if response.status >= 400:
            raise SystemExit(f"{path}: {response.read().decode()}")
        return response

    def call(self, path: str, body: object = None, token: str = "") -> Any:
        with self.request(path, body, token) as response:
            return json.load(response)


@contextlib.contextmanager
def serve(program: str) -> Iterator[Client]:
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "--port", "0", "--rate", "100000", "--db", f"{folder}/games.db"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            try:
                assert server.stdout
                yield Client(int(server.stdout.readline().split(b":")[-1].strip(b"/\n")))
            finally:
                server.terminate()


def start_review(client: Client, chance: random.Random) -> str:
    """Of a random game of at most 80 plies. Returns its route."""
    state = client.call("", {"mode": "local"})
    game, token = f"/{state['id']}", state["token"]
    while state["legal"] and len(state["moves"]) < 80:
        move = {"move": chance.choice(state["legal"]), "ply": len(state["moves"])}
        state = client.call(f"{game}/move", move, token)
    if state["legal"]:
        client.call(f"{game}/resign", {}, token)
    client.call(f"{game}/review", {})
    return f"{game}/review"


def time_move(client: Client, level: int, move: str) -> tuple[float, float]:
    """Milliseconds until a first move is acknowledged, and until the engine has answered it."""
    state = client.call("", {"mode": "engine", "level": level})
    with client.request(f"/{state['id']}/events") as events:
        began = time.perf_counter()
        client.call(f"/{state['id']}/move", {"move": move, "ply": 0}, state["token"])
        acknowledged = time.perf_counter()
        next(e for e in events if e.startswith(b"data:") and len(json.loads(e[5:])["moves"]) == 2)
        return 1000 * (acknowledged - began), 1000 * (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", nargs="?", default="build/torres-web")
    parser.add_argument("--level", type=int, default=6)
    options = parser.parse_args()
    chance = random.Random(1)
    times: dict[int, list[tuple[float, float]]] = {0: [], REVIEWS: []}

    for count in [0, REVIEWS] * ROUNDS:
        with serve(options.server) as client:
            reviews = [start_review(client, chance) for _ in range(count)]
            for i in range(MOVES_PER_ROUND):
                times[count].append(time_move(client, options.level, OPENING[i % len(OPENING)]))
            if reviews and client.call(reviews[-1])["status"] == "done":
                raise SystemExit("the reviews ended before the moves; choose a lower level")

    for column, name in enumerate(["acknowledged", "engine's reply"]):
        idle, busy = ([pair[column] for pair in times[count]] for count in (0, REVIEWS))
        print(
            f"{name}: idle median {statistics.median(idle):.1f} ms, worst {max(idle):.1f}; "
            f"with {REVIEWS} reviews {statistics.median(busy):.1f}, worst {max(busy):.1f}; "
            f"ratio {statistics.median(busy) / statistics.median(idle):.2f}"
        )


if __name__ == "__main__":
    main()
