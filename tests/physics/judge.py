"""Has torres-robot calibrate and play on the makers' SO-101 in MuJoCo, and counts the faults."""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import picture
import world
from games import Rules, kind_of, make_game
from person import Calibrator, Newcomer, set_up
from table import Table, locate

from bench import Bench, FaultError

NAMES = {"P": "pawn", "N": "knight", "B": "bishop", "R": "rook", "Q": "queen", "K": "king"}


def calibrate(
    bench: Bench,
    table: Table,
    chance: np.random.Generator,
    options: argparse.Namespace,
    board: dict[str, str],
    output: Path,
) -> None:
    if options.start:
        person = Newcomer(bench, table, chance, board)
        arguments = ["start", "--profile", output]
    else:
        person = Calibrator(bench, table, chance)
        arguments = ["calibrate", "--profile", options.profile, "--output", output]
    bench.is_held_by_hand = True
    bench.run(arguments, answer=person.answer)
    bench.is_held_by_hand, bench.on_tick = False, lambda: None


def play_ply(
    bench: Bench, table: Table, arguments: list, program: str, move: str, before: dict, after: dict
) -> float:
    """Return how far off centre the moved pieces stand, at the most."""
    moved = [
        piece
        for piece, (square, _) in locate(bench, table).items()
        if (
            before.get(square) != after.get(square)
            if square
            else len(move) == 5 and bench.name(piece)[0] == after[move[2:4]]
        )
    ]
    others = [piece for piece in bench.pieces if piece not in moved]
    places = bench.data.xpos[others].copy()
    bench.allow(moved)
    bench.run(arguments, program)
    found = locate(bench, table)
    for piece, (square, distance) in found.items():
        if bench.data.xmat[piece, 8] < 0.99:
            raise FaultError(f"{bench.name(piece)} is toppled")
        if square and distance > table.square / 4:
            raise FaultError(f"{bench.name(piece)} is {distance * 1000:.1f} mm off {square}")
    if np.abs(bench.data.xpos[others] - places).max() > 0.0002:
        raise FaultError("another piece was pushed")
    if sorted((s, bench.name(piece)[0]) for piece, (s, _) in found.items() if s) != sorted(
        after.items()
    ):
        raise FaultError("the board does not show the position")
    return max(found[piece][1] for piece in moved if found[piece][0])


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, required=True, help="the makers' so101 folder")
    parser.add_argument("--build", type=Path, required=True, help="has torres and lockstep.so")
    parser.add_argument("--program", type=Path, help="another torres-robot to judge")
    parser.add_argument("--profile", type=Path, default=Path("robot/profiles/so101.ini"))
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--plies", type=int, default=80, help="the most in a game")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--stock-jaws", action="store_true", help="without the printed fingers")
    parser.add_argument(
        "--as-drawn",
        action="store_true",
        help="leave the board where the profile says, and do not calibrate",
    )
    parser.add_argument("--start", action="store_true", help="use `start` instead of `calibrate`")
    parser.add_argument("--picture", type=Path, help="draw the first game's last move")
    return parser.parse_args()


def photograph(bench: Bench, table: Table, path: Path) -> None:
    """Take the picture once a piece is well in the air."""

    def look() -> None:
        if any(bench.data.xpos[piece, 2] > table.surface + 0.015 for piece in bench.moved):
            picture.save(path, bench.model, bench.data, table.squares)
            bench.on_tick = lambda: None

    bench.on_tick = look


def main() -> int:
    options = parse_arguments()
    program, rules = (
        options.program or options.build / "torres-robot",
        Rules(options.build / "torres"),
    )
    nominal = Table(options.profile, np.random.default_rng(0), False)
    tip = [-0.0079, 0, -0.0981] if options.stock_jaws else [0, 0, world.make_fingers.TIP / 1000]
    heights = {letter: nominal.length(name) for letter, name in NAMES.items()}
    model = world.build(
        options.model,
        heights,
        nominal.length("diameter") / 2,
        nominal.surface,
        tip,
        not options.stock_jaws,
    )
    kinds, seconds, errors, faults = Counter(), [], [], 0
    for game in range(options.seed, options.seed + options.games):
        chance = np.random.default_rng(game)
        table = Table(options.profile, chance, not options.as_drawn)
        zeros = 2048 + chance.uniform(-40, 40, 6) * (not options.as_drawn)
        bench = Bench(model, zeros, program, (options.build / "lockstep.so").resolve())
        moves, boards = make_game(rules, game, options.plies)
        stage = "calibrating"
        with tempfile.TemporaryDirectory() as folder:
            profile = options.profile if options.as_drawn else Path(folder) / "arm.ini"
            try:
                if not options.as_drawn:
                    calibrate(bench, table, chance, options, boards[0], profile)
                stage = "planning"
                plans = subprocess.run(
                    [program, "plan", "--profile", profile, *moves],
                    capture_output=True,
                    text=True,
                    check=False,
                )
                if plans.returncode or plans.stderr:
                    raise FaultError(plans.stderr.strip())
                set_up(bench, table, boards[0], chance)
                for ply, (move, plan) in enumerate(
                    zip(moves, plans.stdout.splitlines(), strict=True)
                ):
                    stage, started_ms = f"ply {ply + 1}, {move}", bench.now_ms
                    if options.picture and game == options.seed and ply + 1 == len(moves):
                        photograph(bench, table, options.picture)
                    errors.append(
                        play_ply(
                            bench,
                            table,
                            ["run", "--profile", profile, "-"],
                            plan,
                            move,
                            *boards[ply : ply + 2],
                        )
                    )
                    seconds.append((bench.now_ms - started_ms) / 1000)
                    kinds[kind_of(boards[ply], move)] += 1
                stage = "parking"
                bench.allow([])
                if not options.program:
                    bench.run(["park", "--profile", profile])
                print(f"game {game}: {len(moves)} plies", flush=True)
            except FaultError as fault:
                faults += 1
                print(f"game {game}: fault at {stage}: {fault}", flush=True)
        bench.close()
    rules.process.communicate("quit\n")
    if seconds:
        print(
            f"plies {len(seconds)}", *(f"{kind} {count}" for kind, count in sorted(kinds.items()))
        )
        print(f"seconds-a-move median {np.median(seconds):.1f} worst {max(seconds):.1f}")
        print(f"off-centre-mm mean {np.mean(errors) * 1000:.1f} worst {max(errors) * 1000:.1f}")
    print(f"{options.games} games, {faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
