"""torres annotate. The blunders here allow mate, so that any evaluation must find them."""

import re
import signal
import subprocess
import unittest
import xml.etree.ElementTree as ET

from programs import BUILD, ProgramTest

SCHOLAR = """[White "<script>alert(1)</script>"]
[Result "1-0"]

{Intro} 1. e4 e5 {[%clk 0:01:00] [%eval 77.7] solid} 2. Bc4 $14 (2. Nf3 {usual}) Nc6 3. Qh5 Nf6
4. Qxf7# 1-0
"""


class AnnotateTest(ProgramTest):
    def annotate(self, text, *options, status=0):
        return self.torres("annotate", "-", "--nodes", 5000, *options, stdin=text, status=status)

    def flat(self, text, *options):
        return " ".join(self.annotate(text, *options).stdout.split())

    def test_a_blunder_gets_its_glyph_its_better_line_and_a_lower_accuracy(self):
        pgn = self.flat(SCHOLAR)
        self.assertRegex(
            pgn,
            r"Nf6 \$4 \{\[%eval #1\] Blunder\. (\S+) was best\. "
            r"This allows mate in 1: 4\. Qxf7#\. \[%torres 4 \w+\]\} \(3\.\.\. \1 4\. ",
        )
        self.assertTrue(pgn.endswith("4. Qxf7# {[%eval #0]} 1-0"), pgn)
        self.assertEqual(pgn.count("{[%eval"), 7)
        accuracy = dict(re.findall(r'\[(\w+)Accuracy "([\d.]+)"\]', pgn))
        self.assertLess(float(accuracy["Black"]), 70)
        self.assertGreater(float(accuracy["White"]), float(accuracy["Black"]))

    def test_evaluations_are_from_whites_side(self):
        self.assertIn("g4 $4 {[%eval #-1]", self.flat("1. f3 e5 2. g4 *"))
        pgn = self.flat('[FEN "r2qk3/ppp2ppp/8/8/8/8/5PPP/5RK1 w - - 0 1"] 1. h3 a6 *')
        self.assertEqual(len(re.findall(r"%eval -[1-9]", pgn)), 2, pgn)

    def test_the_games_own_notes_stay(self):
        pgn = self.flat(SCHOLAR)
        for note in [
            "{Intro}",
            "[%clk 0:01:00] [%eval 77.7] solid}",
            "Bc4 $14",
            "(2. Nf3 {usual})",
        ]:
            self.assertIn(note, pgn)
        self.assertIn("Nf6 $2 {[%eval #1] Blunder.", self.flat(SCHOLAR.replace("Nf6", "Nf6?")))

    def test_a_second_review_and_more_threads_change_nothing(self):
        once = self.annotate(SCHOLAR).stdout
        self.assertEqual(self.annotate(once).stdout, once)
        self.assertEqual(self.annotate(SCHOLAR, "--threads", 3).stdout, once)

    def test_notes_that_look_like_ours_survive_two_reviews(self):
        notes = ["[%eval 0.31,45]", "$6", "Inaccuracy. Bb5 was best.", '[WhiteAccuracy "91.2"]']
        game = f"{notes[3]} 1. e4 {{{notes[0]}}} e5 2. Nf3 Nc6 3. Bc4 $6 {{{notes[2]}}} *"
        for _ in range(2):
            game = self.flat(game)
            for note in notes:
                self.assertEqual(game.count(note), 1, game)

    def test_a_verdict_that_a_person_has_edited_is_theirs(self):
        edited = self.flat(SCHOLAR).replace("This allows", "Remember, this allows")
        self.assertIn("Remember, this allows mate", self.flat(edited))

    def test_a_missed_short_mate_is_marked_and_named(self):
        pgn = self.flat('[FEN "6k1/5ppp/8/8/8/8/5PPP/1Q4K1 w - - 0 1"] 1. h3 h6 *')
        self.assertRegex(pgn, r"h3 \$[26] \{[^}]* Qb8# was best\. This misses mate in 1\.")

    def test_a_move_between_two_dead_draws_is_not_marked(self):
        self.assertNotIn("$", self.flat('[FEN "7k/8/8/7P/8/3B4/4K3/8 w - - 0 1"] 1. Bh7 Kxh7 *'))
        self.assertIn("Rg8+ $4", self.flat('[FEN "7k/8/8/8/8/8/4K1R1/8 w - -"] 1. Rg8+ *'))

    def test_stalemating_a_bare_king_is_a_blunder(self):
        pgn = self.flat('[FEN "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"] 1. Qf7 1/2-1/2')
        self.assertIn("Qf7 $4 {[%eval 0.00] Blunder. Qf8# was best. This gives stalemate", pgn)
        self.assertNotIn("BlackAccuracy", pgn)

    def test_unusual_games_are_reviewed_and_a_broken_one_is_skipped(self):
        games = '[Event "empty"]\n*\n1. e4 -- 2. d4 *\n1. e5 *\n[Variant "small"]\n1. e3 d4 *\n'
        done = self.annotate(games, "--html", "page.html", status=1)
        self.assertEqual(done.stdout.count("[%eval"), 5)
        self.assertIn("standard input:4:", done.stderr)
        self.assertEqual((self.folder / "page.html").read_text().count("<article"), 3)

    def test_pgn_extract_has_no_complaint(self):
        done = subprocess.run(
            ["/usr/games/pgn-extract", "-s"],
            input=self.annotate(SCHOLAR).stdout,
            capture_output=True,
            text=True,
            check=True,
        )
        self.assertEqual(done.stderr, "")
        self.assertIn("Qxf7#", done.stdout)

    def test_the_page_stands_alone_and_keeps_text_as_text(self):
        self.annotate(SCHOLAR, "--html", "page.html")
        page = (self.folder / "page.html").read_text()
        self.assertNotRegex(page, r'<script|src=|url\(|href="(?!#|data:)')
        self.assertIn("&#60;script&#62;", page)
        self.assertIn('href="#game1-ply6"', page)
        self.assertIn('<figure id="game1-ply6">', page)
        drawings = [ET.fromstring(svg) for svg in re.findall(r"<svg.*?</svg>", page, re.DOTALL)]
        self.assertEqual({svg.get("class") for svg in drawings}, {"graph", "diagram"})

    def test_a_failure_leaves_the_old_page_and_the_games_alone(self):
        self.annotate(SCHOLAR, "--html", "page.html")
        old = (self.folder / "page.html").read_text()
        self.assertIn("no game", self.annotate("", "--html", "page.html", status=1).stderr)
        self.torres("annotate", "page.html", "--html", "page.html", status=1)
        self.assertEqual((self.folder / "page.html").read_text(), old)
        self.annotate(SCHOLAR, "--movetime", 5, status=2)

    def test_ctrl_c_keeps_the_finished_games(self):
        (self.folder / "games.pgn").write_text(SCHOLAR * 5000)
        command = [BUILD / "torres", "annotate", "games.pgn", "--nodes=5000", "--html=page.html"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=self.folder, stdout=pipe, stderr=pipe, text=True) as run:
            pgn = run.stdout.readline()
            run.send_signal(signal.SIGINT)
            pgn += run.stdout.read()
            self.assertIn("interrupted", run.stderr.read())
        self.assertEqual(run.returncode, 1)
        self.assertIn(
            "Qxf7# {[%eval #0]}", " ".join(self.torres("pgn", "-", stdin=pgn).stdout.split())
        )
        self.assertTrue((self.folder / "page.html").read_text().endswith("</html>\n"))


if __name__ == "__main__":
    unittest.main()
