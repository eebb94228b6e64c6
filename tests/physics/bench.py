"""The simulated bench: it runs torres-robot against the servos, and watches every contact."""

import os
import pty
import select
import socket
import struct
import subprocess
import tty
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import mujoco
import numpy as np
from servos import GOAL, TICK_SECONDS, TORQUE, Bus
from world import JOINTS, STEP_SECONDS

TICK_MS = round(TICK_SECONDS * 1000)


class FaultError(Exception):
    """What went wrong on the table."""


class Bench:
    def __init__(self, model: mujoco.MjModel, zeros, program: Path, lockstep: Path) -> None:
        self.model, self.data = model, mujoco.MjData(model)
        self.bus = Bus(model, self.data, zeros)
        self.program, self.lockstep = program, lockstep
        self.device, self.host = pty.openpty()
        tty.setraw(self.host)
        os.set_blocking(self.device, False)
        self.pieces = [int(model.jnt_bodyid[j]) for j in range(2 * len(JOINTS), model.njnt)]
        self.surface = float(model.geom("table").pos[2])
        self.is_held_by_hand = False
        self.now_ms = 0
        self.on_tick: Callable[[], None] = lambda: None
        self.allow([])

    def close(self) -> None:
        os.close(self.device)
        os.close(self.host)

    def name(self, body: int) -> str:
        return self.model.body(body).name

    def allow(self, moved: list[int]) -> None:
        """The jaws may touch these pieces, and any piece the table. All else is a fault."""
        jaws = [self.model.body(name).id for name in ("gripper", "moving_jaw_so101_v1")]
        self.is_allowed = np.zeros((self.model.nbody, self.model.nbody), bool)
        self.is_allowed[0, self.pieces] = True
        self.is_allowed[np.ix_(jaws, moved)] = True
        self.is_allowed |= self.is_allowed.T
        self.moved = moved

    def tick(self) -> None:
        for servo in self.bus.drive():
            raise FaultError(f"the {servo} servo tripped on overload")
        if self.is_held_by_hand:
            return
        mujoco.mj_step(self.model, self.data, round(TICK_SECONDS / STEP_SECONDS))
        bodies = self.model.geom_bodyid[self.data.contact.geom]
        allowed = self.is_allowed[bodies[:, 0], bodies[:, 1]]
        if not allowed.all():
            a, b = (self.name(body).replace("world", "the board") for body in bodies[~allowed][0])
            raise FaultError(f"{a} touched {b}")
        for piece in self.moved:
            if self.data.xpos[piece, 2] > self.surface + 0.003 and piece not in bodies:
                raise FaultError(f"{self.name(piece)} was dropped")
        self.on_tick()

    def pass_time(self, duration_ms: int) -> None:
        before, self.now_ms = self.now_ms, self.now_ms + duration_ms
        for _ in range(self.now_ms // TICK_MS - before // TICK_MS):
            self.tick()

    def hold_here(self) -> None:
        """Leave the arm holding its present pose, as an earlier run would have."""
        for servo in self.bus.servos:
            servo.setpoint, servo.speed, servo.strained = servo.counts(self.data.qpos), 0.0, 0.0
            servo.put(GOAL, round(servo.setpoint))
            servo.registers[TORQUE] = 1
        self.bus.is_tuned = False

    def serve_wait(self, channel: socket.socket) -> None:
        request = channel.recv(8)
        replies = b""
        with suppress(BlockingIOError):
            replies = self.bus.receive(os.read(self.device, 65536))
        if request:
            passed_ms = 1 if replies else struct.unpack("q", request)[0]
            self.pass_time(passed_ms)
            os.write(self.device, replies)
            channel.send(struct.pack("q", passed_ms))

    def run(
        self, arguments: list, text: str = "", answer: Callable[[str], str] | None = None
    ) -> str:
        """Run a command on the port. `answer` gives the line to type for each question."""
        ours, theirs = socket.socketpair()
        environment = os.environ | {
            "LD_PRELOAD": str(self.lockstep),
            "LOCKSTEP_FD": str(theirs.fileno()),
        }
        said, answered = "", 0
        with (
            ours,
            theirs,
            subprocess.Popen(
                [self.program, *arguments, "--port", os.ttyname(self.host)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=environment,
                pass_fds=[theirs.fileno()],
                bufsize=0,
                start_new_session=True,
            ) as process,
        ):
            try:
                if not answer:
                    process.stdin.write(text.encode())
                    process.stdin.close()
                while True:
                    if ours in select.select([ours, process.stdout], [], [])[0]:
                        self.serve_wait(ours)
                        continue
                    news = process.stdout.read(4096).decode()
                    if not news:
                        break
                    said += news
                    if answer and said.endswith(("> ", "(yes/no) ")):
                        process.stdin.write(answer(said[answered:]).encode() + b"\n")
                        answered = len(said)
            except BaseException:
                process.kill()
                raise
        if process.returncode:
            raise FaultError(said[answered:].strip())
        return said
