"""Has torres-robot calibrate and play on the makers' SO-101 in MuJoCo, and counts the faults."""

import argparse
import configparser
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import mujoco
import numpy as np
import picture
import world
from games import Rules, kind_of, make_game

from bench import Bench, FaultError

OFF_CENTRE, BOARD_SHIFT, BOARD_TURN = 0.003, 0.005, np.radians(2)
HAND_ERROR, POSE_ERROR = 0.0005, np.radians(0.5)  # Of the person who calibrates, each way.
NAMES = {"P": "pawn", "N": "knight", "B": "bishop", "R": "rook", "Q": "queen", "K": "king"}
FINGERS_OPEN, FINGERS_TOUCH = np.radians(8.7), np.radians(-2.8)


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


def calibrate(
    bench: Bench, table: Table, chance: np.random.Generator, profile: Path, output: Path
) -> None:
    """Do as `calibrate` asks, with an unsteady hand."""
    qpos, zero_pose = bench.data.qpos, chance.uniform(-POSE_ERROR, POSE_ERROR, 5)
    turns = [
        "Turn the base",
        "Lean the upper",
        "Bend the forearm",
        "Swing the gripper",
        "Roll the gripper",
    ]

    def answer(question: str) -> str:
        corner = re.search(r"centre of (..)", question)
        target = (
            table.squares[corner[1]]
            if corner
            else table.spares[0][1]
            if "beside the board" in question
            else None
        )
        if "zero pose" in question or "From that pose" in question:
            qpos[:12] = 0
            qpos[0:10:2] = zero_pose + [0.35 * (turn in question) for turn in turns]
        elif "the fingers" in question:
            qpos[10] = FINGERS_OPEN if "Open" in question else FINGERS_TOUCH
        elif "should rest" in question:
            world.guide(bench.model, bench.data, table.place("robot", "rest"))
        elif target is not None:
            world.guide(
                bench.model, bench.data, target + [*chance.uniform(-HAND_ERROR, HAND_ERROR, 2), 0]
            )
        return "yes" if "yes/no" in question else ""

    bench.is_held_by_hand = True
    bench.run(["calibrate", "--profile", profile, "--output", output], answer=answer)
    bench.is_held_by_hand = False


def set_up(bench: Bench, table: Table, board: dict[str, str], chance: np.random.Generator) -> None:
    """Between games a person sets the pieces down, each up to 3 mm off centre."""
    model, data = bench.model, bench.data
    mujoco.mj_resetData(model, data)
    world.guide(model, data, table.place("robot", "rest"))
    bench.hold_here()
    unused = list(bench.pieces)
    for letter, centre in [
        *((letter, table.squares[square]) for square, letter in board.items()),
        *table.spares,
    ]:
        piece = next(body for body in unused if bench.name(body)[0] == letter)
        unused.remove(piece)
        way, facing = chance.uniform(0, 2 * np.pi, 2)
        offset = OFF_CENTRE * np.sqrt(chance.uniform()) * np.array([np.cos(way), np.sin(way), 0])
        data.joint(model.body_jntadr[piece]).qpos = [
            *(centre + offset),
            np.cos(facing),
            0,
            0,
            np.sin(facing),
        ]
    bench.allow([])
    bench.pass_time(500)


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
                    calibrate(bench, table, chance, options.profile, profile)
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
