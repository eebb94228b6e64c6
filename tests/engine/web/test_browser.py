"""Runs the tests that drive the pages in headless Chromium."""

import subprocess
import unittest


class BrowserTest(unittest.TestCase):
    def run_file(self, name):
        done = subprocess.run(
            ["node", f"tests/engine/web/{name}.test.js"],
            capture_output=True,
            text=True,
            timeout=1800,
            check=False,
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertRegex(done.stdout, r"\bpass [1-9]")

    def test_play(self):
        self.run_file("play")

    def test_study(self):
        self.run_file("study")

    def test_hosting(self):
        self.run_file("hosting")


if __name__ == "__main__":
    unittest.main()
