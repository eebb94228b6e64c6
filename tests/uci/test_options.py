"""The options that change where a move comes from: the book, and limited strength."""

import re
import unittest

from programs import ProgramTest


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


if __name__ == "__main__":
    unittest.main()
