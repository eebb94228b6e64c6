#!/usr/bin/env python3
"""Scores any UCI engine on an EPD file of `bm` or `dm` positions, as `torres epd` scores Torres.

Each search starts from a cleared 16 MB table. It is stopped early once it has found its mate.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path


def coordinates(torres: str, fen: str, moves: list[str]) -> list[str]:
    games = "".join(f'[FEN "{fen}"]\n\n{move} *\n\n' for move in moves)
    command = [torres, "pgn", "-", "--to", "uci"]
    return subprocess.check_output(command, input=games, text=True).split()


def search(engine: "subprocess.Popen[str]", fen: str, limit: str, mate: int) -> tuple[str, bool]:
    """Return the engine's move, and whether it saw a mate in at most `mate`."""
    assert engine.stdin and engine.stdout
    print(
        f"ucinewgame\nposition fen {fen}\ngo {limit.format(mate=mate)}",
        file=engine.stdin,
        flush=True,
    )
    mates = False
    for line in engine.stdout:
        if line.startswith("bestmove"):
            return line.split()[1], mates
        found = re.search(r" score mate (\d+) (?!upperbound)", line)
        if found and int(found[1]) <= mate and not mates:
            mates = True
            print("stop", file=engine.stdin, flush=True)
    sys.exit(f"suite.py: the engine ended at {fen}")


def solves(engine: "subprocess.Popen[str]", line: str, torres: str, limit: str) -> bool:
    fen = " ".join(line.split()[:4]) + " 0 1"
    best = re.search(r"\bbm ([^;]+)", line)
    mate = re.search(r"\bdm (\d+)", line)
    if not best and not mate:
        sys.exit(f"suite.py: there is no bm or dm in: {line}")
    move, mates = search(engine, fen, limit, int(mate[1]) if mate else 0)
    return (not mate or mates) and (not best or move in coordinates(torres, fen, best[1].split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("torres", help="the program that reads the moves, such as build/torres")
    parser.add_argument("engine", help="the one to score")
    parser.add_argument("suite", type=Path)
    parser.add_argument("--nodes", type=int, default=1000000)
    parser.add_argument("--go-mate", type=int, metavar="MS", help="use `go mate`, for so long")
    parser.add_argument("--dm", type=int, nargs="+", help="only the mates of these lengths")
    options = parser.parse_args()
    limit = (
        f"mate {{mate}} movetime {options.go_mate}" if options.go_mate else f"nodes {options.nodes}"
    )
    pipe = subprocess.PIPE
    try:
        lines = [line for line in options.suite.read_text().splitlines() if line.strip()]
        if options.dm:
            lines = [line for line in lines if any(f" dm {n};" in line for n in options.dm)]
        with subprocess.Popen(options.engine, stdin=pipe, stdout=pipe, text=True) as engine:
            print("uci\nsetoption name Hash value 16", file=engine.stdin)
            solved = sum(solves(engine, line, options.torres, limit) for line in lines)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"suite.py: {error}")
    print(f"solved {solved} of {len(lines)}")


if __name__ == "__main__":
    main()
