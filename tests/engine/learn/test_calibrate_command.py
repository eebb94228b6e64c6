"""torres-train calibrate, on games whose results follow a known curve."""

import math
import random
import re
import unittest

from programs import ProgramTest

# With 78 and 16 points of material, and the pawns that win half of the games from there.
OPENING = ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 0.8)
ENDING = ("1n2k3/ppppp3/8/8/8/8/PPPPP3/1N2K3 w - - 0 1", 2.0)
SPREAD_PAWNS = 0.4


def games(count=3000, black_sign=-1, tags=""):
    chance = random.Random(1)
    text = ""
    for number in range(count):
        fen, midpoint = (OPENING, ENDING)[number % 2]
        pawns, luck = chance.uniform(-3, 3), chance.random()
        win, loss = (1 / (1 + math.exp((midpoint - x) / SPREAD_PAWNS)) for x in (pawns, -pawns))
        result = "1-0" if luck < win else "0-1" if luck > 1 - loss else "1/2-1/2"
        text += (
            f'[White "One"]\n[Black "Other"]\n[Result "{result}"]\n[FEN "{fen}"]\n{tags}\n'
            f"1. Nc3 {{{pawns:+.2f}/12 0.10s}} Nc6 {{{black_sign * pawns:+.2f}/9 0.052s}}\n"
            f"2. a3 {{book}} (2. b3 {{+9.00/9 1s}}) a6 {{-M4/20 0s}} {result}\n\n"
        )
    return text


def numbers(pattern, text):
    return [[int(number) for number in found] for found in re.findall(pattern, text)]


def curve(text):
    return numbers(r"midpoint (\d+) (\d+) spread (\d+) (\d+)", text)[0]


def worst_miss(text):
    rows = numbers(r"wdl +(\d+) +(\d+) +(\d+) results +(\d+) +(\d+) +(\d+)", text)
    return max(abs(row[i] - row[i + 3]) for row in rows for i in range(3))


class CalibrateTest(ProgramTest):
    def calibrate(self, text, *arguments, status=0):
        (self.folder / "games.pgn").write_text(text)
        return self.run_program("torres-train", "calibrate", "games.pgn", *arguments, status=status)

    def test_the_fit_finds_the_curve_and_changes_nothing_else(self):
        before = self.calibrate(games()).stdout
        after = self.calibrate(games(), "--output", "new.net").stdout
        low, full, *_ = curve(before)
        pawn = low + (full - low) * (58 - 16) / (78 - 16)

        self.assertIn("games 3000 positions 6000", after)
        truth = ENDING[1], OPENING[1], SPREAD_PAWNS, SPREAD_PAWNS
        for fitted, pawns in zip(curve(after), truth, strict=True):
            self.assertAlmostEqual(fitted / pawn, pawns, delta=0.08)
        self.assertLess(worst_miss(after), 60)
        self.assertGreater(worst_miss(before), 60)

        self.assertEqual(
            curve(self.calibrate(games(), "--network", "new.net").stdout), curve(after)
        )
        nodes = [
            self.torres("bench", "--depth", 4, *network).stdout.splitlines()[-1].split()[0]
            for network in ((), ("--network", "new.net"))
        ]
        self.assertEqual(nodes[0], nodes[1])

    def test_it_takes_one_player_s_scores_and_no_forfeit(self):
        text = games(200, black_sign=1) + games(50, tags='[Termination "time forfeit"]\n')
        self.assertIn("games 200 positions 200", self.calibrate(text, "--player", "One").stdout)

    def test_games_that_would_mislead_are_refused(self):
        for text, cause in (
            (games(99), "there are 99"),
            (re.sub(r"\{.*?\}", "", games(200)), "there are 0"),
            (games(200, black_sign=1), "the side that moved"),
            (re.sub("1-0|0-1", "1/2-1/2", games(200)), "nothing to fit"),
            (games(200) + "1. e5 1-0\n", "e5"),
        ):
            self.assertIn(cause, self.calibrate(text, "--output", "new.net", status=1).stderr)
            self.assertFalse((self.folder / "new.net").exists())

    def test_it_replaces_neither_the_games_nor_the_network_that_played_them(self):
        text = games(200)
        self.calibrate(text, "--output", "games.pgn", status=1)
        self.assertEqual((self.folder / "games.pgn").read_text(), text)

        self.calibrate(text, "--output", "a.net")
        network = (self.folder / "a.net").read_bytes()
        self.calibrate(text, "--network", "a.net", "--output", "a.net", status=1)
        self.assertEqual((self.folder / "a.net").read_bytes(), network)


if __name__ == "__main__":
    unittest.main()
