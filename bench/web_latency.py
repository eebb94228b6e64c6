#!/usr/bin/env python3
"""Time from a move being sent to the opponent's page receiving it, over many online games.

It starts its own torres-web on loopback, with a fresh database. Each player holds an event stream
and a connection for moves, as a browser does. Beside the games it fetches a small file from the
same server: the cost of this client and of HTTP alone, under the same load.
"""

import argparse
import asyncio
import gc
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from typing import Any

TARGET_MS = 20
PATIENCE_S = 30
State = dict[str, Any]


class Connection:
    """Just enough HTTP/1.1 for this server, with as little work as possible."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader = reader
        self.writer = writer

    def send(self, path: str, token: str = "", body: State | None = None) -> None:
        data = "" if body is None else json.dumps(body)
        self.writer.write(
            f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(data)}\r\n\r\n{data}".encode()
        )

    async def head(self) -> bytes:
        head = await self.reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"the server answered {head.splitlines()[0].decode()}")
        return head

    async def body(self) -> bytes:
        length = (await self.head()).split(b"Content-Length: ")[1].split()[0]
        return await self.reader.readexactly(int(length))

    async def post(self, path: str, body: State) -> State:
        self.send(path, body=body)
        return dict(json.loads(await self.body()))

    async def state_at(self, plies: int) -> State:
        """Reads chunks of the event stream until a state has so many moves."""
        event = b""
        while True:
            size = int(await self.reader.readline(), 16)
            event += (await self.reader.readexactly(size + 2))[:-2]
            if not event.endswith(b"\n\n"):
                continue
            if event.startswith(b"data: "):
                state: State = json.loads(event.removeprefix(b"data: "))
                if len(state["moves"]) == plies:
                    return state
            event = b""


async def connect(port: int) -> Connection:
    return Connection(*await asyncio.open_connection("127.0.0.1", port))


@dataclass
class Seat:
    token: str
    orders: Connection
    events: Connection


@dataclass
class Run:
    port: int
    pause_s: float
    chance: random.Random
    ends_at: float = 0
    moves_ms: list[float] = field(default_factory=list)
    files_ms: list[float] = field(default_factory=list)


async def open_game(port: int) -> tuple[State, list[Seat]]:
    orders = [await connect(port), await connect(port)]
    host = await orders[0].post("/api/games", {"mode": "online", "clock": "30+2"})
    path = f"/api/games/{host['id']}"
    guest = await orders[1].post(f"{path}/join", {"invitation": host["invitation"]})
    seats = []
    for player, connection in zip([host, guest], orders, strict=True):
        events = await connect(port)
        events.send(f"{path}/events", player["token"])
        await events.head()
        seats.append(Seat(player["token"], connection, events))
    return guest, seats


async def play(run: Run, state: State, seats: list[Seat]) -> None:
    """Plays random moves at random moments. A game that ends is replaced by a new one."""
    while True:
        await asyncio.sleep(run.chance.uniform(0, 2 * run.pause_s))
        if time.monotonic() > run.ends_at:
            return
        if not state["legal"]:
            for seat in seats:
                seat.orders.writer.close()
                seat.events.writer.close()
            state, seats = await open_game(run.port)
        ply = len(state["moves"])
        mover, opponent = seats[ply % 2], seats[1 - ply % 2]
        order = {"move": run.chance.choice(state["legal"]), "ply": ply}
        sent_at = time.monotonic()
        mover.orders.send(f"/api/games/{state['id']}/move", mover.token, order)
        state = await opponent.events.state_at(ply + 1)
        run.moves_ms.append(1000 * (time.monotonic() - sent_at))
        await mover.orders.body()


async def fetch_files(run: Run) -> None:
    connection = await connect(run.port)
    while time.monotonic() < run.ends_at:
        await asyncio.sleep(0.02)
        sent_at = time.monotonic()
        connection.send("/pages/logo.svg")
        await connection.body()
        run.files_ms.append(1000 * (time.monotonic() - sent_at))


async def measure(run: Run, games: int, seconds: float) -> None:
    opened = [await open_game(run.port) for _ in range(games)]
    gc.disable()  # Its pauses would be counted against the server.
    run.ends_at = time.monotonic() + seconds
    work = asyncio.gather(fetch_files(run), *(play(run, *game) for game in opened))
    await asyncio.wait_for(work, seconds + 2 * run.pause_s + PATIENCE_S)


def summarise(name: str, times_ms: list[float]) -> tuple[float, float]:
    median, high = (statistics.quantiles(times_ms, n=100, method="inclusive")[i] for i in (49, 98))
    print(
        f"{name}: {len(times_ms)} samples, median {median:.2f} ms, "
        f"99th percentile {high:.2f} ms, worst {max(times_ms):.2f} ms"
    )
    return median, high


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Example: bench/web_latency.py build/torres-web --games 200"
    )
    parser.add_argument("server", nargs="?", default="build/torres-web")
    parser.add_argument("--games", type=int, default=200, help="at once (default 200)")
    parser.add_argument("--seconds", type=float, default=30, help="(default 30)")
    parser.add_argument("--pause", type=float, default=1, help="mean seconds a move (default 1)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not 1 <= options.games <= 2000 or not 0 <= 4 * options.pause <= options.seconds >= 1:
        parser.error("give 1 to 2000 games, and seconds for at least four moves")

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # All the players share one address, so the limits on an address are lifted.
    limits = ["--rate", "1000000", "--connections", "8192"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [options.server, "--port", "0", "--db", f"{folder}/games.db", *limits],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as server,
    ):
        assert server.stdout
        try:
            port = int(server.stdout.readline().rsplit(b":", 1)[1].strip(b"/\n"))
            run = Run(port, options.pause, random.Random(options.seed))
            asyncio.run(measure(run, options.games, options.seconds))
        finally:
            server.terminate()

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{options.games} games, {len(run.moves_ms) / options.seconds:.0f} moves a second")
    move_median, move_high = summarise("move to opponent", run.moves_ms)
    file_median, file_high = summarise("small file", run.files_ms)
    print(f"ratio: median {move_median / file_median:.1f}, 99th {move_high / file_high:.1f}")
    print(f"server: {usage.ru_utime + usage.ru_stime:.1f} CPU seconds")
    print(f"target of {TARGET_MS} ms: {'met' if move_high < TARGET_MS else 'missed'}")
    return 0 if move_high < TARGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())
