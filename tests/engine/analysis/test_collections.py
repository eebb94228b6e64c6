"""The filters that the commands for collections share, their text, and `torres puzzles`."""

import re
import subprocess
import unittest

from programs import BUILD, ProgramTest

GAME = '[Round "{}"] [White "{}"] [Black "{}"] [WhiteElo "{}"] [BlackElo "{}"] [Date "{}"] {}\n'
GAMES = "".join(
    GAME.format(*fields)
    for fields in [
        (1, "Li, Anna", "Lind, B", 2100, 1800, "2024.03.01", "1. e4 1-0"),
        (2, "Lind, B", "Li, Anna", 1850, 2150, "2024.??.??", "1. d4 1-0"),
        (3, "Lind, B", "Moe", 1900, "?", "2023.12.31", "1. c4 1/2-1/2"),
    ]
)
FORK = '[White "A"] [Black "B"] [FEN "r3k3/pp4pp/8/1N6/8/8/PP3PPP/4K3 w - - 0 30"] 30. h3 Kd7 *\n'
LADDER = '[White "B"] [Black "A"] [FEN "1r4k1/5ppp/8/8/8/1q5P/4RPP1/4R1K1 w - - 0 9"] 9. Re8+ *\n'


class FilterTest(ProgramTest):
    def test_each_filter_takes_its_games(self):
        for options, rounds in [
            ("--player li", "12"),
            ("--player anna,LI --color black", "2"),
            ("--player Li --result loss", "2"),
            ("--player Lind --min-rating 1850", "23"),
            ("--min-rating 1850", "2"),
            ("--max-rating 2100", "1"),
            ("--color white --max-rating 1900", "23"),
            ("--since 2024", "12"),
            ("--since 2024-02 --until 2024.03", "1"),
            ("--until 2023", "3"),
            ("--result draw", "3"),
            ("--result 0-1", ""),
        ]:
            done = self.torres("pgn", "-", *options.split(), stdin=GAMES)
            self.assertEqual("".join(re.findall(r'Round "(\d)', done.stdout)), rounds, options)
            self.assertEqual("passes the filters" in done.stderr, not rounds)

    def test_every_command_has_them(self):
        for command, expected in [
            ("openings", r"\Amove.*\nall +1 .*\n1\. c4 "),
            ("book make --output b.bin", "games 1 positions 1"),
            ("annotate --nodes 100", r'(?s)\A\[Event[^*]*Round "3"(?!.*Round)'),
        ]:
            done = self.torres(*command.split(), "-", "--player", "Moe", stdin=GAMES)
            self.assertRegex(done.stdout, expected)

    def test_a_filter_that_cannot_be_meant_is_wrong_usage(self):
        for options in ["--since 1.3.2024", "--color white", "--result win", "--player ,"]:
            self.torres("pgn", "-", *options.split(), status=2)


class TextTest(ProgramTest):
    def run_on(self, data, *arguments):
        command = [BUILD / "torres", *arguments, "-"]
        return subprocess.run(
            command, input=data, capture_output=True, cwd=self.folder, check=False
        )

    def test_text_keeps_its_bytes_until_its_encoding_is_named(self):
        text = '[White "Белые"]\n1. e4 {В… ход} *'
        data = text.encode("cp1251")
        self.assertIn("{В… ход}".encode("cp1251"), self.run_on(data, "pgn").stdout)
        self.assertIn("Белые".encode(), self.run_on(data, "pgn", "--encoding=cp1251").stdout)
        self.assertIn("Белые".encode(), self.run_on(text.encode("utf-16"), "pgn").stdout)
        done = self.run_on(data, "annotate", "--nodes=1", "--html=page.html")
        self.assertRegex(done.stderr, b"input:1: .*--encoding")
        self.assertEqual((done.returncode, list(self.folder.iterdir())), (1, []))

    def test_a_change_of_encoding_is_named(self):
        done = self.run_on("1. e4 *\n".encode("utf-16") + GAMES.encode(), "pgn")
        self.assertIn(b"the encoding changes", done.stderr)
        self.assertEqual(done.returncode, 1)

    def test_no_control_character_comes_out(self):
        done = self.torres("pgn", "-", stdin='[White "a\x9b1m"] 1. e4 {\x1b[1m \x9b1m} {\x85} *')
        self.assertTrue(done.stdout.replace("\n", "").isprintable())

    def test_piece_letters_of_other_languages(self):
        english = "1. e4 e5 2. Nf3 Qe7 3. Bc4 Kd8 4. Rg1 *"
        for language, letters in [
            ("de", "KDTLS"),
            ("fr", "RDTFC"),
            ("nl", "KDTLP"),
            ("it", "RDTAC"),
        ]:
            game = english.translate(str.maketrans("KQRBN", letters))
            self.assertIn(
                english, self.torres("pgn", "-", "--letters", language, stdin=game).stdout
            )
            self.assertIn("--letters", self.torres("pgn", "-", stdin=game, status=1).stderr)
            self.torres("pgn", "-", "--letters", language, stdin=english, status=1)

    def test_epd_is_read_as_it_circulates(self):
        board = "6k1/5ppp/8/8/8/8/5PPP/1R4K1 w - -"
        ends = ["- bm Rb8#;", "; bm Rb8 + ; id a", "bm #1; 00:00;", "bm Rb8 dm 1", "dm 1 bm Rb8\0"]
        suite = "".join(f"{board} {end}\n" for end in ends) + "7k/5K2/8/8/8/8/8/R7 b - - bm #-1;"
        self.assertIn("solved 6 of 6", self.torres("epd", "-", "--nodes=999", stdin=suite).stdout)
        mates = suite.split("\n", 2)[2]
        self.assertIn("proved 4 of 4", self.torres("solve", "-", stdin=mates).stdout)


class OutputTest(ProgramTest):
    def test_a_made_file_replaces_only_its_own_kind(self):
        mate = '[FEN "5k2/8/8/5K2/8/8/8/4R3 w - -"] 1. Kg6 Kg8 2. Re8# 1-0\n'
        (self.folder / "a.pgn").write_text(mate)
        (self.folder / "p.txt").write_text("6k1/5ppp/8/8/8/8/8/R5K1")
        (self.folder / "link").symlink_to("a.pgn")
        (self.folder / "mine.html").write_text("<!doctype html><title>Club</title>")
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        for number, command in enumerate(
            [
                "book make a.pgn --output",
                "annotate a.pgn --nodes 100 --html",
                "compose --mate 2 --from a.pgn --html",
                "move p.txt --movetime 1 --output",
            ]
        ):
            for name in ["a.pgn", "p.txt", "link", "mine.html"]:
                self.assertIn("not replaced", self.torres(*command.split(), name, status=1).stderr)
            for _ in range(2):
                self.torres(*command.split(), f"own{number}")
        for options in ["--output a.pgn", "--output same --checkpoint same"]:
            done = self.run_program("torres-train", "p.txt", *options.split(), status=1)
            self.assertIn("not replaced", done.stderr)
        self.assertEqual({path: path.read_bytes() for path in before}, before)

    def test_a_repertoire_gives_its_side_lines_but_not_its_bad_moves(self):
        lines = "1. e4 e5 (1... c5 2. c3 (2. Ba6? bxa6) (2. Nc3) d5 3. exd5) 2. Nf3 *"
        for options, expected in [(["--variations"], ["Nc3", "c3"]), ([], ["no"])]:
            self.torres("book", "make", "-", "--side=white", "--output=b", *options, stdin=lines)
            shown = self.torres("book", "show", "b", "--moves", "e4 c5").stdout
            self.assertEqual(sorted(line.split()[0] for line in shown.splitlines()), expected)


class PuzzleTest(ProgramTest):
    def puzzles(self, text, *options):
        done = self.torres("puzzles", "-", "--nodes", 20000, *options, stdin=text)
        return " ".join(done.stdout.split())

    def test_a_mate_has_its_position_its_task_and_its_line(self):
        pgn = self.puzzles(LADDER * 2)
        self.assertIn('[FEN "1r4k1/5ppp/8/8/8/1q5P/4RPP1/4R1K1 w - - 0 9"]', pgn)
        self.assertIn("{White to play and mate in 2.} 9. Re8+ Rxe8 10. Rxe8# {9. Re8+ was", pgn)
        self.assertEqual(pgn.count("[FEN"), 1)

    def test_only_the_players_own_turns_and_misses_can_be_asked_for(self):
        for options in [["--player", "A"], ["--missed"]]:
            pgn = self.puzzles(FORK + LADDER, *options)
            self.assertRegex(pgn, r"30\. Nc7\+ .*The game went 30\. h3 instead")
            self.assertNotIn("Re8", pgn)

    def test_two_ways_to_win_and_a_plain_recapture_are_no_puzzles(self):
        two_mates = '[FEN "6k1/5ppp/8/8/8/8/5PPP/RR4K1 w - -"] *\n'
        self.assertEqual(self.puzzles(two_mates), "")
        self.assertEqual(self.puzzles("1. d4 e5 2. dxe5 d6 3. exd6 Qxd6 4. Qxd6 *"), "")


if __name__ == "__main__":
    unittest.main()
