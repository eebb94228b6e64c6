"""The person at the bench, who sets the pieces down and does as torres-robot asks."""

import re

import mujoco
import numpy as np
import world
from servos import TORQUE
from table import Table, locate

from bench import Bench

OFF_CENTRE = 0.003
HAND_ERROR, POSE_ERROR = 0.0005, np.radians(0.5)  # Each way.
FINGERS_OPEN, FINGERS_TOUCH = np.radians(8.7), np.radians(-2.8)
FOLDED = np.radians([0, -97, 90, 60, 0, 0])
JOINT_WORDS = ["base", "shoulder", "elbow", "wrist", "roll"]
TURNS = [
    "Turn the base",
    "Lean the upper",
    "Bend the forearm",
    "Swing the gripper",
    "Roll the gripper",
]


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


class Calibrator:
    """Answers `calibrate`, with an unsteady hand."""

    def __init__(self, bench: Bench, table: Table, chance: np.random.Generator) -> None:
        self.bench, self.table, self.chance = bench, table, chance
        self.zero_pose = chance.uniform(-POSE_ERROR, POSE_ERROR, 5)

    def touch(self, target: np.ndarray) -> None:
        slip = [*self.chance.uniform(-HAND_ERROR, HAND_ERROR, 2), 0]
        world.guide(self.bench.model, self.bench.data, target + slip)

    def answer(self, question: str) -> str:
        qpos = self.bench.data.qpos
        if "support the arm" in question:
            self.bench.is_held_by_hand = True
        elif "zero pose" in question or "From that pose" in question:
            qpos[:12] = 0
            qpos[0:10:2] = self.zero_pose + [0.35 * (turn in question) for turn in TURNS]
        elif "the fingers" in question:
            qpos[10] = FINGERS_OPEN if "Open" in question else FINGERS_TOUCH
        elif "should rest" in question:
            world.guide(self.bench.model, self.bench.data, self.table.place("robot", "rest"))
        elif corner := re.search(r"centre of (..)", question):
            self.touch(self.table.squares[corner[1]])
        elif "beside the board" in question:
            self.touch(self.table.spares[0][1])
        return "yes" if "yes/no" in question else ""


class Newcomer(Calibrator):
    """Answers `start` for an arm that is folded and limp, and says yes only to what happened."""

    def __init__(
        self, bench: Bench, table: Table, chance: np.random.Generator, board: dict[str, str]
    ) -> None:
        super().__init__(bench, table, chance)
        set_up(bench, table, board, chance)
        bench.data.qpos[:12] = 0
        bench.data.qpos[0:12:2] = FOLDED
        for servo in bench.bus.servos:
            servo.registers[TORQUE] = 0
        self.pawn = next(p for p, (square, _) in locate(bench, table).items() if square == "d2")
        self.poses: list[np.ndarray] = []
        bench.on_tick = lambda: self.poses.append(bench.data.qpos[0:10:2].copy())

    def answer(self, question: str) -> str:
        poses, self.poses = self.poses, []
        if joint := re.search(r"Did the (\w+)", question):
            moved = np.flatnonzero(np.ptp(poses, axis=0) > np.radians(2.5))
            return "yes" if [JOINT_WORDS[i] for i in moved] == [joint[1]] else "no"
        if "middle of d3" in question:
            square, distance = locate(self.bench, self.table)[self.pawn]
            return "yes" if square == "d3" and distance < self.table.square / 4 else "no"
        if "give the arm room" in question or "starting position" in question:
            self.bench.is_held_by_hand = False
            self.bench.allow([self.pawn])
        return super().answer(question)
