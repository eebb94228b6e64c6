"""The conventions of every command, and perft, bench and epd as users run them."""

import re
import subprocess
import unittest

from programs import BUILD, ProgramTest

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


class ConventionTest(ProgramTest):
    def test_every_command_has_help_a_version_and_usage_errors(self):
        names = re.findall(r"^  (\w+)  +[A-Z]", self.torres("--help").stdout, re.MULTILINE)
        self.assertLessEqual({"perft", "bench", "epd", "selfplay"}, set(names))
        for name in names:
            self.assertRegex(self.torres(name, "--help").stdout, rf"Example:\n.*torres {name}")
            self.assertRegex(self.torres(name, "--version").stdout, r"^torres \d")
            self.assertIn("--nonsense", self.torres(name, "--nonsense", status=2).stderr)
        self.torres("nonsense", status=2)

    def test_output_that_cannot_be_written_is_a_failure(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run(
                [BUILD / "torres", "perft", "1"], stdout=full, stderr=subprocess.PIPE
            )
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"No space left", done.stderr)


class PerftTest(ProgramTest):
    def test_divide(self):
        lines = self.torres("perft", 3, "--divide", "--threads=2", "--hash", 1).stdout.splitlines()
        self.assertIn("e2e4: 600", lines)
        self.assertEqual(lines[-1], "Nodes searched: 8902")

    def test_a_suite_names_each_failing_line(self):
        suite = f"{START} ;D1 20 ;D9 1\n\n{START} ;D2 401\nnonsense ;D1 1\n"
        done = self.torres("perft", "--suite", "-", "--max-depth", 2, stdin=suite, status=1)
        self.assertEqual(done.stdout, "1 passed, 2 failed\n")
        self.assertIn("standard input:3: depth 2 has 400 leaves, not 401", done.stderr)
        self.assertIn("standard input:4: ", done.stderr)


class SearchTest(ProgramTest):
    def test_bench_is_repeatable(self):
        runs = [self.torres("bench", "--depth", 5).stdout for _ in range(2)]
        counts = [re.search(r"^(\d+) nodes \d+ nps\n\Z", run, re.MULTILINE)[1] for run in runs]
        self.assertEqual(counts[0], counts[1])

    def test_epd_scores_bm_am_and_dm_and_reports_bad_lines(self):
        position = "7k/R7/8/8/8/8/8/1R2K3 w - -"
        operations = ["bm Rb8#;", "bm Rb2;", "am Rb2;", "am Rb8;", "dm 1;", "bm Qa1;"]
        suite = "".join(f"{position} {operation}\n" for operation in operations)
        done = self.torres("epd", "-", "--nodes", 2000, stdin=suite, status=1)
        verdicts = re.findall(r"^line \d+ (\w+)", done.stdout, re.MULTILINE)
        self.assertEqual(verdicts, ["solved", "missed", "solved", "missed", "solved"])
        self.assertTrue(done.stdout.endswith("solved 3 of 5\n"))
        self.assertIn("standard input:6: bm: 'Qa1'", done.stderr)


if __name__ == "__main__":
    unittest.main()
