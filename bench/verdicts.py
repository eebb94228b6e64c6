#!/usr/bin/env python3
"""Compares the blunders that `torres annotate` marks with those that another engine sees.

Usage: verdicts.py TORRES ENGINE REVIEWED.pgn CACHE
REVIEWED.pgn is annotate's output, for games that start as usual and had no notes of their own.
"""

import re
import subprocess
import sys
from pathlib import Path

from referee import Referee

# Every move gets the short search. One that loses SUSPECT points, or has ??, gets the long one.
SHORT_NODES, LONG_NODES, SUSPECT = 20_000, 300_000, 10


def loss(referee: Referee, moves: list[str], ply: int, nodes: int) -> float:
    before, after = (
        referee.lines(" ".join(["startpos moves", *moves[:count]]), nodes)[0]
        for count in (ply, ply + 1)
    )
    return 0 if before[0] == moves[ply] else before[1] - (100 - after[1])


def marked_plies(movetext: str) -> set[int]:
    main_line = re.sub(r"\([^)]*\)", " ", re.sub(r"\{[^}]*\}", " ", movetext))
    marked, plies = set(), 0
    for word in main_line.split():
        plies += word[0].isalpha()
        if word == "$4":
            marked.add(plies - 1)
    return marked


def main(torres: str, engine: str, path: str, cache: str) -> None:
    referee = Referee(engine, Path(cache))
    games = subprocess.check_output([torres, "pgn", path, "--to", "uci"], text=True).splitlines()
    movetexts = Path(path).read_text(errors="replace").split("\n\n")[1::2]
    judged: list[tuple[float, bool]] = []
    for game, movetext in zip(games, movetexts, strict=True):
        moves, marked = game.split(), marked_plies(movetext)
        judged += [
            (loss(referee, moves, ply, LONG_NODES), ply in marked)
            for ply in range(len(moves))
            if ply in marked or loss(referee, moves, ply, SHORT_NODES) >= SUSPECT
        ]
    referee.close()
    grave = [has_mark for lost, has_mark in judged if lost >= 20]
    ours = [lost < 5 for lost, has_mark in judged if has_mark]
    print(f"games {len(games)}")
    print(f"moves that lose 20 points or more: {len(grave)}, of which {sum(grave)} have ??")
    print(f"moves with ??: {len(ours)}, of which {sum(ours)} lose under 5 points")


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
