"""The engine with real tables of up to four men, from the folder that SYZYGY names."""

import os
import re
import shutil
import struct
import subprocess
import unittest
from pathlib import Path
from random import Random

from programs import BUILD, ProgramTest

TABLES = Path(os.environ["SYZYGY"]).resolve()


class SyzygyTest(ProgramTest):
    def ask(self, fen, *lines, tables=TABLES, limit="depth 4"):
        script = [f"setoption name SyzygyPath value {tables}", *lines]
        return self.torres(
            stdin="\n".join([*script, f"position fen {fen}", f"go {limit}\n"])
        ).stdout

    def score(self, said):
        return re.findall(r"score (\w+ -?\d+)", said)[-1]

    def test_every_table_passes_its_checksum(self):
        self.assertIn(
            "70 tablebase files of up to 4 men; 70 verified", self.ask("k7/8/8/8/8/8/8/K7 w - -")
        )

    def test_the_root_heeds_the_fifty_move_rule(self):
        position = "8/8/8/4k3/8/8/8/KBN5 w - -"
        self.assertEqual(self.score(self.ask(f"{position} 0 1")), "cp 20000")
        self.assertEqual(self.score(self.ask(f"{position} 80 1")), "cp 0")

    def test_the_only_winning_promotion_is_played(self):
        # With time in hand, a king's move that comes back to this position would win too.
        said = self.ask("8/2P5/8/8/3r4/8/2K5/k7 w - - 98 60", limit="nodes 1")
        self.assertIn("bestmove c7c8r", said)

    def test_the_tree_is_probed_unless_the_limit_forbids_it(self):
        position = "8/8/3k4/8/3n1r2/8/8/K2Q4 w - -"
        self.assertRegex(self.ask(position), r"tbhits [1-9]")
        said = self.ask(position, "setoption name SyzygyProbeLimit value 0")
        self.assertNotRegex(said, r"tbhits [1-9]")

    def test_damage_anywhere_in_a_table_gives_a_message(self):
        shutil.copyfile(TABLES / "KRvK.rtbw", self.folder / "KRvK.rtbw")
        sound = (TABLES / "KRvK.rtbz").read_bytes()
        damaged = [
            sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :] for at in (0, 9, 4000, -17)
        ]
        for data in [*damaged, sound[:-64], sound[:100], b""]:
            (self.folder / "KRvK.rtbz").write_bytes(data)
            said = self.ask("8/8/8/4k3/8/8/8/KR6 w - -", tables=self.folder)
            self.assertRegex(said, r"(?s)info string error .*KRvK.rtbz.*tbhits 0 .*bestmove [a-h]")

    def test_a_missing_folder_gives_a_message_and_keeps_the_old_tables(self):
        said = self.ask("8/8/8/4k3/8/8/8/KBN5 w - -", "setoption name SyzygyPath value nowhere")
        self.assertIn("nowhere: No such file", said)
        self.assertEqual(self.score(said), "cp 20000")

    def test_no_order_of_paths_and_searches_crashes(self):
        random = Random(1)
        for name in ("KRvK", "KPvK"):
            shutil.copyfile(TABLES / f"{name}.rtbw", self.folder / f"{name}.rtbw")
        paths = [TABLES, "<empty>", f"{TABLES}:", f"::{self.folder}::", "nowhere", self.folder]
        script = ["setoption name Threads value 4", "position fen 8/8/2k5/3p4/8/4P3/3R4/4K3 w - -"]
        for _ in range(40):
            script += [f"setoption name SyzygyPath value {random.choice(paths)}", "go depth 9"]
        script += ["setoption name SyzygyPath value <empty>", "go depth 9\n"]
        said = self.torres(stdin="\n".join(script)).stdout.split("bestmove")
        self.assertEqual(len(said), 42)
        self.assertNotRegex(said[-2], r"tbhits [1-9]")

    def test_a_table_that_is_cut_off_while_open_closes_the_tables(self):
        table = self.folder / "KRvK.rtbw"
        shutil.copyfile(TABLES / table.name, table)
        pipe = subprocess.PIPE
        with subprocess.Popen([BUILD / "torres"], stdin=pipe, stdout=pipe, text=True) as engine:
            engine.stdin.write(f"setoption name SyzygyPath value {self.folder}\n")
            engine.stdin.flush()
            self.assertIn("found 1 ", engine.stdout.readline())
            table.write_bytes(b"")
            said = engine.communicate("position fen 8/8/8/4k3/8/8/8/KR6 w - -\ngo depth 3\n")[0]
        self.assertRegex(said, r"(?s)error the tablebases are closed.*KRvK.rtbw.*bestmove [a-h]")

    def test_every_line_shows_its_own_verdict_best_first(self):
        options = ["setoption name MultiPV value 3", "setoption name UCI_ShowWDL value true"]
        said = self.ask("8/8/8/3k4/8/8/3KP3/8 w - -", *options)
        self.assertRegex(said, r"depth 4 .*multipv 3 score cp 0 wdl 0 1000 0 ")
        said = self.ask("3n4/8/6R1/8/k7/2K5/8/8 w - -", *options)
        self.assertRegex(said, r"multipv 1 score cp 20000 .* pv c3c4.*\n.*multipv 2 score cp 0 ")

    def test_the_loser_takes_a_draw_by_repetition(self):
        said = self.ask("7k/8/8/8/8/8/8/R3K3 w - - 0 1 moves a1b1 h8g7 b1a1 g7h8 a1b1 h8g7 b1a1")
        self.assertEqual((self.score(said), said.split()[-1]), ("cp 0", "g7h8"))

    def test_the_fifty_move_rule_can_be_switched_off(self):
        said = self.ask(
            "8/8/8/4k3/8/8/8/KBN5 w - - 80 1", "setoption name Syzygy50MoveRule value false"
        )
        self.assertEqual(self.score(said), "cp 20000")

    def test_a_probe_depth_saves_probes(self):
        def hits(depth):
            option = f"setoption name SyzygyProbeDepth value {depth}"
            said = self.ask("8/8/3k4/8/3n1r2/8/8/K2Q4 w - -", option, limit="depth 8")
            return int(re.findall(r"tbhits (\d+)", said)[-1])

        self.assertLess(hits(100), hits(1) / 2)

    def test_known_endings_agree_with_the_tables(self):
        random = Random(1)
        fens = []
        while len(fens) < 3000:
            board = ["1"] * 64
            pieces = random.choice(["KkP", "Kkp", "KkPB", "Kkpb", "KkPP"])
            squares = random.sample(range(8, 56), len(pieces))
            if len(pieces) > 3:
                weak = pieces[2].isupper()
                squares[2] &= 56
                squares[weak] = random.choice([0, 1, 8, 9]) ^ (0 if weak else 56)
                squares[3] &= 56 if pieces[3] == "P" else 63
            for piece, square in zip(pieces, squares, strict=True):
                board[square] = piece
            ranks = "/".join("".join(board[at : at + 8]) for at in range(0, 64, 8))
            if len(set(squares)) == len(pieces):
                fens.append(
                    re.sub("1+", lambda run: str(len(run[0])), ranks)
                    + f" {random.choice('wb')} - -"
                )
        script = "".join(f"position fen {fen}\neval\ngo depth 1\n" for fen in fens)
        said = self.torres(stdin=f"setoption name SyzygyPath value {TABLES}\n{script}").stdout
        draws = 0
        for fen, answer in zip(fens, said.split("bestmove"), strict=False):
            if "error" not in answer:
                is_zero = (
                    "Classical evaluation: +0 " in answer and "Network evaluation: +0 " in answer
                )
                draws += is_zero
                if is_zero or sum(map(str.isalpha, fen.split()[0])) == 3:
                    self.assertEqual(is_zero, self.score(answer) == "cp 0", fen)
        self.assertGreater(draws, 700)

    def test_self_play_takes_its_labels_from_the_tables(self):
        options = ["--games", 60, "--nodes", 20, "--endings", 100, "--seed", 1, "--threads", 2]
        self.torres("selfplay", "--output", "games", "--syzygy", TABLES, *options)
        data = (self.folder / "games").read_bytes()
        checked = 0
        for record in re.finditer(b"GAM2", data):
            at = record.start() + 40
            fen = data[at : at + data[record.start() + 6]].decode()
            move, score = struct.unpack_from("<Hh", data, at + len(fen))
            if move >> 15:
                verdict = int(self.score(self.ask(fen, limit="depth 1")).split()[1])
                self.assertEqual((score > 0, score < 0), (verdict > 0, verdict < 0), fen)
                checked += 1
        self.assertGreater(checked, 15)


if __name__ == "__main__":
    unittest.main()
