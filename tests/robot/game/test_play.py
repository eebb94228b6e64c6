"""torres-robot play with a simulated arm: by keyboard, by a folder, and by simulated camera."""

import shutil
import signal
import subprocess
import sys
import threading
import unittest
from pathlib import Path

from pictures import START, picture
from programs import BUILD, ProgramTest

PROFILES = Path("robot/profiles").resolve()
ARM = ["play", "--sim", "--profile", PROFILES / "gantry.ini"]
HAND = [file + rank for file in "def" for rank in "1234"]

SCRIPTED_ENGINE = """
import sys
replies = sys.argv[1:]
for line in sys.stdin:
    word = (line.split() or [""])[0]
    if word == "quit" or (word == "go" and not replies):
        break
    if word in ("uci", "isready", "go"):
        answer = {"uci": "id name Script\\nuciok", "isready": "readyok"}
        print(answer.get(word) or "bestmove " + replies.pop(0), flush=True)
"""


class PlayTest(ProgramTest):
    def engine(self, replies):
        (self.folder / "engine.py").write_text(SCRIPTED_ENGINE)
        return ["--engine", f"'{sys.executable}' engine.py {replies}"]

    def play(self, *arguments, **options):
        return self.run_program("torres-robot", *ARM, *arguments, **options)

    def record(self, name="robot-game.pgn"):
        return (self.folder / name).read_text()


class TypedTest(PlayTest):
    def test_a_game_is_saved_resumed_and_never_overwritten(self):
        done = self.play(*self.engine("f2f3 g2g4"), "--color", "black", stdin="e4\nwhat\ne5\n")
        self.assertEqual(
            done.stdout.splitlines()[:4], ["1. f3", "1... e5", "2. g4", "* (unfinished)"]
        )
        self.assertIn("I cannot take that", done.stderr)
        self.assertIn("0-1 (checkmate)", self.play(stdin="Qh4\n").stdout)
        finished = self.record()
        self.assertIn("1. f3 e5 2. g4 Qh4# 0-1", finished)
        self.assertIn("is over", self.play("--pgn", "robot-game.pgn", status=1).stderr)
        self.play(stdin="resign\n")
        self.assertIn('[Result "0-1"]', self.record("robot-game-2.pgn"))
        self.assertEqual(self.record(), finished)

    def test_undo_takes_back_both_moves(self):
        done = self.play(*self.engine("d7d5 d5e4 e7e6"), stdin="undo\ne4\na3\nundo\nd4\nquit\n")
        self.assertIn("no move to take back", done.stderr)
        self.assertIn("1. e4 d5 2. d4 e6 *", self.record())

    def test_a_dead_engine_loses_no_game(self):
        self.play(*self.engine(""), stdin="e4\n", status=1)
        self.assertIn("1. e4 *", self.record())
        self.assertIn("1... c5", self.play(*self.engine("c7c5")).stdout)

    def test_a_file_that_saving_would_harm_is_refused(self):
        for text in ("1. e4 {a note} *\n", "1. e4 *\n\n1. d4 *\n", "1. e5 *\n"):
            (self.folder / "mine.pgn").write_text(text)
            self.assertIn("mine.pgn", self.play("--pgn", "mine.pgn", stdin="a3\n", status=1).stderr)
            self.assertEqual(self.record("mine.pgn"), text)

    def test_wrong_usage_and_a_missing_camera(self):
        self.play("--color", "green", status=2)
        self.play("--person", "random", status=2)
        self.assertIn("--camera: absent", self.play("--camera", "absent", status=1).stderr)


class FolderTest(PlayTest):
    """The test stands in for the camera, and waits for each answer before the next picture."""

    def start(self, replies, placement=START, *options):
        self.placement, self.shots = placement, 0
        (self.folder / "camera").mkdir(exist_ok=True)
        self.process = subprocess.Popen(
            [BUILD / "torres-robot", *ARM, *self.engine(replies), "--camera", "camera", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            cwd=self.folder,
        )
        watchdog = threading.Timer(60, self.process.kill)
        watchdog.start()
        self.addCleanup(self.process.__exit__, None, None, None)
        self.addCleanup(self.process.kill)
        self.addCleanup(watchdog.cancel)
        self.show("", "Your move")

    def expect(self, text):
        heard = []
        for line in self.process.stdout:
            if text in line:
                return
            heard.append(line)
        self.fail(f"{text!r} is not in {heard}")

    def drop(self, content, answer):
        self.shots += 1
        (self.folder / "camera" / f"{self.shots}.pgm").write_bytes(content)
        self.expect(answer)

    def show(self, shifts, answer, **options):
        self.drop(picture(shifts, self.placement, **options), answer)

    def type(self, line, answer):
        print(line, file=self.process.stdin, flush=True)
        self.expect(answer)

    def test_a_game_goes_on_through_every_mishap(self):
        self.start("e7e5 b8c6 g8f6 d7d6")
        self.show("e2e4", "I am waiting", covered=HAND)
        self.show("e2e5", "That is not legal")
        self.drop(picture()[:999], "cut short")
        self.drop(b"P5 64 64 255\n" + bytes(64 * 64), "is 64x64")
        self.show("e2e4", "The board has moved", slide=10)
        self.show("e2e4", "1... e5")
        self.show("e2e4 e7--", "I do not see my move e5")
        self.show("e2e4 e7e5", "Your move")
        self.show("e2e4 e7e5 g1f3", "2... Nc6")
        self.show("e2e4 e7e5 g1f3 b8c6", "Your move")
        self.show("e2e4 e7e5", "takeback")
        self.show("e2e4 e7e5 f1c4", "2... Nf6")
        self.show("e2e4 e7e5 f1c4 g8f6 d2d3", "3... d6")
        self.process.send_signal(signal.SIGINT)
        self.expect("the same command resumes it")
        self.assertIn("1. e4 e5 2. Bc4 Nf6 3. d3 d6 *", self.record())

    def test_questions_are_answered_by_hand_or_by_keyboard(self):
        placement = "8/PP4pk/8/8/8/8/6PP/4K2R"
        self.start("g7g6 g6g5 g5g4", placement, "--fen", placement + " w K - 0 1")
        self.show("a7a8", "Did you play a8=Q?")
        self.show("a7--", "put it back")
        self.show("a7a8", "1... g6")
        self.show("a7a8 g7g6", "Your move")
        self.show("a7a8 g7g6 b7b8", "Did you play b8=Q?")
        self.type("n", "2... g5")
        self.show("a7a8 g7g5 b7b8", "Your move")
        self.show("a7a8 g7g5 b7b8 h1f1", "finish castling")
        self.show("a7a8 g7g5 b7b8 h1f1 e1g1", "3... g4")
        self.assertIn("1. a8=Q g6 2. b8=N g5 3. O-O g4 *", self.record())

    def test_a_lost_camera_leaves_the_keyboard_and_may_come_back(self):
        self.start("e7e5 b8c6")
        shutil.rmtree(self.folder / "camera")
        self.expect("the camera is lost")
        self.type("e4", "1... e5")
        self.expect("Your move")
        (self.folder / "camera").mkdir()
        self.show("e2e4 e7e5 g1f3", "2... Nc6")
        shutil.rmtree(self.folder / "camera")
        self.process.stdin.close()
        self.assertEqual(self.process.wait(), 1)
        self.assertIn("1. e4 e5 2. Nf3 Nc6 *", self.record())


class SimulatedTest(PlayTest):
    def test_special_moves_pass_from_camera_to_arm(self):
        fen = "4k3/2p4p/8/3P4/8/8/1p6/R3K2R b K - 0 1"
        engine = self.engine("c7c5 b2a1q e8d8")
        done = self.play(*engine, "--camera", "sim", "--fen", fen, "--seed", 1, status=1)
        self.assertIn("1... c5\n2. dxc6\n2... bxa1=Q+\n", done.stdout)

    def test_a_whole_game_on_the_small_board(self):
        done = self.run_program(
            "torres-robot",
            *["play", "--sim", "--profile", PROFILES / "four-axis.ini", "--camera", "sim"],
            *["--fen", "4k3/8/r7/q7/6P1/4K2R w K - 0 1", "--person", "random", "--seed", 1],
        )
        self.assertIn("1. O-O\n", done.stdout)
        self.assertIn("the simulated table equals the record", done.stdout)
        self.assertNotIn("unfinished", done.stdout)


if __name__ == "__main__":
    unittest.main()
