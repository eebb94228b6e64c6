#!/usr/bin/env python3
"""Measures self-play and training in several builds, all in one run, on one and two threads.

Every build plays with the same network, and trains on the first build's games.
"""

import argparse
import re
import subprocess
import tempfile
import time
from pathlib import Path


def run(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def train(build: Path, samples: Path, width: int, threads: int) -> tuple[int, int]:
    """Return the positions that the trainer kept, and how many it trained a second."""
    shape = ["--width", width, "--buckets", 8, "--batch", 16384, "--smoothing", 0.1]
    files = [samples, "--output", samples.with_suffix(".net")]
    said = run(build / "torres-train", *files, *shape, "--epochs", 3, "--threads", threads)
    kept = re.findall(r"training (\d+) held-out (\d+)", said)[0]
    return sum(map(int, kept)), max(map(int, re.findall(r"positions/s (\d+)", said)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "builds", nargs="+", type=Path, help="folders with both programs, oldest first"
    )
    parser.add_argument("--network", required=True, help="a file that all of them can read")
    parser.add_argument("--nodes", type=int, default=40)
    parser.add_argument("--games", type=int, default=4000)
    options = parser.parse_args()
    print(
        "| Build | Threads | Million kept an hour | Million trained a second, 256 wide | 512 wide |"
    )
    print("|---" * 5 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for threads in (1, 2):
            for index, build in enumerate(options.builds):
                samples = Path(folder, f"{threads}-{index}.samples")
                settings = ["--network", options.network, "--nodes", options.nodes, "--seed", 1]
                size = ["--games", options.games, "--threads", threads]
                started = time.perf_counter()
                run(build / "torres", "selfplay", "--output", samples, *settings, *size)
                hours = (time.perf_counter() - started) / 3600
                cells = [train(build, samples, 32, 1)[0] / hours]
                cells += [
                    train(build, Path(folder, "1-0.samples"), width, threads)[1]
                    for width in (256, 512)
                ]
                figures = " | ".join(f"{cell / 1e6:.2f}" for cell in cells)
                print(f"| {build} | {threads} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
