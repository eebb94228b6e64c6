"""Runs the tests that drive the robot's page in headless Chromium."""

import subprocess
import unittest


class BrowserTest(unittest.TestCase):
    def test_page(self):
        done = subprocess.run(
            ["node", "tests/robot/page/page.test.js"],
            capture_output=True,
            text=True,
            timeout=1800,
            check=False,
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertRegex(done.stdout, r"\bpass [1-9]")


if __name__ == "__main__":
    unittest.main()
