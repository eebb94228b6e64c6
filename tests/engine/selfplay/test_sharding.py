"""Self-play on many machines, as docs/training.md shows it, and openings for OpenBench."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from programs import BUILD, ProgramTest


class ShardingTest(ProgramTest):
    def test_the_documented_gnu_parallel_commands_work(self):
        manual = Path("docs/training.md").read_text()
        script = re.search(r"```sh\n(parallel .*?)```", manual, re.DOTALL)[1]
        done = subprocess.run(
            ["sh", "-ec", script.replace("--games 50 --nodes 500", "--games 2 --nodes 20")],
            cwd=self.folder,
            env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}", "HOME": str(self.folder)},
            capture_output=True,
            text=True,
            check=True,
        )
        self.assertIn("games 8 repeated 0 ", done.stdout)
        self.assertTrue((self.folder / "new.net").exists())

    def openings(self, line):
        said = self.torres(line, "quit").stdout
        return re.findall(r"^info string genfens (.+)$", said, re.MULTILINE)

    def test_genfens_is_seeded_and_its_positions_can_be_played(self):
        fens = self.openings("genfens 20 seed 18446744073709551615 book None")
        self.assertEqual(len(set(fens)), 20)
        self.assertEqual(fens, self.openings("genfens 20 seed 18446744073709551615 book None"))
        self.assertNotEqual(fens, self.openings("genfens 20 seed 2 book None"))
        said = self.torres(
            stdin="".join(f"position fen {fen}\ngo depth 1\n" for fen in fens)
        ).stdout
        self.assertEqual(len(re.findall(r"^bestmove [a-h]", said, re.MULTILINE)), 20)

    def test_genfens_starts_from_a_book(self):
        (self.folder / "book.epd").write_text("4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - -\n")
        fens = self.openings("genfens 5 seed 1 book book.epd")
        self.assertEqual(len(fens), 5)
        self.assertNotRegex("".join(fen.split()[0] for fen in fens), "[rnbRNB]")


if __name__ == "__main__":
    unittest.main()
