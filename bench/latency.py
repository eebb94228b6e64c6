#!/usr/bin/env python3
"""Measures how soon UCI engines answer, all in one run: the median of many turns (the worst)."""

import argparse
import statistics
import subprocess
import time
from pathlib import Path

TURNS = 100


class Engine:
    def __init__(self, path: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([path], stdin=pipe, stdout=pipe, text=True)
        self.ask("uci", "uciok")

    def ask(self, commands: str, answer: str) -> float:
        """Return the milliseconds until a line starts with `answer`."""
        assert self.process.stdin and self.process.stdout
        started = time.perf_counter()
        print(commands, file=self.process.stdin, flush=True)
        if not any(line.startswith(answer) for line in self.process.stdout):
            raise SystemExit(f"latency.py: no {answer} after {commands}")
        return 1000 * (time.perf_counter() - started)

    def search(self) -> tuple[float, float]:
        self.ask("position startpos moves e2e4 e7e5\nisready", "readyok")
        first_info = self.ask("go infinite", "info depth")
        time.sleep(0.01)
        return first_info, self.ask("stop", "bestmove")


def summary(times: list[float]) -> str:
    return f"{statistics.median(times):.2f} ({max(times):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engines", nargs="+")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--hash", type=int, default=4096, help="MB, for resizing and clearing")
    options = parser.parse_args()
    print("| Milliseconds | `go` to `info` | `stop` to `bestmove` | Resize | Clear |")
    print("|---" * 5 + "|")
    for path in options.engines:
        engine = Engine(path)
        engine.ask(f"setoption name Threads value {options.threads}\nisready", "readyok")
        starts, stops = zip(*(engine.search() for _ in range(TURNS)), strict=True)
        resize = engine.ask(f"setoption name Hash value {options.hash}\nisready", "readyok")
        engine.search()
        clear = engine.ask("ucinewgame\nisready", "readyok")
        cells = [summary(list(starts)), summary(list(stops)), f"{resize:.0f}", f"{clear:.1f}"]
        print(f"| {Path(path).name} | {' | '.join(cells)} |", flush=True)
        engine.process.communicate("quit\n")


if __name__ == "__main__":
    main()
