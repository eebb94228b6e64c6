#!/usr/bin/env python3
"""Plays the matches whose results stand in docs/playing.md, and prints them as its tables.

Everything is limited by nodes, so the results do not depend on the machine or its load. The exit
status is 1 if a level scores under 65% against the one below.
"""

import argparse
import itertools
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass

SIMPLE_PLAYERS = ["random", "material", "location", "combined", "network"]
LEAST_STEP_PERCENT = 65

# The top level is held to a small part of its nodes, which no other level reaches. That makes
# the last step of the ladder cheap to measure, and can only understate it.
LADDER_NODES = 30000
LADDER_GAMES = {2: 200, 3: 200, 4: 200, 5: 100, 6: 60, 7: 40, 8: 16}

# A level, Stockfish's UCI_Elo, the nodes that either may spend on a move, and the games to play.
CALIBRATION = [
    (3, 1350, 2000, 120),
    (4, 1500, 3000, 120),
    (5, 1700, 5000, 120),
    (6, 1900, 12000, 90),
    (7, 2100, 30000, 60),
]

# A rating above level 7's, the nodes that Stockfish alone is held to, and the games to play.
RATINGS = [(2400, 50000, 32), (2850, 100000, 24)]


@dataclass
class Outcome:
    tally: str
    percent: float
    elo: str

    def __str__(self) -> str:
        return f"{self.tally} | {self.percent}% | {self.elo} |"


@dataclass
class Arena:
    torres: str
    scale: float
    threads: int

    def match(self, first: str, second: str, games: int, nodes: int = LADDER_NODES) -> Outcome:
        pairs = max(round(games * self.scale / 2), 1)
        options = f"--seed 1 --games {2 * pairs} --nodes {nodes} --threads {self.threads}"
        command = [self.torres, "match", first, second, *options.split()]
        output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        found = re.search(r"Score (\S+)%, Elo (.*) \(.*\n.*: (\d+) wins, (\d+) \w+, (\d+) ", output)
        assert found, output
        tally = f"+{found[3]} ={found[4]} -{found[5]}"
        return Outcome(tally, float(found[1]), found[2].replace("+/-", "±"))


def start_table(*names: str) -> None:
    columns = [*names, "Games", "Score", "Elo"]
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def players(arena: Arena) -> bool:
    start_table("Player", "Against")
    for second, first in itertools.combinations(SIMPLE_PLAYERS, 2):
        print(f"| `{first}` | `{second}` | {arena.match(first, second, 1000)}", flush=True)
    return True


def ladder(arena: Arena) -> bool:
    start_table("Player", "Against")
    print(f"| `level:1` | `material` | {arena.match('level:1', 'material', 200)}", flush=True)
    steps = []
    for level, games in LADDER_GAMES.items():
        first, second = f"level:{level}", f"level:{level - 1}"
        steps.append(arena.match(first, second, games))
        print(f"| `{first}` | `{second}` | {steps[-1]}", flush=True)
    return all(step.percent >= LEAST_STEP_PERCENT for step in steps)


def limited(command: str, elo: int) -> str:
    return f"uci:{command}; UCI_LimitStrength=true; UCI_Elo={elo}"


def find_stockfish() -> str:
    peer = shutil.which("stockfish", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    return peer or sys.exit("levels.py: stockfish is not installed")


def ratings(arena: Arena) -> bool:
    start_table("Player", "Stockfish's UCI_Elo", "Nodes")
    for elo, nodes, games in RATINGS:
        peer = f"sh -c \"sed -u 's/^go.*/go nodes {nodes}/' | {find_stockfish()}\""
        outcome = arena.match(limited(f'"{arena.torres}"', elo), limited(peer, elo), games, 10**7)
        print(f"| `UCI_Elo` {elo} | {elo} | {nodes:,} | {outcome}", flush=True)
    return True


def stockfish(arena: Arena) -> bool:
    start_table("Player", "Stockfish's UCI_Elo", "Nodes")
    for level, elo, nodes, games in CALIBRATION:
        peer = limited(f'"{find_stockfish()}"', elo)
        outcome = arena.match(f"level:{level}", peer, games, nodes)
        print(f"| `level:{level}` | {elo} | {nodes:,} | {outcome}", flush=True)
    return True


def main() -> int:
    tables = {table.__name__: table for table in (players, ladder, stockfish, ratings)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("torres", help="the program, such as build/torres")
    parser.add_argument("--only", choices=tables, help="just this table")
    parser.add_argument("--scale", type=float, default=1, help="times the usual number of games")
    parser.add_argument("--threads", type=int, default=1, help="games to play at once")
    options = parser.parse_args()
    arena = Arena(options.torres, options.scale, options.threads)
    passed = [table(arena) for name, table in tables.items() if options.only in (None, name)]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
