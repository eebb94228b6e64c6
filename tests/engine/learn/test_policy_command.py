"""torres-train policy, as a user runs it."""

import re
import unittest

from programs import ProgramTest


class PolicyTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.torres("selfplay", "--output", "a.samples", "--games", 12, "--nodes", 40, "--seed", 1)

    def train(self, *arguments, status=0):
        return self.run_program("torres-train", "policy", *arguments, status=status)

    def test_the_loss_falls_and_the_seed_fixes_the_policy(self):
        done = self.train("a.samples", "--output", "a.policy", "--epochs", 3)
        losses = [float(loss) for loss in re.findall(r"loss (\S+)", done.stdout)]
        self.assertEqual(len(losses), 3)
        self.assertLess(losses[2], losses[0])

        first = (self.folder / "a.policy").read_bytes()
        self.train("a.samples", "--output", "a.policy", "--epochs", 3)
        self.assertEqual((self.folder / "a.policy").read_bytes(), first)
        self.train("a.samples", "--output", "a.policy", "--epochs", 3, "--seed", 2)
        self.assertNotEqual((self.folder / "a.policy").read_bytes(), first)

    def test_it_replaces_nothing_but_a_policy(self):
        games = (self.folder / "a.samples").read_bytes()
        (self.folder / "b.samples").write_bytes(games)
        for name in "a.samples", "b.samples":
            self.assertIn(name, self.train("a.samples", "--output", name, status=1).stderr)
            self.assertEqual((self.folder / name).read_bytes(), games)

    def test_damage_is_named_once_and_a_missing_file_stops_it(self):
        games = (self.folder / "a.samples").read_bytes()
        (self.folder / "cut.samples").write_bytes(games[:-9])
        done = self.train("cut.samples", "--output", "a.policy", "--epochs", 2)
        self.assertEqual(done.stderr.count("damaged bytes"), 1)

        done = self.train("a.samples", "gone.samples", "--output", "b.policy", status=1)
        self.assertIn("gone.samples", done.stderr)
        self.assertFalse((self.folder / "b.policy").exists())


if __name__ == "__main__":
    unittest.main()
