"""The commands at their stated limits, short of memory, on a full disk and with a closed pipe."""

import os
import resource
import signal
import subprocess
import unittest
from pathlib import Path

from programs import BUILD, ProgramTest

MIB = 1 << 20
ENGINE = (BUILD / "torres").read_bytes()
SANITIZED = b"__asan_init" in ENGINE or b"__tsan_init" in ENGINE  # These reserve terabytes.
SAMPLES = Path("tests/eval/stored/version-1.samples").resolve()

GAME = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n"
FEN = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
PROBLEM = f"{FEN} bm Ra8#; dm 1;\n"

PRINTERS = [
    "torres annotate game.pgn --nodes 50",
    "torres bench --depth 1",
    "torres compose --mate 2 --count 100000 --seed 1",
    "torres epd suite.epd --nodes 50",
    "torres genfens 1000000",
    "torres match random random --games 2",
    "torres move position.txt --movetime 1",
    "torres openings game.pgn",
    "torres perft 2",
    "torres pgn game.pgn",
    "torres play --white random --black random",
    "torres solve suite.epd --hash 1",
    "torres-train games.samples --epochs 1 --width 32 --output new.net",
]

WRITERS = [
    "torres annotate game.pgn --nodes 50 --html kept",
    "torres book make game.pgn --output kept",
    "torres compose --mate 2 --count 1 --seed 1 --html kept",
    "torres match random random --games 2 --pgn kept",
    "torres move position.txt --movetime 1 --output kept",
    "torres play --white random --black random --save kept",
    "torres-train games.samples --epochs 1 --width 32 --output kept",
]

TEXT_READERS = [
    "torres epd {}",
    "torres genfens 1 book {}",
    "torres match random random --openings {}",
    "torres move {}",
    "torres perft --suite {}",
    "torres pgn {}",
    "torres play --load {}",
    "torres solve {} --hash 1",
]


class LimitTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("game.pgn", GAME)
        self.write("suite.epd", PROBLEM)
        self.write("position.txt", FEN)
        (self.folder / "games.samples").symlink_to(SAMPLES)

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def confined(self, line, *, status=1, memory_mib=192, file_bytes=None, **streams):
        """Run a command line under a memory cap, and perhaps a cap on the size of its files."""

        def confine():
            if not SANITIZED:
                resource.setrlimit(resource.RLIMIT_AS, (memory_mib * MIB,) * 2)
            if file_bytes is not None:
                resource.setrlimit(resource.RLIMIT_FSIZE, (file_bytes,) * 2)

        program, *arguments = line.split()
        done = subprocess.run(
            [BUILD / program, *arguments],
            **{"input": "", "stdout": subprocess.PIPE, **streams},
            stderr=subprocess.PIPE,
            text=True,
            cwd=self.folder,
            preexec_fn=confine,
            timeout=300,
            check=False,
        )
        self.assertEqual(done.returncode, status, f"{line}: {done.stderr}")
        return done

    def test_output_to_a_full_disk_is_a_failure(self):
        with open("/dev/full", "w") as full:
            for line in PRINTERS:
                complaint = self.confined(line, stdout=full).stderr
                self.assertRegex(complaint, "standard output: (No space left|.* disk full)")
            self.confined("torres", input="uci\n", stdout=full)

    def test_a_suite_is_not_worked_through_once_its_results_are_being_lost(self):
        self.write("suite.epd", PROBLEM + "never read\n")
        with open("/dev/full", "w") as full:
            for line in ["torres epd suite.epd --nodes 50", "torres solve suite.epd --hash 1"]:
                self.assertNotIn("suite.epd:2", self.confined(line, stdout=full).stderr)

    def test_a_closed_pipe_ends_a_command_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for line in PRINTERS:
            said = self.confined(line, status=-signal.SIGPIPE, stdout=writer).stderr
            self.assertRegex(said, r"\A(network: .*\n)?\Z")

    def test_a_file_that_cannot_be_written_leaves_the_old_one_and_no_litter(self):
        for line in WRITERS:
            self.write("kept", "")
            self.confined(line, status=0)
            old = (self.folder / "kept").read_bytes()
            self.assertIn("kept: File too large", self.confined(line, file_bytes=4).stderr)
            self.assertEqual((self.folder / "kept").read_bytes(), old, line)
            self.assertEqual(list(self.folder.glob("*.tmp")), [], line)

    def test_selfplay_carries_on_wherever_the_disk_filled(self):
        for size in [4, 40]:
            line = f"torres selfplay --output {size}.samples --games 1 --nodes 10 --seed 1"
            self.assertIn("File too large", self.confined(line, file_bytes=size).stderr)
            self.confined(line, status=0)
            self.assertIn("games 1 ", self.confined(line, status=0).stdout)

    def test_a_line_past_the_limit_is_refused_even_if_it_never_ends(self):
        for line in TEXT_READERS:
            self.assertIn("/dev/zero:1: the line ", self.confined(line.format("/dev/zero")).stderr)

    def test_pgn_goes_on_at_the_line_after_an_overlong_one(self):
        self.write("long.pgn", f'{"a" * 17 * MIB} 1. d4 *\n\n[Event "b"]\n1. e5 *\n\n{GAME}')
        done = self.confined("torres pgn long.pgn --to summary")
        self.assertIn("long.pgn:4: move 1", done.stderr)
        self.assertEqual(done.stdout, "games 1 plies 7\n")

    def test_an_oversized_file_is_refused_without_being_read(self):
        for line, limit in [("book show big", 1024 * MIB), ("bench --network big", r"\d+")]:
            with open(self.folder / "big", "wb") as sparse:
                sparse.truncate(1024 * MIB + 1)
            self.assertRegex(self.confined(f"torres {line}").stderr, f"limit of {limit} bytes")

    def test_each_limit_of_a_game_is_exact_and_spares_the_next_game(self):
        for limit, text_of in [
            (250000, lambda n: "Nf3 Nf6 Ng1 Ng8\n" * (n // 4) + "e4 " * (n % 4)),
            (1000, lambda n: "e4 " + "(e4 " * n + ")" * n),
            (256, lambda n: "".join(f'[T{i} "a"]\n' for i in range(n)) + "e4"),
        ]:
            for extra in [0, 1]:
                self.write("edge.pgn", f"{text_of(limit + extra)} *\n\n{GAME}")
                done = self.confined("torres pgn edge.pgn --to summary", status=extra)
                self.assertIn(f"games {2 - extra} ", done.stdout)
                self.assertEqual(f" {limit} " in done.stderr, bool(extra), done.stderr)

    def test_files_larger_than_the_memory_are_streamed(self):
        note = "x" * 4000
        for line, entry, answer in [
            ("pgn big --to summary", f"{{{note}}} {GAME}", "games 10000 plies 70000"),
            ("perft --suite big", f"#{note}\n{FEN} ;D1 15\n", "10000 passed"),
            ("genfens 1 book big", f'{FEN} c0 "{note}";\n', "info string genfens"),
        ]:
            self.write("big", entry * 10000)
            self.assertIn(answer, self.confined(f"torres {line}", status=0, memory_mib=24).stdout)

    @unittest.skipIf(SANITIZED, "sanitizers cannot run under a memory cap")
    def test_a_table_or_threads_beyond_the_memory_get_a_message(self):
        for line in [
            "perft 2 --hash 1000",
            "bench --depth 1 --threads 256",
            "solve suite.epd --hash 1000",
            "annotate game.pgn --threads 256",
        ]:
            said = self.confined(f"torres {line}", memory_mib=64).stderr
            self.assertIn("there is no room for", said)

    @unittest.skipIf(SANITIZED, "sanitizers cannot run under a memory cap")
    def test_the_engine_still_moves_after_each_refusal(self):
        refused = ["x" * (MIB + 1), "setoption name Hash value 1000"]
        longest = "position startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 52000
        script = "\n".join([*refused, longest + " f2f3 e7e5 g2g4", "go depth 2\n"])
        said = self.confined("torres", status=0, input=script).stdout
        self.assertEqual(said.count("info string error"), len(refused), said)
        self.assertIn("bestmove d8h4", said)

    def test_a_suite_may_have_passed_through_a_word_processor(self):
        typeset = str.maketrans({" ": "\u00a0", "-": "\u2013"})
        self.write("suite.epd", f"{FEN} id \u201ca;b\u201d; bm Ra8#;".translate(typeset))
        self.assertIn(
            "solved Ra8# mate 1 a;b\n", self.torres("epd", "suite.epd", "--nodes", 500).stdout
        )


if __name__ == "__main__":
    unittest.main()
