#!/usr/bin/env python3
"""Score `torres-robot see` on the labelled games of yonatanarbel17/deep_learning_project1.

Each game is a folder with a CSV file of frame numbers and piece placements, and its frames under
tagged_images. Misses are split by whether the frame shows a hand, an arm or a head.
"""

import argparse
import csv
import subprocess
import tempfile
from pathlib import Path

# The last row to use: after it, labels and frames disagree or frames are missing.
LAST_ROW = {2: 69, 6: 45, 4: 78, 5: 71}

# Rows in which part of a person is over the board. These are model-labelled, by looking.
INTRUDED = {
    2: {4, 8, 15, 39, 46, 60, 62, 63},
    6: {1, 4, 8, 11, 12, 18, 33, 34, 38},
    4: {1, 2, 4, 5, 6, 7, 8, 9, 12, 25, 30, 40, 43, 49, 51, 52, 56, 61},
    5: {5, 43},
}


def pieces_of(placement: str) -> dict[str, str]:
    pieces: dict[str, str] = {}
    for rank, row in enumerate(reversed(placement.split()[0].split("/")), 1):
        letters = "".join("." * int(letter) if letter.isdigit() else letter for letter in row)
        pieces |= {f"{'abcdefgh'[i]}{rank}": c for i, c in enumerate(letters) if c != "."}
    return pieces


def move_between(before: dict[str, str], after: dict[str, str]) -> str:
    """Name the move in UCI form; castling is the king's move."""
    arrivals = [square for square in after if before.get(square) != after[square]]
    target = max(arrivals, key=lambda square: after[square] in "Kk")
    piece = after[target]
    left = [s for s in before if s not in after and before[s].isupper() == piece.isupper()]
    origin = max(left, key=lambda square: before[square] == piece)
    return origin + target + (piece.lower() if before[origin] != piece else "")


def score_game(robot: Path, data: Path, game: int) -> None:
    folder = data / f"game{game}_per_frame"
    with (folder / f"game{game}.csv").open(newline="") as labels:
        rows = list(csv.DictReader(labels))[: LAST_ROW[game] + 1]
    frames = [folder / "tagged_images" / f"frame_{int(row['from_frame']):06d}.jpg" for row in rows]
    boards = [pieces_of(row["fen"]) for row in rows]
    moves = list(map(move_between, boards, boards[1:]))
    with tempfile.NamedTemporaryFile("w") as truth:
        print(*moves, file=truth, flush=True)
        command = [str(robot), "see", "--truth", truth.name, *map(str, frames)]
        seen = subprocess.run(command, capture_output=True, text=True, check=False)
    if not seen.stdout:
        raise SystemExit(seen.stderr)
    *lines, total = seen.stdout.splitlines()
    clear = [row for row in range(1, len(rows)) if row not in INTRUDED[game]]
    missed = [row for row in clear if lines[row - 1] != moves[row - 1]]
    print(
        f"game {game}: {total}; clear frames: {len(clear) - len(missed)} of {len(clear)} right",
        *missed,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("robot", type=Path, help="build/torres-robot")
    parser.add_argument("data", type=Path, help="that repository's data folder")
    arguments = parser.parse_args()
    for game in LAST_ROW:
        score_game(arguments.robot, arguments.data, game)


if __name__ == "__main__":
    main()
