#!/usr/bin/env python3
"""Play whole simulated games, camera to arm, and count the special moves in them.

`torres-robot play` checks the table against the record after every ply, and fails if they differ.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

PROFILES = ["so101", "four-axis", "gantry", "four-axis"]

# The person can take en passant at once in these. Every other game is from the usual start.
EN_PASSANT_STARTS = {
    "white": "r2qk2r/ppp2ppp/2n1pn2/3pP3/3P4/2N2N2/PPP2PPP/R2QK2R w kq d6 0 1",
    "black": "r2qk2r/ppp2ppp/2n2n2/3p4/3Pp3/2N1PN2/PPP2PPP/R2QK2R b KQ d3 0 1",
}


def count_moves(output: str, person: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for dots, san in re.findall(r"^\d+(\.+) (\S+)$", output, re.MULTILINE):
        mover = "person" if (dots == ".") == (person == "white") else "robot"
        counts[f"{mover}'s moves"] += 1
        counts[f"{mover}'s castlings"] += san.startswith("O-O")
        counts[f"{mover}'s promotions"] += "=" in san
    return counts


def play(robot: Path, seed: int, folder: str) -> Counter[str]:
    profile = PROFILES[seed % len(PROFILES)]
    person = "black" if seed // len(PROFILES) % 2 else "white"
    from_middle = profile == "gantry"
    command = [str(robot), "play", "--sim", "--camera", "sim", "--seed", str(seed)]
    command += ["--profile", f"robot/profiles/{profile}.ini", "--pgn", f"{folder}/{seed}.pgn"]
    command += ["--color", person]
    levels = (1, 4) if seed % 3 else (4, 1)
    command += ["--level", str(levels[0]), "--person", f"level:{levels[1]}"]
    command += ["--fen", EN_PASSANT_STARTS[person]] if from_middle else []
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    ending = re.search(r"^(1-0|0-1|1/2-1/2) .*", done.stdout, re.MULTILINE)
    answers = re.search(r"(\d+) answers by hand and typed (\d+)", done.stdout)
    if done.returncode or not ending or not answers:
        print(f"game {seed}, {profile}: FAILED: {done.stderr.splitlines()[-1]}", flush=True)
        return Counter({"games failed": 1})
    print(f"game {seed}, {profile}: {ending[0]}; {answers[0]}", flush=True)
    counts = count_moves(done.stdout, person)
    counts["person's en passant captures, at least"] = bool(
        from_middle and re.match(r"1\.+ exd[36]", done.stdout)
    )
    counts.update(
        {"games finished": 1, "answers by hand": int(answers[1]), "typed": int(answers[2])}
    )
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("robot", type=Path, help="build/torres-robot")
    parser.add_argument("--games", type=int, default=20)
    arguments = parser.parse_args()
    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(arguments.games):
            totals.update(play(arguments.robot, seed, folder))
    for name, count in sorted(totals.items()):
        print(f"{name}: {count}")
    raise SystemExit(1 if totals["games failed"] else 0)


if __name__ == "__main__":
    main()
