"""The API of `torres-robot play --web`: who may use it, what it refuses, and how games end."""

import http.client
import json
import re
import stat
import subprocess
import sys
import time
import unittest
from pathlib import Path

from programs import BUILD, ProgramTest

ARM = ["play", "--sim", "--profile", Path("robot/profiles/gantry.ini").resolve(), "--seed", "1"]
ENGINE = Path("tests/robot/page/scripted_engine.py").resolve()
ACTIONS = ["stop", "resume", "answer", "move", "correct", "start", "corners"]
ACTIONS += [f"sim/{name}" for name in ("move", "shift", "topple", "restore", "hand")]
PATIENCE_S = 120


class PageTest(ProgramTest):
    def start(self, *options, replies=""):
        engine = ["--engine", f"'{sys.executable}' '{ENGINE}' {replies}"]
        self.process = subprocess.Popen(
            [BUILD / "torres-robot", *ARM, "--web", "0", "--speed", "1000", *engine, *options],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            cwd=self.folder,
        )
        self.addCleanup(self.process.__exit__, None, None, None)
        self.addCleanup(self.process.kill)
        link = next(line for line in self.process.stderr if line.startswith("Open "))
        port, self.secret = re.fullmatch(r"Open http://127\.0\.0\.1:(\d+)/#(\w+)\n", link).groups()
        self.port = int(port)

    def stop(self):
        self.process.terminate()
        self.assertEqual(self.process.wait(), 0)

    def ask(self, route, body=None, **headers):
        usual = {"Authorization": f"Bearer {self.secret}", "Content-Type": "application/json"}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        self.addCleanup(connection.close)
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, f"/api/{route}", text, usual | headers)
        response = connection.getresponse()
        answer = response.status, response.read()
        connection.close()
        return answer

    def wait_for(self, is_met=lambda state: True, **fields):
        deadline = time.monotonic() + PATIENCE_S
        while True:
            state = json.loads(self.ask("state")[1])
            if is_met(state) and all(state.get(key) == value for key, value in fields.items()):
                return state
            self.assertLess(time.monotonic(), deadline, state)
            time.sleep(0.02)

    def send(self, route, state, status=202, **body):
        answer = self.ask(route, {"version": state["version"], **body})
        self.assertEqual(answer[0], status, answer[1])

    def begin(self, **settings):
        self.send("start", self.wait_for(stage="set-up"), **settings)
        return self.wait_for(stage="person")


class GuardTest(PageTest):
    def test_everything_needs_the_secret_and_our_own_page(self):
        self.start()
        self.wait_for(lambda state: state["picture"])
        for wrong in ("", "Bearer ", "Bearer " + "0" * 26, f"Bearer {self.secret[:-1]}"):
            for route in ("state", "picture", "pgn"):
                self.assertEqual(self.ask(route, Authorization=wrong)[0], 403)
            for route in ACTIONS:
                self.assertEqual(self.ask(route, {}, Authorization=wrong)[0], 403)
        self.assertEqual(self.ask("stop", {}, Origin="http://other.invalid")[0], 403)
        self.assertEqual(self.ask("stop", {}, **{"Sec-Fetch-Site": "cross-site"})[0], 403)
        self.assertEqual(self.ask("stop", {}, **{"Content-Type": "text/plain"})[0], 415)
        self.assertEqual(self.ask("picture", Host="other.invalid")[0], 403)
        self.assertEqual(self.ask("stop")[0], 405)
        self.assertFalse(self.wait_for()["stopped"])
        self.assertEqual(self.ask("picture")[1][:2], b"\xff\xd8")

    def test_the_secret_is_private_and_lasts_until_it_is_deleted(self):
        file = self.folder / "robot-page.secret"
        secrets = []
        for deletes in (False, True, False):
            self.start()
            self.stop()
            secrets.append(self.secret)
            self.assertEqual(stat.S_IMODE(file.stat().st_mode), 0o600)
            if deletes:
                file.unlink()
        self.assertEqual(secrets[0], secrets[1])
        self.assertNotEqual(secrets[1], secrets[2])
        file.write_text("my notes\n")
        done = self.run_program("torres-robot", *ARM, "--web", 0, status=1)
        self.assertIn("does not hold the page's secret", done.stderr)
        self.assertEqual(file.read_text(), "my notes\n")

    def test_wrong_usage(self):
        for web in ("", "port", "65536", ":80", "127.0.0.1:"):
            self.run_program("torres-robot", *ARM, "--web", web, status=2)
        self.run_program("torres-robot", *ARM, "--clock", "soon", status=2)

    def test_bad_and_late_requests_change_nothing(self):
        self.start(replies="e7e5")
        set_up = self.wait_for(lambda state: state["picture"])
        for body in ({"level": 9}, {"color": "green"}, {"clock": "x"}, {"colour": "white"}):
            self.send("start", set_up, 400, **body)
        for corners in ("1,2 3", "0,0 9,9 0,9 9,0", "0,0 9000,0 9000,9000 0,9000"):
            self.send("corners", set_up, 400, corners=corners)
        self.send("move", set_up, 409, move="e2e4")
        turn = self.begin()
        self.send("move", set_up, 409, move="e2e4")
        self.send("move", turn, 400, move="e2e5")
        self.send("sim/topple", turn, 400, **{"from": "i9"})
        self.send("correct", turn, 409, move="e2e4")
        for word in ("yes", "ok", "done", "quit", "new"):
            self.send("answer", turn, 409, word=word)

        self.ask("stop", {})
        self.send("move", turn, move="e2e4")
        held = self.wait_for(lambda state: "prompt" in state, stage="arm-ready")
        self.ask("stop", {})
        self.send("resume", held, 409, stops=held["stops"])
        self.send("answer", held, 409, word="yes")
        self.assertTrue(self.wait_for()["stopped"])
        self.send("resume", held, stops=held["stops"] + 1)
        self.wait_for(stage="person", moves=["e4", "e5"])


class GameTest(PageTest):
    def test_a_misread_move_is_corrected_after_the_reply_and_taken_back(self):
        self.start(replies="d7d5")
        self.send("sim/move", self.begin(), move="e2e3")
        self.send("correct", self.wait_for(stage="person", moves=["e3", "d5"]), move="e2e4")
        self.send("answer", self.wait_for(stage="person", moves=["e4", "d5"]), word="undo")
        self.wait_for(stage="person", moves=[])
        self.stop()

    def test_a_level_engine_agrees_to_a_draw_and_the_next_game_has_its_own_file(self):
        self.start("--fen", "4k3/7p/8/8/8/8/P7/4K3 w - - 0 30", "--pgn", "a.pgn", replies="h7h6")
        self.send("sim/move", self.begin(), move="a2a3")
        self.send("answer", self.wait_for(stage="person", moves=["a3", "h6"]), word="draw")
        self.send("answer", self.wait_for(stage="over", ending="agreement"), word="new")
        self.send("start", self.wait_for(stage="set-up"), clock="0.002+0")
        self.wait_for(stage="over", ending="time", result="0-1")
        self.stop()
        self.assertIn("30. a3 h6 1/2-1/2", (self.folder / "a.pgn").read_text())
        self.assertIn('[Result "0-1"]', (self.folder / "a-2.pgn").read_text())

    def test_a_restart_keeps_the_side_and_the_time_left(self):
        self.start(replies="e2e4")
        self.begin(color="black", clock="10+3600")
        self.stop()
        self.start()
        turn = self.begin(color="white", clock="1+0")
        self.assertEqual((turn["you"], turn["moves"]), ("black", ["e4"]))
        self.assertGreater(turn["clock"]["white_ms"], 3600000)


if __name__ == "__main__":
    unittest.main()
