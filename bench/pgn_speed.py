#!/usr/bin/env python3
"""Usage: pgn_speed.py TORRES FILE [GAMES]

Repeats a PGN file until it holds at least GAMES games (default 200000), and has Torres and
pgn-extract each rewrite it once. Prints their CPU time and peak memory, and the ratio of the times.
"""

import math
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

DEFAULT_GAMES = 200_000


def summary(torres: str, path: Path) -> str:
    command = [torres, "pgn", str(path), "--to", "summary"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def watch_memory(pid: int, peak_kb: list[int], finished: threading.Event) -> None:
    """Sample the process's own high-water mark: wait4() would report this script's if larger."""
    while not finished.wait(0.2):
        try:
            lines = Path(f"/proc/{pid}/status").read_text().splitlines()
        except OSError:
            return
        peak_kb += [int(line.split()[1]) for line in lines if line.startswith("VmHWM")]


def measure(command: list[str], output: Path) -> float:
    """Print what a run cost, and return its CPU seconds."""
    peak_kb = [0]
    finished = threading.Event()
    with output.open("wb") as sink:
        process = subprocess.Popen(command, stdout=sink, stderr=subprocess.DEVNULL)
    threading.Thread(target=watch_memory, args=(process.pid, peak_kb, finished)).start()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    finished.set()
    if process.returncode != 0:
        sys.exit(f"{command[0]} failed")
    seconds: float = usage.ru_utime + usage.ru_stime
    print(f"{Path(command[0]).name:12} {seconds:6.2f} s {max(peak_kb) / 1024:6.1f} MiB", flush=True)
    return seconds


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    torres, source = sys.argv[1], Path(sys.argv[2])
    wanted = int(sys.argv[3]) if len(sys.argv) == 4 else DEFAULT_GAMES
    peer = shutil.which("pgn-extract") or "/usr/games/pgn-extract"
    copies = math.ceil(wanted / int(summary(torres, source).split()[1]))

    with tempfile.TemporaryDirectory() as folder:
        games, ours, theirs = (Path(folder, name) for name in ("games", "ours", "theirs"))
        with games.open("wb") as file:
            file.writelines([source.read_bytes() + b"\n"] * copies)
        our_seconds = measure([torres, "pgn", str(games)], ours)
        their_seconds = measure([peer, "-s", str(games)], theirs)
        written = summary(torres, ours)
        if written != summary(torres, theirs):
            sys.exit("the two programs wrote different games")
    print(f"{written}: {their_seconds / our_seconds:.1f} times the speed of pgn-extract")


if __name__ == "__main__":
    main()
