"""torres pgn."""

import unittest

from programs import ProgramTest

EVERY_KIND = (
    "1. e4 d5 2. e5 f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=N Qd7 6. Nf3 O-O-O 7. Be2 -- 8. O-O *"
)


class PgnTest(ProgramTest):
    def convert(self, text, form, **options):
        return self.torres("pgn", "-", "--to", form, stdin=text, **options).stdout

    def test_each_form_shows_the_main_line(self):
        game = '1. e4 (1. d4 d5) -- 2. Nf3 {note} *\n\n[Event "empty"]\n*\n'
        self.assertEqual(self.convert(game, "summary"), "games 2 plies 3\n")
        self.assertEqual(self.convert(game, "uci"), "e2e4 0000 g1f3\n\n")
        self.assertEqual(
            self.convert(game, "fen").splitlines()[0],
            "rnbqkbnr/pppppppp/8/8/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 2 2",
        )

    def test_operation_codes_give_each_kind_and_read_back(self):
        codes = self.convert(EVERY_KIND, "opcode")
        self.assertEqual(
            codes,
            "005254 004745 005455 006765 025566 002836 016677 003856 037788 004847 007163 085838 "
            "006152 000000 075171\n",
        )
        self.assertEqual(self.convert(codes, "pgn"), self.convert(EVERY_KIND, "pgn"))

    def test_chess960_castling_names_the_rook(self):
        game = '[Variant "Chess960"][FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"] 1. O-O *'
        self.assertEqual(self.convert(game, "uci"), "e1h1\n")

    def test_broken_games_and_missing_files_cost_nothing_else(self):
        (self.folder / "a.pgn").write_text("1. e4 *\n\n1. e5 *\n\n1. d4 *\n")
        (self.folder / "b.pgn").write_text("1. c4 *\r\n", encoding="utf-16")
        done = self.torres("pgn", "a.pgn", "absent.pgn", "b.pgn", "--to", "uci", status=1)
        self.assertEqual(done.stdout, "e2e4\nd2d4\nc2c4\n")
        self.assertRegex(
            done.stderr, r"^torres: a.pgn:3: move 1: 'e5' .*\ntorres: absent.pgn: .*\n$"
        )

    def test_a_warning_is_no_failure(self):
        done = self.torres("pgn", "-", "--to", "summary", stdin="My games\n1. e4 *\n")
        self.assertEqual(done.stdout, "games 1 plies 1\n")
        self.assertIn("warning: standard input:1:", done.stderr)

    def test_an_unknown_form_is_wrong_usage(self):
        self.assertIn("opcode", self.torres("pgn", "-", "--to", "xml", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
