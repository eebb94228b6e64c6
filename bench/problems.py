#!/usr/bin/env python3
"""Time the prover on a file of mates, or time the composer and ask a peer about its keys."""

import argparse
import re
import resource
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

PROOF_SECONDS = 10
COMPOSING_SECONDS = 60
PROBLEMS = 20


def run_timed(command: list[str], limit_s: int, stdin: str = "") -> tuple[str, float]:
    """Return the output and the CPU time. The system ends the command at the limit."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        ["sh", "-c", f'ulimit -t {limit_s}; exec "$@"', "sh", *command],
        input=stdin,
        stdout=subprocess.PIPE,
        text=True,
        check=False,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_proofs(torres: str, suite: Path) -> bool:
    """Fail on a wrong verdict, but not on one that came too late."""
    results: dict[int, list[tuple[bool, float]]] = defaultdict(list)
    sound = True
    for line in suite.read_text().splitlines():
        if claim := re.search(r"\bdm (\d+)", line):
            output, seconds = run_timed([torres, "solve", "-"], PROOF_SECONDS, line)
            proved = output.startswith("line 1 proved")
            results[int(claim[1])].append((proved, seconds))
            sound = sound and (proved or not output)
            if not proved:
                print(line, output.partition("\n")[0] or "out of time")
    for length, runs in sorted(results.items()):
        times = [seconds for _, seconds in runs]
        print(
            f"mate in {length}: proved {sum(proved for proved, _ in runs)} of {len(runs)}, "
            f"median {statistics.median(times):.3f} s, longest {max(times):.3f} s"
        )
    return sound


def peer_answer(peer: str, fen: str) -> tuple[str, bool]:
    """Return the peer's move, and whether it saw a mate in 3."""
    with subprocess.Popen(peer, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        assert engine.stdin and engine.stdout
        print(
            f"uci\nposition fen {fen} 0 1\ngo mate 3 nodes 20000000", file=engine.stdin, flush=True
        )
        mates = False
        for line in engine.stdout:
            mates = mates or " score mate 3 " in line
            if line.startswith("bestmove"):
                print("quit", file=engine.stdin, flush=True)
                return line.split()[1], mates
    return "", False


def time_composing(torres: str, peer: str) -> bool:
    command = [torres, "compose", "--mate", "3", "--count", str(PROBLEMS), "--seed", "1"]
    epd, seconds = run_timed(command, COMPOSING_SECONDS)
    verdicts, _ = run_timed([torres, "solve", "-"], PROOF_SECONDS, epd)
    fens = [line.partition(" bm ")[0] for line in epd.splitlines()]
    keys = re.findall(r"proved mate 3 key (\w+)\n", verdicts)
    agreed = sum(peer_answer(peer, fen) == (key, True) for fen, key in zip(fens, keys, strict=True))
    print(f"{len(fens)} mates in 3 in {seconds:.1f} s; the peer agrees with {agreed} keys")
    return agreed == PROBLEMS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("torres", help="the program to measure")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--solve", type=Path, metavar="FILE", help="EPD with dm")
    task.add_argument("--compose", metavar="PEER", help="a UCI engine that knows 'go mate'")
    options = parser.parse_args()
    if options.solve:
        return 0 if time_proofs(options.torres, options.solve) else 1
    return 0 if time_composing(options.torres, options.compose) else 1


if __name__ == "__main__":
    sys.exit(main())
