"""torres book, beside Debian's polyglot and gnuchess-book."""

import struct
import subprocess
import unittest

from programs import ProgramTest

LINES = [
    ("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. d3 O-O", "1-0"),
    ("1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=N Qd7 6. Nf3 O-O-O", "1/2-1/2"),
    ("1. e4 e6 2. e5 Qh4 3. d4 Qe4+ 4. Kd2 Ke7 5. Bb5 Qf5 6. Qe1 Kd8", "0-1"),
    ("1. e4 e5 2. d4 Qe7 3. dxe5 d6 4. Nf3 Qe6 5. exd6 Qxd6", "1/2-1/2"),
    ("1. e4 Nc6 2. e5 e6 3. d4 Qg5 4. Nf3 Qg6 5. h3 Qe4+ 6. Be2 Qh4 7. Bb5 f5", "*"),
    ("1. d4 e5 2. dxe5 Qe7 3. e4 Qe6 4. Bd3 Qe7 5. f4 f5 6. exf5 d5 7. a3", "1/2-1/2"),
    ("1. c4 c5", "0-1"),
]
GAMES = "".join(f'[Event "?"]\n[Result "{end}"]\n\n{line} {end}\n\n' for line, end in LINES)


class BookTest(ProgramTest):
    def make(self, *options, games=GAMES, status=0):
        return self.torres(
            "book", "make", "-", "--output=ours.bin", *options, stdin=games, status=status
        )

    def show(self, *options, book="ours.bin"):
        lines = self.torres("book", "show", book, *options).stdout.splitlines()
        return (
            [] if lines == ["no book moves"] else [(s.split()[0], int(s.split()[3])) for s in lines]
        )

    def polyglot(self, *arguments):
        command = ["/usr/games/polyglot", *arguments]
        subprocess.run(command, cwd=self.folder, capture_output=True, check=True, timeout=300)

    def entries(self, book):
        return sorted(struct.iter_unpack(">QHHI", (self.folder / book).read_bytes()))

    def test_weights_are_two_a_win_and_one_a_draw(self):
        self.make()
        self.assertEqual(self.show(), [("e4", 5), ("d4", 1)])
        self.assertEqual(self.show("--moves", "c4"), [("c5", 2)])
        fen = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4"
        self.assertEqual(self.show("--fen", fen), [("O-O", 2)])

    def test_options_choose_the_moves(self):
        self.assertEqual(
            self.make("--depth=1", "--ignore-results").stdout, "games 7 positions 1 moves 3\n"
        )
        self.assertEqual(self.show()[0], ("e4", 5))
        self.make("--min-games=2", "--side=black")
        self.assertEqual((self.show(), self.show("--moves=e4")), ([], [("e5", 1)]))

    def test_polyglot_makes_the_same_book_and_reads_ours(self):
        (self.folder / "games.pgn").write_text(GAMES)
        self.make()
        self.polyglot("make-book", "-pgn", "games.pgn", "-bin", "theirs.bin", "-min-game", "1")
        self.assertEqual(self.entries("ours.bin"), self.entries("theirs.bin"))
        self.assertEqual(self.show(book="theirs.bin"), self.show())
        self.polyglot("dump-book", "-bin", "ours.bin", "-color", "white", "-out", "lines.txt")
        self.assertRegex((self.folder / "lines.txt").read_text(), r"3\. exf6.*5\. gxh8=N")

    def test_the_gnuchess_book_knows_the_ruy_lopez(self):
        line = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6"
        moves = self.show("--moves", line, book="/usr/share/games/gnuchess/book.bin")
        self.assertEqual(moves[0][0], "O-O")

    def test_the_old_book_stays_unless_there_is_a_new_one(self):
        self.make()
        before = self.entries("ours.bin")
        self.assertIn("not written", self.make("--min-games=99", status=1).stderr)
        self.torres("book", "make", "ours.bin", "--output", "ours.bin", status=1)
        self.assertEqual(self.entries("ours.bin"), before)
        self.make(games="1. e5 *\n1. a3 *\n", status=1)
        self.assertEqual(self.show(), [("a3", 1)])

    def test_wrong_usage_and_wrong_files_are_explained(self):
        (self.folder / "games.pgn").write_text(GAMES)
        self.assertIn("make or show", self.torres("book", "list", status=2).stderr)
        self.assertIn("--output", self.torres("book", "make", "games.pgn", status=2).stderr)
        self.assertIn("not a Polyglot", self.torres("book", "show", "games.pgn", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
