"""torres openings."""

import json
import unittest

from programs import ProgramTest

TRANSPOSING = """
1. e4 e5 2. Nf3 Nc6 3. Bb5 1-0
1. e4 e5 2. Nf3 Nc6 3. Bc4 1/2-1/2
1. e4 c5 (1... e6) *
1. Nf3 Nc6 2. e4 e5 3. Bb5 0-1
"""
NAMES = """
[ECO "C20"][Opening "Open \\"game\\""] 1. e4 e5 *
[Site "C60"][White "Spanish"][Black "main"] 1. e4 e5 2. Nf3 Nc6 3. Bb5 *
"""
SCHOLARS = """
1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0
1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0
1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qf3 0-1
1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 4. Qf3 0-1
1. e4 e5 2. Bc4 Nc6 3. Qh5 g6 4. Qf3 0-1
1. f3 e5 2. g4 Qh4# 0-1
"""


def counts(node):
    return [(move["san"], move["games"]) for move in node["moves"]]


class OpeningsTest(ProgramTest):
    def text(self, games, *options, status=0):
        (self.folder / "names.pgn").write_text(NAMES)
        return self.torres("openings", "-", "--eco=names.pgn", *options, stdin=games, status=status)

    def tree(self, games, *options):
        return json.loads(self.text(games, "--json", *options).stdout)

    def test_moves_have_their_games_and_the_score_of_the_finished_ones(self):
        tree = self.tree(TRANSPOSING, "--depth", 2)
        self.assertEqual((tree["format"], tree["version"]), ("torres-openings", 1))
        self.assertEqual(counts(tree), [("e4", 3), ("Nf3", 1)])
        e4 = tree["moves"][0]
        self.assertEqual(
            (e4["white_wins"], e4["draws"], e4["black_wins"], e4["score"]), (1, 1, 0, 75)
        )
        self.assertEqual(counts(e4), [("e5", 2), ("c5", 1)])
        self.assertEqual(e4["moves"][0]["name"], 'Open "game"')
        self.assertEqual((e4["moves"][0]["moves"], e4["moves"][1]["score"]), ([], None))
        self.assertEqual(counts(self.tree(TRANSPOSING, "--min-games", 2)), [("e4", 3)])

    def test_transpositions_are_merged_and_opened_once(self):
        tree = self.tree(TRANSPOSING, "--moves", "1.e4 e7e5 2. 007163 nc6")
        self.assertEqual((tree["games"], tree["eco"]), (3, "C20"))
        self.assertEqual(counts(tree), [("Bb5", 2), ("Bc4", 1)])
        text = self.text(TRANSPOSING, "--depth", 5).stdout
        self.assertRegex(text, r"3\. Bb5 +2 +50\.0% +1 +0 +1  C60 Spanish: main\n")
        self.assertRegex(text, r"2\.\.\. Nc6 .*\(\+1 by transposition\)")
        self.assertRegex(text, r"2\.\.\. e5 .*\(transposes to 1\. e4 e5 2\. Nf3 Nc6\)")
        self.assertEqual(text.count("Bb5"), 1)

    def test_a_repetition_counts_once_and_ends(self):
        tree = self.tree("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 *", "--depth", 100)
        self.assertEqual((tree["games"], counts(tree)), (1, [("Nf3", 1)]))

    def test_a_position_is_found_however_late_it_comes(self):
        game = "Nf3 Nf6 Ng1 Ng8 " * 8 + "e4 c5 *"
        fen = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -"
        self.assertEqual(counts(self.tree(game, "--fen", fen)), [("c5", 1)])

    def test_debians_names_are_the_default(self):
        self.assertIn("Sicilian", self.torres("openings", "-", stdin=TRANSPOSING).stdout)

    def test_a_repeated_blunder_is_a_trap_and_a_single_one_is_not(self):
        traps = self.tree(SCHOLARS, "--traps", "--nodes", 20000)["traps"]
        self.assertEqual([trap["blunder"]["uci"] for trap in traps], ["g8f6"])
        trap = traps[0]
        self.assertEqual((trap["victim"], trap["bait"]["san"]), ("black", "Qh5"))
        self.assertEqual((trap["games"], trap["reached"]), (3, 5))
        self.assertEqual(trap["refutation"], [{"san": "Qxf7#", "uci": "h5f7"}])
        self.assertEqual((trap["found"], trap["found_of"], trap["eval_after"]), (2, 3, {"mate": 1}))

    def test_a_victim_who_goes_from_bad_to_worse_is_in_one_trap(self):
        game = "1. e4 e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 4. f3 Qh4+ 5. Ke2 Bc5 6. a3 Qf2+ 0-1\n"
        traps = self.tree(game * 3, "--traps", "--nodes", 5000)["traps"]
        self.assertEqual([trap["blunder"]["san"] for trap in traps], ["Qxe5+"])
        self.assertRegex(traps[0]["why"], "(hangs|loses) the queen")

    def test_a_trap_is_told_in_words(self):
        options = ["--traps", "--nodes=20000", "--threads=2", "--moves", "e4 e5 Bc4 Nc6 Qh5"]
        text = " ".join(self.text(SCHOLARS, *options).stdout.split())
        self.assertIn("bait 3. Qh5 blunder 3... Nf6?? (#1), played in 3 of 5 games", text)
        self.assertIn("refutation 4. Qxf7# found in 2 of 3 games", text)

    def test_bad_options_are_explained(self):
        self.assertIn("--moves: 'e4'", self.text("", "--moves", "e4 e4", status=1).stderr)
        self.assertIn("--traps", self.text("", "--nodes", 5, status=2).stderr)
        (self.folder / "plain.pgn").write_text(TRANSPOSING)
        done = self.torres("openings", "plain.pgn", "--eco", "plain.pgn", status=1)
        self.assertIn("ECO or Opening tag", done.stderr)


if __name__ == "__main__":
    unittest.main()
