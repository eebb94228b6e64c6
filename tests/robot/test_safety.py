"""The arm moves only on a table that it knows, and no command loses a person's file."""

import os
import pty
import subprocess
import threading
import tty
import unittest
from pathlib import Path

from pictures import START, picture
from programs import BUILD, ProgramTest

GANTRY = Path("robot/profiles/gantry.ini").resolve()
PORT = ["--profile", GANTRY, "--port", "arm.tty", "--log", "traffic.log"]
OPEN_GAME = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
PROMOTION = "4k3/P7/8/8/8/8/8/4K3 w - - 0 1"


class SafetyTest(ProgramTest):
    def robot(self, *arguments, **options):
        return self.run_program("torres-robot", *arguments, **options)

    def spawn(self, *arguments):
        """Start the program with no terminal at which it could ask."""
        process = subprocess.Popen(
            [BUILD / "torres-robot", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            cwd=self.folder,
            start_new_session=True,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def serve(self, fen, profile=GANTRY):
        sim = self.spawn("sim", "--profile", profile, "--link", "arm.tty", "--fen", fen)
        self.assertRegex(sim.stdout.readline() + sim.stdout.readline(), "^/dev/.*\ntable ")
        return sim

    def traffic(self):
        return (self.folder / "traffic.log").read_text()

    def assert_nothing_was_started(self):
        self.assertIn("> text ?", self.traffic())
        self.assertNotRegex(self.traffic(), r"> text (\$H|\$J|M3)")


class UnknownTableTest(SafetyTest):
    def test_setup_play_and_run_wait_for_a_yes(self):
        self.serve(OPEN_GAME)
        knight = START.replace("8/8/PPPPPPPP/RNBQKBNR", "4N3/8/PPPPPPPP/RNBQKB1R") + " w - -"
        for answer in ("", "\n", "ok\n", "stop\n"):
            said = self.robot(
                "setup", *PORT, "--fen", knight, "--state", "t.ini", stdin=answer, status=1
            )
            self.assertIn("set up the starting position", said.stderr)
            said = self.robot("play", *PORT, "--color", "black", stdin=answer, status=1)
            self.assertIn("set up the starting position", said.stderr)
        run = self.spawn("run", *PORT, "-")
        self.assertIn("--fen startpos", run.communicate("bestmove e2e4\n")[0])
        self.assertFalse((self.folder / "t.ini").exists())
        self.assert_nothing_was_started()

    def test_a_record_with_a_person_to_move_is_confirmed_first(self):
        self.serve(OPEN_GAME)
        self.robot("setup", "--profile", GANTRY, "--sim", "--fen", OPEN_GAME, "--state", "t.ini")
        state = self.folder / "t.ini"
        self.assertIn(
            "simulated table", self.robot("setup", *PORT, "--state", state, status=1).stderr
        )
        real = state.read_text().replace("simulated = yes", "confirmed = no")
        state.write_text(real)
        self.assertIn(
            "as the arm left it", self.robot("setup", *PORT, "--state", state, status=1).stderr
        )
        self.robot("setup", "--profile", GANTRY, "--sim", "--state", state)
        self.assertEqual(state.read_text(), real)
        self.assert_nothing_was_started()

    def test_an_so101_profile_without_its_fixed_jaw_moves_no_real_piece(self):
        old = Path("tests/robot/samples/so101-1.ini").resolve()
        self.serve(OPEN_GAME, old)
        for command in (["check"], ["setup", *PORT[2:]], ["play", *PORT[2:]]):
            said = self.robot(*command, "--profile", old, stdin="yes\n", status=1).stderr
            self.assertIn("fit the printed fingers", said)
        self.assertFalse((self.folder / "traffic.log").exists())
        self.robot("setup", "--profile", old, "--sim", "--fen", OPEN_GAME)

    def test_the_spindle_output_stays_off_without_a_yes(self):
        self.serve(OPEN_GAME)
        said = self.robot("setup", *PORT, "--fen", OPEN_GAME, stdin="yes\n", status=1).stderr
        self.assertIn("output_confirmed", said)
        self.assert_nothing_was_started()

    def test_a_gantry_without_switches_is_not_taken_to_be_at_zero(self):
        blind = self.folder / "blind.ini"
        text = GANTRY.read_text().replace("homing = yes", "homing = no")
        blind.write_text(
            text.replace("-480", "-240").replace("-380", "-370").replace("-170", "-130")
        )
        self.serve(OPEN_GAME, blind)
        said = self.robot("jog", "--profile", blind, *PORT[2:], stdin="e2\n", status=1).stderr
        self.assertIn("stands at machine zero", said)
        self.assert_nothing_was_started()

    def test_run_stops_where_a_person_must_act(self):
        self.serve(PROMOTION)
        program = self.robot("plan", "--profile", GANTRY, "--fen", PROMOTION, "a8=R", "Ke7").stdout
        self.assertIn("/put_R_a8;", program)
        done = self.robot(
            "run", "--profile", GANTRY, "--sim", "--fen", PROMOTION, "-", stdin=program
        )
        self.assertIn("table R7/4k3/8", done.stdout)
        run = self.spawn("run", *PORT, "-")
        self.assertIn("has yet to put a white rook on a8", run.communicate("put_R_a8/put_R_a7;")[0])

    def test_only_yes_starts_the_arm_after_a_fault(self):
        sim = self.serve("startpos")
        play = self.spawn("play", *PORT, "--color", "black", "--level", "1")
        self.assertTrue(any("set up" in line for line in iter(play.stdout.readline, "")))
        print("unplug\nshow", file=sim.stdin, flush=True)
        sim.stdout.readline()
        print("yes\nyes", file=play.stdin, flush=True)
        self.assertTrue(any("let me finish" in line for line in iter(play.stdout.readline, "")))
        print("mend", file=sim.stdin, flush=True)
        sim.stdout.readline()
        before = self.traffic()
        self.assertEqual(play.communicate("stop\n\ngo\n")[0].count("let me finish"), 3)
        self.assertEqual(self.traffic(), before)


class DeviceTest(SafetyTest):
    def device(self, answer):
        """Return a port that replies to each burst of bytes with answer(bytes)."""
        near, far = pty.openpty()
        tty.setraw(far)
        self.addCleanup(os.close, far)

        def serve():
            with open(near, "r+b", buffering=0) as end:
                try:
                    while True:
                        end.write(answer(end.read(4096)))
                except OSError:
                    pass

        threading.Thread(target=serve, daemon=True).start()
        return os.ttyname(far)

    def refusal(self, answer, profile=GANTRY):
        return self.robot(
            "jog", "--profile", profile, "--port", self.device(answer), status=1
        ).stderr

    def test_other_firmware_and_laser_mode_are_refused_by_name(self):
        def grbl(info, laser):
            return lambda heard: (
                b"<Idle|MPos:0,0,0|FS:0,0>\r\n" * heard.count(b"?")
                + info * (b"$I" in heard)
                + b"$30=1000\r\n$32=%d\r\n" % laser * (b"$$" in heard)
                + b"ok\r\n" * heard.count(b"\n")
            )

        self.assertIn("laser mode", self.refusal(grbl(b"", 1)))
        self.assertIn("grblHAL", self.refusal(grbl(b"[FIRMWARE:grblHAL]\r\n", 0)))
        self.assertIn("FluidNC", self.refusal(grbl(b"[VER:3.7 FluidNC v3.7.8:]\r\n", 0)))
        marlin = self.folder / "marlin.ini"
        marlin.write_text(GANTRY.read_text().replace("= grbl", "= marlin"))
        for reply, cause in [
            (b"ok FIRMWARE_NAME:Klipper\n", "Klipper"),
            (b"FIRMWARE_NAME:Prusa-Firmware 3.13\nok\n", "Prusa"),
            (b"z_min: open\nok\n", "home z upwards"),
        ]:
            self.assertIn(cause, self.refusal(lambda heard, r=reply: r * heard.count(b"*"), marlin))

    def test_two_servos_with_one_id_are_told_from_a_missing_one(self):
        def bus(third):
            def reply(number, size):
                body = bytes([number, size + 2]) + bytes(size + 1)
                return third if number == 3 else b"\xff\xff" + body + bytes([~sum(body) & 255])

            return lambda heard: b"".join(reply(n, heard[6]) for n in heard[7:-1] or heard[2:3])

        self.assertIn(
            "servo 3 (elbow) answers unreadably", self.refusal(bus(b"\xff\xfb\x03\x11"), "so101")
        )
        self.assertIn("servo 3 (elbow) does not answer", self.refusal(bus(b""), "so101"))

    def test_start_says_what_answers_and_moves_nothing_without_a_yes(self):
        self.serve("startpos")
        said = self.robot("start", *PORT[2:], status=1).stderr
        self.assertIn("arm.tty answers as GRBL 1.1", said)
        self.assertEqual((self.folder / "my-arm.ini").read_text(), GANTRY.read_text())
        self.assert_nothing_was_started()

    def test_noise_is_told_from_silence_and_from_another_program(self):
        so101 = GANTRY.with_name("so101.ini")
        self.assertIn("unreadably", self.refusal(lambda heard: b"\xf8\x80" * 20, so101))
        self.assertIn("does not answer", self.refusal(lambda heard: b"", so101))
        self.serve(OPEN_GAME)
        with open(
            self.folder / "arm.tty", "rb", opener=lambda p, f: os.open(p, f | os.O_NOCTTY)
        ) as port:
            holder = subprocess.Popen(["sleep", "60"], stdin=port)
        self.addCleanup(holder.wait)
        self.addCleanup(holder.kill)
        self.assertIn("in use by another program", self.robot("jog", *PORT, status=1).stderr)


class FileTest(SafetyTest):
    def test_a_made_file_replaces_only_its_own_kind(self):
        (self.folder / "board.pgm").write_bytes(picture())
        plan = ["plan", "--profile", GANTRY, "e4"]
        for command, name in [
            ([*plan, "--svg"], "a.svg"),
            ([*plan, "--trajectory"], "a.csv"),
            ([*plan, "--gcode"], "a.nc"),
            (["find", "board.pgm", "--overlay"], "a.jpg"),
            (["find", "board.pgm", "--overlay"], "a.png"),
            (["jog", "--profile", GANTRY, "--sim", "--log"], "a.log"),
        ]:
            self.robot(*command, name)
            self.robot(*command, name)
            self.robot(*command, "board.pgm", status=1)
        self.robot(
            "calibrate",
            "--profile",
            GANTRY,
            "--sim",
            "--output",
            "board.pgm",
            stdin="\n" * 40,
            status=1,
        )
        self.assertEqual((self.folder / "board.pgm").read_bytes(), picture())
        self.robot("find", "a.png")
        self.assertIn("input", self.robot("find", "a.jpg", "--overlay", "a.jpg", status=1).stderr)

    def test_see_adds_its_game(self):
        for number, shifts in enumerate(["", "e2e4"]):
            (self.folder / f"{number}.pgm").write_bytes(picture(shifts))
        games = self.folder / "club.pgn"
        games.write_text("1. d4 {mine} *\n")
        self.robot("see", "--pgn", games, "0.pgm", "1.pgm")
        self.assertRegex(games.read_text(), r"(?s)^1\. d4 \{mine\} \*\n.*1\. e4 \*")

    def test_a_simulated_game_never_continues_a_real_one(self):
        real = self.folder / "robot-game.pgn"
        real.write_text("1. e4 e5 *\n")
        play = ["play", "--profile", GANTRY, "--sim"]
        self.robot(*play, stdin="d4\n")
        self.assertIn("not a simulated", self.robot(*play, "--pgn", real, status=1).stderr)
        self.assertEqual(real.read_text(), "1. e4 e5 *\n")
        self.assertIn(
            "a simulated", self.robot("play", *PORT, "--pgn", "robot-game-2.pgn", status=1).stderr
        )


if __name__ == "__main__":
    unittest.main()
