"""The engine with real tables of up to four men, from the folder that SYZYGY names."""

import os
import re
import shutil
import unittest
from pathlib import Path

from programs import ProgramTest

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


if __name__ == "__main__":
    unittest.main()
