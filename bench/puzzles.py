#!/usr/bin/env python3
"""Asks another engine whether each solution of `torres puzzles` is the only one.

Usage: puzzles.py TORRES ENGINE PUZZLES.pgn CACHE   The first 100 puzzles are judged.
"""

import re
import subprocess
import sys
from pathlib import Path

from referee import Referee

NODES, PUZZLES = 400_000, 100

# A solution is the only one if the engine plays it, and any other move would be a blunder.
LEAST_GAP = 15


def main(torres: str, engine: str, path: str, cache: str) -> None:
    referee = Referee(engine, Path(cache))
    lines = subprocess.check_output([torres, "pgn", path, "--to", "uci"], text=True).splitlines()
    fens = re.findall(r'\[FEN "(.*)"\]', Path(path).read_text(errors="replace"))[:PUZZLES]
    confirmed = 0
    for fen, line in zip(fens, lines, strict=False):
        best, second = referee.lines(f"fen {fen}", NODES, 2)
        if best[0] == line.split()[0] and best[1] - second[1] >= LEAST_GAP:
            confirmed += 1
        else:
            print(f"{fen}: {line}; {best[0]} {best[1]:.0f}, {second[0]} {second[1]:.0f}")
    referee.close()
    print(f"confirmed {confirmed} of {len(fens)}")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
