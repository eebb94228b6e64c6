"""Six STS3215 servos on a bus: their packets, their registers and their control law."""

import math

import mujoco
from world import JOINTS

TICK_SECONDS = 0.01
COUNTS_PER_RADIAN = 4096 / math.tau
STALL_NM = 2.94  # From the makers' model, as is each joint's damping and friction.
DUTY_PER_COUNT = 1 / 4000  # For each unit of the gain in register 21.
TRIP_SECONDS = 2
GAIN, OVERLOAD, TORQUE, ACCELERATION, GOAL, SPEED, LIMIT = 21, 36, 40, 41, 42, 46, 48
POSITION, MOVING, MAX_ACCELERATION = 56, 66, 85


class Servo:
    """Its stored registers are as LeRobot leaves them, but for the factory's acceleration cap."""

    def __init__(self, model: mujoco.MjModel, name: str, zero: float) -> None:
        self.name, self.zero = name, zero
        self.actuator = model.actuator(name).id
        self.motor, self.play = (int(model.joint(n).qposadr[0]) for n in (name, name + "_play"))
        self.registers = bytearray(256)
        self.setpoint = self.speed = self.strained = 0.0
        overload = 25 if name == "gripper" else 80
        for address, value in {
            GAIN: 16,
            OVERLOAD: overload,
            55: 1,
            62: 120,
            63: 35,
            MAX_ACCELERATION: 50,
        }.items():
            self.registers[address] = value
        self.put(3, 777)
        self.put(LIMIT, 1000)

    def word(self, address: int) -> int:
        return self.registers[address] | self.registers[address + 1] << 8

    def put(self, address: int, value: int) -> None:
        self.registers[address : address + 2] = value.to_bytes(2, "little")

    def counts(self, qpos) -> float:
        """The encoder is on the output shaft, beyond the backlash."""
        return self.zero + (qpos[self.motor] + qpos[self.play]) * COUNTS_PER_RADIAN

    def advance_setpoint(self) -> None:
        """The servo's own trapezoid, within its speed and the lesser of its two accelerations."""
        left = self.word(GOAL) - self.setpoint
        if left == 0 == self.speed:
            return
        push = 100 * min(
            self.registers[ACCELERATION] or 254, self.registers[MAX_ACCELERATION] or 254
        )
        wanted = min(
            self.word(SPEED) or 3400, math.sqrt(2 * push * abs(left)), abs(left) / TICK_SECONDS
        )
        change = math.copysign(wanted, left) - self.speed
        self.speed += max(-push * TICK_SECONDS, min(change, push * TICK_SECONDS))
        self.setpoint += self.speed * TICK_SECONDS


class Bus:
    def __init__(self, model: mujoco.MjModel, data: mujoco.MjData, zeros) -> None:
        self.model, self.data = model, data
        self.servos = [Servo(model, name, zero) for name, zero in zip(JOINTS, zeros, strict=True)]
        self.heard = b""
        self.is_tuned = False
        model.actuator_ctrllimited[:] = 0

    def tune(self) -> None:
        """A proportional law with no integral term, so the arm sags under its weight."""
        for servo in self.servos:
            gain = STALL_NM * servo.registers[GAIN] * DUTY_PER_COUNT * COUNTS_PER_RADIAN
            most = STALL_NM * servo.word(LIMIT) / 1000 * (servo.registers[TORQUE] == 1)
            self.model.actuator_gainprm[servo.actuator, 0] = gain
            self.model.actuator_biasprm[servo.actuator, 1:3] = -gain, 0
            self.model.actuator_forcerange[servo.actuator] = -most, most
        self.is_tuned = True

    def drive(self) -> list[str]:
        """Run the control law for one tick, and return the servos that trip on overload."""
        if not self.is_tuned:
            self.tune()
        qpos, forces = self.data.qpos[:12].tolist(), self.data.actuator_force.tolist()
        targets, tripped = [], []
        for servo in self.servos:
            if servo.registers[TORQUE] == 1:
                servo.advance_setpoint()
            else:
                servo.setpoint, servo.speed = servo.counts(qpos), 0.0
            targets.append((servo.setpoint - servo.zero) / COUNTS_PER_RADIAN - qpos[servo.play])
            is_strained = abs(forces[servo.actuator]) > STALL_NM * servo.registers[OVERLOAD] / 100
            servo.strained = (servo.strained + TICK_SECONDS) * is_strained
            if servo.strained > TRIP_SECONDS:
                tripped.append(servo.name)
        self.data.ctrl[:] = targets
        return tripped

    def reply(self, number: int, address: int, size: int) -> bytes:
        servo = self.servos[number - 1]
        speed = (self.data.qvel[servo.motor] + self.data.qvel[servo.play]) * COUNTS_PER_RADIAN
        servo.put(POSITION, min(max(round(servo.counts(self.data.qpos)), 0), 4095))
        servo.registers[MOVING] = int(servo.speed != 0 or abs(speed) > 50)
        body = bytes([number, size + 2, 0]) + servo.registers[address : address + size]
        return b"\xff\xff" + body + bytes([~sum(body) & 0xFF])

    def receive(self, data: bytes) -> bytes:
        """Obey each whole sync read, sync write and read, and return the replies."""
        self.heard += data
        replies = b""
        if self.heard.isascii():  # Such as the search for another firmware.
            self.heard = b""
        while len(self.heard) >= 4 and len(self.heard) >= 4 + self.heard[3]:
            packet, self.heard = self.heard[: 4 + self.heard[3]], self.heard[4 + self.heard[3] :]
            if packet[:2] != b"\xff\xff" or sum(packet[2:]) & 0xFF != 0xFF:
                raise ValueError(f"a bad packet: {packet.hex(' ')}")
            code, address, size, rest = *packet[4:7], packet[7:-1]
            if code in (0x02, 0x82):
                replies += b"".join(self.reply(n, address, size) for n in rest or packet[2:3])
            elif code == 0x83:
                for at in range(0, len(rest), size + 1):
                    self.servos[rest[at] - 1].registers[address : address + size] = rest[
                        at + 1 : at + 1 + size
                    ]
                self.is_tuned &= address == GOAL
            else:
                raise ValueError(f"an instruction that the rig lacks: {packet.hex(' ')}")
        return replies
