"""Another UCI engine as the judge of Torres's reviews and puzzles. Its answers are cached."""

import json
import math
import subprocess
from pathlib import Path

# The customary curve from centipawns to winning chances, as Lichess publishes it.
SLOPE = 0.00368208

Line = tuple[str, float, int]  # A move, the mover's chances of 100 after it, and its mate or 0.


class Referee:
    def __init__(self, command: str, cache: Path) -> None:
        self.engine = subprocess.Popen(
            [command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.cache = cache
        known = cache.read_text().splitlines() if cache.exists() else []
        self.answers: dict[str, list[Line]] = dict(map(json.loads, known))

    def close(self) -> None:
        self.engine.communicate("quit\n")

    def lines(self, position: str, nodes: int, count: int = 1) -> list[Line]:
        """The best `count` moves of what follows `position` in a UCI command, best first."""
        key = f"{nodes} {count} {position}"
        if key not in self.answers:
            self.answers[key] = self.search(position, nodes, count)
            with self.cache.open("a") as file:
                print(json.dumps([key, self.answers[key]]), file=file)
        return self.answers[key]

    def search(self, position: str, nodes: int, count: int) -> list[Line]:
        assert self.engine.stdin and self.engine.stdout
        self.engine.stdin.write(
            f"setoption name Hash value 4\nsetoption name MultiPV value {count}\n"
            f"position {position}\ngo nodes {nodes}\n"
        )
        self.engine.stdin.flush()
        found: dict[int, Line] = {}
        for text in self.engine.stdout:
            words = text.split()
            if words[:1] == ["bestmove"]:
                break
            if "score" not in words or "lowerbound" in words or "upperbound" in words:
                continue
            kind, value = words[words.index("score") + 1], int(words[words.index("score") + 2])
            rank = int(words[words.index("multipv") + 1]) if "multipv" in words else 1
            move = words[words.index("pv") + 1] if "pv" in words else ""
            if kind == "mate":
                found[rank] = (move, 100.0 * (value > 0), value)
            else:
                found[rank] = (move, 100 / (1 + math.exp(-SLOPE * value)), 0)
        return [found[rank] for rank in sorted(found)]
