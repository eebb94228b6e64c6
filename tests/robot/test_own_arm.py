"""Arms that a URDF describes, from the template to a simulated game."""

import csv
import json
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from programs import BUILD, ProgramTest

SAMPLES = Path("tests/robot/samples").resolve()
TEMPLATE = Path("robot/profiles/urdf.ini").read_text()
SCARA = {"my-arm.urdf": "scara.urdf", "= tool ": "= cup ", "= gripper": "= suction"}
SEVEN = {"my-arm.urdf": "seven.urdf", "= tool ": "= l7 ", "tool_mm = 0": "tool_mm = 60"}


class OwnArmTest(ProgramTest):
    def profile(self, changes, more=""):
        text = TEMPLATE
        for old, new in changes.items():
            self.assertIn(old, text)
            text = text.replace(old, new, 1)
        for name in ("scara.urdf", "seven.urdf"):
            shutil.copy(SAMPLES / name, self.folder)
        (self.folder / "arm.ini").write_text(text + more)

    def pwm_profile(self, driver):
        joints = "".join(
            f"[j{i}]\nchannel = {i + 2}\noffset = 1500\nscale = 6.2\nsign = {(-1) ** i}\n"
            for i in range(1, 8)
        )
        changes = {
            "= feetech": f"= {driver}",
            "= 1000000": "= 115200",
            "[tool]": "[tool]\nchannel = 0",
        }
        self.profile(SEVEN | changes, joints)

    def scara_profile(self):
        self.profile(
            SCARA | {"[tool]": "[tool]\nid = 77"},
            "[lift]\nscale = 25\nid = 40\n[swing]\nid = 9\nsign = -1\n",
        )

    def robot(self, command, *arguments, profile="arm.ini", **options):
        return self.run_program(
            "torres-robot", command, "--profile", profile, *arguments, **options
        )

    def assert_plays(self):
        program = self.robot("plan", "e4", "d5", "exd5", "Qxd5", "Nf3", "Qxa2", "Rxa2").stdout
        done = self.robot("run", "--sim", "--fen", "startpos", "--log", "log", "-", stdin=program)
        self.assertIn("table rnb1kbnr/ppp1pppp/8/8/8/5N2/RPPP1PPP/1NBQKB1R\n", done.stdout)
        return (self.folder / "log").read_text()

    def test_a_scara_with_a_suction_cup_and_any_ids_plays(self):
        self.scara_profile()
        self.assertIn("> hex FF FF FE 09 82 28 1B 09 02 28 04 4D", self.assert_plays())

    def test_seven_joints_play_through_a_maestro_and_an_ssc32(self):
        self.pwm_profile("maestro")
        self.assertRegex(self.assert_plays(), "> hex 84 03 .. .. 84 04")
        self.pwm_profile("ssc32")
        self.assertRegex(self.assert_plays(), r"> text #3P\d+#4P.*#0P2200T20\\r")

    def test_limp_pwm_servos_get_no_pulse_before_a_yes(self):
        self.pwm_profile("maestro")
        command = [BUILD / "torres-robot", "sim", "--profile", "arm.ini"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=self.folder
        ) as sim:
            port = ["--port", sim.stdout.readline().strip(), "--log", "log"]
            try:
                self.assertIn("limp arm", self.robot("jog", *port, stdin="z+5\n", status=1).stderr)
                self.assertNotIn("> hex 84", (self.folder / "log").read_text())
                self.assertIn(
                    "at 190.0 -10.0 105.0", self.robot("jog", *port, stdin="yes\nz+5\n").stdout
                )
            finally:
                sim.terminate()

    def test_calibration_keeps_the_table_of_each(self):
        for prepare in (self.scara_profile, lambda: self.pwm_profile("ssc32")):
            prepare()
            self.robot("calibrate", "--sim", stdin="\n" * 40)
            corner = re.search(r"^a1 = (.*)", (self.folder / "arm.ini").read_text(), re.MULTILINE)
            for found, expected in zip(corner[1].split(), (84, 268, 4), strict=True):
                self.assertAlmostEqual(float(found), expected, delta=1.5)

    def test_a_broken_urdf_is_refused_with_its_line_or_joint(self):
        text = (SAMPLES / "scara.urdf").read_text()
        for old, new, cause in [
            ('"prismatic"', '"planar"', ":20: joint lift must be revolute"),
            ('lower="0" upper="0.14" ', "", "joint lift needs a <limit>"),
            ("0.18 0 0.02", "0.18 0", ":17: joint elbow: xyz must be three numbers"),
            ("0.18 0 0.02", "${l} 0 0", "xacro"),
            ("0.18 0 0.02", "nan 0 0", "three numbers"),
            (
                '0.2"/><axis xyz="0 0 1"/>',
                '0.2"/><axis xyz="0 0 0"/>',
                "swing has an axis of no length",
            ),
            (
                '<child link="outer"/>',
                '<child link="outer"/><mimic joint="swing"/>',
                "elbow mimics",
            ),
            ('<parent link="base"/>', '<parent link="quill"/>', "loop"),
            (
                '<parent link="inner"/>',
                '<parent link="iner"/>',
                "elbow has a parent link that is not",
            ),
            ('<link name="cup"/>', "", "no link named 'cup'"),
            ("</robot>", "", "bad XML"),
            ('<robot name="scara">', "<mujoco>", "starts with <robot>"),
        ]:
            self.scara_profile()
            self.assertIn(old, text)
            (self.folder / "scara.urdf").write_text(text.replace(old, new, 1))
            self.assertIn(cause, self.robot("run", "--port", "absent", "-", status=1).stderr)

    def test_a_trajectory_keeps_every_speed_and_acceleration(self):
        self.profile(SEVEN, "[j2]\nspeed = 40\nacceleration = 100\n")
        self.robot("plan", "--trajectory", "t.csv", "Nf3", "e5", "Nxe5")
        with open(self.folder / "t.csv") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual([float(row["time_s"]) for row in rows[:3]], [0, 0.01, 0.02])
        self.assertEqual("".join(row["tool_closed"] for row in rows).count("01"), 4)
        for joint in range(1, 8):
            angles = [float(row[f"j{joint}_deg"]) for row in rows]
            speeds = [(b - a) * 100 for a, b in zip(angles, angles[1:], strict=False)]
            changes = [abs(b - a) * 100 for a, b in zip(speeds, speeds[1:], strict=False)]
            self.assertLessEqual(max(map(abs, speeds)), 40 if joint == 2 else 90)
            self.assertLessEqual(max(changes), 100 if joint == 2 else 450)

    def test_gcode_pauses_for_a_person_and_an_engine_may_be_piped_in(self):
        fen = ["--fen", "4k3/P7/8/8/8/8/8/4K3 w - - 0 1"]
        said = "id name X\r\ninfo depth 1 pv e1e2\r\nbestmove a7a8r ponder e8e7\r\n"
        said += "bestmove e8e7\nbestmove (none)\n"
        plans = self.robot(
            "plan", *fen, "--gcode", "g.nc", "-", profile="gantry", stdin=said
        ).stdout
        self.assertEqual(plans, self.robot("plan", *fen, "a8=R", "Ke7", profile="gantry").stdout)
        self.assertRegex(
            (self.folder / "g.nc").read_text(),
            r"(?s)M0 ; see that the spindle.*"
            r"G53 G1 X-380.000 Y-110.000 Z-142.000 F\d+\nM5\n.*M0 ; put a white rook on a8",
        )
        self.assertIn(
            "table R7/4k3/",
            self.robot("run", *fen, "--sim", "-", profile="gantry", stdin=said).stdout,
        )
        self.assertIn(
            "input:3: bestmove a7a8r is not legal",
            self.robot("plan", "-", profile="gantry", stdin=said, status=1).stderr,
        )
        self.robot(
            "plan", *fen, "--trajectory", "t.csv", "-", profile="gantry", stdin=said, status=1
        )
        self.assertFalse((self.folder / "t.csv").exists())

    def test_lerobots_calibration_gives_ids_and_zeros(self):
        names = [
            "shoulder_pan",
            "shoulder_lift",
            "elbow_flex",
            "wrist_flex",
            "wrist_roll",
            "gripper",
        ]
        motors = {
            name: {
                "id": 11 + i,
                "drive_mode": 0,
                "homing_offset": -900,
                "range_min": 800,
                "range_max": 3200 + 2 * i,
            }
            for i, name in enumerate(names)
        }
        (self.folder / "follower.json").write_text(json.dumps(motors))
        options = ["--sim", "--lerobot", "follower.json", "--output", "arm.ini"]
        self.robot("calibrate", *options, profile="so101", stdin="\n" * 40)
        self.assertRegex(
            (self.folder / "arm.ini").read_text(), r"(?s)\[elbow\][^[]*offset = 2002\nid = 13\n"
        )
        self.assertIn("the power can be cut", self.robot("park", "--sim").stdout)
        del motors["wrist_flex"]["range_min"]
        (self.folder / "follower.json").write_text(json.dumps(motors))
        self.assertIn(
            "wrist_flex needs", self.robot("calibrate", *options, profile="so101", status=1).stderr
        )


if __name__ == "__main__":
    unittest.main()
