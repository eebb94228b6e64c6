#!/usr/bin/env python3
"""Tunes the search's parameters by SPSA, with an engine that `make MODE=tune` built.

Each step moves every parameter up or down at random, plays that engine against its opposite, and
shifts all the parameters toward the winner. The state is saved after each step, so the same command
carries on. It ends by printing the values for search/params.h.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

PAIRS_A_STEP = 4
NUDGE = 1 / 8  # Of a parameter's range.


@dataclass
class Parameter:
    name: str
    value: float
    low: int
    high: int

    def moved(self, nudges: float) -> float:
        return min(max(self.value + nudges * NUDGE * (self.high - self.low), self.low), self.high)


def list_parameters(engine: str, pattern: str) -> list[Parameter]:
    reply = subprocess.run([engine], input="uci\n", capture_output=True, text=True, check=True)
    options = re.findall(
        r"name ([A-Z_]+) type spin default (\S+) min (\S+) max (\S+)", reply.stdout
    )
    return [
        Parameter(name, int(value), int(low), int(high))
        for name, value, low, high in options
        if re.search(pattern, name)
    ]


class Tuner:
    def __init__(self, arguments: argparse.Namespace, parameters: list[Parameter]) -> None:
        self.arguments = arguments
        self.parameters = parameters
        self.lock = threading.Lock()
        self.steps_done = 0
        if arguments.state.exists():
            saved = json.loads(arguments.state.read_text())
            self.steps_done = saved["steps"]
            for parameter in parameters:
                parameter.value = saved["values"].get(parameter.name, parameter.value)

    def save(self) -> None:
        values = {parameter.name: parameter.value for parameter in self.parameters}
        draft = self.arguments.state.with_suffix(".tmp")
        draft.write_text(json.dumps({"steps": self.steps_done, "values": values}, indent=1))
        draft.replace(self.arguments.state)

    def lead_of(self, signs: list[int], seed: int) -> int:
        """Wins less losses of the engine nudged by `signs`, against the one nudged against them."""
        command = [self.arguments.runner, "-rounds", str(PAIRS_A_STEP), "-games", "2", "-repeat"]
        command += ["-srand", str(seed), "-openings", f"file={self.arguments.openings}"]
        command += ["format=epd", "order=random", "-resign", "movecount=3", "score=500"]
        command += ["-draw", "movenumber=34", "movecount=6", "score=12"]
        for name, way in ("with", 1), ("against", -1):
            command += ["-engine", f"name={name}"] + [
                f"option.{parameter.name}={round(parameter.moved(way * sign))}"
                for parameter, sign in zip(self.parameters, signs, strict=True)
            ]
        command += ["-each", f"cmd={self.arguments.engine}", "proto=uci", *self.arguments.each]
        output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        wins = re.findall(r"^Finished game \d+ \((\w+) vs (\w+)\): (1-0|0-1)", output, re.MULTILINE)
        winners = [white if result == "1-0" else black for white, black, result in wins]
        return winners.count("with") - winners.count("against")

    def step(self, number: int) -> None:
        chance = random.Random(f"{self.arguments.seed} {number}")
        signs = [chance.choice((-1, 1)) for _ in self.parameters]
        lead = self.lead_of(signs, chance.randrange(1, 1 << 30))
        rate = self.arguments.rate * (1 - 0.75 * number / self.arguments.steps)
        with self.lock:
            for parameter, sign in zip(self.parameters, signs, strict=True):
                parameter.value = parameter.moved(rate * lead * sign)
            self.steps_done += 1
            self.save()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="such as build/tune/torres")
    parser.add_argument("openings", help="an EPD file")
    parser.add_argument("state", type=Path, help="a JSON file to create or carry on from")
    parser.add_argument("--runner", default="cutechess-cli", help="or fastchess")
    parser.add_argument("--each", nargs="+", default=["tc=2+0.02"], help="settings of both engines")
    parser.add_argument("--only", default="", help="a pattern of the names to tune")
    parser.add_argument("--steps", type=int, default=1000, help=f"of {2 * PAIRS_A_STEP} games")
    parser.add_argument("--rate", type=float, default=0.01, help="nudges for each game of lead")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    try:
        tuner = Tuner(arguments, list_parameters(arguments.engine, arguments.only))
        if not tuner.parameters:
            sys.exit(f"{arguments.engine} has no such parameters; build it with make MODE=tune")
        with ThreadPoolExecutor(arguments.threads) as pool:
            list(pool.map(tuner.step, range(tuner.steps_done, arguments.steps)))
    except (OSError, ValueError, KeyError, subprocess.CalledProcessError) as error:
        sys.exit(f"spsa.py: {error}")
    for parameter in tuner.parameters:
        print(parameter.name, round(parameter.value))


if __name__ == "__main__":
    main()
