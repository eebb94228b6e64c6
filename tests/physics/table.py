"""The board and the spares, and which piece stands where."""

import configparser
import re
from pathlib import Path

import numpy as np
import world

from bench import Bench

BOARD_SHIFT, BOARD_TURN = 0.005, np.radians(2)


class Table:
    """Where the board truly is, which is not where the profile says."""

    def __init__(self, path: Path, chance: np.random.Generator, is_displaced: bool) -> None:
        self.values = configparser.ConfigParser(strict=False, inline_comment_prefixes=";")
        self.values.read(path)
        a1, h1, a8 = (self.place("board", key) for key in ("a1", "h1", "a8"))
        middle, way = (h1 + a8) / 2, chance.uniform(0, 2 * np.pi)
        angle = BOARD_TURN * chance.choice([-1, 1]) * is_displaced
        turn = np.array(
            [[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, 0, 1]]
        )
        shift = BOARD_SHIFT * np.array([np.cos(way), np.sin(way), 0]) * is_displaced
        self.squares = {
            "abcdefgh"[file] + str(rank + 1): middle
            + shift
            + turn @ (a1 + (h1 - a1) * file / 7 + (a8 - a1) * rank / 7 - middle)
            for file in range(8)
            for rank in range(8)
        }
        self.square, self.surface = np.linalg.norm(h1 - a1) / 7, a1[2]
        self.spares = [
            (letter, world.from_profile([x, y, self.surface * 1000]))
            for letter, x, y in re.findall(
                r"^spare = (\w) (\S+) (\S+)", path.read_text(), re.MULTILINE
            )
        ]

    def place(self, section: str, key: str) -> np.ndarray:
        return world.from_profile(self.values[section][key].split())

    def length(self, key: str) -> float:
        return float(self.values["pieces"][key + "_mm"]) / 1000


def locate(bench: Bench, table: Table) -> dict[int, tuple[str | None, float]]:
    """Return each piece's square, or None beside the board, and how far it is from that centre."""
    names, centres = list(table.squares), np.array(list(table.squares.values()))
    found = {}
    for piece in bench.pieces:
        distances = np.linalg.norm((centres - bench.data.xpos[piece])[:, :2], axis=1)
        nearest = int(distances.argmin())
        found[piece] = (
            names[nearest] if distances[nearest] < 0.75 * table.square else None,
            distances[nearest],
        )
    return found
