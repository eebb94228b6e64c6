"""`torres play`, through a pseudo-terminal and through pipes."""

import os
import pty
import re
import select
import signal
import subprocess
import unittest

from programs import BUILD, ProgramTest

PATIENCE_SECONDS = 60
TWO_PEOPLE = ("--white", "human", "--black", "human")


class Screen:
    """The person's end of a pseudo-terminal."""

    def __init__(self, folder, arguments, variables):
        self.terminal, far_end = pty.openpty()
        self.process = subprocess.Popen(
            [BUILD / "torres", "play", *arguments],
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            cwd=folder,
            env={**os.environ, "TERM": "xterm", "LC_ALL": "C.UTF-8", "NO_COLOR": "", **variables},
        )
        os.close(far_end)
        self.unread = b""

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)

    def until(self, text):
        while text.encode() not in self.unread:
            if not select.select([self.terminal], [], [], PATIENCE_SECONDS)[0]:
                raise AssertionError(f"no {text!r} in {self.unread!r}")
            self.unread += os.read(self.terminal, 4096)
        before, found, self.unread = self.unread.partition(text.encode())
        return (before + found).decode()

    def press(self, keys):
        os.write(self.terminal, keys.encode())

    def enter(self, line, until="> "):
        self.press(line + "\n")
        return self.until(until)

    def status(self):
        return self.process.wait(PATIENCE_SECONDS)


class TerminalTest(ProgramTest):
    def sit_down(self, *arguments, until="> ", **variables):
        self.screen = Screen(self.folder, arguments, variables)
        self.addCleanup(self.screen.close)
        return self.screen.until(until)

    def says(self, line, text, **options):
        self.assertIn(text, self.screen.enter(line, **options))

    def test_two_people_play_to_mate_in_every_notation(self):
        self.sit_down(*TWO_PEOPLE)
        self.says("f3", "White plays 1. f3")
        self.says("e7e5", "Black plays 1... e5")
        self.says("g2-g4", "White plays 2. g4")
        self.says("004884", "Black wins by checkmate: 0-1")
        self.says("e4", "The game is over")
        self.says("undo", "Black to move")
        self.screen.press("quit\n")
        self.assertEqual(self.screen.status(), 0)

    def test_the_board_is_coloured_with_the_last_move_and_check_marked(self):
        def papers(text):
            return re.findall(r"\x1b\[48;5;(\d+);", text)

        first = self.sit_down(*TWO_PEOPLE, "--fen", "4k3/8/8/8/8/8/8/R3K3 w - -")
        self.assertEqual(first.count("♚"), 2)
        before, after = papers(first), papers(self.screen.enter("Ra8"))
        self.assertEqual(len(set(before)), 2)
        self.assertEqual([i for i in range(64) if before[i] != after[i]], [0, 4, 56])

    def test_a_lesser_terminal_gets_a_plainer_board(self):
        letters = self.sit_down(LC_ALL="C")
        self.assertTrue(letters.isascii() and "\x1b[" in letters)
        for arguments, variables in [
            (["--plain"], {}),
            ([], {"NO_COLOR": "1"}),
            ([], {"TERM": "dumb"}),
        ]:
            shown = self.sit_down(*TWO_PEOPLE, *arguments, **variables) + self.screen.enter("e4")
            self.assertTrue(shown.isascii() and "\x1b" not in shown)
            self.assertIn(" 4  .  .  .  . [P] .  .  . ", shown)
            self.assertIn(" 2  P  P  P  P [.] P  P  P ", shown)

    def test_a_game_against_a_level_with_every_aid(self):
        self.sit_down("--plain", "--seed", "1")
        self.says("Bc4", "the pawn on e2 is in the way")
        self.says("castle!", "type 'help'")
        self.says("help", "resign")
        self.assertEqual(len(self.screen.enter("moves").split("White")[0].split()), 1 + 20)
        self.says("moves g1", "Nf3 Nh3\r\n")
        self.says("undo", "no move of yours")
        hint = re.search(r"Hint: (\S+)", self.screen.enter("hint"))[1]
        self.says(hint, "Black plays 1...")
        self.says("history", f"1. {hint} ")
        self.says("undo", f"Took back 1. {hint} 1... ")
        self.says("fen", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
        self.says("flip", "h  g  f  e  d  c  b  a")
        self.says("draw", "Black declines")
        self.says("resign", "Black wins by resignation")
        self.says("new", "White to move")
        self.screen.press("\x04")
        self.assertEqual(self.screen.status(), 0)

    def test_naming_one_side_seats_the_person_with_black(self):
        for arguments in [("--black", "human"), ("--white", "random")]:
            shown = self.sit_down(*arguments, "--plain")
            self.assertIn("White plays 1. ", shown)
            self.assertIn("h  g  f  e  d  c  b  a", shown)

    def test_draws_are_offered_and_claimed(self):
        self.sit_down(*TWO_PEOPLE)
        for answer, outcome in [("n", "Black declines"), ("y", "Draw by agreement: 1/2-1/2")]:
            self.screen.enter("draw", until="(y/n)? ")
            self.says(answer, outcome)
        self.screen.enter("new")
        for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
            shown = self.screen.enter(move)
        self.assertIn("Type 'draw' to claim", shown)
        self.says("draw", "Draw by threefold repetition")

        for fen, outcome in [
            ("4k3/4p3/8/8/8/8/8/Q3K3 b - - 0 18", "Black declines"),
            ("4k3/4p3/8/8/8/8/8/Q3K3 b - - 0 19", "Draw by agreement"),
            ("q3k3/8/8/8/8/8/4P3/4K3 b - - 0 19", "Black declines"),
        ]:
            self.sit_down("--fen", fen, "--black", "torres", "--nodes", "500")
            self.says("draw", outcome)

    def test_a_saved_game_comes_back_with_its_variant_and_clocks(self):
        self.sit_down(*TWO_PEOPLE, "--variant", "small", "--clock", "90+3600", "--plain")
        self.screen.enter("e3")
        self.says("save 'my game.pgn'", "Saved my game.pgn")
        self.says("save nowhere/game.pgn", "No such file")

        self.sit_down(*TWO_PEOPLE, "--plain")
        self.assertRegex(self.screen.enter("load my game.pgn"), r"White: Human  2:[23]\d:")
        (self.folder / "bad.pgn").write_text("1. e4 e5 2. Ke3 *")
        self.says("load bad.pgn", "bad.pgn:1")
        self.says("fen", "rnbqkbnr/pppppppp/8/4P3/PPPP1PPP/RNBQKBNR b KQkq - 0 1")

    def test_the_clock_tags_of_an_adjourned_game_are_restored(self):
        saved = '[BlackClock "1:02:03"]\n[TimeControl "7200+0.5"]\n[WhiteClock "{}"]\n\n1. e4 e5 *'
        for white_clock, expected in [("1:30:00", "Black: Human  1:02:03"), ("-1:x", "Human\n")]:
            (self.folder / "game.pgn").write_text(saved.format(white_clock))
            self.assertIn(expected, self.torres("play", *TWO_PEOPLE, "--load", "game.pgn").stdout)

    def test_the_flag_falls_while_nothing_is_typed(self):
        self.sit_down("--clock", "0.005", until="Black wins on time: 0-1")
        self.screen.until("> ")
        self.says("undo", "cannot be taken back")

    def test_ctrl_c_saves_the_game(self):
        self.sit_down(*TWO_PEOPLE, "--save", "game.pgn")
        self.screen.enter("e4")
        self.screen.process.send_signal(signal.SIGINT)
        self.assertEqual(self.screen.status(), 0)
        resumed = self.torres("play", *TWO_PEOPLE, "--load", "game.pgn", stdin="history")
        self.assertIn("\n1. e4\n", resumed.stdout)

    def saved(self, *arguments, typed):
        self.torres("play", *TWO_PEOPLE, "--save", "club.pgn", *arguments, stdin=typed)
        text = (self.folder / "club.pgn").read_text()
        return " ".join(text.split())

    def test_games_are_only_added_and_none_is_forgotten(self):
        old = '[White "A"]\n\n1. d4 {mine} 1-0'
        (self.folder / "club.pgn").write_text(old)
        self.assertEqual(self.saved(typed="quit"), " ".join(old.split()))
        self.assertEqual(self.saved("--load", "club.pgn", typed="quit"), " ".join(old.split()))
        self.saved(typed="f3\ne5\nsave club.pgn\ng4\nQh4\nnew\ne4\nnew\nc4\n")
        self.saved("--load", "club.pgn", typed="c5")
        games = self.torres("pgn", "club.pgn", "--to", "uci").stdout.splitlines()
        self.assertEqual(games, ["d2d4", "f2f3 e7e5 g2g4 d8h4", "e2e4", "c2c4", "c2c4 c7c5"])

    def test_a_loaded_game_keeps_its_names_and_notes(self):
        game = '[White "A"] [Club "B"] 1. e4 {mine} e5 $1 (1... c5) 2. Nf3 {why} *'
        (self.folder / "in.pgn").write_text("1. d4 *\n" + game)
        text = self.saved("--load", "in.pgn", "--game", 2, typed="undo\nf4\n")
        self.assertRegex(text, r'White "A".*Club "B"')
        self.assertIn("1. e4 {mine} 1... e5 $1 (1... c5) 2. f4 (2. Nf3 {why}) *", text)

    def test_a_game_that_cannot_be_saved_is_printed(self):
        done = self.torres("play", *TWO_PEOPLE, "--save", "/dev/full", stdin="e4", status=1)
        self.assertIn("\n1. e4 *\n", done.stdout)

    def test_a_hangup_saves_the_game(self):
        self.sit_down(*TWO_PEOPLE, "--save", "game.pgn")
        self.screen.enter("e4")
        self.screen.process.send_signal(signal.SIGHUP)
        self.screen.status()
        self.assertIn("1. e4 *", (self.folder / "game.pgn").read_text())

    def test_piped_input_is_read_as_people_save_it(self):
        lines = "\ufeffe4\r\n\r\n" + "x" * 10000 + "\n\x1b[2J\n\t e5 \r\nhistory"
        shown = self.torres("play", *TWO_PEOPLE, stdin=lines).stdout
        self.assertIn("1. e4 e5\n", shown)
        self.assertIn("That line is too long", shown)
        self.assertNotIn("\x1b", shown)

    def test_two_programs_play_to_the_end(self):
        players = ["--white", "alphabeta:2", "--black", "random"]
        shown = self.torres("play", *players, "--variant", "chess960", "--seed", 1).stdout
        self.assertRegex(shown, r": (1-0|1/2-1/2)\n\Z")

    def test_bad_options_are_refused_before_the_game(self):
        for arguments, cause in [
            (["--black", "level:9"], "from 1 to 8"),
            (["--fen", "8/8"], "--fen"),
            (["--variant", "atomic"], "unknown variant"),
            (["--load", "none.pgn"], "none.pgn"),
            (["--save", "nowhere/game.pgn"], "nowhere/game.pgn"),
        ]:
            done = self.torres("play", *arguments, status=1)
            self.assertIn(cause, done.stderr)
            self.assertEqual(done.stdout, "")


if __name__ == "__main__":
    unittest.main()
