"""The commands of torres-robot that need no engine, run as a user would."""

import configparser
import math
import re
import signal
import subprocess
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

from programs import BUILD, ProgramTest

PROFILES = Path("robot/profiles").resolve()
FOUR_AXIS, SO101, GANTRY = (PROFILES / f"{name}.ini" for name in ("four-axis", "so101", "gantry"))
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def values_in(path):
    parser = configparser.ConfigParser(strict=False, inline_comment_prefixes=";")
    parser.read(path)
    return parser


class CommandTest(ProgramTest):
    def robot(self, command, profile, *arguments, **options):
        return self.run_program(
            "torres-robot", command, "--profile", profile, *arguments, **options
        )

    def edited(self, profile, *changes):
        text = profile.read_text()
        for old, new in changes:
            self.assertIn(old, text)
            text = text.replace(old, new, 1)
        path = self.folder / "edited.ini"
        path.write_text(text)
        return path

    def serve(self, profile, *arguments):
        """Start `sim` on arm.tty."""
        sim = subprocess.Popen(
            [BUILD / "torres-robot", "sim", "--profile", profile, "--link", "arm.tty", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=self.folder,
        )
        self.addCleanup(sim.communicate, "quit\n", timeout=60)
        self.assertRegex(sim.stdout.readline(), "^/dev/")
        self.assertRegex(sim.stdout.readline(), "^table ")
        return sim

    def test_ik_prints_degrees_and_volts(self):
        self.assertEqual(
            self.robot("ik", FOUR_AXIS, 0, 8, 15).stdout,
            "degrees 0.000 -20.909 148.666 52.243\nvolts 0.020 3.988 -8.195 -3.039\n",
        )
        self.assertIn("out of reach", self.robot("ik", FOUR_AXIS, 0, 26, 4, status=1).stderr)
        self.robot("ik", FOUR_AXIS, 0, "nan", 4, status=2)

    def test_check_passes_the_shipped_profiles_and_names_what_is_out_of_reach(self):
        for profile in (FOUR_AXIS, SO101, GANTRY):
            self.assertRegex(self.robot("check", profile).stdout, r"squares reachable: (\d+) of \1")
        narrow = self.edited(GANTRY, ("max = 475", "max = 370"), ("rest = 240", "rest = 200"))
        report = self.robot("check", narrow, status=1).stdout
        self.assertIn("unreachable h1: ", report)
        self.assertIn("squares reachable: 56 of 64", report)
        self.assertIn("largest 8x8 board: squares of 52.1 mm", report)
        self.assertIn("h1", self.robot("bridge", narrow, "--sim", status=1).stderr)
        refusal = self.robot("plan", narrow, "h2h4", status=1)
        self.assertEqual(refusal.stdout, "")
        self.assertIn("cannot carry the white pawn from h2 to h4", refusal.stderr)
        wide = self.edited(GANTRY, ("width_mm = 40", "width_mm = 60"))
        self.assertIn("without touching the next", self.robot("check", wide, status=1).stderr)

    def test_check_tells_a_taper_in_the_taught_corners_from_squares_that_are_too_small(self):
        near = [("h8 = -84 89", "h8 = -79.5 89"), ("a8 = 84 89", "a8 = 79.5 89")]
        self.robot("check", self.edited(SO101, *near))
        far = [("a1 = 84 257", "a1 = 80.5 250"), ("h1 = -84 257", "h1 = -80.5 250")]
        refusal = self.robot("check", self.edited(SO101, *near, *far), status=1).stderr
        self.assertIn("the fingers would touch one while taking the other", refusal)

    def test_a_bad_profile_is_refused_with_its_line(self):
        for old, new, cause in [
            ("speed = 140 ", "speed = fast ", "expected a number"),
            ("speed = 140 ", "sped = 140 ", "not a key"),
            ("max = 110", "max = -120", "greater than min"),
            ("offset = 2048", "offset = 4000", "outside 0 to 4095"),
            ("driver = so101", "driver = so102", "not one of"),
            ("profile 1", "profile 2", "this release reads"),
            ("h8 = -84 89", "h8 = -84 150", "rectangle"),
            ("a1 = 84 257 -40", "a1 = 84 257", "expected x y z"),
            ("spare = Q", "spare = X", "letter"),
            ("120 38, 7", "120 38, 80", "at most"),
            ("[pieces]", "[pieces", "expected [section]"),
            ("pawn_mm = 18", "pawn_mm = " + "1" * 300, "more bytes"),
            ("ranks = 8", "files = 8", "already given"),
        ]:
            line = SO101.read_text().split(old)[0].count("\n") + 1
            message = self.robot("check", self.edited(SO101, (old, new)), status=1).stderr
            self.assertIn(f"edited.ini:{line}: ", message)
            self.assertIn(cause, message)
        lacking = self.edited(SO101, ("king_mm = 35\n", ""))
        self.assertIn("needs a value for king_mm", self.robot("check", lacking, status=1).stderr)

    def test_a_profile_is_read_as_windows_saves_it(self):
        path = self.folder / "windows.ini"
        path.write_bytes(SO101.read_text().replace("\n", "\r\n  ").encode("utf-16"))
        self.assertEqual(self.robot("check", path).stdout, self.robot("check", SO101).stdout)

    def test_a_profile_may_be_pasted_from_a_web_page_and_have_either_kind_of_comment(self):
        path = self.folder / "pasted.ini"
        text = SO101.read_text().replace(" ; ", "\t# ").replace(" = ", " =\u00a0")
        path.write_text(text.replace(" -", " \u2212"), encoding="utf-8")
        self.assertEqual(self.robot("check", path).stdout, self.robot("check", SO101).stdout)
        self.robot("calibrate", path, "--sim", stdin="\n" * 40)
        self.assertEqual(path.read_text(encoding="utf-8").count("#"), text.count("#"))

    def test_printed_plans_run_and_set_the_board_up_again(self):
        for profile in (SO101, GANTRY):
            plans = self.robot("plan", profile, "e4", "d5", "exd5", "setup").stdout.splitlines(True)
            for plan in plans:
                self.assertRegex(plan, r"^((c(_-?\d+\.\d\d){3}|p_[01])/)+c[-_.\d]+;\n$")
            for count, board in [
                (3, "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR"),
                (4, START.split()[0]),
            ]:
                program = "".join(plans[:count])
                done = self.robot("run", profile, "--sim", "--fen", START, "-", stdin=program)
                self.assertIn(f"table {board}\n", done.stdout)

    def test_plan_draws_and_says_what_a_person_must_do(self):
        fen = "4k3/P7/8/8/8/8/8/4K3 w - - 0 1"
        done = self.robot("plan", SO101, "--fen", fen, "--svg", "plan.svg", "a7a8r")
        self.assertIn("then, a person must put a white rook on a8", done.stderr)
        drawing = ElementTree.parse(self.folder / "plan.svg")
        self.assertEqual(len(drawing.findall("{*}polygon")), 64)
        self.assertEqual(len(drawing.findall("{*}polyline[@stroke]")), 5)
        self.robot("plan", SO101, "e2e5", status=1)
        self.assertIn("8x6", self.robot("plan", FOUR_AXIS, "--fen", START, "e4", status=1).stderr)

    def test_run_refuses_a_faulty_program_before_it_moves(self):
        example = "c_-3.0_18.0_6.0/p_0/c_-3.0_18.0_5.0/\n c_-3.0_18.0_4.0/p_1/c_-3.0_18.0_5.0 ;"
        self.assertIn("done 6", self.robot("run", FOUR_AXIS, "--sim", "-", stdin=example).stdout)
        for program, cause in [
            ("p_0/\nc_0_26_4;", ":2: instruction 2: (0.0, 26.0, 4.0) cm is out of reach"),
            ("c_0_17_1;", "below the table"),
            ("c_2_17_15", "does not end with ;"),
            ("p_0;\np_2;", ":2: expected c_X_Y_Z"),
            ("c_1e9_0_0;", "expected"),
            ("p_0 p_1;", "expected / or ;"),
            ("p_0/" * 3000, "at most"),
            ("", "no instruction"),
        ]:
            done = self.robot("run", FOUR_AXIS, "--port", "absent", "-", stdin=program, status=1)
            self.assertIn(cause, done.stderr)

    def test_a_port_must_be_a_serial_port(self):
        (self.folder / "notes").write_text("kept")
        self.assertIn("not a serial", self.robot("jog", SO101, "--port", "notes", status=1).stderr)
        self.assertIn("cable", self.robot("jog", SO101, "--port", "absent", status=1).stderr)
        self.robot("sim", SO101, "--link", "notes", status=1)
        self.assertEqual((self.folder / "notes").read_text(), "kept")
        self.robot("jog", SO101, status=2)

    def test_jog_goes_where_it_is_told(self):
        lines = self.robot("jog", GANTRY, "--sim", stdin="e2 down\nx+5 z+2.5\n").stdout.splitlines()
        self.assertEqual(lines[1:], ["at 260.0 70.0 28.0 mm", "at 265.0 70.0 30.5 mm"])
        self.assertIn("limit", self.robot("jog", GANTRY, "--sim", stdin="z+999\n", status=1).stderr)

    def test_calibrate_learns_the_simulated_table_and_keeps_the_comments(self):
        for profile in (FOUR_AXIS, SO101, GANTRY):
            self.robot("calibrate", profile, "--sim", "--output", "new.ini", stdin="\n" * 40)
            path = self.folder / "new.ini"
            self.assertEqual(path.read_text().count(";"), profile.read_text().count(";"))
            for corner in ("a1", "h1", "h8", "a8"):
                old, new = (values_in(p)["board"][corner].split() for p in (profile, path))
                self.assertLess(math.dist([*map(float, old)], [*map(float, new)]), 1.5)
        copy = self.edited(SO101)
        self.robot("calibrate", copy, "--sim", stdin="\n" * 5, status=1)
        self.assertEqual(copy.read_text(), SO101.read_text())

    def test_calibrate_finds_a_wrong_sign_and_offset(self):
        sim = self.serve(FOUR_AXIS, "--fen", "4k3/8/8/8/8/4K3 w - -")
        wrong = self.edited(FOUR_AXIS, ("sign = 1\noffset = 0.02", "sign = -1\noffset = 1"))
        poses = [[0, 0, 90, 90]] * 2 + [
            [20 * (i == joint) + (0, 0, 90, 90)[i] for i in range(4)] for joint in range(4)
        ]
        places = [(9.1, 23, 2.8), (-9.1, 23, 2.8), (-9.1, 10, 2.8), (9.1, 10, 2.8), (12, 20, 2.4)]
        for place in [*places, (15, 0, 15)]:
            poses.append(self.robot("ik", FOUR_AXIS, *place).stdout.split()[1:5])
        command = [BUILD / "torres-robot", "calibrate", "--profile", wrong, "--port", "arm.tty"]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True, cwd=self.folder
        ) as session:
            print("yes", file=session.stdin, flush=True)
            for pose in poses[1:]:
                self.assertTrue(any("Enter" in line for line in iter(session.stderr.readline, "")))
                print("hand", *pose, "\nshow", file=sim.stdin, flush=True)
                self.assertTrue(any("table" in line for line in iter(sim.stdout.readline, "")))
                print(file=session.stdin, flush=True)
            session.communicate("\n" * 10, timeout=120)
        self.assertEqual(session.returncode, 0)
        learnt = values_in(wrong)
        self.assertEqual(learnt["base"]["sign"], "1")
        self.assertAlmostEqual(float(learnt["base"]["offset"]), 0.02, delta=0.02)
        self.assertLess(math.dist([*map(float, learnt["board"]["a1"].split())], (91, 230, 28)), 2)

    def test_ctrl_c_holds_the_piece_and_resume_finishes_the_move(self):
        sim = self.serve(FOUR_AXIS)
        options = ["--port", "arm.tty", "--state", "table.ini"]
        goal = "rnbqkbnr/pppppppp/8/5N2/PPPPPPPP/RNBQKB1R"
        command = [BUILD / "torres-robot", "setup", "--profile", FOUR_AXIS, *options]
        state = self.folder / "table.ini"
        with subprocess.Popen(
            [*command, "--fen", goal + " b - -"],
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=self.folder,
        ) as mover:
            print("yes", file=mover.stdin, flush=True)
            while mover.poll() is None and not (state.exists() and "held" in state.read_text()):
                time.sleep(0.02)
            mover.send_signal(signal.SIGINT)
            message = mover.communicate(timeout=60)[1]
        self.assertEqual(mover.returncode, 1)
        self.assertIn("The white knight from g1 is in the tool", message)
        self.robot("resume", FOUR_AXIS, *options)
        self.assertEqual(sim.stdout.readline(), f"table {goal}\n")
        self.assertIsNone(re.search("held|goal", state.read_text()))


if __name__ == "__main__":
    unittest.main()
