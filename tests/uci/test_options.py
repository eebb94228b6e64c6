"""UCI options that need a whole process: the book, limited strength and memory."""

import re
import subprocess
import unittest
from pathlib import Path

from programs import BUILD, ProgramTest


class OptionTest(ProgramTest):
    def moves(self, *lines):
        said = self.torres(stdin="\n".join(lines) + "\n").stdout
        return re.findall(r"^bestmove (\w+)", said, re.MULTILINE), said

    def test_the_book_is_played_only_when_asked_for_and_while_it_lasts(self):
        self.torres("book", "make", "-", "--output", "my book", stdin="1. h4 a5 1-0\n\n" * 5)
        moves, said = self.moves(
            "setoption name BookFile value my book",
            "go depth 5",
            "setoption name OwnBook value true",
            "setoption name BookFile value missing",
            "go depth 5",
            "go depth 1 searchmoves e2e4",
            "position startpos moves e2e4 f7f6 d1h5",
            "go depth 1",
        )
        self.assertNotEqual(moves[0], "h2h4")
        self.assertEqual(moves[1:], ["h2h4", "e2e4", "g7g6"])
        self.assertIn("error setoption: BookFile: missing: No such file", said)

    def test_limited_strength_varies_its_moves(self):
        rating = "setoption name UCI_Elo value 1000"
        searches = ["ucinewgame", "go depth 4"] * 40
        self.assertEqual(len(set(self.moves(rating, *searches)[0])), 1)
        limit = "setoption name UCI_LimitStrength value true"
        self.assertGreater(len(set(self.moves(rating, limit, *searches)[0])), 1)

    @unittest.skipIf(BUILD.name in ("address", "thread"), "sanitizers hold on to freed memory")
    def test_resizing_the_hash_table_gives_its_memory_back(self):
        pipe = subprocess.PIPE
        with subprocess.Popen([BUILD / "torres"], stdin=pipe, stdout=pipe, text=True) as engine:

            def resident_kb_after(sizes):
                for size in [*sizes, 16]:
                    engine.stdin.write(f"setoption name Hash value {size}\ngo depth 1\n")
                    engine.stdin.write(f"setoption name Threads value {1 + size % 2}\n")
                print("isready", file=engine.stdin, flush=True)
                while engine.stdout.readline() not in ("readyok\n", ""):
                    pass
                status = Path(f"/proc/{engine.pid}/status").read_text()
                return int(re.search(r"RssAnon:\s+(\d+)", status)[1])

            before = resident_kb_after([])
            self.assertLess(resident_kb_after([24, 3, 9, 20, 1, 13, 27] * 3), before + 12000)


if __name__ == "__main__":
    unittest.main()
