"""`torres-robot bridge` as a UCI client sees it."""

import queue
import signal
import subprocess
import sys
import threading
import time
import unittest
from pathlib import Path

from programs import BUILD, ProgramTest

PROFILES = Path("robot/profiles").resolve()
ROBOT = "info string robot: "

# Plays the move named after `searchmoves`: at once, or on `stop` or `ponderhit` if it must wait.
SCRIPTED_ENGINE = """
import sys
for line in sys.stdin:
    words = line.split() or [""]
    if words[0] == "go":
        move = words[-1]
    if words[0] in ("quit", "die"):
        break
    if words[0] == "uci":
        print("id name Script\\nuciok")
    if words[0] == "isready":
        print("readyok")
    if words[0] == "setoption":
        print("info string got", line.strip())
    if words[0] in ("stop", "ponderhit") or words[:2] == ["go", "depth"]:
        print("bestmove", move)
    sys.stdout.flush()
"""


class BridgeTest(ProgramTest):
    def start(self, *options, profile="so101", scripted=True):
        (self.folder / "engine.py").write_text(SCRIPTED_ENGINE)
        engine = ["--engine", f"'{sys.executable}' engine.py"] if scripted else []
        command = [BUILD / "torres-robot", "bridge", "--profile", PROFILES / f"{profile}.ini"]
        self.bridge = subprocess.Popen(
            [*command, *engine, *(options if "--port" in options else ("--sim", *options))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=self.folder,
        )
        self.addCleanup(self.bridge.__exit__, None, None, None)
        self.addCleanup(self.bridge.kill)
        self.lines = queue.Queue()
        output, lines = self.bridge.stdout, self.lines
        threading.Thread(target=lambda: [lines.put(line.strip()) for line in output]).start()

    def serve(self):
        """Start a simulated four-axis arm that moves in real time, on arm.tty."""
        command = [BUILD / "torres-robot", "sim", "--profile", PROFILES / "four-axis.ini"]
        sim = subprocess.Popen(
            [*command, "--link", "arm.tty"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=self.folder,
        )
        self.addCleanup(sim.communicate, timeout=60)
        self.addCleanup(sim.terminate)
        self.assertRegex(sim.stdout.readline() + sim.stdout.readline(), "^/dev/.*\ntable ")
        return sim

    def ask(self, text, until):
        """Send lines, and return all that comes back up to the one that holds `until`."""
        print(text, file=self.bridge.stdin, flush=True)
        lines = [self.lines.get(timeout=120)]
        while until not in lines[-1]:
            lines.append(self.lines.get(timeout=120))
        return lines

    def play(self, position, move):
        """Return what the robot says before the engine's move comes through."""
        lines = self.ask(f"position {position}\ngo depth 1 searchmoves {move}", "bestmove")
        self.assertEqual(lines[-1], f"bestmove {move}")
        return [line.removeprefix(ROBOT) for line in lines[:-1]]

    def confirm(self, request, answer="yes"):
        """Wait until the arm asks, and answer from another terminal."""
        command = [BUILD / "torres-robot", "confirm", "--port", "arm.tty"]
        for _ in range(3000):
            asked = subprocess.run(
                command, input="", capture_output=True, text=True, cwd=self.folder, check=False
            )
            if request in asked.stderr:
                break
            time.sleep(0.02)
        self.run_program(*command, stdin=answer + "\n", status=int(answer != "yes"))

    def table(self, sim):
        """Return what the simulator has reported, up to its present table."""
        print("show\nquit", file=sim.stdin, flush=True)
        return sim.stdout.read()

    def test_the_arm_waits_for_a_yes_and_the_clock_is_kept_meanwhile(self):
        sim = self.serve()
        self.start("--port", "arm.tty", "--pause", "1", profile="four-axis")
        self.ask("position startpos\ngo depth 1 movetime 300 searchmoves g1f3", "bestmove")
        self.ask("", "please set up")
        for answer in ("", "ok", "stop", "yesterday"):
            self.confirm("set up the starting position", answer)
        self.assertIn("someone has yet to", self.ask("ucinewgame", "yet to")[-1])
        self.assertEqual(self.table(sim), "table rnbqkbnr/pppppppp/8/8/PPPPPPPP/RNBQKBNR\n")

    def test_two_engines_share_the_arm_and_it_finishes_after_both_are_killed(self):
        sim = self.serve()
        bridges = []
        for position, move in [("startpos", "g1f3"), ("startpos moves g1f3", "b6c4")]:
            self.start("--port", "arm.tty", "--at-once", profile="four-axis")
            bridges.append(self.bridge)
            self.play(position, move)
        self.confirm("set up the starting position")
        self.ask("", "moved g1f3")
        for bridge in bridges:
            bridge.kill()
        self.assertIn("/8/5N2/", sim.stdout.readline())
        self.assertEqual(
            sim.stdout.readline(), "table r1bqkbnr/pppppppp/2n5/5N2/PPPPPPPP/RNBQKB1R\n"
        )

    def test_a_new_game_and_a_programs_moves_are_asked_for(self):
        self.start()
        self.play("startpos moves e2e4 d7d5", "e4d5")
        print("ucinewgame", file=self.bridge.stdin)
        self.assertIn(
            "please set up rnbqkbnr/pppppppp/8/8/4P3", self.play("startpos moves e2e4", "d7d5")[0]
        )
        print("setoption name UCI_Opponent value none none computer Toga", file=self.bridge.stdin)
        self.assertEqual(
            self.play("startpos moves e2e4 d7d5 a2a3", "d5e4"),
            ["please play 2. a3 on the board", "moved d5e4"],
        )

    def test_a_launcher_is_one_path_without_arguments(self):
        options = ["--profile", PROFILES / "gantry.ini", "--sim", "--save-launcher"]
        self.run_program("torres-robot", "bridge", *options, "it's mine")
        done = subprocess.run(
            [self.folder / "it's mine"],
            input="position startpos\ngo depth 1\n",
            capture_output=True,
            text=True,
            check=True,
        )
        self.assertIn(ROBOT + "moved", done.stdout)
        (self.folder / "notes").write_text("kept")
        self.run_program("torres-robot", "bridge", *options, "notes", status=1)

    def test_it_is_the_engine_with_more_options(self):
        self.start()
        greeting = self.ask("uci", "uciok")
        self.assertEqual(greeting[0], "id name Script (robot)")
        self.assertIn("option name Robot Resume type button", greeting)
        self.assertEqual(
            self.ask("setoption name robot pause value 3\nsetoption name Hash value 1", "got"),
            ["info string got setoption name Hash value 1"],
        )
        print("quit", file=self.bridge.stdin, flush=True)
        self.assertEqual(self.bridge.wait(60), 0)

    def test_torres_plays_on_the_small_board_by_default(self):
        self.start(profile="four-axis", scripted=False)
        lines = self.ask("uci\nposition startpos moves e2e3\ngo depth 2", "bestmove")
        self.assertEqual(lines[-2], ROBOT + "moved " + lines[-1].split()[1])

    def test_the_opponent_is_moved_only_by_option(self):
        self.start()
        self.assertEqual(self.play("startpos", "e2e4"), ["moved e2e4"])
        self.assertEqual(self.play("startpos moves e2e4 d7d5", "e4d5"), ["moved e4d5"])
        print("setoption name Robot Moves Opponent value true", file=self.bridge.stdin)
        self.assertEqual(
            self.play("startpos moves e2e4 d7d5 e4d5 d8d5", "b1c3"), ["moved d8d5", "moved b1c3"]
        )
        bare = "fen rnb1kbnr/ppp1pppp/8/q7/8/2N5/PPPP1PPP/R1BQKBNR w KQkq - 2 4"
        self.assertEqual(self.play(bare, "d2d4"), ["moved d5a5", "moved d2d4"])

    def test_analysis_and_a_missed_ponder_move_nothing(self):
        self.start("--move-opponent")
        self.assertEqual(self.play("startpos", "e2e4"), ["moved e2e4"])
        guess = "position startpos moves e2e4 e7e5\n"
        for go in ("go infinite", "go ponder wtime 1000 btime 1000"):
            lines = self.ask(f"{guess}{go} searchmoves g1f3\nstop", "bestmove")
            self.assertEqual(lines, ["bestmove g1f3"])
        print("setoption name UCI_AnalyseMode value true", file=self.bridge.stdin)
        self.assertNotIn("moved", str(self.play("startpos moves e2e4 e7e5", "g1f3")))
        self.ask("setoption name UCI_AnalyseMode value false", "got")
        hit = (
            "position startpos moves e2e4 c7c5\ngo ponder wtime 900000 searchmoves g1f3\nponderhit"
        )
        self.assertEqual(
            self.ask(hit, "bestmove"), [ROBOT + "moved c7c5", ROBOT + "moved g1f3", "bestmove g1f3"]
        )

    def test_a_position_that_does_not_match_waits_for_a_person(self):
        self.start()
        self.play("startpos", "e2e4")
        (warning,) = self.play("startpos moves d2d4 d7d5", "c2c4")
        self.assertIn("does not match the table", warning)
        self.ask("setoption name Robot Resume", "in step")
        self.assertEqual(self.play("startpos moves d2d4 d7d5 c2c4 e7e6", "c4d5"), ["moved c4d5"])
        self.assertIn("does not match", self.play("startpos moves a2a3 a7a6", "b2b3")[0])
        self.ask("setoption name Robot Table Matches", "taking it")
        self.assertEqual(self.play("startpos moves a2a3 a7a6 b2b3 h7h6", "c1b2"), ["moved c1b2"])

    def test_the_arm_sets_up_a_new_game_by_option(self):
        self.start("--set-up", "--move-opponent")
        self.play("startpos moves e2e4 d7d5", "e4d5")
        print("ucinewgame", file=self.bridge.stdin)
        setting_up, moved = self.play("startpos", "d2d4")
        self.assertIn("setting up rnbqkbnr/pppppppp/8/8", setting_up)
        self.assertEqual(moved, "moved d2d4")

    def test_a_second_bridge_resumes_from_the_state_file(self):
        self.start("--state", "table.ini")
        self.play("startpos moves e2e4 d7d5", "e4d5")
        self.bridge.send_signal(signal.SIGINT)
        self.bridge.wait(60)
        self.start("--state", "table.ini")
        print("ucinewgame", file=self.bridge.stdin)
        self.assertEqual(self.play("startpos moves e2e4 d7d5 e4d5 c7c6", "d5c6"), ["moved d5c6"])
        self.assertRegex((self.folder / "table.ini").read_text(), r"slots = Qq\.*p\.*p\.*\n")

    def test_an_illegal_move_or_position_moves_nothing(self):
        self.start()
        self.assertIn("not legal", self.play("startpos", "e2e5")[0])
        self.assertIn("will not move", self.play("startpos moves e2e9", "e2e4")[0])

    def test_a_dead_engine_ends_the_bridge_with_a_message(self):
        self.start()
        print("die", file=self.bridge.stdin, flush=True)
        self.assertEqual(self.bridge.wait(60), 1)
        self.assertIn("the engine has ended", self.bridge.stderr.read())

    def test_it_answers_while_moving_and_resumes_after_unplugging(self):
        sim = self.serve()
        self.start("--port", "arm.tty", "--at-once", profile="four-axis")
        self.assertIn("UCI_Variant value small", self.ask("isready", "readyok")[0])
        self.play("startpos", "g1f3")
        self.confirm("set up the starting position")
        self.ask("isready", "readyok")
        print("unplug", file=sim.stdin, flush=True)
        self.ask("", "arm.tty was unplugged")
        print("mend", file=sim.stdin, flush=True)
        self.assertRegex(sim.stdout.readline(), "^/dev/")
        self.ask("setoption name Robot Resume", "in step")
        self.assertEqual(sim.stdout.readline(), "table rnbqkbnr/pppppppp/8/5N2/PPPPPPPP/RNBQKB1R\n")


if __name__ == "__main__":
    unittest.main()
