"""torres-train learn, as a user runs, stops and feeds it."""

import re
import resource
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path
from xml.etree import ElementTree

from programs import BUILD, ProgramTest

SMALL = Path("tests/eval/stored/version-1.net").resolve()
QUICK = ["--threads", "2", "--nodes", "1"]


class LearnTest(ProgramTest):
    def learn(self, *more, minutes=0, status=0):
        arguments = ["learn", "run", "--minutes", minutes, *QUICK, *more]
        return self.run_program("torres-train", *arguments, status=status)

    def start(self, *more, **options):
        process = subprocess.Popen(
            [BUILD / "torres-train", "learn", "run", *QUICK, *map(str, more)],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition, process):
        for _ in range(3000):
            if condition():
                return
            self.assertIsNone(process.poll())
            time.sleep(0.1)
        self.fail("it never happened")

    def shards(self):
        return sorted((self.folder / "run/games").glob("*.samples"))

    def shard_bytes(self):
        return sum(path.stat().st_size for path in self.shards())

    def positions(self, done):
        return int(re.findall(r"^generation \d+ positions (\d+)", done.stdout, re.MULTILINE)[-1])

    def positions_on_disk(self):
        shutil.copytree(self.folder / "run/games", self.folder / "recount")
        arguments = ["learn", "recount", "--start", "classical", "--minutes", 0]
        return self.positions(self.run_program("torres-train", *arguments))

    def describe(self, name):
        said = self.torres(stdin=f"setoption name EvalFile value run/{name}\neval\n").stdout
        self.assertNotIn("error", said)
        return re.search(r"^Network: (.*)", said, re.MULTILINE)[1]

    def drop(self, name, seed):
        arguments = ["--output", name, "--games", 4, "--nodes", 5, "--seed", seed]
        return int(self.torres("selfplay", *arguments).stdout.split()[-1])

    def test_an_empty_folder_starts_from_the_embedded_network(self):
        self.learn()
        self.assertIn(self.describe("best.net"), self.torres(stdin="eval\n").stdout)

    def test_it_learns_from_nothing_and_promotes_over_a_weak_start(self):
        self.learn("--start", "classical")
        self.assertIn("width 64", self.describe("best.net"))
        (self.folder / "run/best.net").rename(self.folder / "random.net")
        (self.folder / "run").rename(self.folder / "old")

        process = self.start("--start", "random.net", "--test-percent", 40)
        table = self.folder / "run/generations.tsv"
        self.wait_until(lambda: table.exists() and table.read_text().count("\n") > 2, process)
        process.send_signal(signal.SIGINT)
        said = process.communicate()[0]
        self.assertEqual(process.returncode, 0)
        self.assertRegex(said, r"cpu playing [\d.]+% training [\d.]+% testing [\d.]+%")

        heads, _, row = (line.split("\t") for line in table.read_text().splitlines()[:3])
        row = dict(zip(heads, row, strict=True))
        self.assertGreater(int(row["elo"]), 100 + int(row["error"]))
        self.assertIn(
            f"positions {row['positions']} games {row['games']} ", self.describe("best.net")
        )
        plot = ElementTree.parse(self.folder / "run/elo.svg")
        self.assertEqual(len(plot.findall("{*}circle")), 2)

    def test_a_kill_loses_no_game_and_a_second_process_is_refused(self):
        for kill in range(1, 4):
            process = self.start("--start", SMALL)
            self.wait_until(lambda kill=kill: self.shard_bytes() > 150000 * kill, process)
            self.assertIn("another process", self.learn(status=1).stderr)
            process.kill()
            process.wait()
        (self.folder / "run/checkpoint.123.tmp").write_text("half")
        self.assertEqual(self.positions(self.learn("--start", SMALL)), self.positions_on_disk())
        self.assertEqual(list(self.folder.glob("run/*.tmp")), [])

    def test_it_stops_on_a_full_disk_and_then_carries_on(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (200000, 200000))

        process = self.start("--start", SMALL, preexec_fn=limit)
        self.assertRegex(process.communicate()[1], r"000000.samples: File too large")
        self.assertEqual(process.returncode, 1)
        self.assertEqual(self.positions(self.learn()), self.positions_on_disk())

    def test_dropped_shards_count_once_and_damaged_ones_are_named(self):
        self.learn("--start", SMALL)
        positions = self.drop("run/a.samples", 1)
        games = (self.folder / "run/a.samples").read_bytes()
        (self.folder / "run/copy.samples").write_bytes(games)
        (self.folder / "run/notes.samples").write_text("my notes\n")
        lost = self.drop("run/torn.samples", 2)
        (self.folder / "run/torn.samples").write_bytes(
            (self.folder / "run/torn.samples").read_bytes()[:40]
        )

        done = self.learn()
        self.assertEqual(self.positions(done), positions)
        self.assertRegex(done.stderr, r"copy.samples: skipped, as a copy of a.samples")
        self.assertRegex(done.stderr, r"notes.samples: not a Torres sample file; skipped")
        self.assertRegex(done.stderr, r"torn.samples: skipped \d+ damaged")

        self.drop("run/torn.samples", 2)
        self.assertEqual(self.positions(self.learn()), positions + lost)
        self.assertEqual(self.learn().stderr, "")

        (self.folder / "run/a.samples").unlink()
        (self.folder / "run/torn.samples").rename(self.folder / "run/moved.samples")
        self.assertEqual(self.positions(self.learn()), positions + lost)
        (self.folder / "run/a.samples").write_bytes(games)
        self.assertIn("a.samples: skipped, as a copy of copy.samples", self.learn().stderr)

    def test_it_goes_on_from_the_network_alone_and_grows_it(self):
        self.learn("--start", SMALL)
        positions = self.drop("run/a.samples", 1)
        self.learn()
        (self.folder / "run/latest.net").rename(self.folder / "kept.net")
        (self.folder / "run").rename(self.folder / "lost")
        self.learn("--start", "kept.net", "--width", 2048, "--king-buckets", 2)
        self.assertIn(
            f"width 2048 buckets 8 king-buckets 2 feature-units 32 positions {positions} ",
            self.describe("latest.net"),
        )

    def test_a_damaged_checkpoint_is_named_and_rebuilt(self):
        self.learn("--start", SMALL)
        checkpoint = self.folder / "run/checkpoint"
        checkpoint.write_bytes(checkpoint.read_bytes()[:5000])
        self.assertIn("checkpoint is damaged", self.learn().stderr)
        self.assertEqual(self.learn().stderr, "")

    def test_another_start_is_refused(self):
        self.learn("--start", SMALL)
        self.assertIn(
            "did not start from classical", self.learn("--start", "classical", status=1).stderr
        )

    def test_the_folder_stays_within_its_bound(self):
        refusal = self.learn("--start", SMALL, "--disk", 0.001, minutes=1, status=1).stderr
        gigabytes = re.search(r"needs --disk (\S+)", refusal)[1]
        process = self.start("--disk", gigabytes)
        self.wait_until(lambda: (self.folder / "run/games/000025.samples").exists(), process)
        process.terminate()
        self.assertEqual(process.wait(), 0)
        files = [path for path in (self.folder / "run").rglob("*") if path.is_file()]
        self.assertLess(sum(path.stat().st_size for path in files), float(gigabytes) * 1e9)
        self.assertNotEqual(self.shards()[0].name, "000000.samples")


if __name__ == "__main__":
    unittest.main()
