"""From self-play to a network that the engine loads."""

import re
import unittest

from programs import ProgramTest


class SelfplayTest(ProgramTest):
    def play(self, name, games, *more, seed=1, status=0):
        arguments = ["--output", name, "--games", games, "--seed", seed, "--nodes", 20, *more]
        return self.torres("selfplay", *arguments, status=status)

    def train(self, *arguments, status=0):
        common = ["--width", 32, "--batch", 64, "--output", "out.net"]
        return self.run_program("torres-train", *common, *arguments, status=status)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def test_a_resumed_run_equals_a_whole_one(self):
        self.play("whole", 4)
        self.play("parts", 2)
        self.assertRegex(self.play("parts", 4).stdout, r"^seed 1 games 4 positions \d+\n$")
        self.assertEqual(self.read("parts"), self.read("whole"))

    def test_threads_play_the_same_games(self):
        self.play("one", 6)
        self.play("three", 6, "--threads", 3)
        self.assertIn("games 6 repeated 6 ", self.train("one", "three", "--epochs", 1).stdout)

    def test_branches_are_the_same_on_threads_and_after_a_stop_within_a_trunk(self):
        self.play("whole", 300, "--branches", 90)
        self.play("parts", 70, "--branches", 90)
        resumed = self.play("parts", 300, "--branches", 90, "--threads", 2)
        self.assertIn(" games 300 ", resumed.stdout)
        whole, parts = (sorted(self.read(name).split(b"GAM2")) for name in ("whole", "parts"))
        self.assertEqual(parts, whole)

    def test_a_game_torn_by_a_kill_is_played_again_and_nothing_is_rewritten(self):
        self.play("whole", 3)
        torn = self.read("whole")[:-9]
        (self.folder / "torn").write_bytes(torn)
        self.play("torn", 3)
        self.assertTrue(self.read("torn").startswith(torn))
        done = self.train("torn", "whole", "--epochs", 1)
        self.assertIn("games 3 repeated 3 ", done.stdout)
        self.assertRegex(done.stderr, r"torn: passed over \d+ damaged bytes")

    def test_files_of_several_machines_can_be_joined(self):
        self.play("a", 2, seed=1)
        self.play("b", 3, seed=2)
        (self.folder / "both").write_bytes(self.read("a") + self.read("b"))
        done = self.train("both", "--epochs", 1)
        self.assertIn("games 5 repeated 0 ", done.stdout)
        self.assertEqual(done.stderr, "")

    def test_another_kind_of_file_is_left_alone(self):
        (self.folder / "notes").write_text("my notes\n")
        self.assertIn("not a Torres sample file", self.play("notes", 1, status=1).stderr)
        self.assertEqual(self.read("notes"), b"my notes\n")

    def test_training_resumes_from_its_checkpoint_and_the_engine_loads_the_result(self):
        self.play("games", 5)
        self.train("games", "--epochs", 2, "--checkpoint", "saved")
        done = self.train("games", "--epochs", 4, "--checkpoint", "saved", "--threads", 2)
        self.assertEqual(re.findall(r"^epoch (\d)", done.stdout, re.MULTILINE), ["3", "4"])
        refused = self.train("games", "--checkpoint", "saved", "--buckets", 2, status=1)
        self.assertIn("--width 32 --buckets 1", refused.stderr)
        said = self.torres(stdin="setoption name EvalFile value out.net\neval\n").stdout
        self.assertIn("(32 wide", said)

    def test_a_finished_checkpoint_ignores_no_change(self):
        def epochs(*more, status=0):
            done = self.train("games", "--epochs", 2, "--checkpoint", "saved", *more, status=status)
            return re.findall(r"^epoch (\d)", done.stdout, re.MULTILINE), done.stderr

        self.play("games", 3)
        self.play("more", 2, seed=2)
        self.assertEqual(epochs(), (["1", "2"], ""))
        self.assertEqual(epochs(), ([], "torres-train: saved: all 2 epochs are done already\n"))
        self.assertEqual(epochs("more")[0], ["1", "2"])
        self.assertEqual(epochs("more", "--rate", 0.001)[0], ["1", "2"])
        (self.folder / "out.net").rename(self.folder / "old.net")
        self.assertIn("did not start from old.net", epochs("--start", "old.net", status=1)[1])


if __name__ == "__main__":
    unittest.main()
