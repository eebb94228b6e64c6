"""torres solve, torres compose and torres perft --variant fairy, as a user runs them."""

import html
import re
import signal
import subprocess
import unittest

from programs import BUILD, ProgramTest

TWO_KEYS = "7k/8/5K2/8/8/8/8/R7 w - -"
ONE_KEY = "k7/8/8/2K5/8/8/8/7R w - -"
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
CENTAUR = ["--piece", "W=knight+king"]


def game(moves, fen=ONE_KEY, white="?"):
    return f'[White "{white}"]\n[SetUp "1"]\n[FEN "{fen} 0 1"]\n\n{moves} 1-0\n\n'


class SolveTest(ProgramTest):
    def solve(self, mate, fen, *options, **more):
        return self.torres("solve", "--mate", mate, "--fen", fen, *options, **more).stdout

    def test_every_key_is_listed_with_its_own_length(self):
        self.assertEqual(self.solve(2, TWO_KEYS), "key f6f7 mate 2\nkey f6g6 mate 2\n")
        longer = self.solve(4, TWO_KEYS)
        self.assertTrue(longer.startswith(self.solve(2, TWO_KEYS)))
        self.assertEqual(set(re.findall(r"mate (\d)", longer)), {"2", "3", "4"})
        self.assertEqual(self.solve(4, TWO_KEYS, "--threads", 3, "--hash", 1), longer)

    def test_no_mate_is_an_answer(self):
        self.assertEqual(self.solve(1, TWO_KEYS), "no mate in 1\n")
        self.assertEqual(self.solve(60, "k7/8/1K6/8/8/8/8/7R b - -"), "no mate in 60\n")
        self.assertEqual(self.solve(2, "k6R/8/1K6/8/8/8/8/8 b - -"), "no mate in 2\n")

    def test_the_tree_answers_each_defence(self):
        self.assertEqual(
            self.solve(2, ONE_KEY, "--tree"), "key c5b6 mate 2\n  1... a8b8 2. h1h8 #\n"
        )

    def test_variants_change_the_answer(self):
        self.assertEqual(
            self.solve(1, "k3/4/1K2/3R w - -", "--variant", "small"), "key d1d4 mate 1\n"
        )
        fen = "k7/8/1K6/3W4/8/8/8/8 w - -"
        self.assertEqual(self.solve(1, fen, *CENTAUR), "key d5c7 mate 1\n")
        self.assertEqual(self.solve(1, fen, "--piece", "W=knight"), "no mate in 1\n")
        castles = "8/8/8/8/2ppp3/2pkp3/8/R3K1N1 w Q -"
        self.assertEqual(self.solve(1, castles), "key e1c1 mate 1\n")
        self.assertEqual(self.solve(1, castles, "--variant", "chess960"), "key e1a1 mate 1\n")

    def test_running_out_of_time_claims_nothing(self):
        self.assertEqual(self.solve(30, START, "--movetime", 20, status=1), "")
        done = self.torres("solve", "-", "--movetime", 20, stdin=f"{START} dm 30;", status=1)
        self.assertEqual(done.stdout, "line 1 unfinished\nproved 0 of 1\n")

    def test_each_claim_of_a_file_gets_its_verdict(self):
        lines = [
            (f"{ONE_KEY} bm Kb6; dm 2;", "proved mate 2 key c5b6"),
            (f"{TWO_KEYS} dm 2;", "proved mate 2 key f6f7 f6g6"),
            (f"{ONE_KEY} dm 3;", "wrong mate 2 key c5b6"),
            (f"{ONE_KEY} dm 1;", "wrong no mate in 1"),
            (f"{ONE_KEY} bm Rh2; dm 2;", "wrong bm h1h2"),
            ("k7/8/1K6/8/8/8/8/7R b - - dm -1;", "proved mate -1"),
            ("k7/8/1K6/8/8/8/8/7R b - - dm -2;", "wrong mate -1"),
            ("k7/8/8/8/8/8/8/K6R b - - dm -1;", "wrong no mate in -1"),
        ]
        text = "\n".join(line for line, _ in lines)
        verdicts = [f"line {n} {verdict}" for n, (_, verdict) in enumerate(lines, 1)]
        done = self.torres("solve", "-", stdin=text, status=1)
        self.assertEqual(done.stdout.splitlines(), [*verdicts, "proved 3 of 8"])
        self.assertIn("of 3", self.torres("solve", "-", "--mate", 1, stdin=text, status=1).stdout)

    def test_a_bad_line_is_named_and_the_rest_are_checked(self):
        text = f"{ONE_KEY}\n{ONE_KEY} dm 99;\n{ONE_KEY} bm Qa1; dm 2;\nrubbish\n{ONE_KEY} dm 2;"
        (self.folder / "a.epd").write_text(text, encoding="utf-16")
        done = self.torres("solve", "a.epd", status=1)
        self.assertEqual(re.findall(r"a\.epd:(\d)", done.stderr), list("1234"))
        self.assertIn("proved 1 of 1", done.stdout)

    def test_bad_arguments_are_explained(self):
        for arguments, status, message in [
            (["--fen", ONE_KEY], 2, "--mate N"),
            (["a.epd", "--tree"], 2, "without"),
            (["missing.epd"], 1, "missing.epd"),
            (["-"], 1, "no position"),
            (["--mate", 1, "--fen", "k3/4/1K2/3R w - -"], 1, "small"),
            (["-", "--variant", "shogi"], 1, "fairy"),
            (["-", "--variant", "chess", *CENTAUR], 1, "--piece needs"),
            (["-", "--piece", "W=wizard"], 1, "wizard"),
        ]:
            self.assertIn(message, self.torres("solve", *arguments, status=status).stderr)


class ComposeTest(ProgramTest):
    def compose(self, mate, *options, **more):
        return self.torres("compose", "--mate", mate, *options, **more)

    def test_every_variant_gives_sound_and_distinct_problems(self):
        for mate, rules in [(2, []), (3, ["--variant", "small"]), (2, CENTAUR)]:
            epd = self.compose(mate, "--count", 3, "--seed", 1, *rules).stdout
            self.assertEqual(len(set(epd.splitlines())), 3)
            self.assertEqual(len(re.findall(rf" bm ([^x+=# ]+); dm {mate};\n", epd)), 3)
            verdicts = self.torres("solve", "-", *rules, stdin=epd).stdout
            self.assertEqual(len(re.findall(rf"proved mate {mate} key \w+\n", verdicts)), 3)

    def test_the_seed_alone_fixes_the_problems(self):
        options = ["--count", 3, "--variant", "small", "--fen", "rnqkr/ppppp/5/PPPPP/RNQKR w - -"]
        first = self.compose(2, *options, "--seed", 5).stdout
        self.assertEqual(self.compose(2, *options, "--seed", 5, "--threads", 3).stdout, first)
        self.assertNotEqual(self.compose(2, *options, "--seed", 6).stdout, first)

    def test_a_barren_start_is_given_up(self):
        done = self.compose(2, "--fen", "k7/8/8/8/8/8/8/K7 w - -", "--patience", 9, status=1)
        self.assertIn("9 games in a row", done.stderr)

    def test_real_games_are_mined_once_each_and_past_a_broken_one(self):
        mate = "1. Kb6 Kb8 2. Rh8#"
        pgn = game("1. Qa1") + game(mate, white='<b>;\\"') + game(mate)
        pgn += game("1. Kf7 Kh7 2. Rh1#", TWO_KEYS) + game("1. Rh8#", "k7/8/1K6/8/8/8/8/7R w - -")
        done = self.compose(2, "--from", "-", "--html", "sheet.html", stdin=pgn, status=1)
        self.assertEqual(done.stdout, f'{ONE_KEY} bm Kb6; dm 2; id "<b>,\'";\n')
        self.assertIn("standard input:5", done.stderr)
        sheet = (self.folder / "sheet.html").read_text()
        self.assertEqual(sheet.count("<svg"), 1)
        caption = re.search(r"White to play<small>([^<]*)</small>", sheet)
        self.assertEqual(html.unescape(caption[1]), '<b>;"')
        self.assertIn("<b>1.&nbsp;Kb6!</b> Kb8 2.&nbsp;Rh8#", sheet)

    def test_a_mate_that_was_not_played_needs_every_position(self):
        pgn = game("1. Rh2")
        self.assertEqual(self.compose(2, "--from", "-", stdin=pgn).stdout, "")
        done = self.compose(2, "--from", "-", "--every-position", stdin=pgn)
        self.assertEqual(done.stdout, f"{ONE_KEY} bm Kb6; dm 2;\n")

    def test_an_empty_harvest_leaves_the_old_sheet(self):
        (self.folder / "sheet.html").write_text("old")
        self.compose(2, "--from", "missing.pgn", "--html", "sheet.html", status=1)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])

    def test_ctrl_c_keeps_what_was_found(self):
        command = [BUILD / "torres", "compose", "--mate", "2", "--count", "100000", *CENTAUR]
        sheet = self.folder / "sheet.html"
        with subprocess.Popen([*command, "--html", sheet], stdout=subprocess.PIPE) as process:
            lines = [process.stdout.readline()]
            process.send_signal(signal.SIGINT)
            lines += process.stdout.readlines()
        self.assertEqual(process.returncode, 0)
        self.assertEqual(sheet.read_text().count("<svg"), len(lines))

    def test_mate_in_one_cannot_be_composed(self):
        self.assertIn("check", self.compose(1, status=2).stderr)


class FairyPerftTest(ProgramTest):
    def test_a_defined_piece_counts_as_the_one_that_it_copies(self):
        suite = f"{START.replace('n', 'w').replace('N', 'W')} ;D1 20 ;D3 8902"
        done = self.torres("perft", "--piece", "W=knight", "--suite", "-", stdin=suite)
        self.assertEqual(done.stdout, "1 passed, 0 failed\n")
        self.torres("perft", *CENTAUR, "--suite", "-", stdin=suite, status=1)

    def test_the_division_is_that_of_the_main_core(self):
        def counts(variant):
            out = self.torres("perft", 3, "--divide", "--variant", variant).stdout
            return sorted(line for line in out.splitlines() if not line.startswith("Time"))

        self.assertEqual(counts("fairy"), counts("small"))
        self.assertIn("Nodes searched: 2103", counts("fairy"))


if __name__ == "__main__":
    unittest.main()
