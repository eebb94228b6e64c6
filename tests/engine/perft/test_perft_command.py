"""torres perft, as someone who debugs a move generator uses it."""

import signal
import subprocess
import sys
import unittest

from programs import BUILD, ProgramTest

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

# An engine whose move generator is Torres's with a planted bug, down to the last ply.
BUGGY = """
import re, subprocess, sys
torres = subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

def moves(position):
    print(position, "go perft 1", sep="\\n", file=torres.stdin, flush=True)
    found = []
    while not (line := torres.stdout.readline()).startswith("Nodes"):
        found += re.findall(r"^(\\w+): ", line)
    if sys.argv[2] == "missing":
        return [move for move in found if not (move == "a5b6" and position.endswith("b7b5"))]
    return found + ["e1g1"] * position.endswith("e8d8")

def count(position, depth):
    if depth < 2:
        return len(moves(position)) if depth else 1
    return sum(count(f"{position} {move}", depth - 1) for move in moves(position))

for line in sys.stdin:
    word = line.split()[0]
    if word == "position":
        position = line.strip() + ("" if "moves" in line else " moves")
    elif word == "go":
        depth = int(line.split()[2])
        counts = {move: count(f"{position} {move}", depth - 1) for move in moves(position)}
        print(*(f"{move}: {n}" for move, n in counts.items()), sep="\\n")
        print("Nodes searched:", sum(counts.values()), flush=True)
    elif word in ("uci", "isready"):
        print("uciok" if word == "uci" else "readyok", flush=True)
    elif word == "quit":
        break
"""


class PerftCommandTest(ProgramTest):
    def against(self, bug):
        (self.folder / "buggy.py").write_text(BUGGY)
        engine = f'"{sys.executable}" buggy.py "{BUILD / "torres"}" {bug}'
        fen = "4k3/1p6/8/8/P7/8/8/4K3 w - - 0 1"
        return self.torres("perft", 4, "--fen", fen, "--against", engine, status=1).stdout

    def test_a_missing_move_is_found_with_its_position(self):
        self.assertIn(
            "Moves: a4a5 b7b5\nFEN: 4k3/8/8/Pp6/8/8/8/4K3 w - b6 0 2\nMissing: a5b6\n",
            self.against("missing"),
        )

    def test_an_extra_move_is_found(self):
        self.assertRegex(self.against("extra"), r"Moves: \w+ e8d8\nFEN: .*\nExtra: e1g1\n")

    def test_engines_that_agree_give_status_0(self):
        said = self.torres("perft", 3, "--against", f'"{BUILD / "torres"}"').stdout
        self.assertIn("Depth 3: they agree\nNodes searched: 8902\n", said)

    def test_moves_descend_by_hand(self):
        self.assertIn("Nodes searched: 29\n", self.torres("perft", 1, "--moves", "e2e4 e5").stdout)
        self.assertIn("move 2", self.torres("perft", 1, "--moves", "e4 e4", status=1).stderr)

    def test_suites_are_read_as_they_circulate(self):
        lines = [
            f'{START} ;D1 20 ;D2 400 ;id "start #1"',
            f'{START} id "start"; D1 20; D2 400;',
            f"{START} ;D1 20 ;D2 400 # the start",
            f"{START} ;D2 400 // the start",
            f"{START},20,400",
        ]
        said = self.torres("perft", "--suite", "-", stdin="\n".join(lines)).stdout
        self.assertEqual(said, "5 passed, 0 failed\n")

    def test_a_wrong_or_unchecked_line_does_not_pass(self):
        suite = f'{START},20,401\n{START} ;D5 1 ;id "deep"\n'
        done = self.torres("perft", "--suite", "-", "--max-depth", 2, stdin=suite, status=1)
        self.assertEqual(done.stdout, "0 passed, 2 failed\n")
        self.assertRegex(done.stderr, r'400 leaves, not 401\n.*"deep": not checked')

    def test_ctrl_c_keeps_the_finished_moves(self):
        command = [BUILD / "torres", "perft", "7", "--divide"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as process:
            first = process.stdout.readline()
            process.send_signal(signal.SIGINT)
            self.assertNotIn("Nodes searched", process.stdout.read())
        self.assertEqual((first, process.returncode), ("a2a3: 106743106\n", 1))


if __name__ == "__main__":
    unittest.main()
