"""Runs the built programs as a user would, for the Python tests."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ.get("TORRES_BUILD", "build")).resolve()


class ProgramTest(unittest.TestCase):
    """Each test gets an empty folder, which is also where its programs run."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, program, *arguments, stdin="", status=0):
        """Return the finished process, having checked its exit status."""
        done = subprocess.run(
            [BUILD / program, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            text=True,
            cwd=self.folder,
            timeout=300,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def torres(self, *arguments, **options):
        return self.run_program("torres", *arguments, **options)
