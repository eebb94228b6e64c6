"""`torres match` and `torres move`, as a user runs them."""

import re
import signal
import subprocess
import unittest

from programs import BUILD, ProgramTest

SELF = f"uci:'{BUILD / 'torres'}'"


class MatchTest(ProgramTest):
    def match(self, first, second, *options, **more):
        done = self.torres("match", first, second, *options, **more)
        last = done.stdout.splitlines()[-1]
        found = re.fullmatch(re.escape(first) + r": (\d+) wins, (\d+) draws, (\d+) losses", last)
        self.assertTrue(found, last)
        return tuple(map(int, found.groups()))

    def tags(self, name):
        return re.findall(rf'\[{name} "(.*)"\]', (self.folder / "games.pgn").read_text())

    def test_colours_alternate_and_the_pgn_agrees_with_the_tally(self):
        tally = self.match("material", "location", "--games", 21, "--seed", 1, "--pgn", "games.pgn")
        self.assertEqual(self.tags("White"), (["material", "location"] * 11)[:21])
        results = self.tags("Result")
        wins = results[::2].count("1-0") + results[1::2].count("0-1")
        draws = results.count("1/2-1/2")
        self.assertEqual(tally, (wins, draws, 21 - wins - draws))
        self.assertIn("games 21 ", self.torres("pgn", "games.pgn", "--to", "summary").stdout)

    def test_a_seed_fixes_the_games_on_any_number_of_threads(self):
        def last_positions(seed, threads):
            options = ["--games", 6, "--seed", seed, "--threads", threads, "--pgn", "games.pgn"]
            (self.folder / "games.pgn").write_text("")
            self.match("level:2", "combined", *options)
            return sorted(self.torres("pgn", "games.pgn", "--to", "fen").stdout.splitlines())

        first = last_positions(1, 1)
        self.assertEqual(len(set(first)), 6)
        self.assertEqual(first, last_positions(1, 3))
        self.assertNotEqual(first, last_positions(2, 1))

    def test_copies_of_a_game_are_no_evidence(self):
        options = ["--fen", "6k1/5ppp/8/8/8/8/8/R5K1 w - -", "--games"]
        few, many = (self.torres("match", "material", "combined", *options, n) for n in (2, 60))
        self.assertIn("Only 2 of the games differ", many.stdout)
        self.assertEqual(few.stdout.splitlines()[-2], many.stdout.splitlines()[-2])

    def test_a_full_disk_ends_the_match_at_once(self):
        done = self.torres("match", "random", "random", "--pgn", "/dev/full", status=1)
        self.assertIn(": 1 games", done.stdout)

    def test_a_higher_level_wins(self):
        for higher, lower in [("level:1", "random"), ("level:4", "level:1")]:
            wins, _, losses = self.match(higher, lower, "--games", 10, "--seed", 1)
            self.assertGreater(wins, losses + 4)

    def test_a_uci_engine_plays_every_variant(self):
        for variant in ["chess", "chess960", "small"]:
            options = ["--games", 2, "--nodes", 500, "--seed", 1, "--variant", variant]
            self.assertEqual(self.match(f"{SELF}; Hash=1", "random", *options), (2, 0, 0))

    def test_each_opening_of_a_file_is_played_from_both_sides(self):
        fens = ["4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "4k3/8/8/8/8/8/8/Q3K3 b - - 0 1"]
        (self.folder / "book.epd").write_text("\r\n".join(fens), encoding="utf-16")
        self.match("random", "random", "--games", 4, "--openings", "book.epd", "--pgn", "games.pgn")
        self.assertIn(self.tags("FEN"), ([a, a, b, b] for a, b in (fens, fens[::-1])))

    def test_a_person_plays_without_help(self):
        done = self.torres("match", "human", "random", "--games", 2, stdin="hint\nresign\nresign\n")
        self.assertIn("'hint' is not allowed in a match", done.stdout)
        self.assertTrue(done.stdout.endswith("human: 0 wins, 0 draws, 2 losses\n"))

    def stand_in(self, on_go):
        (self.folder / "engine.sh").write_text(
            "while read -r word rest; do case $word in\n"
            f"uci) echo uciok;; isready) echo readyok;; go) {on_go};;\n"
            "stop) echo bestmove 0000;; esac; done\n"
        )
        return "uci:sh engine.sh"

    def test_an_engine_that_breaks_down_forfeits_and_ends_the_match(self):
        for on_go, cause in [("exit", "has ended"), ("echo bestmove a1a1", "'a1a1' is illegal")]:
            engine = self.stand_in(on_go)
            done = self.torres("match", "random", engine, "--pgn", "games.pgn", status=1)
            self.assertIn(cause, done.stderr)
            self.assertIn("random: 1 wins, 0 draws, 0 losses", done.stdout)
            self.assertEqual(self.tags("Termination")[-1], "rules infraction")
        self.assertEqual(len(self.tags("Termination")), 2)

    def test_ctrl_c_keeps_the_finished_games(self):
        """The stand-in is mated in the first game, and says when it is asked for a move."""
        options = ["--fen", "6k1/5ppp/8/8/8/8/8/R5K1 w - -", "--pgn", "games.pgn"]
        options += ["--nodes", "1"]
        with subprocess.Popen(
            [BUILD / "torres", "match", "material", self.stand_in("echo asked >&2"), *options],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as match:
            self.assertEqual(match.stderr.readline(), "asked\n")
            self.assertEqual(self.tags("Result"), ["1-0"])
            match.send_signal(signal.SIGINT)
            output, _ = match.communicate(timeout=60)
        self.assertEqual(match.returncode, 0)
        self.assertIn("material: 1 wins, 0 draws, 0 losses", output)
        self.assertEqual(self.tags("Result"), ["1-0"])

    def test_bad_input_leaves_an_old_pgn_alone(self):
        (self.folder / "games.pgn").write_text("1. e4 *")
        (self.folder / "book.epd").write_text("\nnonsense\n")
        for arguments, cause in [
            (["nobody"], "'nobody' is not a player"),
            ([f"{SELF};Colour=red"], "no option 'Colour'"),
            (["random", "--clock", "soon"], "soon"),
            (["random", "--openings", "book.epd"], "book.epd:2"),
            (["random", "--fen", "4k3/8/8/8/8/8/8/4K3 w - -"], "the game is over"),
        ]:
            done = self.torres("match", "random", *arguments, "--pgn", "games.pgn", status=1)
            self.assertIn(cause, done.stderr)
        self.assertEqual((self.folder / "games.pgn").read_text(), "1. e4 *")
        self.assertEqual(len(list(self.folder.iterdir())), 2)


class MoveTest(ProgramTest):
    def answer(self, position, encoding="utf-8", **more):
        (self.folder / "position.txt").write_text(position, encoding=encoding)
        done = self.torres("move", "--movetime", 50, **more)
        return (self.folder / "white_action.txt").read_text(), done.stderr

    def test_each_kind_of_move_has_its_form(self):
        for position, move in [
            ("r5k1; 5ppp; 8; 8; 8; 8; 8; R5K1.", "a1-a8"),
            ("7k; 4P1pp; 8; 8; 8; 8; 8; 4K3.", "e7-e8=[QR]"),
            ("6nr; 5Ppk; 6pp; 8; 8; 8; 8; 4K3.", "f7-f8=N"),
            ("r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1", "a8-a1"),
        ]:
            self.assertRegex(self.answer(position, "utf-16")[0], f"^{move}\n\\Z")

    def test_castling_is_the_kings_two_steps(self):
        """Only castling mates: the king must guard g2 as the rook arrives."""
        self.assertEqual(self.answer("8; 8; 8; 8; 4ppp1; 4pkp1; 8; 2N1K2R")[0], "e1-g1\n")

    def test_the_files_can_be_named(self):
        position = "6k1/5ppp/8/8/8/8/8/R5K1"
        done = self.torres("move", "-", "--output", "out.txt", "--movetime", 20, stdin=position)
        self.assertEqual((self.folder / "out.txt").read_text(), "a1-a8\n")
        self.assertEqual(done.stdout, "a1-a8\n")

    def test_a_bad_or_finished_position_leaves_the_output_alone(self):
        (self.folder / "white_action.txt").write_text("e2-e4\n")
        self.assertIn("position.txt", self.torres("move", status=1).stderr)
        for position, cause in [
            ("", "there is no position"),
            ("4k3; 8; 8; 9; 8; 8; 8; 4K3.", "position.txt:1: rank 5"),
            ("6k1; 8; 8; 8; 8; 8; 5PPP; r5K1.", "White is checkmated"),
            ("7k; 8; 8; 8; 8; 1q6; 8; K7.", "stalemate"),
            ("4k3; 8; 8; 8; 8; 8; 8; 4KB2.", "insufficient material"),
        ]:
            output, message = self.answer(position, status=1)
            self.assertEqual(output, "e2-e4\n")
            self.assertIn(cause, message)


if __name__ == "__main__":
    unittest.main()
