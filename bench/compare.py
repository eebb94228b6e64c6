#!/usr/bin/env python3
"""Usage: compare.py TORRES [PEER...]

Measures perft and search speed beside the peers that are installed, all in one run, on one
thread. A figure is the best of a few turns, taken in rotation, by the CPU time that was used.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

POSITIONS = {
    "start": ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    "Kiwipete": ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
}
PEERS = ["stockfish", "mperft", "weiss", "ethereal-chess", "toga2"]
TURNS = 3
IDLE_RUNS = 4
SEARCH_MS = 2000


def run(command: list[str], dialogue: str, last: str) -> tuple[str, float]:
    """Return what the program says up to a line that starts with `last`, and its CPU seconds."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        process.stdin.write(dialogue)
        process.stdin.flush()
        said = ""
        for line in process.stdout:
            said += line
            if line.startswith(last):
                break
        process.stdin.close()
        process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
        process.returncode = 0
    return said, usage.ru_utime + usage.ru_stime


def perft(path: str, position: str, works: bool) -> tuple[int, float]:
    """Return the leaves and the CPU seconds of a perft, or of the same run with next to no work."""
    fen, depth = POSITIONS[position]
    plies = str(depth if works else 1)
    if Path(path).name == "mperft":
        said, seconds = run([path, "--bulk", "--fen", fen, "--depth", plies], "", "perft")
    else:
        said, seconds = run([path], f"position fen {fen}\ngo perft {plies}\n", "Nodes")
    return int(re.findall(r": +(\d+)", said)[-1]), seconds


def search(path: str, position: str, works: bool) -> tuple[int, float]:
    """Return the nodes and the CPU seconds of a search, or of the same run with next to no work."""
    fen, _ = POSITIONS[position]
    limit = f"movetime {SEARCH_MS}" if works else "depth 1"
    setup = "uci\nsetoption name OwnBook value false\nsetoption name Hash value 16\nisready\n"
    said, seconds = run([path], f"{setup}position fen {fen}\ngo {limit}\n", "bestmove")
    return int(re.findall(r"\bnodes (\d+)", said)[-1]), seconds


def table(
    title: str, paths: list[str], count: Callable[[str, str, bool], tuple[int, float]]
) -> None:
    print(f"\n{title}, in millions a second (and Torres's speed as a multiple)")
    best = {(path, name): 0.0 for path in paths for name in POSITIONS}
    # The least start-up is left out: a slow one can outlast a perft, and would pass for speed.
    start_up = {case: min(count(*case, False)[1] for _ in range(IDLE_RUNS)) for case in best}
    for _ in range(TURNS):
        for case, fastest in best.items():
            nodes, seconds = count(*case, True)
            best[case] = max(fastest, nodes / (seconds - start_up[case]))
    print(f"{'':16}" + "".join(f"{name:>20}" for name in POSITIONS))
    for path in paths:
        cells = (
            f"{best[path, name] / 1e6:12.2f} ({best[paths[0], name] / best[path, name]:.2f}x)"
            for name in POSITIONS
        )
        print(f"{Path(path).name:16}" + "".join(cells), flush=True)


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        print(__doc__, file=sys.stderr)
        return 2
    search_path = os.environ.get("PATH", "") + os.pathsep + "/usr/games"
    found = (shutil.which(name, path=search_path) for name in sys.argv[2:] or PEERS)
    peers = [path for path in found if path]
    if not peers:
        print("No peer is installed; Debian has stockfish, ethereal-chess and toga2.")
    counters = [path for path in peers if Path(path).name.startswith(("stockfish", "mperft"))]
    searchers = [path for path in peers if Path(path).name != "mperft"]
    table("Perft leaves", [sys.argv[1], *counters], perft)
    table("Search nodes", [sys.argv[1], *searchers], search)
    return 0


if __name__ == "__main__":
    sys.exit(main())
